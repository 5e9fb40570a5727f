//! Files with several sets of readers, shared capsules and signatures, against their specification, and
//! against a reader who knows the file's key.

use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use abe_envelope::scheme::{Authority, Decrypt, Reencrypt, SecretBytes};
use abe_envelope::{Error, Recipient, Sender, armor, inspect};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use rand_core::Rng;
use sha2::{Digest, Sha512};

use crate::format::{SUITE, encaps, frame, seal_chunks, x, xor};
use crate::toy::{CHUNK, Pen, Toy, message, partner, rng, toy};

const AAD: &[u8] = b"record 7";
const TRAILER: usize = 512;

/// The parts of a file with one stanza, as the specification builds them.
#[derive(Clone)]
struct Model {
    key: Vec<u8>,
    salt: Vec<u8>,
    /// The capsule's seed message, and the stanza's nonce.
    seed: Vec<u8>,
    nonce: Vec<u8>,
    signed: bool,
}

impl Model {
    /// With the values that `rng` gives a file that is signed, and not shared.
    fn signed() -> Self {
        let mut random = [0; 128];
        rng().fill_bytes(&mut random);
        let [key, salt, seed, nonce] =
            [0..32, 32..48, 80..112, 112..128].map(|at| random[at].to_vec());
        let signed = true;
        Self {
            key,
            salt,
            seed,
            nonce,
            signed,
        }
    }

    /// Kp, commit and Ks.
    fn derived(&self, aad: &[u8]) -> Vec<u8> {
        let tag = if self.signed {
            "signed-payload"
        } else {
            "payload"
        };
        x(96, tag, &[&self.key, &self.salt, aad])
    }

    fn head(&self, aad: &[u8]) -> Vec<u8> {
        let (secret, capsule) = encaps(8, &self.seed, b"");
        let wrapped = xor(&self.key, &x(32, "wrap", &[&secret, &self.nonce]));
        let counts = [u8::from(self.signed), 1];
        let header = [
            b"NEONPAIR\x02\x04",
            SUITE,
            &counts,
            &capsule,
            &self.nonce,
            &wrapped,
        ]
        .concat();
        let mac = x(32, "header", &[&self.key, &header]);
        [&header, &mac, &self.salt, &self.derived(aad)[32..64]].concat()
    }

    /// The plaintext of a trailer.
    fn claim(&self, pen: &Pen, contents: &[u8], aad: &[u8]) -> Vec<u8> {
        let (commit, digest) = (&self.derived(aad)[32..64], Sha512::digest(contents));
        let signature = pen.mark(
            pen.name,
            &frame(&[b"enclosed", &self.salt, commit, aad, &digest]),
        );
        let mut claim = pen.authority.fingerprint.as_bytes().to_vec();
        for part in [pen.name, &signature] {
            claim.extend([&[part.len() as u8], part].concat());
        }
        claim.resize(TRAILER - 16, 0);
        claim
    }

    fn file(&self, contents: &[u8], claim: &[u8], aad: &[u8]) -> Vec<u8> {
        let derived = self.derived(aad);
        let mut chunks = Vec::from_iter(contents.chunks(CHUNK));
        chunks.resize(chunks.len().max(1), b"");
        let mut file = [self.head(aad), seal_chunks(&derived[..32], &chunks)].concat();
        if self.signed {
            let cipher = ChaCha20Poly1305::new_from_slice(&derived[64..]).unwrap();
            file.extend(cipher.encrypt(&[0; 12].into(), claim).unwrap());
        }
        file
    }
}

fn signing() -> Sender<'static> {
    toy().sender().signed_by(Pen::of(b"ann").signer())
}

fn verifying() -> Recipient<'static> {
    toy().recipient().signed_by(Pen::of(b"").verifier())
}

fn streamed(recipient: &Recipient, file: &[u8]) -> (Vec<u8>, Result<Option<Vec<u8>>, Error>) {
    let mut released = Vec::new();
    let signer = recipient.decryptor(file, AAD).and_then(|mut reader| {
        assert_eq!(reader.signer(), None);
        reader.read_to_end(&mut released)?;
        Ok(reader.signer().map(Vec::from))
    });
    (released, signer)
}

