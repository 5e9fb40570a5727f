//! The result codes. A number keeps its meaning for ever.

/// How a call ended. Later releases may add codes, so treat any but `NEONPAIR_STATUS_OK` as failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// A null pointer, text that is not UTF-8, an impossible length or an unknown name.
    Argument = 1,
    /// A policy, attribute or schema is not valid, or the scheme or key does not allow it.
    Policy = 2,
    /// The attributes do not satisfy the policy. The message says what is missing.
    Unsatisfied = 3,
    /// The data belongs to another authority, scheme or curve than the key.
    WrongAuthority = 4,
    /// The associated data differs from the sender's, or the bytes that bind it are damaged.
    AssociatedData = 5,
    /// The data is altered, is cut short after its header, or is not neonpair's.
    Damaged = 6,
    /// A key, or the header of an encrypted file, ends early.
    Truncated = 7,
    /// The data is another kind of object, such as a public key in place of a user key.
    WrongKind = 8,
    /// A later format, a scheme or curve that this release lacks, or a call that the key or file cannot serve.
    Unsupported = 9,
    /// A file has more rows or points than the key accepts, or something is too large.
    Limit = 10,
    /// A callback failed.
    Io = 11,
    /// The operating system gave no random bytes.
    Random = 12,
    /// The stream has finished or failed, or another call is using it.
    State = 13,
    /// A bug in the library.
    Internal = 14,
    /// A signature is missing or wrong, or is by another authority or name than the one required.
    Signature = 15,
    /// A message belongs to a channel whose capsule has not been opened.
    UnknownChannel = 16,
}
