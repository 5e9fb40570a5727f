//! The methods behind `BlsKey` and `Bls`.

use jni::objects::{JByteArray, JObject, JObjectArray};
use jni::sys::{jboolean, jlong};
use neonpair_any::bindings::bls::{self, Key, ProvenKey};
use neonpair_any::bindings::{self, Status};

use super::convert::{byte_array, byte_arrays, bytes, each};
use super::failure::Result;
use super::handles::{held, open};

/// As in `VerifyingKey`, a wrong signature is an answer and not a failure.
fn verdict(outcome: bindings::Result<()>) -> Result<jboolean> {
    match outcome {
        Err(failure) if failure.status != Status::Signature => Err(failure.into()),
        outcome => Ok(outcome.is_ok().into()),
    }
}

natives! {
    fn generateBlsKey(_env) -> jlong {
        Ok(open(Key::generate()?))
    }

    fn readBlsKey(env, stored: JByteArray) -> jlong {
        Ok(open(Key::from_bytes(&bytes(env, &stored)?)?))
    }

    fn writeBlsKey(env, handle: JObject) -> JByteArray<'a> {
        let key = held::<Key>(env, &handle)?;
        byte_array(env, &key.to_bytes())
    }

    fn publicOfBlsKey(env, handle: JObject) -> JByteArray<'a> {
        let key = held::<Key>(env, &handle)?;
        byte_array(env, &key.public_key())
    }

    fn signBls(env, handle: JObject, message: JByteArray) -> JByteArray<'a> {
        let key = held::<Key>(env, &handle)?;
        byte_array(env, &key.sign(&bytes(env, &message)?))
    }

    fn provePossession(env, handle: JObject) -> JByteArray<'a> {
        let key = held::<Key>(env, &handle)?;
        byte_array(env, &key.prove_possession())
    }

    fn verifyBls(env, key: JByteArray, message: JByteArray, signature: JByteArray) -> jboolean {
        verdict(bls::verify(&bytes(env, &key)?, &bytes(env, &message)?, &bytes(env, &signature)?))
    }

    fn aggregate(env, signatures: JObjectArray) -> JByteArray<'a> {
        let signatures = byte_arrays(env, &signatures)?;
        byte_array(env, &bls::aggregate(&signatures)?)
    }

    fn provenKey(env, key: JByteArray, proof: JByteArray) -> jlong {
        Ok(open(ProvenKey::new(&bytes(env, &key)?, &bytes(env, &proof)?)?))
    }

    fn verifyAggregate(env, keys: JObjectArray, messages: JObjectArray, signature: JByteArray) -> jboolean {
        let (keys, messages) = (each(env, &keys, held::<ProvenKey>)?, byte_arrays(env, &messages)?);
        let signed = Vec::from_iter(keys.iter().zip(&messages).map(|(key, it)| (&**key, &it[..])));
        verdict(bls::verify_aggregate(&signed, &bytes(env, &signature)?))
    }
}
