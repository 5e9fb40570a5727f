//! The arguments of `roster` and `revoke`.

use clap::Args;

#[derive(Args)]
pub struct Roster {}

#[derive(Args)]
pub struct Revoke {}
