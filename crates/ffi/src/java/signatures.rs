//! The methods behind the keys of Cha-Cheon signatures, and behind `Signer` and `Verifier`.

use jni::objects::{JByteArray, JObject};
use jni::sys::{jboolean, jlong};
use neonpair_any::bindings::{messages, text};
use neonpair_any::{Kind, MasterKey, PublicKey, SysRng, TableSize, Terms, UserKey};

use super::convert::{byte_array, bytes, string};
use super::failure::Result;
use super::handles::{held, open};
use super::streams::JavaStream;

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
        Ok(open(text::setup(messages::scheme(), &string(env, &curve)?, None)?))
    }

    fn readSigningMasterKey(env, stored: JByteArray) -> jlong {
        let stored = bytes(env, &stored)?;
        Ok(open(MasterKey::from_bytes(messages::for_signatures(&stored, Kind::MasterKey)?)?))
    }

    fn readSigningKey(env, stored: JByteArray) -> jlong {
        let stored = bytes(env, &stored)?;
        Ok(open(UserKey::from_bytes(messages::for_signatures(&stored, Kind::UserKey)?)?))
    }

    fn readVerifyingKey(env, stored: JByteArray) -> jlong {
        let stored = bytes(env, &stored)?;
        Ok(open(PublicKey::from_bytes(messages::for_signatures(&stored, Kind::PublicKey)?)?))
    }

    fn identity(env, handle: JObject) -> JByteArray<'a> {
        let Terms::Identity(identity) = held::<UserKey>(env, &handle)?.terms() else {
            unreachable!("a signing key holds an identity");
        };
        byte_array(env, &identity)
    }

    fn sign(env, handle: JObject, message: JByteArray) -> JByteArray<'a> {
        let key = held::<UserKey>(env, &handle)?;
        byte_array(env, &messages::sign(&key, &bytes(env, &message)?)?)
    }

    fn verify(
        env, handle: JObject, identity: JByteArray, message: JByteArray, signature: JByteArray
    ) -> jboolean {
        let key = held::<PublicKey>(env, &handle)?;
        let (identity, message) = (bytes(env, &identity)?, bytes(env, &message)?);
        Ok(messages::verify(&key, &identity, &message, &bytes(env, &signature)?).into())
    }

    fn signer(env, handle: JObject) -> jlong {
        let key = UserKey::clone(&*held(env, &handle)?);
        // A name that is too long for a file fails here, and not at the first use.
        key.signer()?;
        Ok(open(key))
    }

    fn signDetached(env, handle: JObject, contents: JObject) -> JByteArray<'a> {
        let signer = held::<UserKey>(env, &handle)?.signer()?;
        byte_array(env, &signer.sign_stream(JavaStream::new(env, &contents)?, &mut SysRng)?)
    }

    fn verifier(env, handle: JObject) -> jlong {
        let key = PublicKey::clone(&*held(env, &handle)?);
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
