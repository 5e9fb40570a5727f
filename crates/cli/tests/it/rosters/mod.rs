//! `roster` and `revoke`.

mod kills;
mod runs;
mod samples;
mod schemes;
mod sealed;

use neonpair_any::{Terms, UserKey};

use crate::desk::{Desk, assert_outcome};

const ROSTER: &str = "roster --master ca/master.key --out keys --id ID";
/// For a file that [`staff`] wrote.
const STAFF: &str = "roster --master ca/master.key --out keys --id ID --take Roles:flags staff.csv";

fn authority(options: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("universe", b"doctor, nurse");
    desk.ok(&format!("setup --out ca --curve bn254 {options}"));
    desk
}

fn staff(desk: &Desk, rows: &str) {
    desk.write("staff.csv", format!("ID,Roles\n{rows}").as_bytes());
}

/// Runs the command, which must succeed and say `message`, and returns its standard output.
#[track_caller]
fn says(desk: &Desk, arguments: &str, message: &str) -> String {
    let output = desk.command(arguments).output().unwrap();
    assert_outcome(&output, 0, message);
    String::from_utf8(output.stdout).unwrap()
}

/// The attributes in a person's key.
fn held(desk: &Desk, id: &str) -> String {
    let key = UserKey::from_bytes(&desk.read(&format!("keys/{id}.key")));
    match key.unwrap().terms() {
        Terms::Attributes(attributes) => attributes.to_string(),
        other => panic!("{other:?}"),
    }
}

/// Whether the key opens a new file under the policy, narrowed by the list of revoked keys.
fn opens(desk: &Desk, key: &str, policy: &str) -> bool {
    let revoked = neonpair_any::policy::Revoked::from_file_contents(&desk.read("keys/revoked.txt"));
    let policy = revoked.unwrap().narrow(&policy.parse().unwrap()).unwrap();
    desk.write("policy", policy.to_string().as_bytes());
    desk.ok("encrypt --public ca/public.key --policy-file policy --force -o file policy");
    let output = desk.run(&["decrypt", "--key", key, "file"]);
    let is_open = output.stdout == desk.read("policy");
    assert_outcome(&output, if is_open { 0 } else { 3 }, "");
    is_open
}
