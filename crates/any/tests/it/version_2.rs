//! Stored files with several sets of readers, a shared capsule or a signature, and detached signatures.

use std::fs;
use std::path::PathBuf;

use neonpair_any::{
    CurveName, Error, MasterKey, PublicKey, Scheme, SysRng, Terms, UserKey, Verifier, inspect,
};

use crate::sets::{Set, encrypting, golden};

const NAME: &[u8] = "zoë@example.org".as_bytes();
const AAD: &[u8] = b"record 7\0\xff";

fn folder(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/golden/v2", name]
        .iter()
        .collect()
}

fn read(within: &str, name: &str) -> Vec<u8> {
    fs::read(folder(within).join(name)).unwrap()
}

fn plaintext(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

/// The readers of `partners.np`: every scheme, on two curves in turn.
fn partners() -> Vec<&'static Set> {
    let curves = ["BLS12381", "BN254"].into_iter().cycle();
    let schemes = [
        "waters",
        "bf-ibe",
        "fabeo",
        "waters-small",
        "fe",
        "fabeo-kp",
    ];
    assert_eq!(schemes.len(), encrypting().count());
    (schemes.into_iter().zip(curves))
        .map(|(scheme, curve)| golden(scheme, curve))
        .collect()
}

fn key(set: &Set, name: &str) -> UserKey {
    UserKey::from_bytes(&set.read(name)).unwrap()
}

fn verifier(authority: &str) -> Verifier {
    let public = PublicKey::from_bytes(&read(authority, "public.key"));
    public.unwrap().verifier().unwrap()
}

const SIGNERS: &[(&str, &str)] = &[
    ("cha-cheon-bn254", "bn254"),
    ("cha-cheon-bn462", "bn462"),
    #[cfg(not(short_tests))]
    ("cha-cheon-bn638", "bn638"),
    ("cha-cheon-bls12381", "bls12381"),
];

#[test]
fn a_stored_file_opens_for_each_partner_and_for_no_refused_key() {
    let file = read("files", "partners.np");
    let summary = inspect(&file).unwrap();
    assert_eq!((file[8], summary.also.len(), summary.signed), (2, 5, false));
    for set in partners() {
        assert!(key(set, "user.key").decrypt(&file, AAD).unwrap() == plaintext(100));
        let refusal = key(set, "refused.key").decrypt(&file, AAD);
        assert!(matches!(
            refusal,
            Err(Error::Unsatisfied(_) | Error::WrongIdentity)
        ));
        for (name, admitted) in [("user.key", true), ("refused.key", false)] {
            assert_eq!(summary.admits(&inspect(&set.read(name)).unwrap()), admitted);
        }
    }
    let stranger = key(golden("waters", "BN254"), "user.key");
    assert!(!summary.admits(&inspect(&stranger.to_bytes()).unwrap()));
    assert!(matches!(
        stranger.decrypt(&file, AAD),
        Err(Error::WrongSuite { .. })
    ));
}

#[test]
fn the_stored_files_of_a_batch_open_alone() {
    let key = key(golden("bf-ibe", "BN254"), "user.key");
    for (name, len) in [("batch-0.np", 0), ("batch-1.np", 1)] {
        assert_eq!(
            key.decrypt(&read("files", name), b"").unwrap(),
            plaintext(len)
        );
    }
}

#[test]
fn stored_signatures_verify_and_stored_keys_sign() {
    let reader = key(golden("bf-ibe", "BN254"), "user.key");
    for (i, &(authority, _)) in SIGNERS.iter().enumerate() {
        let (right, wrong) = (
            verifier(authority),
            verifier(SIGNERS[(i + 1) % SIGNERS.len()].0),
        );
        let (file, len) = (read(authority, "signed.np"), signed_len(authority));
        let opened = reader
            .recipient()
            .signed_by(right.clone())
            .decrypt_signed(&file, AAD);
        assert!(opened.unwrap() == (plaintext(len), NAME.to_vec()));
        let foreign = reader.recipient().signed_by(wrong).decrypt(&file, AAD);
        assert!(matches!(foreign, Err(Error::ForeignSignature(_))));

        let stored = read(authority, "user.key");
        let master = MasterKey::from_bytes(&read(authority, "master.key")).unwrap();
        let issued = master
            .issue(&Terms::Identity(NAME.into()), &mut SysRng)
            .unwrap();
        assert_eq!(*issued.to_bytes(), stored);
        let signer = UserKey::from_bytes(&stored).unwrap().signer().unwrap();
        let new = signer.sign(&plaintext(100), &mut SysRng).unwrap();
        for signature in [read(authority, "detached.sig"), new] {
            assert_eq!(right.verify(&plaintext(100), &signature).unwrap(), NAME);
            assert!(matches!(
                right.verify(&plaintext(99), &signature),
                Err(Error::BadSignature)
            ));
        }
    }
}

