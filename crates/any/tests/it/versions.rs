//! Objects of a later format version.

use neonpair_any::{Error, MasterKey, PublicKey, UserKey, armor, identify, inspect};

use crate::sets::SETS;

/// The object as version 3 in binary, as only its first nine bytes, and in armour.
fn later(stored: &[u8]) -> [Vec<u8>; 3] {
    let mut binary = armor::decode(stored).unwrap().to_vec();
    // The base64 of "NEONPAIR" and the version.
    let text = armor::encode(&binary).unwrap();
    let text = text.replacen("TkVPTlBBSVIB", "TkVPTlBBSVID", 1);
    binary[8] = 3;
    [binary[..9].to_vec(), binary, text.into_bytes()]
}

#[track_caller]
fn assert_later<T>(result: Result<T, Error>) {
    assert_eq!(
        result.err().map(|it| it.to_string()).as_deref(),
        Some("this has format version 3, and needs a later release of neonpair")
    );
}

#[test]
fn every_reader_says_that_the_version_is_later() {
    for set in SETS.iter().filter(|set| set.capsule) {
        let key = UserKey::from_bytes(&set.read("refused.key")).unwrap();
        for name in [
            "public.key",
            "master.key",
            "user.key",
            "file.np",
            "capsule.np",
        ] {
            // The version comes before the kind, so every reader gives this error for every object.
            for bytes in &later(&set.read(name)) {
                assert_later(identify(bytes));
                assert_later(inspect(bytes));
                assert_later(armor::decode(bytes));
                assert_later(PublicKey::from_bytes(bytes));
                assert_later(MasterKey::from_bytes(bytes));
                assert_later(UserKey::from_bytes(bytes));
                assert_later(key.decrypt(bytes, b""));
                assert_later(key.recipient().decapsulate(bytes, b""));
                assert_later(key.recipient().unlock_stream(&bytes[..], b""));
            }
        }
    }
}
