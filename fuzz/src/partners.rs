//! Files of version 2, with several sets of readers and a signature, and detached signatures.

use std::io::Read;
use std::sync::LazyLock;

use cpabe::{Recipient, Verifier, armor, inspect};

use crate::authorities::*;
use crate::input::Trickle;
use crate::messages::accepted;
use crate::outline;
use crate::readers::{poll_once, through_tokio};

const PLAINTEXT: &[u8] = b"10 mg";

/// Two keys, and all that was ever made for them or signed.
struct World {
    waters: cpabe::UserKey<cpabe::Bn254>,
    named: pairing_identity::UserKey<pairing_identity::BonehFranklin, cpabe::Bn254>,
    verifier: Verifier,
    /// The first is signed. They share their capsules.
    files: [Vec<u8>; 2],
    detached: Vec<u8>,
}

static WORLD: LazyLock<World> = LazyLock::new(|| {
    let (all, rng) = (&*AUTHORITIES, &mut rng(4));
    let signer = all.cha_cheon.issue(IDENTITY).unwrap().signer().unwrap();
    let to = |name: &[u8]| all.boneh_franklin.public_key().sender(name).unwrap();
    let first = all.cpabe[0]
        .public_key()
        .sender(&monotone_policy())
        .unwrap();
    let sender = first
        .also(to(b"other"))
        .also(to(IDENTITY))
        .shared(rng)
        .unwrap();
    World {
        waters: all.cpabe[0].issue(&attributes(), rng).unwrap(),
        named: all.boneh_franklin.issue(IDENTITY).unwrap(),
        verifier: all.cha_cheon.public_key().verifier(),
        detached: signer.sign(PLAINTEXT, rng).unwrap(),
        files: [sender.clone().signed_by(signer), sender]
            .map(|it| it.encrypt(PLAINTEXT, AAD, rng).unwrap()),
    }
});

/// Each file as an outline and as it is stored, and the signature likewise.
pub fn seeds() -> Vec<Vec<u8>> {
    let World {
        files, detached, ..
    } = &*WORLD;
    let mut seeds = Vec::from_iter(files.iter().map(|it| outline::of_stanzas(it)));
    for stored in [&files[0], &files[1], detached] {
        seeds.extend([
            stored.clone(),
            armor::encode(stored).unwrap().as_bytes().into(),
        ]);
    }
    seeds.push(outline::of_key(detached));
    seeds
}

/// Nothing opens or verifies but the originals, for any reader, and every way of reading agrees.
pub fn check(input: &[u8]) -> bool {
    let world = &*WORLD;
    let signature = &outline::to_key(input);
    let signer = accepted(world.verifier.verify(PLAINTEXT, signature));
    let is_original = armor::decode(signature).is_ok_and(|it| *it == world.detached);
    assert_eq!(signer.as_deref(), is_original.then_some(IDENTITY));

    let file = &outline::to_stanzas(input)[..];
    let summary = accepted(inspect(file));
    assert!(summary.is_none_or(|it| it.also.len() < 16));
    let binary = armor::decode(file).unwrap_or_default();
    let original = world.files.iter().position(|it| *it == *binary);
    let both = world.named.recipient().or(world.waters.recipient());
    let checking = world.named.recipient().signed_by(world.verifier.clone());
    for (recipient, opens) in [
        (world.waters.recipient(), original.is_some()),
        (both, original.is_some()),
        (checking, original == Some(0)),
    ] {
        assert_eq!(
            read(&recipient, file).as_deref(),
            opens.then_some(PLAINTEXT)
        );
    }
    signer.is_some() || original.is_some()
}

fn read(recipient: &Recipient<'_>, file: &[u8]) -> Option<Vec<u8>> {
    let whole = accepted(recipient.decrypt(file, AAD));
    let mut released = Vec::new();
    let reader = accepted(recipient.decryptor(Trickle::new(file), AAD));
    let streamed = reader.and_then(|mut it| accepted(it.read_to_end(&mut released)));
    assert!(streamed.is_some() == whole.is_some() && released == whole.clone().unwrap_or_default());
    if file.starts_with(b"N") {
        assert_eq!(poll_once(through_tokio(recipient, file)).ok(), whole);
    }
    whole
}
