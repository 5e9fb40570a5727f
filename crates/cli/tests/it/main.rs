//! The command, run as a user runs it.

mod armor;
mod authorities;
mod cases;
mod desk;
mod fe;
mod folders;
#[cfg(unix)]
mod guide;
#[cfg(target_os = "linux")]
mod injected;
mod leaks;
mod limits;
mod lines;
mod narrowing;
mod outputs;
mod partners;
mod protected;
mod ranges;
mod reports;
mod rewrapping;
mod rosters;
mod setup;
mod signatures;
mod sources;
#[cfg(feature = "speed")]
mod speed;
mod statuses;
mod streams;
mod terms;
mod versions;
mod warnings;
#[cfg(windows)]
mod windows;
