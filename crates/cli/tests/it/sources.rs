//! Policy, attribute and universe files.

use crate::desk::{Desk, contents};

#[test]
fn policies_and_attributes_come_from_files() {
    let desk = Desk::new(1);
    desk.write(
        "policy",
        "\u{feff}doctor # any\r\nand level >= 5\r\n".as_bytes(),
    );
    desk.write("held", b"# the ward\r\ndoctor; nurse\r\n");
    desk.ok("encrypt --public ca/public.key --policy-file policy -o out plain");
    desk.ok("keygen --master ca/master.key -o key --attributes-file held level=5");
    assert_eq!(desk.ok("decrypt --key key out"), contents(1));
    desk.fails(
        "check --policy-file policy --attributes-file held",
        3,
        "needs level >= 5",
    );
}

#[test]
fn mistakes_name_the_file_and_the_place() {
    let desk = Desk::new(1);
    desk.write("bad", b"a\nand (");
    desk.write("good", b"level = 1");
    desk.ok("keygen --master ca/master.key --armor -o text.key a");
    for (arguments, status, message) in [
        ("check a --policy-file bad", 2, "bad: expected"),
        ("check --policy a --attributes-file bad", 2, "line 2"),
        ("check a --policy-file absent", 1, "absent: No such file"),
        #[cfg(unix)]
        (
            "check a --policy-file /dev/zero",
            2,
            "longer than the limit",
        ),
        (
            "check a --policy-file text.key",
            2,
            "this is a neonpair user key",
        ),
        (
            "check a --policy a --policy-file good",
            2,
            "cannot be used with",
        ),
        (
            "check --policy a --attributes-file good level=2",
            2,
            "cannot hold both",
        ),
        ("check a", 2, "--policy"),
        (
            "encrypt --public ca/public.key --policy-file good --force -o good plain",
            2,
            "policy file in use",
        ),
    ] {
        desk.fails(arguments, status, message);
    }
}

#[test]
fn each_limit_has_its_own_error() {
    let desk = Desk::empty();
    let names = |count, separator| {
        (0..count)
            .map(|i| format!("a{i}"))
            .collect::<Vec<_>>()
            .join(separator)
    };
    let (policy, attributes) = ("a --policy-file", "--policy a --attributes-file");
    for (option, text, message) in [
        (
            policy,
            names(4097, " or "),
            "more rows than the limit of 4096",
        ),
        (policy, "(".repeat(65), "more than 64 deep"),
        (policy, " ".repeat(262_145), "limit of 256 KiB"),
        (policy, "a".repeat(1025), "limit of 1024 bytes"),
        (
            attributes,
            names(1025, "\n"),
            "more attributes than the limit of 1024",
        ),
    ] {
        desk.write("file", text.as_bytes());
        desk.fails(&format!("check {option} file"), 2, message);
    }
}

/// Otherwise the command would succeed, having encrypted nothing.
#[test]
#[cfg(unix)]
fn one_pipe_is_not_read_twice() {
    use std::io::Write;
    use std::process::Stdio;

    use crate::desk::assert_outcome;

    let desk = Desk::new(0);
    for (options, sent) in [
        (
            "--public ca/public.key --policy-file /dev/stdin",
            b"doctor".to_vec(),
        ),
        (
            "--public /dev/stdin --policy doctor",
            desk.read("ca/public.key"),
        ),
    ] {
        let mut child = desk
            .command(&format!("encrypt {options}"))
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(&sent).unwrap();
        assert_outcome(
            &child.wait_with_output().unwrap(),
            2,
            "has already been read",
        );
    }
}

#[test]
fn a_small_universe_admits_only_what_it_lists() {
    let desk = Desk::empty();
    desk.write("universe", b"doctor, nurse\ndept = icu");
    desk.write("numbers", b"level = 1");
    let setup = "setup --out ca --curve bn254";
    desk.fails(&format!("{setup} --scheme waters-small"), 2, "go together");
    desk.fails(
        &format!("{setup} --scheme fabeo --universe universe"),
        2,
        "go together",
    );
    desk.fails(
        &format!("{setup} --scheme waters-small --universe numbers"),
        2,
        "only flags and text",
    );
    desk.ok(&format!(
        "{setup} --scheme waters-small --universe universe"
    ));
    assert!(
        desk.text("inspect ca/public.key")
            .ends_with("universe:   dept = icu, doctor, nurse\n")
    );

    let encrypt = "encrypt --public ca/public.key -o sealed universe --policy";
    desk.fails(
        &format!("{encrypt} 'doctor or docter'"),
        2,
        "`docter` is not among",
    );
    desk.fails(
        "keygen --master ca/master.key -o key dept=hr",
        2,
        "`dept = hr` is not among",
    );
    desk.ok(&format!("{encrypt} 'doctor and dept = icu'"));
    desk.ok("keygen --master ca/master.key -o doctor.key doctor dept=icu");
    desk.ok("keygen --master ca/master.key -o nurse.key nurse dept=icu");
    assert_eq!(
        desk.ok("decrypt --key doctor.key sealed"),
        desk.read("universe")
    );
    desk.fails("decrypt --key nurse.key sealed", 3, "needs doctor");
}
