//! Plain secret keys that other users can read.

use neonpair_any::Kind;

use crate::input::Input;
use crate::report;
use crate::system::{HOW_TO_HIDE, others_can_read};

/// Call it for a file that is not protected. `--strict` does not make the warning an error.
pub fn warn_if_exposed(input: &Input, kind: Kind) {
    let is_secret = matches!(kind, Kind::MasterKey | Kind::UserKey);
    if is_secret && input.metadata.is_file() && others_can_read(&input.file) {
        report(&format!(
            "warning: {} is a {kind} with no passphrase, and other users can read it; \
             {HOW_TO_HIDE}",
            input.name
        ));
    }
}
