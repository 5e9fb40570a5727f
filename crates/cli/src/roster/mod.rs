//! `roster` and `revoke`: a directory of keys, and the record of who has which.

use crate::args;
use crate::failure::{Failure, Result, Status};

pub fn roster(_: &args::Roster) -> Result<()> {
    Err(Failure::new(Status::Usage, "this is not available"))
}

pub fn revoke(_: &args::Revoke) -> Result<()> {
    Err(Failure::new(Status::Usage, "this is not available"))
}
