//! Output files appear whole or not at all, and replace nothing unasked.

use std::io::Write;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::process::{Child, Stdio};

use crate::desk::{DECRYPT, Desk, ENCRYPT, REWRAP, assert_outcome, contents};

/// Much more than a pipe holds, so that writing it to a child proves the child is at work.
pub const LONG: usize = 2 << 20;

/// Starts the command and feeds it all of a file, without ending its input.
pub fn busy(desk: &Desk, arguments: &str, input: &str) -> Child {
    let mut child = desk
        .command(arguments)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(&desk.read(input))
        .unwrap();
    child
}

#[test]
#[cfg(unix)]
fn secrets_are_private_whatever_they_replace() {
    let desk = Desk::new(1);
    for name in ["replaced.key", "opened"] {
        desk.write(name, b"readable by all");
    }
    desk.ok("keygen --master ca/master.key --force -o replaced.key a");
    desk.ok(&format!("{DECRYPT} --force -o opened sealed"));
    desk.ok("delegate --key doctor.key --armor -o delegated.key doctor");
    for name in [
        "ca/master.key",
        "delegated.key",
        "doctor.key",
        "replaced.key",
        "opened",
    ] {
        assert_eq!(desk.mode(name), 0o600, "{name}");
    }
    assert_eq!(
        [desk.mode("ca/public.key"), desk.mode("sealed")],
        [0o644; 2]
    );
}

#[test]
fn only_force_replaces_a_file() {
    let desk = Desk::new(10);
    let commands = [
        "keygen --master ca/master.key a -o out".to_owned(),
        "delegate --key doctor.key doctor -o out".to_owned(),
        format!("{REWRAP} sealed -o out"),
        format!("{ENCRYPT} plain -o out"),
        format!("{DECRYPT} sealed -o out"),
    ];
    for arguments in commands {
        desk.write("out", b"precious");
        let files = desk.snapshot().len();
        desk.fails(&arguments, 1, "out already exists; --force replaces it");
        desk.ok(&format!("{arguments} --force"));
        assert_ne!(desk.read("out"), b"precious");
        assert_eq!(desk.snapshot().len(), files);
    }
}

#[test]
fn a_file_that_appears_meanwhile_is_not_replaced() {
    let desk = Desk::new(LONG);
    let mut before = desk.snapshot();
    let child = busy(&desk, &format!("{ENCRYPT} -o out"), "plain");
    desk.write("out", b"precious");
    before.insert(desk.path("out"), Some(b"precious".into()));
    assert_outcome(&child.wait_with_output().unwrap(), 1, "exists");
    assert!(desk.snapshot() == before);
}

#[test]
fn damage_late_in_a_file_leaves_no_plaintext() {
    let desk = Desk::new(200_000);
    let sealed = desk.read("sealed");
    desk.write("old", b"precious");
    for damaged in [&sealed[..sealed.len() - 1], &[&sealed[..], b"\n"].concat()] {
        desk.write("damaged", damaged);
        for (command, output) in [
            (DECRYPT, "new"),
            (DECRYPT, "old"),
            (DECRYPT, "damaged"),
            (REWRAP, "damaged"),
        ] {
            desk.fails(
                &format!("{command} --force -o {output} damaged"),
                1,
                "contents are damaged",
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_or_a_kill_leaves_nothing_behind() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::sync::Arc;

    use signal_hook::consts::{SIGINT, SIGKILL};

    // A background job ignores SIGINT. Children would inherit that, but not a handler.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    let desk = Desk::new(LONG);
    desk.write("old", b"precious");
    let before = desk.snapshot();
    for (command, input) in [(ENCRYPT, "plain"), (DECRYPT, "sealed")] {
        for (output, signal) in [("new", SIGKILL), ("old", SIGKILL), ("old", SIGINT)] {
            let mut child = busy(&desk, &format!("{command} --force -o {output}"), input);
            let kill = format!("kill -{signal} {}", child.id());
            assert!(
                Command::new("sh")
                    .args(["-c", &kill])
                    .status()
                    .unwrap()
                    .success()
            );
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert!(desk.snapshot() == before);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_nothing_behind() {
    let desk = Desk::new(200_000);
    let before = desk.snapshot();
    for arguments in [
        &format!("{DECRYPT} --force -o plain sealed"),
        &format!("{ENCRYPT} -o new plain"),
        &format!("{REWRAP} --armor --force -o sealed sealed"),
        "setup --curve bn638 --out new/deeper/ca",
        "setup --curve bn638 --out ca --force",
    ] {
        let mut limited = desk.command_after("ulimit -f 1", arguments);
        assert_outcome(&limited.output().unwrap(), 1, "too large");
        assert!(desk.snapshot() == before, "{arguments}");
    }
}

#[test]
fn a_file_can_be_its_own_output() {
    let desk = Desk::new(200_000);
    desk.fails(&format!("{ENCRYPT} -o plain plain"), 1, "already exists");
    desk.fails(&format!("{ENCRYPT} plain >> plain"), 2, "also the input");
    desk.ok(&format!("{ENCRYPT} --force -o plain plain"));
    assert!(desk.read("plain").starts_with(b"NEONPAIR"));
    // On Windows, a redirection holds the file.
    let from = if cfg!(windows) { "plain" } else { "< plain" };
    desk.ok(&format!("{DECRYPT} --force -o plain {from}"));
    assert!(desk.read("plain") == contents(200_000));

    desk.write("log", b"one\ntwo\n");
    desk.ok(&format!("{ENCRYPT} --lines --force -o log log"));
    assert_eq!(
        desk.read("log").split_inclusive(|&it| it == b'\n').count(),
        3
    );
    desk.ok(&format!("{DECRYPT} --lines --force -o log log"));
    assert_eq!(desk.read("log"), b"one\ntwo\n");
}

#[test]
fn the_key_in_use_is_never_the_output() {
    let desk = Desk::new(1);
    #[cfg(unix)]
    symlink("ca/master.key", desk.path("link")).unwrap();
    #[cfg(windows)]
    std::fs::hard_link(desk.path("ca/master.key"), desk.path("link")).unwrap();
    for arguments in [
        "keygen --master ca/master.key a --force -o link",
        &format!("{ENCRYPT} plain --force -o ca/public.key"),
        &format!("{DECRYPT} sealed --force -o ./doctor.key"),
        &format!("{REWRAP} sealed --public ca/public.key --force -o ca/public.key"),
        "delegate --key doctor.key doctor --force -o doctor.key",
    ] {
        desk.fails(arguments, 2, "is the key in use");
    }
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_odd_paths_refused() {
    let desk = Desk::new(10);
    desk.write("target", b"precious");
    symlink("target", desk.path("link")).unwrap();
    symlink("nowhere", desk.path("dangling")).unwrap();
    for (output, message) in [
        ("link", "already exists"),
        ("dangling", "already exists"),
        ("ca --force", "directory"),
        ("new/", "directory"),
        ("absent/new", "absent/new: No such file"),
    ] {
        desk.fails(&format!("{DECRYPT} sealed -o {output}"), 1, message);
    }
    desk.ok(&format!("{DECRYPT} sealed --force -o link"));
    assert!(desk.path("link").is_symlink());
    assert_eq!(desk.read("target"), contents(10));
}
