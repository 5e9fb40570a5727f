//! The arguments that protect secret keys, and unlock them.

use clap::Args;

#[derive(Args)]
pub struct Unlock {}
