//! The registry, and the stored formats on every scheme and curve.
//!
//! `--cfg short_tests` keeps the stored files and the known answers.

#[cfg(all(feature = "bindings", not(short_tests)))]
mod bindings;
#[cfg(not(short_tests))]
mod bls12_381;
#[cfg(not(short_tests))]
mod checks;
#[cfg(not(short_tests))]
mod consistency;
#[cfg(not(short_tests))]
mod damage;
#[cfg(not(short_tests))]
mod deferred;
mod golden;
#[cfg(not(short_tests))]
mod registry;
mod seeded;
#[cfg(target_arch = "x86_64")]
mod serde;
mod sets;
mod standard_bls;
mod streams;
mod version_2;
mod versions;
mod write;
