//! Systems that lack a call or fail one, as strace imitates them. `.ci/run` runs these.

use std::process::{Command, Output, Stdio};

use crate::desk::{BINARY, DECRYPT, Desk, ENCRYPT, assert_outcome, contents};

const NO_LINKS: &str = "?link,linkat:error=EPERM";

fn command(desk: &Desk, faults: &[&str], arguments: &str) -> Command {
    let mut command = Command::new("strace");
    command
        .args(["-f", "-qq", "-o", "/dev/null"])
        .args(faults.iter().map(|fault| format!("--inject={fault}")))
        .arg(BINARY)
        .args(arguments.split(' '))
        .current_dir(desk.path(""))
        .stderr(Stdio::piped());
    command
}

fn run(desk: &Desk, faults: &[&str], arguments: &str) -> Output {
    let output = command(desk, faults, arguments).output();
    output.expect("strace is installed")
}

#[track_caller]
fn assert_main_job_works(faults: &[&str]) {
    let desk = Desk::empty();
    desk.write("plain", &contents(10));
    for arguments in [
        "setup --curve bn254 --out ca",
        "setup --curve bn254 --out ca --force",
        "keygen --master ca/master.key -o doctor.key doctor",
        &format!("{ENCRYPT} -o sealed plain"),
    ] {
        assert_outcome(&run(&desk, faults, arguments), 0, "");
    }
    let master = desk.read("ca/master.key");
    let replace = format!("{DECRYPT} --force -o ca/master.key sealed");
    assert_outcome(&run(&desk, faults, &replace), 0, "is kept as");
    assert_eq!(desk.read("ca/master.key"), contents(10));
    assert!(desk.read("ca/master.key.kept-1") == master);
    for name in ["doctor.key", "ca/master.key.kept-1"] {
        assert_eq!(desk.mode(name), 0o600);
    }
    assert_eq!(desk.snapshot().len(), 8);
}

#[test]
#[ignore = "needs strace"]
fn neither_hard_links_nor_a_careful_rename() {
    for error in ["EINVAL", "ENOSYS", "EOPNOTSUPP"] {
        assert_main_job_works(&[NO_LINKS, &format!("renameat2:error={error}")]);
    }
}

#[test]
#[ignore = "needs strace"]
fn even_then_a_file_that_appears_meanwhile_is_not_replaced() {
    let desk = Desk::new(1);
    let faults = [NO_LINKS, "renameat2:error=EINVAL"];
    let mut child = command(&desk, &faults, &format!("{ENCRYPT} -o out"));
    let mut child = child.stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the command is past its first look at the output.
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), &contents(2 << 20)).unwrap();
    desk.write("out", b"precious");
    let before = desk.snapshot();
    assert_outcome(&child.wait_with_output().unwrap(), 1, "exists");
    assert!(desk.snapshot() == before);
}

#[test]
#[ignore = "needs strace"]
fn no_flush_and_no_lock() {
    assert_main_job_works(&["fsync:error=EOPNOTSUPP"]);
    assert_main_job_works(&["fsync:error=EINVAL", "flock:error=ENOLCK"]);
}

#[test]
#[ignore = "needs strace"]
fn a_failed_flush_or_no_random_bytes_give_1_and_write_nothing() {
    let desk = Desk::new(1);
    let before = desk.snapshot();
    for (fault, message) in [
        ("fsync:error=EIO", "os error 5"),
        ("getrandom:error=EIO", "the random generator failed"),
    ] {
        for arguments in [
            "setup --curve bn254 --out new",
            "keygen --master ca/master.key -o out a",
            "delegate --key doctor.key -o out doctor",
            &format!("{ENCRYPT} -o out plain"),
            "rewrap --key doctor.key --policy a -o out sealed",
        ] {
            assert_outcome(&run(&desk, &[fault], arguments), 1, message);
            assert!(desk.snapshot() == before);
        }
    }
    let opened = run(
        &desk,
        &["getrandom:error=EIO"],
        &format!("{DECRYPT} sealed"),
    );
    assert_eq!(opened.stdout, contents(1));
}

#[test]
#[ignore = "needs strace"]
fn a_setup_that_stalls_between_its_renames_does_not_undo_the_next() {
    let desk = Desk::new(0);
    let setup = "setup --curve bn254 --out ca --force";
    let stall = ["renameat2:delay_enter=500ms:when=1"];
    let mut first = command(&desk, &stall, setup).spawn().unwrap();
    while desk.path("ca/master.key").exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    let second = desk.command(setup).output().unwrap();
    assert_outcome(&first.wait_with_output().unwrap(), 0, "created");
    for key in ["ca/master.key", "ca/public.key"] {
        let authority = neonpair_any::inspect(&desk.read(key)).unwrap().authority;
        assert_outcome(&second, 0, &authority.to_string());
    }
}

#[test]
#[ignore = "needs strace"]
fn a_file_that_cannot_be_read_is_kept_too() {
    let desk = Desk::new(1);
    let master = desk.read("ca/master.key");
    desk.write("other", &master);
    let output = Command::new("strace")
        .args([
            "-f",
            "-qq",
            "-o",
            "/dev/null",
            "--inject=read:error=EIO",
            "-P",
        ])
        .arg(desk.path("other"))
        .arg(BINARY)
        .args(format!("{ENCRYPT} --force -o other plain").split(' '))
        .current_dir(desk.path(""))
        .output();
    assert_outcome(&output.unwrap(), 0, "may be a master key");
    assert!(desk.read("other.kept-1") == master);
}

#[test]
#[ignore = "needs strace"]
fn a_copy_that_a_kill_leaves_is_whole_and_is_rewrapped_with_the_rest() {
    let desk = Desk::new(10);
    let sealed = desk.read("sealed");
    std::fs::create_dir(desk.path("enc")).unwrap();
    desk.write("enc/a.np", &sealed);
    let rewrap = "rewrap --key doctor.key -r --resume --force -o enc enc --policy";
    let kill = ["?rename,?renameat,renameat2:signal=KILL"];
    let killed = run(&desk, &kill, &format!("{rewrap} (doctor)or(guest)"));
    assert_eq!(killed.status.code(), None);
    assert!(desk.read("enc/a.np") == sealed);

    desk.says(&format!("{rewrap} 'doctor or nurse'"), "rewrapped 2 files");
    let listing = desk.text("list enc");
    assert!(listing.starts_with("enc/.neonpair-"));
    for line in listing.lines() {
        assert!(line.ends_with("doctor or nurse"));
        let name = line.split('\t').next().unwrap();
        assert_eq!(desk.ok(&format!("{DECRYPT} {name}")), contents(10));
    }
}