/// Around each length at which the trailer, or the byte read ahead, meets the end of a chunk.
const LENGTHS: [usize; 9] = [
    0,
    1,
    CHUNK - TRAILER,
    CHUNK - 1,
    CHUNK,
    CHUNK + 1,
    CHUNK + TRAILER - 16,
    CHUNK + TRAILER,
    2 * CHUNK,
];

#[test]
fn signed_files_are_as_specified() {
    for contents in LENGTHS.map(message) {
        let model = Model::signed();
        let file = model.file(
            &contents,
            &model.claim(&Pen::of(b"ann"), &contents, AAD),
            AAD,
        );
        assert!(signing().encrypt(&contents, AAD, &mut rng()).unwrap() == file);
        let mut writer = signing().encryptor(Vec::new(), AAD, &mut rng()).unwrap();
        writer.write_all(&contents).unwrap();
        assert!(writer.finish().unwrap() == file);
        let len = signing().ciphertext_len(contents.len() as u64).unwrap();
        assert_eq!(len, file.len() as u64);

        let opened = verifying().decrypt_signed(&file, AAD).unwrap();
        assert!(opened == (contents.clone(), b"ann".to_vec()));
        for form in [&file[..], armor::encode(&file).unwrap().as_bytes()] {
            for (recipient, name) in [(verifying(), Some(&b"ann"[..])), (toy().recipient(), None)] {
                let (released, signer) = streamed(&recipient, form);
                assert!(released == contents && signer.unwrap().as_deref() == name);
            }
        }
    }
}

#[test]
fn a_reader_cannot_forge_move_or_strip_a_signature() {
    let (model, ann, text) = (Model::signed(), Pen::of(b"ann"), b"10 mg");
    let claim = model.claim(&ann, text, AAD);
    let other_key = Model {
        key: vec![1; 32],
        ..model.clone()
    };
    let other_salt = Model {
        salt: vec![1; 16],
        ..model.clone()
    };
    let (mut renamed, mut padded) = (claim.clone(), claim.clone());
    renamed[33] = b'A';
    *padded.last_mut().unwrap() = 1;
    for (file, aad) in [
        (model.file(b"99 mg", &claim, AAD), AAD),
        (model.file(b"10", &claim, AAD), AAD),
        (model.file(text, &claim, b"record 8"), b"record 8"),
        (other_key.file(text, &claim, AAD), AAD),
        (other_salt.file(text, &claim, AAD), AAD),
        (model.file(text, &renamed, AAD), AAD),
        (model.file(text, &padded, AAD), AAD),
    ] {
        // The file is sound in all but its signature.
        toy().recipient().decrypt(&file, aad).unwrap();
        assert!(matches!(
            verifying().decrypt(&file, aad),
            Err(Error::BadSignature)
        ));
    }

    let unsigned = Model {
        signed: false,
        ..model.clone()
    };
    let stripped = unsigned.file(text, b"", AAD);
    assert_eq!(toy().recipient().decrypt(&stripped, AAD).unwrap(), text);
    assert!(matches!(
        verifying().decrypt(&stripped, AAD),
        Err(Error::Unsigned)
    ));

    // A header that is sound, but for its flag, opens neither kind of payload.
    let signed = model.file(text, &claim, AAD);
    let len = model.head(AAD).len();
    for (head, body) in [(&stripped, &signed), (&signed, &stripped)] {
        for kept in [len - 32, len] {
            let mixed = [&head[..kept], &body[kept..]].concat();
            let error = toy().recipient().decrypt(&mixed, AAD).unwrap_err();
            assert!(matches!(error, Error::AssociatedData | Error::Payload));
        }
    }
}

