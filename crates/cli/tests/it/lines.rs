//! `encrypt --lines` and `decrypt --lines`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use neonpair_any::{PublicKey, SysRng, Terms};

use crate::desk::{Desk, GOLDEN, assert_outcome};

const SEAL: &str = "encrypt --lines --public ca/public.key --policy";
const OPEN: &str = "decrypt --lines --key doctor.key";

fn encoded(bytes: &[u8]) -> String {
    let mut text = vec![0; bytes.len() * 2 + 4];
    let len = STANDARD.encode_slice(bytes, &mut text).unwrap();
    format!("{}\n", str::from_utf8(&text[..len]).unwrap())
}

/// The capsule and the messages, each with its line feed.
fn sealed(desk: &Desk, policy: &str, plaintext: &str) -> Vec<String> {
    desk.write("plain", plaintext.as_bytes());
    let text = desk.text(&format!("{SEAL} {policy} plain"));
    text.split_inclusive('\n').map(Into::into).collect()
}

/// Runs a command that must end with this status and output, and say each of `messages` on a line.
#[track_caller]
fn gives(desk: &Desk, arguments: &str, status: i32, stdout: &str, messages: &[&str]) {
    let output = desk.command(arguments).output().unwrap();
    assert_outcome(&output, status, "");
    assert_eq!(String::from_utf8_lossy(&output.stdout), stdout);
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(stderr.lines().count(), messages.len(), "{stderr}");
    for (line, message) in stderr.lines().zip(messages) {
        assert!(line.contains(message), "{stderr}");
    }
}

#[test]
fn every_byte_but_the_line_feed_is_kept() {
    let desk = Desk::new(0);
    for (plain, opened, messages) in [
        (&b""[..], &b""[..], 0),
        (b"\n", b"\n", 1),
        (b"no end", b"no end\n", 1),
        (
            b"\xef\xbb\xbfa\r\n\r\n\n \0\xff\r \n",
            b"\xef\xbb\xbfa\r\n\r\n\n \0\xff\r \n",
            4,
        ),
    ] {
        desk.write("plain", plain);
        let text = desk.text(&format!("{SEAL} doctor < plain"));
        assert_eq!(text.lines().count(), 1 + messages);
        desk.write("lines", text.as_bytes());
        assert_eq!(desk.ok(&format!("{OPEN} lines")), opened);
    }
    desk.write("plain", b"\xff\xfea\0\n\0");
    desk.fails(&format!("{SEAL} doctor -o out plain"), 1, "UTF-16");
}

#[test]
fn the_golden_channel_of_every_scheme_opens() {
    let desk = Desk::new(0);
    for scheme in neonpair_any::Scheme::all().filter(|it| !it.signs()) {
        let read = |name| fs::read(format!("{GOLDEN}/v2/{scheme}-bls12381/{name}")).unwrap();
        let lines = ["channel.np", "reading.np", "empty.np"].map(|name| encoded(&read(name)));
        desk.write("lines", lines.concat().as_bytes());
        // Written over a private file, it gets no warning about its mode.
        let with = |key| {
            let golden = fs::read(format!("{GOLDEN}/v1/{scheme}-bls12381/{key}")).unwrap();
            desk.write("doctor.key", &golden);
            "decrypt --lines --key doctor.key lines"
        };
        gives(&desk, with("user.key"), 0, "21.5 °C\n\n", &[]);
        let refusals = [
            "line 1: ",
            "line 2: the key was refused",
            "line 3: ",
            "skipped 3 of 3",
        ];
        gives(&desk, with("refused.key"), 3, "", &refusals);
        assert!(desk.text("inspect lines").contains("channel capsule"));
    }
}

#[test]
fn lines_open_as_editors_and_windows_save_them() {
    let desk = Desk::new(0);
    let text = sealed(&desk, "doctor", "a\nb\n").concat();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (form, opened) in [
        (
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "a\nb\n",
        ),
        (marked.repeat(2).into_bytes(), "a\nb\na\nb\n"),
        (text.replace('\n', " \n\n\t").into_bytes(), "a\nb\n"),
        (text.trim_end().into(), "a\nb\n"),
    ] {
        desk.write("lines", &form);
        gives(&desk, &format!("{OPEN} lines"), 0, opened, &[]);
    }
}

#[test]
fn senders_interleave_and_bad_lines_are_skipped() {
    let desk = Desk::new(0);
    let [a, b, other] = [("doctor", "a1\na2\n"), ("doctor", "b1\n"), ("nurse", "x\n")]
        .map(|(policy, text)| sealed(&desk, policy, text));
    let store = |lines: &[&str]| desk.write("lines", lines.concat().as_bytes());
    let open = &format!("{OPEN} lines");

    store(&[&a[0], &b[0], &a[2], &a[0], &b[1], &a[1]]);
    gives(&desk, open, 0, "a2\nb1\na1\n", &[]);

    store(&[&other[0], &a[0], &other[1], &a[1]]);
    let refusals = [
        "line 1: the key does not satisfy",
        "line 3: the key was refused",
        "2 of 4",
    ];
    gives(&desk, open, 3, "a1\n", &refusals);

    let flip = if a[1].as_bytes()[50] == b'A' {
        "B"
    } else {
        "A"
    };
    let altered = [&a[1][..50], flip, &a[1][51..]].concat();
    let (cut, file) = (format!("{}\n", &a[0][..200]), encoded(&desk.read("sealed")));
    store(&[
        &a[1],
        &cut,
        &a[0],
        "\x1b[2J\n",
        &altered,
        &file,
        &other[0],
        &a[2],
    ]);
    let messages = [
        "lines: line 1: the message is of channel",
        "line 2: the data is cut short",
        "line 4: it is not base64",
        "line 5: the message is damaged",
        "line 6: this is an encrypted file",
        "line 7: the key does not satisfy",
        "lines: skipped 6 of 8 lines",
    ];
    gives(&desk, open, 1, "a2\n", &messages);
    gives(&desk, &format!("{open} -o out"), 1, "", &messages);
    assert_eq!(desk.read("out"), b"a2\n");
    desk.fails(&format!("{open} --force -o lines"), 1, "left as it was");

    store(&[&a.concat().replace('\n', "\r")]);
    gives(&desk, open, 1, "", &["not CR alone", "skipped 1 of 1"]);
}

