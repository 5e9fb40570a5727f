//! The format, spelt out a second time from its specification with none of the crate's code.

use abe_envelope::{Error, scheme};
use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use rand_core::Rng;
use sha2::{Digest, Sha256};

use crate::toy::{CHUNK, POLICY, message, rng, toy};

pub const SUITE: &[u8] = b"toy\0\0\0\0\0\0\0\0\0NONE\0\0\0\0\0\0";

pub fn frame(parts: &[&[u8]]) -> Vec<u8> {
    let framed = |part: &&[u8]| [&(part.len() as u64).to_be_bytes(), *part].concat();
    parts.iter().flat_map(framed).collect()
}

fn hmac(key: &[u8], data: &[u8]) -> Vec<u8> {
    let pad = |byte: u8| (0..64).map(move |i| key.get(i).unwrap_or(&0) ^ byte);
    let inner = Sha256::digest(pad(0x36).chain(data.iter().copied()).collect::<Vec<_>>());
    Sha256::digest(pad(0x5c).chain(inner).collect::<Vec<_>>()).to_vec()
}

pub fn x(n: usize, tag: &str, parts: &[&[u8]]) -> Vec<u8> {
    let key = hmac(format!("NEONPAIR-V1-{tag}").as_bytes(), &frame(parts));
    let first = hmac(&key, &[1]);
    let second = hmac(&key, &[&first[..], &[2]].concat());
    let third = hmac(&key, &[&second[..], &[3]].concat());
    [first, second, third].concat()[..n].to_vec()
}

pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

pub fn field(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

pub fn with_checksum(bytes: Vec<u8>) -> Vec<u8> {
    [&bytes[..], &x(16, "checksum", &[&bytes])].concat()
}

/// The shared key and the capsule for the seed message `m`.
pub fn encaps(kind: u8, m: &[u8], aad: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let pkid = x(32, "pkid", &[SUITE, b"public key"]);
    let ctx = frame(&[&[kind], SUITE, &pkid, POLICY]);
    let seed = x(32, "coins", &[&ctx, m]);
    let coin = |i: u32| {
        let wide = x(
            (61 + 128usize).div_ceil(8),
            "coin",
            &[&seed, &i.to_be_bytes()],
        );
        let step = |sum: u128, &byte| (sum << 8 | u128::from(byte)) % ((1 << 61) - 1);
        (wide.iter().fold(0, step) as u64).to_be_bytes()
    };
    let (c, z) = ([coin(0), coin(1)].concat(), coin(0));
    let w = xor(m, &x(32, "mask", &[&ctx, &z]));
    let address = [
        b"NEONPAIR",
        &[1 + u8::from(kind >= 7), kind][..],
        SUITE,
        &pkid,
        &field(POLICY),
    ]
    .concat();
    let key = x(32, "key", &[&ctx, m, &c, &w, aad]);
    (key, [with_checksum(address), field(&c), w].concat())
}

fn file(chunks: &[&[u8]], aad: &[u8]) -> Vec<u8> {
    let mut random = [0; 80];
    rng().fill_bytes(&mut random);
    let (fk, salt, m) = (&random[..32], &random[32..48], &random[48..]);
    let (key, capsule) = encaps(4, m, b"");
    let header = [capsule, xor(fk, &key)].concat();
    let mac = x(32, "header", &[fk, &header]);
    let derived = x(64, "payload", &[fk, salt, aad]);
    let chunks = seal_chunks(&derived[..32], chunks);
    [&header, &mac, salt, &derived[32..], &chunks].concat()
}

pub fn seal_chunks(key: &[u8], chunks: &[&[u8]]) -> Vec<u8> {
    let (cipher, mut file) = (ChaCha20Poly1305::new_from_slice(key).unwrap(), Vec::new());
    for (i, &chunk) in chunks.iter().enumerate() {
        let mut nonce = [0; 12];
        nonce[..11].copy_from_slice(&(i as u128).to_be_bytes()[5..]);
        nonce[11] = u8::from(i + 1 == chunks.len());
        file.extend(cipher.encrypt(&nonce.into(), chunk).unwrap());
    }
    file
}

#[test]
fn files_are_as_specified() {
    for len in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK] {
        let plaintext = message(len);
        let mut chunks: Vec<_> = plaintext.chunks(CHUNK).collect();
        chunks.resize(chunks.len().max(1), b"");
        let expected = file(&chunks, b"context");
        let written = toy()
            .sender()
            .encrypt(&plaintext, b"context", &mut rng())
            .unwrap();
        assert!(written == expected, "{len} bytes");
        assert_eq!(
            toy().sender().ciphertext_len(len as u64).unwrap(),
            expected.len() as u64
        );
        assert!(toy().recipient().decrypt(&expected, b"context").unwrap() == plaintext);
    }
}

#[test]
fn channels_are_as_specified() {
    let mut random = [0; 48];
    rng().fill_bytes(&mut random);
    let (m, n) = random.split_at(32);
    let (key, expected) = encaps(7, m, b"");
    let id = x(16, "channel-id", &[&expected]);
    // XChaCha20-Poly1305, as its two steps.
    let subkey =
        chacha20::hchacha::<chacha20::R20>(key[..].try_into().unwrap(), n.try_into().unwrap());
    let (msg, aad) = (&message(100), b"topic");
    let sealed = ChaCha20Poly1305::new(&subkey).encrypt(&[0; 12].into(), Payload { msg, aad });

    let rng = &mut rng();
    let (channel, capsule) = toy().sender().channel(rng).unwrap();
    assert_eq!((capsule, &channel.id().as_bytes()[..]), (expected, &id[..]));
    assert_eq!(
        channel.seal(msg, aad, rng).unwrap(),
        [&[2], &id[..], n, &sealed.unwrap()].concat()
    );
}

#[test]
fn capsules_are_as_specified() {
    let mut m = [0; 32];
    rng().fill_bytes(&mut m);
    let (key, expected) = encaps(5, &m, b"context");
    let (secret, capsule) = toy().sender().encapsulate(b"context", &mut rng()).unwrap();
    assert_eq!((&secret.as_bytes()[..], &capsule), (&key[..], &expected));
    assert_eq!(
        toy().recipient().decapsulate(&capsule, b"context").unwrap(),
        secret
    );
    assert_ne!(
        toy().recipient().decapsulate(&capsule, b"other").unwrap(),
        secret
    );
    assert_eq!(format!("{secret:?}"), "SharedSecret { .. }");
}

#[test]
fn keys_are_as_specified() {
    let body = [b"NEONPAIR\x01\x02", SUITE, &field(b"one"), &field(b"")].concat();
    let kind = abe_envelope::Kind::MasterKey;
    let written = scheme::encode_key(kind, toy().authority.suite, &[b"one", b""]);
    assert_eq!(*written, with_checksum(body));
}

#[test]
fn chunks_of_other_sizes_are_refused_even_with_valid_tags() {
    let full = message(CHUNK);
    for chunks in [[&full[..], b""], [b"short", b"last"]] {
        let result = toy().recipient().decrypt(&file(&chunks, b""), b"");
        assert!(matches!(result, Err(Error::Payload)));
    }
}

#[test]
fn sizes_stop_where_the_chunk_counter_does() {
    let most = 1 << 48;
    assert!(toy().sender().ciphertext_len(most).unwrap() > most + (16 << 32));
    for len in [most + 1, u64::MAX] {
        assert!(matches!(
            toy().sender().ciphertext_len(len),
            Err(Error::TooLarge(_))
        ));
    }
}
