//! Passphrases typed at a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};

use rustix::pty::{self, OpenptFlags};

use super::*;
use crate::desk::BINARY;

/// Runs a program on a terminal of its own, and answers each prompt once echo is off. It also
/// returns what the terminal showed.
pub fn typing(desk: &Desk, program: &str, arguments: &str, answers: &[&str]) -> (Output, String) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let controller = pty::openpt(flags).unwrap();
    pty::grantpt(&controller).unwrap();
    pty::unlockpt(&controller).unwrap();
    let terminal = pty::ptsname(&controller, [])
        .unwrap()
        .into_string()
        .unwrap();
    let script = format!("exec \"$0\" {arguments} 0<> {terminal}");
    let mut child = Command::new("timeout")
        .args(["300", "setsid", "--wait", "sh", "-c", &script, program])
        .current_dir(desk.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let echoes = || {
        let settings = Command::new("stty")
            .args(["-F", &terminal])
            .output()
            .unwrap();
        let settings = String::from_utf8(settings.stdout).unwrap();
        !settings.split_whitespace().any(|it| it == "-echo")
    };
    let (mut controller, mut shown) = (File::from(controller), Vec::new());
    for answer in answers {
        let (start, mut byte) = (shown.len(), [0]);
        while !shown[start..].ends_with(b": ") {
            controller.read_exact(&mut byte).expect("a prompt");
            shown.extend(byte);
        }
        while echoes() {
            assert!(child.try_wait().unwrap().is_none());
        }
        writeln!(controller, "{answer}").unwrap();
    }
    // A terminal's end is an error.
    let _ = controller.read_to_end(&mut shown);
    (
        child.wait_with_output().unwrap(),
        String::from_utf8(shown).unwrap(),
    )
}

#[test]
fn each_prompt_names_its_key_and_shows_nothing_typed() {
    let desk = desk();
    let keygen = format!("{KEYGEN} --passphrase -o a.key");
    let (output, shown) = typing(
        &desk,
        BINARY,
        &keygen,
        &["old words", "new words", "new words"],
    );
    assert_outcome(&output, 0, "a.key is protected by the passphrase typed");
    let prompts = [
        "Passphrase to unlock master.age:",
        "New passphrase for a.key:",
        "The same again:",
    ];
    assert_eq!(Vec::from_iter(shown.lines().map(str::trim)), prompts);
    assert!(
        desk.text("inspect --passphrase-file new a.key")
            .contains("doctor")
    );
}

#[test]
fn a_slip_at_a_prompt_writes_nothing() {
    let desk = desk();
    let before = desk.snapshot();
    let (keygen, setup) = (&*format!("{KEYGEN} -o a.key"), "setup --passphrase --out b");
    for (arguments, answers, status, message) in [
        (
            keygen,
            &["new words"][..],
            1,
            "master.age: the passphrase is wrong",
        ),
        (setup, &["one", "two"], 2, "the two passphrases differ"),
        (setup, &[""], 2, "the passphrase is empty"),
        (setup, &["\x04"], 2, "no passphrase was typed"),
        ("setup --passphrase --out ca", &[], 1, "destroys it"),
    ] {
        assert_outcome(
            &typing(&desk, BINARY, arguments, answers).0,
            status,
            message,
        );
        assert!(desk.snapshot() == before);
    }
}