#[test]
fn associated_data_binds_every_message() {
    let desk = Desk::new(0);
    desk.write(
        "lines",
        sealed(&desk, "doctor --aad ward/7", "a\n")
            .concat()
            .as_bytes(),
    );
    gives(&desk, &format!("{OPEN} --aad ward/7 lines"), 0, "a\n", &[]);
    desk.fails(
        &format!("{OPEN} --aad ward/8 lines"),
        1,
        "line 2: the message is damaged or altered, or its associated data",
    );
}

#[test]
fn a_message_never_passes_for_two_lines() {
    let desk = Desk::new(0);
    let public = PublicKey::from_bytes(&desk.read("ca/public.key")).unwrap();
    let sender = public.sender(&Terms::Policy("doctor".parse().unwrap()));
    let (channel, capsule) = sender.unwrap().channel(&mut SysRng).unwrap();
    let seal = |text: &str| encoded(&channel.seal(text.as_bytes(), b"", &mut SysRng).unwrap());
    let lines = [encoded(&capsule), seal("one\ntwo"), seal("three")];
    desk.write("lines", lines.concat().as_bytes());
    let messages = ["line 2: the message holds a line feed", "skipped 1 of 3"];
    gives(&desk, &format!("{OPEN} lines"), 1, "three\n", &messages);
}

#[test]
fn a_line_past_the_limit_is_skipped_in_either_direction() {
    let desk = Desk::new(0);
    let longest = "x".repeat(1 << 20);
    desk.write("plain", format!("{longest}\n{longest}y\nlast\n").as_bytes());
    let messages = [
        "line 2: it is longer than the limit of 1048576 bytes",
        "1 of 3",
    ];
    gives(
        &desk,
        &format!("{SEAL} doctor -o lines plain"),
        1,
        "",
        &messages,
    );
    desk.write(
        "lines",
        &[&vec![b'A'; (4 << 20) + 1][..], b"\n", &desk.read("lines")].concat(),
    );
    let messages = [
        "line 1: it is longer than the limit of 4194304 bytes",
        "1 of 4",
    ];
    gives(
        &desk,
        &format!("{OPEN} lines"),
        1,
        &format!("{longest}\nlast\n"),
        &messages,
    );
}

/// Both commands, joined by a pipe, with their input still open.
fn pipeline(desk: &Desk) -> [Child; 2] {
    let seal = &mut desk.command(&format!("{SEAL} doctor"));
    let mut seal = seal.stdin(Stdio::piped()).spawn().unwrap();
    let open = desk
        .command(OPEN)
        .stdin(seal.stdout.take().unwrap())
        .spawn();
    [seal, open.unwrap()]
}

#[test]
fn each_line_arrives_before_the_next_is_written() {
    let desk = Desk::new(0);
    let [mut seal, mut open] = pipeline(&desk);
    let mut input = seal.stdin.take().unwrap();
    let mut output = BufReader::new(open.stdout.take().unwrap()).lines();
    for reading in ["1", "", "21.5"] {
        writeln!(input, "{reading}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), reading);
    }
    drop(input);
    assert!(seal.wait().unwrap().success() && open.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_foreign_capsules_or_long_lines() {
    let desk = Desk::new(0);
    let (ours, foreign) = (
        sealed(&desk, "doctor", "a\n"),
        sealed(&desk, "nurse", "x\n"),
    );
    let open = &mut desk.command(OPEN);
    let mut open = open
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut input = open.stdin.take().unwrap();
    let mut output = BufReader::new(open.stdout.take().unwrap()).lines();
    let peaks = [(0..1_500, 5), (1_500..30_000, 20)].map(|(numbers, mebibytes)| {
        for n in numbers {
            // Other digits in its last element give a capsule another id.
            let (head, tail) = foreign[0].split_at(foreign[0].len() - 20);
            let capsule = format!("{head}{n:08}{}", &tail[8..]);
            input.write_all(capsule.as_bytes()).unwrap();
        }
        input.write_all(&vec![b'A'; mebibytes << 20]).unwrap();
        write!(input, "\n{}", ours.concat()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), "a");
        let status = fs::read_to_string(format!("/proc/{}/status", open.id())).unwrap();
        let peak = status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next();
        peak.unwrap().parse::<u64>().unwrap()
    });
    drop(input);
    assert_eq!(open.wait().unwrap().code(), Some(1));
    assert!(peaks[1] < peaks[0] + 512, "{peaks:?} KiB");
}

#[test]
fn lines_and_files_are_not_taken_for_one_another() {
    let desk = Desk::new(1000);
    desk.ok(&format!("{SEAL} doctor -o lines plain"));
    desk.ok("rewrap --key doctor.key --policy doctor --armor -o armoured sealed");
    desk.fails("decrypt --key doctor.key lines", 1, "`decrypt --lines`");
    for file in ["sealed", "armoured"] {
        desk.fails(&format!("{OPEN} {file}"), 1, "leave out --lines");
    }
    desk.fails(&format!("{SEAL} doctor --armor plain"), 2, "--armor");
    desk.fails(&format!("{OPEN} --offset 1 lines"), 2, "--offset");
}
