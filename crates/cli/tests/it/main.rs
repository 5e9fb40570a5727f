//! The command, run as a user runs it.
// The short tests run under qemu, which does not follow a child process.
#![cfg(not(short_tests))]

mod armor;
mod cases;
mod desk;
mod fe;
mod guide;
mod outputs;
mod reports;
mod rewrapping;
mod setup;
mod sources;
#[cfg(feature = "speed")]
mod speed;
mod statuses;
mod streams;
mod versions;
