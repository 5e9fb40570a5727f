//! Runs that are killed, or overlap.

use std::collections::BTreeMap;
use std::time::Instant;
use std::{fs, thread};

use neonpair_any::policy::Revoked;
use neonpair_roster::{Entry, Record};

use super::{STAFF, authority, held, says, staff};
use crate::desk::{Desk, assert_outcome};

const PEOPLE: usize = 8;
const WAITING: &str = "keys/.neonpair-keys";

fn everyone(desk: &Desk, people: usize, role: &str) {
    staff(
        desk,
        &String::from_iter((0..people).map(|i| format!("p{i},{role}\n"))),
    );
}

fn record(desk: &Desk) -> Record {
    Record::from_bytes(&desk.read("keys/issued.csv")).unwrap()
}

/// Takes the keys away, as delivery does. Each must be recorded, with a serial that no other had,
/// and the keys that it replaced must be listed.
fn deliver(desk: &Desk, delivered: &mut BTreeMap<i64, String>) {
    for id in (0..PEOPLE).map(|i| format!("p{i}")) {
        let name = format!("keys/{id}.key");
        if !desk.path(&name).exists() {
            continue;
        }
        let (record, attributes) = (record(desk), held(desk, &id));
        let serial = attributes.rsplit(' ').next().unwrap().parse().unwrap();
        let entry = record.keys_of(&id).find(|it| it.serial() == Some(serial));
        assert!(entry.unwrap().matches(&desk.read(&name)));
        assert_eq!(delivered.insert(serial, attributes), None);
        let listed = Revoked::from_file_contents(&desk.read("keys/revoked.txt")).unwrap();
        let older = record.keys_of(&id).filter_map(Entry::serial);
        assert!(
            older
                .filter(|&it| it < serial)
                .all(|it| listed.contains(it))
        );
        fs::remove_file(desk.path(&name)).unwrap();
    }
}

#[test]
fn kills_at_random_moments_lose_nothing() {
    let (desk, delivered) = (authority(""), &mut BTreeMap::new());
    everyone(&desk, PEOPLE, "first");
    let start = Instant::now();
    desk.ok(STAFF);
    let whole = start.elapsed();
    fs::remove_dir_all(desk.path("keys")).unwrap();

    let mut seed = 1_u64;
    for round in 0..12 {
        // A second change may come before the first is finished.
        let role = format!("role{round}");
        everyone(&desk, PEOPLE, &role);
        for _ in 0..2 {
            seed = seed * 48_271 % 0x7fff_ffff;
            let mut child = desk.command(STAFF).spawn().unwrap();
            thread::sleep(whole * (seed % 100) as u32 / 90);
            child.kill().unwrap();
            child.wait().unwrap();
            deliver(&desk, delivered);
        }
        if round % 3 != 1 {
            desk.ok(STAFF);
            deliver(&desk, delivered);
            let record = record(&desk);
            let live = delivered
                .iter()
                .filter(|it| !record.revoked().contains(*it.0));
            let roles = Vec::from_iter(live.map(|it| it.1.split(',').next().unwrap()));
            assert_eq!(roles, [&role; PEOPLE]);
            assert!(!desk.path(WAITING).exists());
        }
    }
}

/// The moment is too short for a random kill to find.
#[test]
fn a_key_that_was_recorded_but_not_placed_is_placed() {
    let desk = authority("");
    everyone(&desk, 2, "doctor");
    desk.ok(STAFF);
    let key = desk.read("keys/p1.key");
    fs::create_dir(desk.path(WAITING)).unwrap();
    fs::rename(desk.path("keys/p1.key"), desk.path(WAITING).join("p1.key")).unwrap();
    desk.write(&format!("{WAITING}/p0.key"), b"never recorded");
    says(&desk, STAFF, "1 key from an interrupted run");
    assert_eq!(desk.read("keys/p1.key"), key);
    assert_eq!(held(&desk, "p0"), "doctor, serial = 1");
}

/// There are enough people for two batches, and for tables.
#[test]
fn runs_at_the_same_time_issue_each_key_once() {
    let desk = authority("");
    everyone(&desk, 501, "doctor");
    let children = [(); 3].map(|()| desk.command(STAFF).spawn().unwrap());
    let outputs = children.map(|it| it.wait_with_output().unwrap());
    outputs.iter().for_each(|it| assert_outcome(it, 0, "501"));
    assert_eq!(outputs.iter().filter(|it| !it.stdout.is_empty()).count(), 1);
    assert_eq!(record(&desk).entries().len(), 501);
    assert_eq!(held(&desk, "p500"), "doctor, serial = 501");
    assert!(super::opens(
        &desk,
        "keys/p500.key",
        "doctor and serial = 501"
    ));
}
