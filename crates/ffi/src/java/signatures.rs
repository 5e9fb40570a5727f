//! The methods behind the keys of Cha-Cheon signatures.

use jni::objects::{JByteArray, JObject};
use jni::sys::{jboolean, jlong};
use neonpair_any::bindings::messages::{self as signatures, Issuer, Signer, Verifier};

use super::convert::{byte_array, bytes, string};
use super::handles::{key, open};
use neonpair_any::bindings::text;

natives! {
    fn setupSigning(env, curve: JByteArray) -> jlong {
        Ok(open(signatures::generate(text::curve(&string(env, &curve)?)?)?))
    }

    fn readSigningMasterKey(env, stored: JByteArray) -> jlong {
        Ok(open(signatures::issuer(&bytes(env, &stored)?)?))
    }

    fn readSigningKey(env, stored: JByteArray) -> jlong {
        Ok(open(signatures::signer(&bytes(env, &stored)?)?))
    }

    fn readVerifyingKey(env, stored: JByteArray) -> jlong {
        Ok(open(signatures::verifier(&bytes(env, &stored)?)?))
    }

    fn writeSigningMasterKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = key::<Box<dyn Issuer>>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writeSigningKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = key::<Box<dyn Signer>>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writeVerifyingKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = key::<Box<dyn Verifier>>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn verifierOfMasterKey(env, handle: JObject) -> jlong {
        Ok(open(key::<Box<dyn Issuer>>(env, &handle)?.verifier()))
    }

    fn verifierOfSigningKey(env, handle: JObject) -> jlong {
        Ok(open(key::<Box<dyn Signer>>(env, &handle)?.verifier()))
    }

    fn issueSigningKey(env, handle: JObject, identity: JByteArray) -> jlong {
        let issuer = key::<Box<dyn Issuer>>(env, &handle)?;
        Ok(open(issuer.issue(&bytes(env, &identity)?)?))
    }

    fn identity(env, handle: JObject) -> JByteArray<'a> {
        let signer = key::<Box<dyn Signer>>(env, &handle)?;
        byte_array(env, signer.identity())
    }

    fn sign(env, handle: JObject, message: JByteArray) -> JByteArray<'a> {
        let signer = key::<Box<dyn Signer>>(env, &handle)?;
        byte_array(env, &signer.sign(&bytes(env, &message)?)?)
    }

    fn verify(
        env, handle: JObject, identity: JByteArray, message: JByteArray, signature: JByteArray
    ) -> jboolean {
        let verifier = key::<Box<dyn Verifier>>(env, &handle)?;
        let (identity, message) = (bytes(env, &identity)?, bytes(env, &message)?);
        Ok(verifier.verify(&identity, &message, &bytes(env, &signature)?).into())
    }
}
