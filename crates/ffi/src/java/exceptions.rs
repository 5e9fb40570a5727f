//! Failures as Java's exceptions.

use jni::JNIEnv;
use neonpair_any::bindings::Status;

use super::failure::{Failure, contain};

/// An exception that is already pending, as from the caller's own stream, is left to propagate.
pub(super) fn throw(env: &mut JNIEnv, failure: Failure) {
    let class = match failure.status {
        Status::Argument => "java/lang/IllegalArgumentException",
        Status::Policy => "neonpair/NeonpairException$InvalidPolicy",
        Status::Unsatisfied => "neonpair/NeonpairException$Unsatisfied",
        Status::WrongAuthority => "neonpair/NeonpairException$WrongAuthority",
        Status::UnknownChannel => "neonpair/NeonpairException$UnknownChannel",
        Status::Signature => "neonpair/NeonpairException$BadSignature",
        Status::AssociatedData => "neonpair/NeonpairException$WrongAssociatedData",
        Status::Damaged => "neonpair/NeonpairException$Damaged",
        Status::Truncated => "neonpair/NeonpairException$Truncated",
        Status::WrongKind => "neonpair/NeonpairException$WrongKind",
        Status::Unsupported => "neonpair/NeonpairException$Unsupported",
        Status::Limit => "neonpair/NeonpairException$LimitExceeded",
        Status::Io | Status::State => "java/io/IOException",
        Status::Random | Status::Internal | Status::Ok => "java/security/ProviderException",
    };
    // If throwing fails, the virtual machine has its own error pending.
    let _ = contain(|| {
        if !env.exception_check()? {
            env.throw_new(class, failure.message)?;
        }
        Ok(())
    });
}
