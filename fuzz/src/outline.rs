//! Stored objects without their lengths and checksums, which no mutation could keep right.
//!
//! An outline is a zero byte, and then an object's parts between cuts. Any other input stands for
//! itself, so that the lengths and checksums are fuzzed too.

use abe_envelope::scheme::derive;

use crate::input::{CUT, parts, split};

/// Separates the parts of the public key inside a secret key, or the stanzas of a file.
const INNER_CUT: &[u8] = b"\xffcut";
const PREFIX_LEN: usize = 32;
const CHECKSUM_LEN: usize = 16;

fn field(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

fn take_field<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let len = u32::from_be_bytes(rest.split_off(..4).unwrap().try_into().unwrap());
    rest.split_off(..len as usize).unwrap()
}

fn with_checksum(body: &[u8]) -> Vec<u8> {
    [body, &*derive::<CHECKSUM_LEN>("checksum", &[body])].concat()
}

/// The prefix, and then each field.
fn key_parts(key: &[u8]) -> Vec<Vec<u8>> {
    let (prefix, mut rest) = key[..key.len() - CHECKSUM_LEN].split_at(PREFIX_LEN);
    let mut parts = vec![prefix.to_vec()];
    while !rest.is_empty() {
        parts.push(take_field(&mut rest).to_vec());
    }
    parts
}

/// The outline of a valid key.
pub fn of_key(key: &[u8]) -> Vec<u8> {
    let mut parts = key_parts(key);
    if parts[1].starts_with(b"NEONPAIR") {
        parts[1] = key_parts(&parts[1]).join(INNER_CUT);
    }
    [vec![0], parts.join(CUT)].concat()
}

/// The key that an input stands for.
pub fn to_key(input: &[u8]) -> Vec<u8> {
    let [0, outline @ ..] = input else {
        return input.to_vec();
    };
    let parts = split(outline, CUT);
    let mut body = parts[0].to_vec();
    for part in &parts[1..] {
        match &split(part, INNER_CUT)[..] {
            [prefix, fields @ ..] if !fields.is_empty() => {
                let fields: Vec<_> = fields.iter().flat_map(|it| field(it)).collect();
                body.extend(field(&with_checksum(&[prefix, &fields[..]].concat())));
            }
            _ => body.extend(field(part)),
        }
    }
    with_checksum(&body)
}

/// The outline of a valid encrypted file or capsule.
pub fn of_ciphertext(stored: &[u8]) -> Vec<u8> {
    let mut rest = stored;
    let [authority, policy, elements] = take_capsule(&mut rest);
    [vec![0], [authority, policy, elements, rest].join(CUT)].concat()
}

/// The start of a capsule, up to W.
fn take_capsule<'a>(rest: &mut &'a [u8]) -> [&'a [u8]; 3] {
    let (authority, policy) = (rest.split_off(..PREFIX_LEN + 32).unwrap(), take_field(rest));
    *rest = &rest[CHECKSUM_LEN..];
    [authority, policy, take_field(rest)]
}

/// The encrypted file or capsule that an input stands for.
pub fn to_ciphertext(input: &[u8]) -> Vec<u8> {
    let [0, outline @ ..] = input else {
        return input.to_vec();
    };
    let [authority, policy, elements, rest] = parts(outline);
    let address = with_checksum(&[authority, &field(policy)].concat());
    [&address, &field(elements), rest].concat()
}

/// The outline of a valid file of version 2: its start, the outline of each stanza, and the rest.
pub fn of_stanzas(stored: &[u8]) -> Vec<u8> {
    let (start, mut rest) = stored.split_at(PREFIX_LEN + 2);
    let mut pieces = vec![start.to_vec()];
    for _ in 0..start[PREFIX_LEN + 1] {
        let whole = rest;
        take_capsule(&mut rest);
        rest = &rest[32 + 16 + 32..];
        pieces.push(of_ciphertext(&whole[..whole.len() - rest.len()]));
    }
    [pieces.join(INNER_CUT), rest.to_vec()].join(INNER_CUT)
}

/// The file of version 2 that an input stands for.
pub fn to_stanzas(input: &[u8]) -> Vec<u8> {
    let pieces = split(input, INNER_CUT);
    let last = pieces.len() - 1;
    let piece = |(i, piece): (usize, &[u8])| match i {
        1.. if i < last => to_ciphertext(piece),
        _ => piece.to_vec(),
    };
    pieces.into_iter().enumerate().flat_map(piece).collect()
}
