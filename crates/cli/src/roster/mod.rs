//! `roster` and `revoke`: a directory of keys, and the record of who has which.

mod directory;
mod issue;
mod read;
mod revoke;
mod scheme;
mod tables;
mod tell;

use std::fs;
use std::time::SystemTime;

use neonpair_any::{Kind, MasterKey, identify};
use neonpair_roster::{Plan, Record, Roster};
pub use revoke::revoke;

use self::directory::Directory;
use self::scheme::Scheme;
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::InUse;
use crate::key_file::KeyFile;
use crate::protection::Unlocker;
use crate::{args, report, staged};

pub fn roster(args: &args::Roster) -> Result<()> {
    staged::stay_interruptible();
    let in_use = &mut InUse::default();
    let mut master = master_key(args, in_use)?;
    let scheme = Scheme::new(&master.public_key(), args)?;
    let roster = read::roster(args, &scheme, in_use)?;
    if let Err(reason) = &scheme.serials {
        report(&format!(
            "warning: {reason}, so these keys cannot be revoked, and a replaced key still works"
        ));
    }
    if !args.dry_run && !args.out.exists() {
        // A refusal must leave no directory behind.
        prepare(args, &scheme, &roster, &Directory::new(&args.out, in_use))?;
        fs::create_dir_all(&args.out).about(&name_of(&args.out))?;
    }
    let directory = Directory::new(&args.out, in_use).locked();
    let (mut record, plan) = prepare(args, &scheme, &roster, &directory)?;
    if args.dry_run {
        tell::keys(&plan.issue, &record)?;
    } else {
        directory.store(&record)?;
        issue::all(args, &mut master, &plan, &mut record, &directory)?;
    }
    if args.recipient.is_some() {
        warn_of_plain_keys(&plan, &directory);
    }
    tell::outcome(args, &plan, &record)
}

fn master_key(args: &args::Roster, in_use: &mut InUse) -> Result<MasterKey> {
    let stored = KeyFile::read_secret(&args.master, Kind::MasterKey, &args.unlock, in_use)?;
    let unlocker = Unlocker::new(&args.unlock, in_use)?;
    // With `keygen`, a spare passphrase protects the new key.
    if unlocker.passphrase_file().is_some() && unlocker.locked().is_none() {
        report(&format!(
            "warning: --passphrase-file is not used, since {} has no passphrase; \
             only --recipient protects a roster's keys",
            stored.name
        ));
    }
    stored.master_key()
}

/// An earlier run's keys are not sealed after the event, and might be sent as if they were.
fn warn_of_plain_keys(plan: &Plan, directory: &Directory) {
    for path in plan.unchanged.iter().map(|it| directory.key(it.id())) {
        if directory::read_key(&path).is_ok_and(|it| identify(&it).is_ok()) {
            let name = name_of(&path);
            report(&format!(
                "warning: {name} is from an earlier run, and is not sealed"
            ));
        }
    }
}

/// The plan, and the record with its serials reserved. Nothing is written.
fn prepare<'a>(
    args: &args::Roster,
    scheme: &Scheme,
    roster: &'a Roster,
    directory: &Directory,
) -> Result<(Record, Plan<'a>)> {
    let stored = directory.load()?;
    let mut record = stored.unwrap_or_else(|| Record::new(&scheme.authority));
    if record.authority() != scheme.authority {
        return Err(directory.foreign(&record, &scheme.authority));
    }
    let plan = record.plan(roster);
    let plan = plan.map_err(|error| read::refusal(&args.roster, &error))?;
    let serials = scheme.serials.clone().ok();
    if let Err(error) = record.reserve(&plan, serials, SystemTime::now()) {
        let message = format!("{error}; set up an authority whose schema has a wider `serial`");
        return Err(Failure::new(Status::Usage, message));
    }
    for (person, _) in &plan.issue {
        directory.expect_replaceable(person.id(), &record)?;
    }
    Ok((record, plan))
}
