//! The values of independent implementations, and the golden files.

use neonpair::c::*;

use crate::caller::{bytes, generator, made, pairing, stored};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn each_curve_pairs_its_generators() {
    let curves = [
        (c"bn462", "bn462"),
        (c"bls12-381", "bls12_381"),
        (c"bn254", "bn254b"),
        (c"bn254a", "bn254a"),
        (c"alt-bn128", "alt_bn128"),
        (c"bn256", "bn256_nns"),
        (c"bn446", "bn446"),
        (c"bn638", "bn638"),
    ];
    for (name, file) in &curves[..if cfg!(short_tests) { 3 } else { curves.len() }] {
        let json = stored(&format!("bn-pairing/tests/it/vectors/{file}.json"));
        let json = String::from_utf8(json).unwrap();
        let list = json.split_once("\"e_g1_g2\"").unwrap().1.split('"');
        let expected = Vec::from_iter(list.filter_map(|it| it.strip_prefix("0x")).take(12));

        let curve = pairing(name);
        let [p, q] = [NEONPAIR_GROUP_G1, NEONPAIR_GROUP_G2].map(|it| generator(&curve, it));
        let e = made(|out| neonpair_pair(Some(&p), Some(&q), out)).unwrap();
        let encoded = bytes(|out| neonpair_element_to_bytes(Some(&e), 1, out));
        let found = encoded.chunks(encoded.len() / 12).map(hex);
        let found = Vec::from_iter(found.map(|it| it.trim_start_matches('0').to_owned()));
        assert_eq!(found, expected, "{file}");
    }
}

#[test]
fn bls_agrees_with_blst() {
    let answers = String::from_utf8(stored("any/tests/it/standard_bls.txt")).unwrap();
    let answer = |name: &str| {
        let start = format!("KeysInG1 {name} ");
        answers
            .lines()
            .find_map(|it| it.strip_prefix(&start))
            .unwrap()
    };
    let byte = |i: usize| u8::from_str_radix(&answer("secret")[2 * i..][..2], 16).unwrap();
    let (secret, message): ([u8; 32], _) = (std::array::from_fn(byte), b"message");
    // SAFETY: the pointer and length are those of an array.
    let key = made(|out| unsafe { neonpair_bls_key_from_bytes(secret.as_ptr(), 32, out) }).unwrap();
    let key = Some(&*key);
    // SAFETY: likewise.
    let signature =
        bytes(|out| unsafe { neonpair_bls_sign(key, message.as_ptr(), message.len(), out) });
    assert_eq!(hex(&signature), answer("possession"));
    assert_eq!(
        hex(&bytes(|out| neonpair_bls_key_public(key, out))),
        answer("key")
    );
    let proof = bytes(|out| neonpair_bls_key_prove_possession(key, out));
    assert_eq!(hex(&proof), answer("proof"));
}

#[test]
fn a_golden_signature_names_its_signer() {
    let read = |file| stored(&format!("any/tests/golden/v2/cha-cheon-bls12381/{file}"));
    let [key, signature] = ["public.key", "detached.sig"].map(read);
    let contents = Vec::from_iter(0..100);
    // SAFETY: the pointers and lengths are those of vectors.
    let name = unsafe {
        let key = made(|out| neonpair_public_key_from_bytes(key.as_ptr(), key.len(), out)).unwrap();
        let verifier = made(|out| neonpair_verifier_new(Some(&key), out)).unwrap();
        let (start, len) = (signature.as_ptr(), signature.len());
        bytes(|out| {
            neonpair_verifier_verify(Some(&verifier), contents.as_ptr(), 100, start, len, out)
        })
    };
    assert_eq!(name, "zoë@example.org".as_bytes());
}
