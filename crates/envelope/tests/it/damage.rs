//! Damaged and misdirected ciphertexts, through both the slice and the streaming decrypter.

use std::io::{self, Read};

use abe_envelope::scheme::{self, Authority};
use abe_envelope::{Error, Kind};
use ff::Field;
use rand_core::{TryCryptoRng, TryRng};

use crate::toy::{CHUNK, SEALED_CHUNK, Scalar, Toy, at, encrypt, message, rng, toy};

/// The error that both decrypters and rewrapping give, and what the streaming one released before it.
#[track_caller]
fn failure_with(key: &Toy, file: &[u8], aad: &[u8]) -> (Error, Vec<u8>) {
    let error = key.recipient().decrypt(file, aad).map(drop).unwrap_err();
    let mut released = Vec::new();
    let streamed = key
        .recipient()
        .decryptor(file, aad)
        .and_then(|mut reader| Ok(reader.read_to_end(&mut released)?));
    assert_eq!(format!("{:?}", streamed.unwrap_err()), format!("{error:?}"));
    let rewrapped = key
        .recipient()
        .unlock(file, aad)
        .and_then(|it| key.sender().rewrap(it, &mut rng()));
    assert_eq!(
        format!("{:?}", rewrapped.unwrap_err()),
        format!("{error:?}")
    );
    (error, released)
}

#[track_caller]
fn failure(file: &[u8]) -> Error {
    let (error, released) = failure_with(&toy(), file, b"");
    assert!(released.is_empty());
    error
}

#[test]
fn a_flipped_bit_in_any_byte_is_refused() {
    let file = encrypt(b"secret");
    for i in 0..file.len() {
        let mut damaged = file.clone();
        damaged[i] ^= 1 << (i % 8);
        let error = failure(&damaged);
        match i {
            at::CHUNKS.. => assert!(matches!(error, Error::Payload)),
            at::SALT.. => assert!(matches!(error, Error::AssociatedData)),
            at::ELEMENTS.. => assert!(matches!(error, Error::Rejected)),
            _ => assert!(!matches!(error, Error::WrongAuthority { .. })),
        }
    }
}

#[test]
fn every_truncation_is_refused() {
    let file = encrypt(b"secret");
    for len in 0..at::CHUNKS {
        assert!(matches!(failure(&file[..len]), Error::Truncated), "{len}");
    }
    for len in at::CHUNKS..file.len() {
        assert!(matches!(failure(&file[..len]), Error::Payload), "{len}");
    }
}

#[test]
fn chunks_cannot_be_moved_repeated_dropped_or_followed() {
    let plaintext = message(3 * CHUNK);
    let file = encrypt(&plaintext);
    let (head, body) = file.split_at(at::CHUNKS);
    let [a, b, c] = body.chunks(SEALED_CHUNK).collect::<Vec<_>>()[..] else {
        panic!("three chunks");
    };
    let cases: [(&[&[u8]], usize); 6] = [
        (&[b, a, c], 0),
        (&[a, a, b, c], 1),
        (&[a, c], 1),
        (&[a, b], 1),
        (&[a, b, c, c], 2),
        (&[a, b, c, b"\0"], 2),
    ];
    for (chunks, sound) in cases {
        let (error, released) = failure_with(&toy(), &[head, &chunks.concat()].concat(), b"");
        assert!(matches!(error, Error::Payload));
        assert!(released == plaintext[..sound * CHUNK]);
    }
    let short = [encrypt(b"secret"), vec![0]].concat();
    assert!(matches!(failure(&short), Error::Payload));
}

/// A capsule has no MAC, so only re-encryption can notice these.
#[test]
fn capsules_are_not_malleable() {
    let (_, capsule) = toy().sender().encapsulate(b"", &mut rng()).unwrap();
    let open = |bytes: &[u8]| toy().recipient().decapsulate(bytes, b"");
    for i in at::ELEMENTS..capsule.len() {
        let mut altered = capsule.clone();
        altered[i] ^= 1;
        assert!(matches!(open(&altered), Err(Error::Rejected)), "{i}");
    }

    let mut other_policy = capsule.clone();
    other_policy[at::POLICY] ^= 1;
    let sum = scheme::derive::<16>("checksum", &[&other_policy[..at::CHECKSUM]]);
    other_policy[at::CHECKSUM..][..16].copy_from_slice(&*sum);
    assert!(matches!(open(&other_policy), Err(Error::Rejected)));

    let mut longer_elements = capsule.clone();
    longer_elements[at::ELEMENTS - 1] += 1;
    longer_elements.insert(at::ELEMENTS + 16, 0);
    assert!(matches!(open(&longer_elements), Err(Error::Rejected)));

    let trailing = [capsule, vec![0]].concat();
    assert!(matches!(open(&trailing), Err(Error::Malformed(_))));
}

