//! What Windows does in its own way. `scripts/test-windows` also looks at who may read the outputs.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::windows::fs::OpenOptionsExt;

use neonpair_any::UserKey;

use crate::desk::{DECRYPT, Desk, ENCRYPT, assert_outcome, contents};
use crate::outputs::{LONG, busy};

#[test]
fn a_draft_cannot_be_read_and_a_kill_deletes_it() {
    let desk = Desk::new(LONG);
    desk.write("old", b"precious");
    let before = desk.snapshot();
    for output in ["new", "old"] {
        let mut child = busy(&desk, &format!("{DECRYPT} --force -o {output}"), "sealed");
        let all = fs::read_dir(desk.path("."))
            .unwrap()
            .map(|it| it.unwrap().path());
        let drafts = Vec::from_iter(all.filter(|it| it.to_string_lossy().contains(".neonpair-")));
        assert_eq!(drafts.len(), 1);
        assert!(File::open(&drafts[0]).is_err());
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(desk.snapshot() == before);
    }
}

#[test]
fn keys_are_private_even_in_place_of_a_shared_file() {
    let desk = Desk::new(0);
    desk.write("replaced.key", b"readable by all");
    desk.ok("keygen --master ca/master.key --force -o replaced.key a");
    for key in ["ca/master.key", "doctor.key", "replaced.key"] {
        let output = desk.run(&["inspect", key]);
        assert_outcome(&output, 0, "");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{key}");
    }
}

#[test]
fn a_file_that_another_program_holds_is_left_as_it_was() {
    let desk = Desk::new(10);
    desk.write("held", b"precious");
    // Others may read it, but not delete or rename it.
    let _held = File::options()
        .read(true)
        .share_mode(1)
        .open(desk.path("held"))
        .unwrap();
    desk.fails(&format!("{DECRYPT} --force -o held sealed"), 1, "held: ");
}

#[test]
fn the_key_in_use_is_known_under_any_spelling() {
    let desk = Desk::new(1);
    let verbatim = desk.path("doctor.key").canonicalize().unwrap();
    for name in [
        "DOCTOR.KEY",
        "doctor.key.",
        r"ca\..\doctor.key",
        verbatim.to_str().unwrap(),
    ] {
        desk.fails(
            &format!("{DECRYPT} sealed --force -o '{name}'"),
            2,
            "is the key in use",
        );
    }
}

#[test]
fn devices_need_no_force_and_odd_paths_are_refused() {
    let desk = Desk::new(10);
    let before = desk.snapshot();
    for device in ["NUL", "nul", r"\\.\NUL"] {
        assert!(
            desk.ok(&format!("{DECRYPT} sealed -o '{device}'"))
                .is_empty()
        );
    }
    assert!(desk.snapshot() == before);
    desk.ok(&format!("{ENCRYPT} -o empty NUL"));
    assert!(desk.ok(&format!("{DECRYPT} empty")).is_empty());
    for (output, message) in [
        ("ca --force", "directory"),
        ("new/", "directory"),
        (r"'new\'", "directory"),
        ("absent/new", "absent/new: No such file"),
        ("plain:stream", "plain:stream: "),
    ] {
        desk.fails(&format!("{DECRYPT} sealed -o {output}"), 1, message);
    }
}

#[test]
fn a_file_in_a_folder_does_not_decrypt_to_a_device() {
    let desk = Desk::new(10);
    for folder in ["in", "out"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    let folder = desk.path("in").canonicalize().unwrap();
    fs::write(folder.join("nul.np"), desk.read("sealed")).unwrap();
    let output = desk
        .command(&format!("{DECRYPT} -r -o out in"))
        .output()
        .unwrap();
    fs::remove_file(folder.join("nul.np")).unwrap();
    assert_outcome(&output, 1, "decrypted 0 files, 1 failed");
}

#[test]
fn a_path_may_exceed_260_characters() {
    let desk = Desk::new(10);
    let folder = vec!["a".repeat(100); 3].join("/");
    fs::create_dir_all(desk.path(&folder)).unwrap();
    desk.ok(&format!("{DECRYPT} sealed -o {folder}/out"));
    assert_eq!(desk.read(&format!("{folder}/out")), contents(10));
}

#[test]
fn setup_waits_for_the_lock_and_leaves_none() {
    let desk = Desk::new(0);
    let mut options = File::options();
    options.write(true).create(true).share_mode(0);
    let held = options.open(desk.path("ca/.neonpair-lock")).unwrap();
    let before = desk.read("ca/master.key");
    let mut child = desk
        .command("setup --curve bn254 --force --out ca")
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|it| it.unwrap().contains("waiting for another command")));
    assert!(desk.read("ca/master.key") == before);
    drop(held);
    assert!(child.wait().unwrap().success());
    assert!(desk.read("ca/master.key") != before);
    assert_eq!(fs::read_dir(desk.path("ca")).unwrap().count(), 2);
}

#[test]
fn associated_data_is_utf_8() {
    let desk = Desk::new(10);
    let aad = "Zoë 病棟 🔑";
    let sealed = desk.ok(&format!("{ENCRYPT} --aad '{aad}' plain"));
    let key = UserKey::from_bytes(&desk.read("doctor.key")).unwrap();
    let opened = key.recipient().decrypt(&sealed, aad.as_bytes()).unwrap();
    assert_eq!(opened[..], contents(10));
}