#[test]
fn a_verifier_takes_only_its_authority_its_name_and_files() {
    let rng = &mut rng();
    let file = signing().encrypt(b"text", AAD, rng).unwrap();
    let with = |verifier| toy().recipient().signed_by(verifier).decrypt(&file, AAD);
    let foreign = Pen {
        authority: partner().authority,
        ..Pen::of(b"")
    };
    assert!(matches!(
        with(foreign.verifier()),
        Err(Error::ForeignSignature(_))
    ));
    assert!(matches!(
        with(Pen::of(b"").verifier().only(b"bob")),
        Err(Error::OtherSigner)
    ));
    with(Pen::of(b"").verifier().only(b"ann")).unwrap();

    let (_, capsule) = toy().sender().encapsulate(AAD, rng).unwrap();
    assert!(matches!(
        verifying().decapsulate(&capsule, AAD),
        Err(Error::Unsigned)
    ));
    let (_, capsule) = toy().sender().channel(rng).unwrap();
    assert!(matches!(
        verifying().channel(&capsule),
        Err(Error::Unsigned)
    ));
    for sender in [signing(), toy().sender().also(partner().sender())] {
        assert!(matches!(sender.channel(rng), Err(Error::Inapplicable(_))));
        assert!(matches!(
            sender.encapsulate(AAD, rng),
            Err(Error::Inapplicable(_))
        ));
    }
}

#[test]
fn the_last_chunk_waits_for_the_verdict() {
    let (model, contents) = (Model::signed(), message(CHUNK + 9));
    let forged = model.file(
        &contents,
        &model.claim(&Pen::of(b"ann"), b"other", AAD),
        AAD,
    );
    let (released, outcome) = streamed(&verifying(), &forged);
    assert!(released == contents[..CHUNK] && matches!(outcome, Err(Error::BadSignature)));
}

#[test]
fn a_signed_file_seeks_only_without_a_verifier() {
    for contents in LENGTHS.map(message) {
        let file = signing().encrypt(&contents, AAD, &mut rng()).unwrap();
        for first in [0, 1, contents.len()] {
            let mut reader = toy()
                .recipient()
                .decryptor(Cursor::new(&file), AAD)
                .unwrap();
            (&mut reader)
                .take(first as u64)
                .read_to_end(&mut Vec::new())
                .unwrap();
            assert_eq!(
                reader.seek(SeekFrom::End(0)).unwrap(),
                contents.len() as u64
            );
            let (half, mut rest) = (contents.len() / 2, Vec::new());
            reader.seek(SeekFrom::Start(half as u64)).unwrap();
            reader.read_to_end(&mut rest).unwrap();
            assert!(rest == contents[half..]);
        }
        let mut reader = verifying().decryptor(Cursor::new(&file), AAD).unwrap();
        let refusal = Error::from(reader.seek(SeekFrom::End(0)).unwrap_err());
        assert!(matches!(refusal, Error::Inapplicable(_)));
        assert_eq!(reader.read_to_end(&mut Vec::new()).unwrap(), contents.len());
    }
}

#[test]
fn every_change_of_a_byte_or_of_the_length_is_noticed_by_every_reader() {
    let sender = signing().also(partner().sender());
    let file = sender.encrypt(b"text", AAD, &mut rng()).unwrap();
    assert_eq!(sender.ciphertext_len(4).unwrap(), file.len() as u64);
    for recipient in [toy().recipient(), partner().recipient(), verifying()] {
        assert_eq!(recipient.decrypt(&file, AAD).unwrap(), b"text");
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 1;
            assert!(recipient.decrypt(&changed, AAD).is_err(), "{at}");
            assert!(recipient.decrypt(&file[..at], AAD).is_err(), "{at}");
        }
        assert!(recipient.decrypt(&[&file[..], &[0]].concat(), AAD).is_err());
    }
}

/// Counts the capsules that it does arithmetic on.
struct Counted<'a>(Toy, &'a AtomicUsize);

impl Decrypt for Counted<'_> {
    fn authority(&self) -> Authority {
        self.0.authority
    }

    fn decrypt(
        &self,
        policy: &[u8],
        elements: &[u8],
    ) -> Result<(SecretBytes, Box<dyn Reencrypt + '_>), Error> {
        self.1.fetch_add(1, Relaxed);
        self.0.decrypt(policy, elements)
    }
}