/// Otherwise a service that reveals the secrets of capsules would reveal the keys of files.
#[test]
fn a_header_cannot_pass_for_a_capsule() {
    let relabelled = |kind: Kind| {
        let mut capsule = encrypt(b"secret")[..at::ELEMENTS + 16 + 32].to_vec();
        capsule[9] = kind as u8;
        let sum = scheme::derive::<16>("checksum", &[&capsule[..at::CHECKSUM]]);
        capsule[at::CHECKSUM..][..16].copy_from_slice(&*sum);
        toy().recipient().decapsulate(&capsule, b"")
    };
    assert!(matches!(
        relabelled(Kind::Ciphertext),
        Err(Error::WrongKind { .. })
    ));
    assert!(matches!(relabelled(Kind::Capsule), Err(Error::Rejected)));
}

#[test]
fn mix_ups_are_named() {
    let file = encrypt(b"secret");
    let error_for = |suite, public_key| {
        let authority = Authority::new(suite, public_key);
        failure_with(&Toy { authority, ..toy() }, &file, b"")
            .0
            .to_string()
    };
    assert!(error_for(toy().authority.suite, b"other").starts_with("made for another authority"));
    assert_eq!(
        error_for(scheme::suite("toy", "BN254"), b"public key"),
        "made for toy on NONE, not for toy on BN254"
    );

    let key = scheme::encode_key(Kind::PublicKey, toy().authority.suite, &[]);
    assert_eq!(
        failure(&key).to_string(),
        "this is a public key, not an encrypted file"
    );
    assert!(matches!(
        failure(b"NEONPAIR\x03"),
        Error::LaterVersion { found: 3, .. }
    ));
    assert!(matches!(failure(b"hello"), Error::Unrecognised));
    assert!(matches!(
        failure_with(&toy(), &file, b"other").0,
        Error::AssociatedData
    ));

    let mut escape_in_name = file;
    escape_in_name[11] = 0x1b;
    assert!(matches!(
        abe_envelope::identify(&escape_in_name),
        Err(Error::Malformed(_))
    ));
}

#[test]
fn lengths_past_the_limit_are_refused() {
    for field in [at::POLICY, at::ELEMENTS] {
        let mut file = encrypt(b"");
        file[field - 4] = 0xff;
        let endless = file.chain(io::repeat(0));
        assert!(matches!(
            toy().recipient().decryptor(endless, b""),
            Err(Error::Malformed(_))
        ));
    }
}

/// Gives bytes for a number of calls, then fails.
struct Failing(usize);

impl TryRng for Failing {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        Err(io::Error::other("only bytes"))
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        self.try_next_u32().map(u64::from)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.0 = self.0.checked_sub(1).ok_or(io::Error::other("dry"))?;
        bytes.fill(1);
        Ok(())
    }
}

impl TryCryptoRng for Failing {}

#[test]
fn a_failing_generator_gives_an_error_and_no_output() {
    for calls in 0..3 {
        let mut output = Vec::new();
        let error = toy()
            .sender()
            .encryptor(&mut output, b"", &mut Failing(calls))
            .unwrap_err();
        assert_eq!(error.to_string(), "the random generator failed: dry");
        assert!(output.is_empty());
    }
    assert!(toy().sender().encrypt(b"", b"", &mut Failing(3)).is_ok());
}

#[test]
fn a_zero_coin_fails_encryption() {
    let unlucky = Toy {
        reduce: |_| Scalar::ZERO,
        ..toy()
    };
    let result = unlucky.sender().encapsulate(b"", &mut rng());
    assert!(matches!(result, Err(Error::Random(_))));
}
