//! Secret keys under a passphrase, or sealed for a recipient.