#[test]
fn a_batch_costs_a_reader_one_capsule() {
    let (rng, count) = (&mut rng(), &AtomicUsize::new(0));
    let recipient = Recipient::new(Counted(toy(), count));
    let shared = toy().sender().shared(rng).unwrap();
    for contents in (0..5).map(message) {
        let file = shared.encrypt(&contents, AAD, rng).unwrap();
        assert_eq!(
            shared.ciphertext_len(contents.len() as u64).unwrap(),
            file.len() as u64
        );
        assert_eq!(recipient.decrypt(&file, AAD).unwrap(), contents);
        assert_eq!(toy().recipient().decrypt(&file, AAD).unwrap(), contents);
    }
    assert_eq!(count.load(Relaxed), 1);
}

#[test]
fn a_key_works_on_one_stanza_at_most_and_a_file_has_sixteen() {
    let (rng, count) = (&mut rng(), &AtomicUsize::new(0));
    let sender = (1..16).fold(toy().sender(), |all, _| all.also(toy().sender()));
    let mut file = sender.encrypt(b"text", AAD, rng).unwrap();
    assert_eq!(inspect(&file).unwrap().also.len(), 15);
    file[34 + crate::toy::at::ELEMENTS + 15] ^= 1;
    let outcome = Recipient::new(Counted(toy(), count)).decrypt(&file, AAD);
    assert!(matches!(outcome, Err(Error::Rejected)) && count.load(Relaxed) == 1);

    file[33] = 17;
    assert!(matches!(inspect(&file), Err(Error::Malformed(_))));
    let outcome = sender.also(toy().sender()).encrypt(b"", AAD, rng);
    assert!(matches!(outcome, Err(Error::TooLarge(_))));
    let long = || {
        Toy {
            policy: vec![0; 600_000],
            ..toy()
        }
        .sender()
    };
    assert!(matches!(
        long().also(long()).encrypt(b"", AAD, rng),
        Err(Error::TooLarge(_))
    ));
}

/// Whoever is let into one file learns its key, and so its pad in the batch's header.
#[test]
fn rewrapping_one_file_of_a_batch_exposes_no_other() {
    let mut random = [0; 80];
    let mut twin = rng();
    twin.fill_bytes(&mut random);
    let key = &random[32..64];
    let rng = &mut rng();
    let shared = toy().sender().shared(rng).unwrap();
    let [one, other] = [b"one", b"two"].map(|it| shared.encrypt(it, AAD, rng).unwrap());
    let unlocked = toy().recipient().unlock(&one, AAD).unwrap();
    let moved = partner().sender().rewrap(unlocked, rng).unwrap();
    assert_eq!(partner().recipient().decrypt(&moved, AAD).unwrap(), b"one");
    assert!(partner().recipient().decrypt(&other, AAD).is_err());

    // From the end: the chunk, commit, salt, mac, wrapped key and nonce.
    let mac = one.len() - 19 - 32 - 16 - 32;
    let (nonce, wrapped) = (mac - 48..mac - 32, mac - 32..mac);
    let is_key_of =
        |file: &[u8], key: &[u8]| x(32, "header", &[key, &file[..mac]]) == file[mac..mac + 32];
    assert!(one[..nonce.start] == other[..nonce.start] && one[nonce.clone()] != other[nonce]);
    assert!(is_key_of(&one, key) && !is_key_of(&other, key));
    let pad = xor(key, &one[wrapped.clone()]);
    assert!(!is_key_of(&other, &xor(&pad, &other[wrapped.clone()])));

    // Nor does the new header, or the shared capsule under another kind, open the other's payload.
    let grafted = [&moved[..moved.len() - 67], &other[other.len() - 67..]].concat();
    assert!(partner().recipient().decrypt(&grafted, AAD).is_err());
    let capsule = &one[34..wrapped.start - 16];
    assert!(matches!(
        toy().recipient().decapsulate(capsule, b""),
        Err(Error::WrongKind { .. })
    ));
}

