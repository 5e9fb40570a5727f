//! Plain secret keys that other users can read.

use std::fs::Metadata;

use neonpair_any::Kind;

use crate::input::Input;
use crate::report;

/// Call it for a file that is not protected. `--strict` does not make the warning an error.
pub fn warn_if_exposed(input: &Input, kind: Kind) {
    let is_secret = matches!(kind, Kind::MasterKey | Kind::UserKey);
    if is_secret && input.metadata.is_file() && others_can_read(&input.metadata) {
        report(&format!(
            "warning: {} is a {kind} with no passphrase, and other users can read it; \
             `chmod 600` makes it private",
            input.name
        ));
    }
}

fn others_can_read(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(file) & 0o044 != 0
}