/// One file has two chunks.
fn signed_len(authority: &str) -> usize {
    if authority == SIGNERS[0].0 {
        65_537
    } else {
        100
    }
}

#[test]
fn keys_for_signing_and_for_encryption_do_not_stand_in_for_each_other() {
    let signing = UserKey::from_bytes(&read(SIGNERS[0].0, "user.key")).unwrap();
    let other = key(golden("bf-ibe", "BN254"), "user.key");
    for outcome in [
        signing.public_key().sender(&signing.terms()).map(drop),
        other.signer().map(drop),
        other.public_key().verifier().map(drop),
    ] {
        assert!(matches!(outcome, Err(Error::Inapplicable(_))));
    }
    let outcome = signing.decrypt(&read("files", "batch-0.np"), b"");
    assert!(matches!(outcome, Err(Error::WrongSuite { .. })));

    let master = MasterKey::from_bytes(&read(SIGNERS[0].0, "master.key")).unwrap();
    let signer = |len| {
        master
            .issue(&Terms::Identity(vec![b'a'; len]), &mut SysRng)
            .unwrap()
            .signer()
    };
    assert!(matches!(signer(256), Err(Error::TooLarge(_))));
    let public = other.public_key();
    let sender = public
        .sender(&other.terms())
        .unwrap()
        .signed_by(signer(255).unwrap());
    let file = sender.encrypt(b"", b"", &mut SysRng).unwrap();
    let recipient = other.recipient().signed_by(verifier(SIGNERS[0].0));
    assert_eq!(recipient.decrypt_signed(&file, b"").unwrap().1, [b'a'; 255]);
}

#[test]
#[ignore = "it writes to the source tree"]
fn missing_sets_of_this_version() {
    let rng = &mut SysRng;
    fs::create_dir(folder("files")).expect("the files exist, and none is replaced");
    let write = |within, name, bytes: &[u8]| fs::write(folder(within).join(name), bytes).unwrap();
    let public = |set: &Set| PublicKey::from_bytes(&set.read("public.key")).unwrap();
    let all = Vec::from_iter(
        partners()
            .into_iter()
            .map(|it| (public(it), it.file_terms())),
    );
    let senders = all
        .iter()
        .map(|(public, terms)| public.sender(terms).unwrap());
    let sender = senders.reduce(neonpair_any::Sender::also).unwrap();
    write(
        "files",
        "partners.np",
        &sender.encrypt(&plaintext(100), AAD, rng).unwrap(),
    );

    let set = golden("bf-ibe", "BN254");
    let public = public(set);
    let sender = public.sender(&set.file_terms()).unwrap();
    let shared = sender.clone().shared(rng).unwrap();
    for (name, len) in [("batch-0.np", 0), ("batch-1.np", 1)] {
        write(
            "files",
            name,
            &shared.encrypt(&plaintext(len), b"", rng).unwrap(),
        );
    }
    for &(authority, curve) in SIGNERS {
        fs::create_dir(folder(authority)).unwrap();
        let (scheme, curve) = (Scheme::named("cha-cheon"), CurveName::named(curve));
        let master = MasterKey::generate(scheme.unwrap(), curve.unwrap(), None, rng).unwrap();
        let key = master.issue(&Terms::Identity(NAME.into()), rng).unwrap();
        let signer = key.signer().unwrap();
        write(authority, "public.key", &master.public_key().to_bytes());
        write(authority, "master.key", &master.to_bytes());
        write(authority, "user.key", &key.to_bytes());
        write(
            authority,
            "detached.sig",
            &signer.sign(&plaintext(100), rng).unwrap(),
        );
        let file =
            sender
                .clone()
                .signed_by(signer)
                .encrypt(&plaintext(signed_len(authority)), AAD, rng);
        write(authority, "signed.np", &file.unwrap());
    }
}
