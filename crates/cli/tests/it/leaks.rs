//! No message repeats a key, wherever it was put by mistake.

use crate::desk::{DECRYPT, Desk, ENCRYPT, assert_outcome};

/// Commands with a place for one mistake.
#[cfg(unix)]
const PLACES: [&str; 19] = [
    "@",
    "decrypt --key @ sealed",
    "decrypt --key=@ sealed",
    "decrypt --key doctor.key -- @",
    "decrypt --key doctor.key --max-rows=@ sealed",
    "decrypt --key doctor.key --aad @ --no-such-flag",
    "decrypt --key doctor.key --output=absent/@ sealed",
    "encrypt --public=@ --policy a plain",
    "encrypt --public ca/public.key --policy=@\\( plain",
    "encrypt --public ca/public.key --policy a --expect-authority=@ plain",
    "keygen --master=@ -o out a",
    "keygen --master ca/master.key -o out -- @ \\(",
    "delegate --key doctor.key -o out -- @",
    "check --policy-file=@ a",
    "check --policy a --attributes-file=@",
    "setup --out plain/@ --curve bn254",
    "setup --out new --curve=@",
    "inspect -- @",
    "public-key -- @",
];

#[test]
#[cfg(unix)]
fn no_argument_that_holds_a_key_is_repeated() {
    let desk = Desk::new(1);
    desk.ok("keygen --master ca/master.key --armor -o text.key a");
    let text = String::from_utf8(desk.read("text.key")).unwrap();
    let lines: Vec<_> = text.lines().collect();
    let hex = |byte: &u8| format!("{byte:02x}");
    let binary = desk.read("doctor.key");
    let forms: [Vec<u8>; 6] = [
        text.clone().into(),
        lines[1..lines.len() - 1].concat().into(),
        lines[lines.len() - 3..].join("\n").into(),
        text.replace('\n', "\\n").into(),
        binary.iter().map(hex).collect::<String>().into(),
        binary.iter().copied().filter(|&byte| byte != 0).collect(),
    ];
    for form in forms {
        desk.write("form", &form);
        for place in PLACES {
            let arguments = place.replace('@', "\"$(cat form)\"");
            let output = desk.command(&arguments).output().unwrap();
            let shown = String::from_utf8(output.stderr).unwrap();
            assert!(matches!(output.status.code(), Some(1 | 2)), "{place}");
            assert!(output.stdout.is_empty());
            let rest = shown.strip_prefix("neonpair: argument ").expect(&shown);
            assert_eq!(
                &rest[1..],
                " holds the text of a key or an encrypted file, so a message that could repeat it \
                 is withheld; a key is given by its file's name, or as - for standard input\n"
            );
        }
    }
    desk.fails("decrypt --key \"$(cat text.key)\" sealed", 2, "argument 3");
    desk.fails("decrypt --key=\"$(cat text.key)\" sealed", 1, "argument 2");
    desk.fails("decrypt --key $(cat text.key) sealed", 2, "withheld");
    let line = "MIb7/q0XrT+3kLzAeWv9NcYd1uHsGf5JpRoBx8KmEa2iZt6VnQyC4wDhUgSlF0jP";
    for place in ["inspect ", "decrypt --key=", &format!("inspect {line}")] {
        desk.fails(&format!("{place}{line}"), 1, "withheld");
    }
    let as_value = format!("check --policy 'device = \"{line}\"' a");
    desk.fails(&as_value, 3, "needs device");
}

#[test]
fn nor_is_a_key_inside_a_policy_file() {
    let desk = Desk::new(1);
    desk.ok("keygen --master ca/master.key --armor -o text.key a");
    desk.write("both", &[b"doctor\n", &desk.read("text.key")[..]].concat());
    for option in [
        "a --policy-file",
        "--policy a --attributes-file",
        "a --policy a --schema",
    ] {
        desk.fails(&format!("check {option} both"), 2, "both holds the text");
    }
}

#[test]
fn other_messages_stay_and_so_does_the_work() {
    let desk = Desk::new(1);
    let hash = "0123456789abcdef".repeat(4);
    for name in ["NEONPAIR.key", &hash] {
        desk.fails(&format!("inspect {name}"), 1, &format!("{name}: No such"));
    }
    desk.ok("public-key --armor -o text.key doctor.key");
    let aad = "--aad=\"$(cat text.key)\"";
    desk.fails(&format!("{DECRYPT} {aad} sealed"), 1, "associated data");
    let output = desk.command(&format!("{ENCRYPT} {aad} plain")).output();
    assert_outcome(output.as_ref().unwrap(), 0, "");
    assert!(output.unwrap().stderr.is_empty());
}
