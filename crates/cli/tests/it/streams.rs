//! Pipes, terminals, devices and FIFOs.

use crate::desk::{DECRYPT, Desk, ENCRYPT, REWRAP, assert_outcome, contents};

#[test]
fn a_closed_pipe_gives_1() {
    let desk = Desk::new(1 << 20);
    for arguments in [
        format!("{ENCRYPT} plain"),
        format!("{DECRYPT} sealed"),
        format!("{REWRAP} --armor sealed"),
    ] {
        let mut child = desk.command(&arguments).spawn().unwrap();
        drop(child.stdout.take());
        assert_outcome(
            &child.wait_with_output().unwrap(),
            1,
            "standard output: Broken pipe",
        );

        let mut child = desk.command(&format!("{arguments} 2>&1")).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn any_one_input_can_be_standard_input() {
    let desk = Desk::new(1);
    desk.write("text", b"doctor");
    desk.ok("keygen --master - -o parent.key doctor < ca/master.key");
    desk.ok("delegate --key - -o child.key doctor < parent.key");
    desk.ok("encrypt --public - --policy doctor -o one plain < ca/public.key");
    desk.ok("rewrap --key - --policy doctor -o two one < child.key");
    desk.ok(&format!("{REWRAP} --public - -o three two < ca/public.key"));
    assert_eq!(desk.ok("decrypt --key - three < child.key"), contents(1));
    desk.ok("check --policy-file - doctor < text");
    desk.ok("check --policy doctor --attributes-file - < text");
    for arguments in [
        "decrypt --key - < doctor.key",
        "encrypt --public - --policy a -o out - < ca/public.key",
        "encrypt --public - --policy-file - plain < text",
        "rewrap --key - --public - --policy a sealed < doctor.key",
    ] {
        desk.fails(arguments, 2, "can give only one input");
    }
    let replace = "keygen --master - --force -o ca/master.key a < ca/master.key";
    desk.fails(replace, 2, "the key in use");

    desk.write("-", &desk.read("doctor.key"));
    let output = desk.command("decrypt --key - < sealed").output().unwrap();
    assert_outcome(&output, 0, "warning: the key is read from the file named -");
    assert_eq!(output.stdout, contents(1));
}

#[test]
fn a_pipe_gets_only_verified_chunks() {
    let desk = Desk::new(100_000);
    let mut sealed = desk.read("sealed");
    *sealed.last_mut().unwrap() ^= 1;
    desk.write("sealed", &sealed);
    let output = desk.command(&format!("{DECRYPT} sealed")).output().unwrap();
    assert_outcome(&output, 1, "damaged");
    assert!(output.stdout == contents(65_536));
}

#[test]
#[cfg(unix)]
fn no_key_and_nothing_binary_goes_to_a_terminal() {
    use std::fs::File;
    use std::io::Read;

    use rustix::pty::{self, OpenptFlags};

    let desk = Desk::new(0);
    let controller = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&controller).unwrap();
    pty::unlockpt(&controller).unwrap();
    let terminal = pty::ptsname(&controller, [])
        .unwrap()
        .into_string()
        .unwrap();
    for arguments in [
        format!("{ENCRYPT} plain > {terminal}"),
        format!("{ENCRYPT} plain -o {terminal}"),
        format!("keygen --master ca/master.key a -o - > {terminal}"),
        format!("keygen --master ca/master.key a --armor -o - > {terminal}"),
    ] {
        desk.fails(&arguments, 2, "not written to a terminal");
    }
    desk.write("plain", b"hello");
    desk.ok(&format!("{ENCRYPT} --force -o sealed plain"));
    desk.ok(&format!("{DECRYPT} sealed > {terminal}"));
    desk.ok(&format!("{ENCRYPT} --armor plain > {terminal}"));
    let mut shown = [0; 15];
    File::from(controller).read_exact(&mut shown).unwrap();
    assert_eq!(&shown, b"hello-----BEGIN");
}

#[test]
#[cfg(unix)]
fn a_fifo_is_written_to_and_not_replaced() {
    use std::os::unix::fs::FileTypeExt;
    use std::process::Command;

    let desk = Desk::new(100_000);
    assert!(
        Command::new("mkfifo")
            .arg(desk.path("fifo"))
            .status()
            .unwrap()
            .success()
    );
    for force in ["", "--force"] {
        let child = desk
            .command(&format!("{DECRYPT} sealed -o fifo {force}"))
            .spawn()
            .unwrap();
        assert!(desk.read("fifo") == contents(100_000));
        assert_outcome(&child.wait_with_output().unwrap(), 0, "");
        assert!(desk.path("fifo").metadata().unwrap().file_type().is_fifo());
    }
}

#[test]
#[cfg(unix)]
fn devices_need_no_force() {
    let desk = Desk::new(10);
    assert!(
        desk.ok(&format!("{DECRYPT} sealed -o /dev/null"))
            .is_empty()
    );
    assert_eq!(
        desk.ok(&format!("{DECRYPT} sealed -o /dev/stdout")),
        contents(10)
    );
    desk.write("log", b"first");
    desk.ok(&format!("{DECRYPT} sealed -o /dev/stdout >> log"));
    assert_eq!(desk.read("log"), [b"first", &contents(10)[..]].concat());
}

#[test]
fn a_key_can_come_through_a_pipe() {
    let desk = Desk::new(10);
    // Long enough that the buffer for it has to grow.
    let attributes: String = (0..12).map(|i| format!(" n{i}={}", i64::MAX)).collect();
    let keygen = format!("keygen --master ca/master.key -o - doctor {attributes}");
    let mut issuer = desk.command(&keygen).spawn().unwrap();
    let input = if cfg!(unix) { "/dev/stdin" } else { "-" };
    let mut decrypt = desk.command(&format!("decrypt --key {input} sealed"));
    let output = decrypt
        .stdin(issuer.stdout.take().unwrap())
        .output()
        .unwrap();
    assert!(issuer.wait().unwrap().success());
    assert_eq!(output.stdout, contents(10));
}

/// All three are still running when they are measured, since their input has not ended.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_stream() {
    use std::io::{self, Read};
    use std::process::Stdio;

    let desk = Desk::new(0);
    let mut encrypt = desk.command(ENCRYPT).stdin(Stdio::piped()).spawn().unwrap();
    let mut rewrap = desk.command(&format!("{REWRAP} --armor"));
    let mut rewrap = rewrap
        .stdin(encrypt.stdout.take().unwrap())
        .spawn()
        .unwrap();
    let mut decrypt = desk.command(DECRYPT);
    decrypt
        .stdin(rewrap.stdout.take().unwrap())
        .stdout(Stdio::null());
    let mut decrypt = decrypt.spawn().unwrap();
    io::copy(
        &mut io::repeat(7).take(32 << 20),
        encrypt.stdin.as_mut().unwrap(),
    )
    .unwrap();
    for child in [&encrypt, &rewrap, &decrypt] {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap();
        assert!(peak.parse::<u32>().unwrap() < 24 << 10, "{peak} KiB");
    }
    for child in [&mut encrypt, &mut rewrap, &mut decrypt] {
        assert!(child.wait().unwrap().success());
    }
}
