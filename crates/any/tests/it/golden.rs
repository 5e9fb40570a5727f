//! Keys and files that were stored once, and that every later build must open.

use std::fs;

use neonpair_any::{Error, MasterKey, PublicKey, Summary, SysRng, Terms, UserKey, armor, inspect};

use crate::sets::{MESSAGES, Set, encrypting, golden};

fn addressed(summary: Summary) -> Vec<Terms> {
    let all = [
        summary.policy.map(Terms::Policy),
        summary.attributes.map(Terms::Attributes),
        summary.identity.map(Terms::Identity),
    ];
    all.into_iter().flatten().collect()
}

fn is_refusal<T>(result: Result<T, Error>) -> bool {
    matches!(result, Err(Error::Unsatisfied(_) | Error::WrongIdentity))
}

fn user_key(set: &Set, name: &str, held: &str) -> UserKey {
    let stored = set.read(name);
    let key = UserKey::from_bytes(&stored).unwrap();
    assert!(set.form(&key.to_bytes()) == stored, "{name}");
    assert_eq!(key.terms(), set.key_terms(held));
    key.check(&mut SysRng).unwrap();
    key
}

/// Opening a file encrypts again and compares, so this fixes what encryption writes as well.
pub fn check(set: &Set) {
    println!("{}", set.folder().display());
    let stored = set.read("public.key");
    let public = PublicKey::from_bytes(&stored).unwrap();
    assert!(set.form(&public.to_bytes()) == stored);
    let suite = public.suite();
    assert_eq!((suite.scheme(), suite.curve()), (set.scheme, set.curve));

    let stored = set.read("master.key");
    let master = MasterKey::from_bytes(&stored).unwrap();
    assert!(set.form(&master.to_bytes()) == stored);
    master.check(&mut SysRng).unwrap();

    let file = set.read("file.np");
    let binary = armor::decode(&file).unwrap();
    assert_eq!(binary[8], set.version);
    assert!(set.form(&binary) == file);
    let summary = inspect(&file).unwrap();
    assert_eq!(summary.authority, public.fingerprint());
    assert_eq!(addressed(summary), [set.file_terms()]);

    let user = user_key(set, "user.key", set.access.user);
    let issued = master.issue(&user.terms(), &mut SysRng).unwrap();
    let delegated = set.delegated.map(|it| user_key(set, "delegated.key", it));
    for key in [&user, &issued].into_iter().chain(&delegated) {
        assert!(key.decrypt(&file, set.aad).unwrap() == set.plaintext());
    }
    let refused = user_key(set, "refused.key", set.access.refused);
    assert!(is_refusal(refused.decrypt(&file, set.aad)));
    if set.capsule {
        let secret = user
            .recipient()
            .decapsulate(&set.read("capsule.np"), set.aad)
            .unwrap();
        assert_eq!(secret.as_bytes()[..], set.read("capsule.secret"));
    }
    if let Some(folder) = set.channel_folder() {
        let read = |name| fs::read(folder.join(name)).unwrap();
        let capsule = read("channel.np");
        assert_eq!(capsule[8], 2);
        assert_eq!(addressed(inspect(&capsule).unwrap()), [set.file_terms()]);
        assert!(is_refusal(refused.recipient().channel(&capsule)));
        let channel = user.recipient().channel(&capsule).unwrap();
        for (name, plaintext, aad) in MESSAGES {
            assert_eq!(channel.open(&read(name), aad).unwrap(), plaintext);
        }
    }
}

fn check_curve(curve: &str) {
    encrypting().for_each(|scheme| check(golden(scheme.name(), curve)));
}

#[test]
fn bn254() {
    check_curve("BN254");
}

#[test]
fn bn462() {
    check_curve("BN462");
}

#[test]
#[cfg(not(short_tests))]
fn bn638() {
    check_curve("BN638");
}

#[test]
fn bls12_381() {
    check_curve("BLS12381");
}
