//! Files of this format version, and of a later one.

use std::fs;

use crate::desk::{Desk, GOLDEN, contents};

#[test]
fn a_golden_file_opens_and_a_later_version_says_so() {
    let desk = Desk::empty();
    for name in ["public.key", "master.key", "user.key", "file.np"] {
        let text = fs::read_to_string(format!("{GOLDEN}/v1/fabeo-bn254/{name}")).unwrap();
        desk.write(name, text.as_bytes());
        // The base64 of "NEONPAIR" and the version.
        let later = text.replacen("TkVPTlBBSVIB", "TkVPTlBBSVID", 1);
        desk.write(&format!("armoured-{name}"), later.as_bytes());
        let mut binary = neonpair_any::armor::decode(text.as_bytes()).unwrap();
        binary[8] = 3;
        desk.write(&format!("binary-{name}"), &binary);
    }
    assert_eq!(desk.ok("decrypt --key user.key file.np"), contents(100));

    for form in ["armoured", "binary"] {
        for arguments in [
            "encrypt --public FORM-public.key --policy a",
            "keygen --master FORM-master.key -o out a",
            "delegate --key FORM-user.key -o out doctor",
            "decrypt --key FORM-user.key file.np",
            "decrypt --key user.key -o out FORM-file.np",
            "rewrap --key user.key --policy a -o out FORM-file.np",
            "inspect FORM-file.np",
            "inspect --json FORM-master.key",
        ] {
            let message = "format version 3, and needs a later release";
            desk.fails(&arguments.replace("FORM", form), 1, message);
        }
        // A syntax error would quote the secret.
        let arguments = format!("check --policy-file {form}-master.key a");
        desk.fails(&arguments, 2, "a neonpair file of format version 3");
    }
}
