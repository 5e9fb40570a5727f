#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod c;
mod failure;
#[cfg(feature = "jni")]
mod java;
