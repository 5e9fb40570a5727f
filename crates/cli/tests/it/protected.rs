//! Keys under a passphrase, or sealed for a recipient.
