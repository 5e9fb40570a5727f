#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod c;
#[cfg(feature = "jni")]
mod java;
