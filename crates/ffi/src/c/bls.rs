//! Standard BLS signatures.

use std::mem::MaybeUninit;

use neonpair_any::bindings::{Status, bls};

use super::arguments::{Span, array, create, given, handles, spans};
use super::bytes::Bytes;
use super::report::call;

/// The secret key of standard BLS signatures, in the ciphersuite of Ethereum's consensus layer: BLS12-381,
/// public keys in G1, and proofs of possession.
pub struct BlsKey(bls::Key);

/// A BLS public key whose proof of possession has been checked. Only such keys verify an aggregate.
pub struct BlsProvenKey(bls::ProvenKey);

/// A new key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_bls_key_generate(out: Option<&mut MaybeUninit<*mut BlsKey>>) -> Status {
    create(out, || Ok(BlsKey(bls::Key::generate()?)))
}

/// Reads the 32 bytes of a secret key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_bls_key_from_bytes(
    data: *const u8,
    data_len: usize,
    out: Option<&mut MaybeUninit<*mut BlsKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let data = unsafe { array(data, data_len, "data") }?;
        Ok(BlsKey(bls::Key::from_bytes(data)?))
    })
}

/// The 32 secret bytes.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_bls_key_to_bytes(
    key: Option<&BlsKey>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(Bytes::new(given(key, "key")?.0.to_bytes())))
}

/// The 48 bytes of the public key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_bls_key_public(
    key: Option<&BlsKey>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(Bytes::new(given(key, "key")?.0.public_key())))
}

/// The 96 bytes to publish with the public key, if its signatures will be aggregated.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_bls_key_prove_possession(
    key: Option<&BlsKey>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        Ok(Bytes::new(given(key, "key")?.0.prove_possession()))
    })
}

/// Wipes and frees the key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_bls_key_free(key: Option<Box<BlsKey>>) {
    drop(key);
}

/// The 96 bytes of a signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_bls_sign(
    key: Option<&BlsKey>,
    message: *const u8,
    message_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let message = unsafe { array(message, message_len, "message") }?;
        Ok(Bytes::new(given(key, "key")?.0.sign(message)))
    })
}

/// Succeeds if the key's holder signed the message. A signature that is malformed or wrong gives
/// `NEONPAIR_STATUS_SIGNATURE`, and a bad key `NEONPAIR_STATUS_DAMAGED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_bls_verify(
    public_key: *const u8,
    public_key_len: usize,
    message: *const u8,
    message_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let (public_key, message, signature) = unsafe {
            (
                array(public_key, public_key_len, "public_key")?,
                array(message, message_len, "message")?,
                array(signature, signature_len, "signature")?,
            )
        };
        bls::verify(public_key, message, signature)
    })
}

/// Combines one or more signatures, and verifies none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_bls_aggregate(
    signatures: *const Span,
    count: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let signatures = unsafe { spans(signatures, count, "signatures") }?;
        Ok(Bytes::new(bls::aggregate(&signatures)?))
    })
}

/// Checks a public key's proof of possession.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_bls_proven_key_new(
    public_key: *const u8,
    public_key_len: usize,
    proof: *const u8,
    proof_len: usize,
    out: Option<&mut MaybeUninit<*mut BlsProvenKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (public_key, proof) = unsafe {
            (
                array(public_key, public_key_len, "public_key")?,
                array(proof, proof_len, "proof")?,
            )
        };
        Ok(BlsProvenKey(bls::ProvenKey::new(public_key, proof)?))
    })
}

/// Frees the key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_bls_proven_key_free(key: Option<Box<BlsProvenKey>>) {
    drop(key);
}

/// Succeeds if each of the `count` keys signed the message with the same index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_bls_verify_aggregate(
    keys: *const Option<&BlsProvenKey>,
    messages: *const Span,
    count: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let signature = unsafe { array(signature, signature_len, "signature") }?;
        // SAFETY: the header's rule for pointers.
        let (keys, messages) = unsafe {
            (
                handles(keys, count, "keys")?,
                spans(messages, count, "messages")?,
            )
        };
        let signed = Vec::from_iter(keys.iter().map(|it| &it.0).zip(messages));
        bls::verify_aggregate(&signed, signature)
    })
}
