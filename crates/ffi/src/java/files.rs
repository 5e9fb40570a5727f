//! The methods behind `Sender` and `Recipient`, but for streams and channels.

use jni::JNIEnv;
use jni::objects::{JByteArray, JObject, JObjectArray};
use jni::sys::{jboolean, jlong};
use neonpair_any::bindings::{OwnedRecipient, OwnedSender, Rewrapping};
use neonpair_any::{SysRng, UserKey, Zeroizing};

use super::convert::{byte_array, bytes, each, long, nested_array, strings, terms, unsigned};
use super::failure::Result;
use super::handles::{held, open};
use super::signatures::FileVerifier;
use super::streams::JavaStream;

/// The recipient, the stored object that it is to open, and the associated data.
type Opening = (OwnedRecipient, Vec<u8>, Zeroizing<Vec<u8>>);

fn opening(
    env: &mut JNIEnv,
    handle: &JObject,
    stored: &JByteArray,
    aad: &JByteArray,
) -> Result<Opening> {
    let recipient = OwnedRecipient::clone(&*held(env, handle)?);
    Ok((recipient, env.convert_byte_array(stored)?, bytes(env, aad)?))
}

natives! {
    fn sender(env, key: JObject, given: JObjectArray) -> jlong {
        Ok(open(OwnedSender::new(held(env, &key)?, &terms(env, &given)?)?))
    }

    fn also(env, handle: JObject, other: JObject) -> jlong {
        Ok(open(held::<OwnedSender>(env, &handle)?.also(&*held(env, &other)?)?))
    }

    fn shared(env, handle: JObject) -> jlong {
        Ok(open(held::<OwnedSender>(env, &handle)?.shared()?))
    }

    fn signedBy(env, handle: JObject, signer: JObject) -> jlong {
        let signer = held::<UserKey>(env, &signer)?.signer()?;
        Ok(open(held::<OwnedSender>(env, &handle)?.signed_by(signer)?))
    }

    fn ciphertextLength(env, handle: JObject, plaintext: jlong) -> jlong {
        let sender = held::<OwnedSender>(env, &handle)?;
        long(sender.get().ciphertext_len(unsigned(plaintext, "the length")?)?)
    }

    fn encrypt(env, handle: JObject, plaintext: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let sender = held::<OwnedSender>(env, &handle)?;
        let (plaintext, aad) = (bytes(env, &plaintext)?, bytes(env, &aad)?);
        byte_array(env, &sender.get().encrypt(&plaintext, &aad, &mut SysRng)?)
    }

    fn encapsulate(env, handle: JObject, aad: JByteArray) -> JObjectArray<'a> {
        let sender = held::<OwnedSender>(env, &handle)?;
        let (secret, capsule) = sender.get().encapsulate(&bytes(env, &aad)?, &mut SysRng)?;
        nested_array(env, &[&secret.as_bytes()[..], &capsule])
    }

    fn rewrap(
        env, handle: JObject, recipient: JObject, input: JObject, output: JObject, aad: JByteArray,
        fresh: jboolean, dropped: JObjectArray
    ) -> () {
        let (sender, recipient) = (held::<OwnedSender>(env, &handle)?, held(env, &recipient)?);
        let options = Rewrapping::new(fresh != 0, &strings(env, &dropped)?)?;
        let streams = (JavaStream::new(env, &input)?, JavaStream::new(env, &output)?);
        Ok(sender.rewrap(&recipient, streams, &bytes(env, &aad)?, &options)?)
    }

    fn recipient(env, keys: JObjectArray, verifier: JObject) -> jlong {
        let keys = each(env, &keys, held)?;
        let verifier = (!verifier.is_null()).then(|| held::<FileVerifier>(env, &verifier)?.get());
        Ok(open(OwnedRecipient::new(keys, verifier.transpose()?)?))
    }

    fn decrypt(env, handle: JObject, file: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let (recipient, file, aad) = opening(env, &handle, &file, &aad)?;
        byte_array(env, &Zeroizing::new(recipient.get().decrypt(&file, &aad)?))
    }

    fn decryptSigned(env, handle: JObject, file: JByteArray, aad: JByteArray) -> JObjectArray<'a> {
        let (recipient, file, aad) = opening(env, &handle, &file, &aad)?;
        let (plaintext, signer) = recipient.get().decrypt_signed(&file, &aad)?;
        nested_array(env, &[plaintext, signer].map(Zeroizing::new))
    }

    fn decapsulate(env, handle: JObject, capsule: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let (recipient, capsule, aad) = opening(env, &handle, &capsule, &aad)?;
        byte_array(env, recipient.get().decapsulate(&capsule, &aad)?.as_bytes())
    }
}
