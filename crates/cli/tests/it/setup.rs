//! An authority is written whole, and never replaced unasked.

use std::fs;

use neonpair_any::MasterKey;

use crate::desk::Desk;

const SETUP: &str = "setup --curve bn254 --out";

#[track_caller]
fn assert_authority(desk: &Desk, directory: &str, entries: usize) {
    let master = format!("{directory}/master.key");
    let key = MasterKey::from_bytes(&desk.read(&master)).unwrap();
    assert_eq!(
        key.public_key().to_bytes(),
        desk.read(&format!("{directory}/public.key"))
    );
    #[cfg(unix)]
    assert_eq!(desk.mode(&master), 0o600);
    assert_eq!(fs::read_dir(desk.path(directory)).unwrap().count(), entries);
}

#[test]
fn the_directory_may_be_new_or_in_use() {
    let desk = Desk::empty();
    for new in ["one", "two/", "three/deeper/."] {
        desk.ok(&format!("{SETUP} {new}"));
        assert_authority(&desk, new, 2);
        #[cfg(unix)]
        assert_eq!(desk.mode(new), 0o755);
    }
    desk.ok(&format!("{SETUP} ."));
    assert_authority(&desk, ".", 5);
}

#[test]
fn only_force_replaces_an_authority() {
    let desk = Desk::new(0);
    let old = desk.read("ca/master.key");
    desk.fails(
        &format!("{SETUP} ca"),
        1,
        "master.key already exists; --force destroys it",
    );
    desk.ok(&format!("{SETUP} ca --force"));
    assert_authority(&desk, "ca", 2);
    assert_ne!(desk.read("ca/master.key"), old);
}

#[test]
#[cfg(unix)]
fn setup_waits_for_the_directorys_lock() {
    use std::fs::File;
    use std::io::{BufRead, BufReader};

    let desk = Desk::new(0);
    let before = desk.snapshot();
    let directory = File::open(desk.path("ca")).unwrap();
    directory.lock().unwrap();
    let mut child = desk
        .command(&format!("{SETUP} ca --force"))
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.next().unwrap().unwrap().contains("waiting for"));
    assert!(desk.snapshot() == before);
    directory.unlock().unwrap();
    assert!(child.wait().unwrap().success());
    assert!(desk.snapshot() != before);
    assert_authority(&desk, "ca", 2);
}

#[test]
fn either_key_in_the_way_stops_both() {
    for name in ["master.key", "public.key"] {
        let desk = Desk::empty();
        desk.write(name, b"precious");
        desk.fails(&format!("{SETUP} ."), 1, &format!("{name} already exists"));
        let cause = if cfg!(unix) { "Not a directory" } else { name };
        desk.fails(&format!("{SETUP} {name} --force"), 1, cause);
        fs::create_dir_all(desk.path("ca").join(name)).unwrap();
        desk.fails(&format!("{SETUP} ca --force"), 1, "is not a file");
    }
}

fn opens_for_one_key_and_not_another(curve: &str, [public_len, master_len]: [usize; 2]) {
    let desk = Desk::empty();
    desk.write("plain", b"a chart");
    desk.ok(&format!("setup --curve {curve} --out ca"));
    desk.ok("encrypt --public ca/public.key --policy doctor -o sealed plain");
    for attribute in ["doctor", "nurse"] {
        desk.ok(&format!(
            "keygen --master ca/master.key -o {attribute}.key {attribute}"
        ));
    }
    desk.ok("decrypt --key doctor.key -o opened sealed");
    assert_eq!(desk.read("opened"), b"a chart");
    desk.fails("decrypt --key nurse.key sealed", 3, "needs doctor");
    assert_eq!(desk.read("ca/public.key").len(), public_len);
    assert_eq!(desk.read("ca/master.key").len(), master_len);
}

#[test]
fn the_largest_curve_opens_for_one_key_and_not_another() {
    opens_for_one_key_and_not_another("bn638", [1097, 1234]);
}

#[test]
fn bls12_381_opens_for_one_key_and_not_another() {
    opens_for_one_key_and_not_another("bls12-381", [680, 784]);
}
