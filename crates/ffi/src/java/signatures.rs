//! The methods behind the keys of Cha-Cheon signatures, and behind `Signer` and `Verifier`.

use jni::objects::{JByteArray, JObject};
use jni::sys::{jboolean, jlong};
use neonpair_any::bindings::messages::{self as signatures, Issuer, Signer, Verifier};
use neonpair_any::{PublicKey, SysRng, TableSize, UserKey};

use super::convert::{byte_array, bytes, string};
use super::handles::{held, open};
use super::streams::JavaStream;
use crate::failure::Result;
use neonpair_any::bindings::text;

/// What is behind Java's `Verifier`. It keeps the key, so that it can be prepared. A `Signer` is a [`UserKey`].
#[derive(Clone)]
pub(super) struct FileVerifier {
    key: PublicKey,
    only: Option<Vec<u8>>,
}

impl FileVerifier {
    pub(super) fn get(&self) -> Result<neonpair_any::Verifier> {
        let verifier = self.key.verifier()?;
        Ok(match &self.only {
            Some(name) => verifier.only(name),
            None => verifier,
        })
    }
}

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
        let stored = held::<Box<dyn Issuer>>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writeSigningKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = held::<Box<dyn Signer>>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writeVerifyingKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = held::<Box<dyn Verifier>>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn verifierOfMasterKey(env, handle: JObject) -> jlong {
        Ok(open(held::<Box<dyn Issuer>>(env, &handle)?.verifier()))
    }

    fn verifierOfSigningKey(env, handle: JObject) -> jlong {
        Ok(open(held::<Box<dyn Signer>>(env, &handle)?.verifier()))
    }

    fn issueSigningKey(env, handle: JObject, identity: JByteArray) -> jlong {
        let issuer = held::<Box<dyn Issuer>>(env, &handle)?;
        Ok(open(issuer.issue(&bytes(env, &identity)?)?))
    }

    fn identity(env, handle: JObject) -> JByteArray<'a> {
        let signer = held::<Box<dyn Signer>>(env, &handle)?;
        byte_array(env, signer.identity())
    }

    fn sign(env, handle: JObject, message: JByteArray) -> JByteArray<'a> {
        let signer = held::<Box<dyn Signer>>(env, &handle)?;
        byte_array(env, &signer.sign(&bytes(env, &message)?)?)
    }

    fn verify(
        env, handle: JObject, identity: JByteArray, message: JByteArray, signature: JByteArray
    ) -> jboolean {
        let verifier = held::<Box<dyn Verifier>>(env, &handle)?;
        let (identity, message) = (bytes(env, &identity)?, bytes(env, &message)?);
        Ok(verifier.verify(&identity, &message, &bytes(env, &signature)?).into())
    }

    fn signer(env, handle: JObject) -> jlong {
        let key = UserKey::from_bytes(&held::<Box<dyn Signer>>(env, &handle)?.to_bytes())?;
        // A name that is too long for a file fails here, and not at the first use.
        key.signer()?;
        Ok(open(key))
    }

    fn signDetached(env, handle: JObject, contents: JObject) -> JByteArray<'a> {
        let signer = held::<UserKey>(env, &handle)?.signer()?;
        byte_array(env, &signer.sign_stream(JavaStream::new(env, &contents)?, &mut SysRng)?)
    }

    fn verifier(env, handle: JObject) -> jlong {
        let key = PublicKey::from_bytes(&held::<Box<dyn Verifier>>(env, &handle)?.to_bytes())?;
        Ok(open(FileVerifier { key, only: None }))
    }

    fn only(env, handle: JObject, name: JByteArray) -> jlong {
        let key = held::<FileVerifier>(env, &handle)?.key.clone();
        Ok(open(FileVerifier { key, only: Some(env.convert_byte_array(name)?) }))
    }

    fn prepareVerifier(env, handle: JObject) -> jlong {
        let mut copy = FileVerifier::clone(&*held(env, &handle)?);
        copy.key.prepare(TableSize::default(), &[])?;
        Ok(open(copy))
    }

    fn verifyDetached(env, handle: JObject, contents: JObject, signature: JByteArray) -> JByteArray<'a> {
        let verifier = held::<FileVerifier>(env, &handle)?.get()?;
        let contents = JavaStream::new(env, &contents)?;
        byte_array(env, &verifier.verify_stream(contents, &bytes(env, &signature)?)?)
    }
}