#[test]
fn rewrapping_goes_between_the_versions_and_keeps_other_readers() {
    let (rng, contents) = (&mut rng(), message(CHUNK + 1));
    let unlock = |file| toy().recipient().unlock(file, AAD).unwrap();
    let first = toy().sender().encrypt(&contents, AAD, rng).unwrap();
    let both = toy().sender().also(partner().sender());
    let second = both.rewrap(unlock(&first), rng).unwrap();
    let third = toy().sender().rewrap(unlock(&second), rng).unwrap();
    assert!(partner().recipient().decrypt(&third, AAD).unwrap() == contents);
    let mut unlocked = unlock(&third);
    unlocked.retain(|it| it.authority != partner().authority.fingerprint);
    let fourth = toy().sender().rewrap(unlocked, rng).unwrap();
    assert!(partner().recipient().decrypt(&fourth, AAD).is_err());
    let payload = &first[crate::toy::at::SALT..];
    for (file, version) in [(&first, 1), (&second, 2), (&third, 2), (&fourth, 1)] {
        assert!(file[8] == version && file.ends_with(payload));
        let either = partner().recipient().or(toy().recipient());
        assert!(either.decrypt(file, AAD).unwrap() == contents);
    }

    let mut unlocked = unlock(&third);
    unlocked.refresh();
    assert!(matches!(
        toy().sender().rewrap(unlocked, rng),
        Err(Error::Inapplicable(_))
    ));
}

#[test]
fn a_signature_survives_rewrapping_and_refreshing_locks_out_the_old_header() {
    let (rng, contents) = (&mut rng(), message(CHUNK + 1));
    let file = signing().encrypt(&contents, AAD, rng).unwrap();
    let unlock = || verifying().unlock(&file, AAD).unwrap();
    let moved = partner().sender().rewrap(unlock(), rng).unwrap();
    let reader = partner().recipient().signed_by(Pen::of(b"").verifier());
    assert_eq!(reader.decrypt_signed(&moved, AAD).unwrap().1, b"ann");
    assert!(matches!(
        signing().rewrap(unlock(), rng),
        Err(Error::Inapplicable(_))
    ));

    let mut unlocked = unlock();
    unlocked.refresh();
    let bob = toy().sender().signed_by(Pen::of(b"bob").signer());
    let fresh = bob.rewrap(unlocked, rng).unwrap();
    assert!(verifying().decrypt_signed(&fresh, AAD).unwrap() == (contents, b"bob".to_vec()));
    let len = Model::signed().head(AAD).len();
    for kept in [len - 48, len] {
        let grafted = [&file[..kept], &fresh[kept..]].concat();
        assert!(toy().recipient().decrypt(&grafted, AAD).is_err());
    }
}

#[test]
fn detached_signatures_are_as_specified() {
    let (ann, contents) = (Pen::of(b"ann"), message(40_000));
    let signature = ann.mark(b"ann", &frame(&[b"detached", &Sha512::digest(&contents)]));
    let fields = [ann.authority.fingerprint.as_bytes(), ann.name, &signature];
    let fields = fields.map(crate::format::field).concat();
    let stored = crate::format::with_checksum([b"NEONPAIR\x02\x09", SUITE, &fields].concat());
    assert_eq!(ann.signer().sign(&contents, &mut rng()).unwrap(), stored);
    assert_eq!(
        ann.signer().sign_stream(&contents[..], &mut rng()).unwrap(),
        stored
    );
    assert_eq!(inspect(&stored).unwrap().identity.unwrap(), b"ann");

    let (verifier, text) = (ann.verifier(), armor::encode(&stored).unwrap());
    assert_eq!(
        verifier
            .verify_stream(&contents[..], text.as_bytes())
            .unwrap(),
        b"ann"
    );
    assert!(matches!(
        verifier.verify(&contents[1..], &stored),
        Err(Error::BadSignature)
    ));
    for at in 0..stored.len() {
        let mut changed = stored.clone();
        changed[at] ^= 1;
        assert!(verifier.verify(&contents, &changed).is_err());
    }
}
