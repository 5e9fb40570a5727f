//! `revoke`: adds keys to the list that later files shut out.

use std::collections::BTreeMap;

use neonpair_any::policy::scheme::show;
use neonpair_roster::{Entry, Record};

use super::directory::{Directory, ISSUED, REVOKED};
use super::tell::{counted, shown};
use crate::failure::{Failure, Result, Status, name_of};
use crate::input::InUse;
use crate::{args, output, report};

pub fn revoke(args: &args::Revoke) -> Result<()> {
    let in_use = &InUse::default();
    let directory = Directory::new(&args.keys, in_use).locked();
    let issued = name_of(&args.keys.join(ISSUED));
    let Some(mut record) = directory.load()? else {
        let message = format!("there is no {issued}; --keys takes the --out of `roster`");
        return Err(Failure::new(Status::Trouble, message));
    };
    let serials = serials(args, &record, &issued)?;
    let entries = record.entries().iter();
    let holders =
        BTreeMap::from_iter(entries.filter_map(|it| Some((it.serial()?, shown(it.id())))));
    let mut lines = String::new();
    for serial in serials {
        let state = if record.revoke(serial) {
            "revoked"
        } else {
            "already revoked"
        };
        let holder = holders.get(&serial).map_or("?", String::as_str);
        lines += &format!("{holder}: {state}, serial {serial}\n");
        if !holders.contains_key(&serial) {
            report(&format!(
                "warning: {issued} has no key with the serial {serial}"
            ));
        }
    }
    directory.store(&record)?;
    output::print(lines.as_bytes())?;
    report(&format!(
        "{} lists {}; pass it to `encrypt` and `rewrap` with --revoked",
        name_of(&args.keys.join(REVOKED)),
        counted(record.revoked().iter().count(), "serial"),
    ));
    report("whoever is still on the roster gets a fresh key from the next `roster`");
    Ok(())
}

/// The serials that the arguments name. A person's earlier keys were revoked when they were replaced.
fn serials(args: &args::Revoke, record: &Record, issued: &str) -> Result<Vec<i64>> {
    let refusal = |why| {
        Err(Failure::new(
            Status::Usage,
            format!("{why}; nothing was revoked"),
        ))
    };
    if record.entries().iter().all(|it| it.serial().is_none()) {
        return refusal(format!(
            "the keys in {issued} have no serials, since their scheme or schema cannot hold one: \
             to shut a key out, set up a new authority and rewrap the files"
        ));
    }
    let latest = |id: &String| record.keys_of(id).next_back().and_then(Entry::serial);
    let unknown = args.ids.iter().filter(|it| latest(it).is_none());
    let unknown = Vec::from_iter(unknown.map(|it| show(it)));
    if !unknown.is_empty() {
        return refusal(format!("{issued} has no ID {}", unknown.join(" or ")));
    }
    let named = args.ids.iter().filter_map(latest);
    Ok(named.chain(args.serial.iter().copied()).collect())
}
