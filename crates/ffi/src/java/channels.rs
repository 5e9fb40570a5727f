//! The methods behind `Channel` and `Channels`.

use std::sync::{PoisonError, RwLock};

use jni::JNIEnv;
use jni::objects::{JByteArray, JObject};
use jni::sys::{jint, jlong};
use neonpair_any::bindings::{OwnedRecipient, OwnedSender};
use neonpair_any::{Channel, ChannelId, Channels, SysRng, Zeroizing};

use super::convert::{byte_array, bytes, unsigned};
use super::failure::Result;
use super::handles::{held, open};

/// A channel, and its capsule.
type Opened = (Channel, Vec<u8>);

fn digits<'a>(env: &JNIEnv<'a>, id: ChannelId) -> Result<JByteArray<'a>> {
    byte_array(env, id.to_string().as_bytes())
}

natives! {
    fn newChannel(env, sender: JObject) -> jlong {
        Ok(open(held::<OwnedSender>(env, &sender)?.get().channel(&mut SysRng)?))
    }

    fn openChannel(env, recipient: JObject, capsule: JByteArray) -> jlong {
        let capsule = env.convert_byte_array(capsule)?;
        Ok(open((held::<OwnedRecipient>(env, &recipient)?.get().channel(&capsule)?, capsule)))
    }

    fn capsule(env, handle: JObject) -> JByteArray<'a> {
        let opened = held::<Opened>(env, &handle)?;
        byte_array(env, &opened.1)
    }

    fn channelId(env, handle: JObject) -> JByteArray<'a> {
        let id = held::<Opened>(env, &handle)?.0.id();
        digits(env, id)
    }

    fn idOfCapsule(env, capsule: JByteArray) -> JByteArray<'a> {
        digits(env, ChannelId::of_capsule(&bytes(env, &capsule)?)?)
    }

    fn idOfMessage(env, message: JByteArray) -> JByteArray<'a> {
        digits(env, ChannelId::of_message(&bytes(env, &message)?)?)
    }

    fn seal(env, handle: JObject, plaintext: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let (channel, _) = &*held::<Opened>(env, &handle)?;
        byte_array(env, &channel.seal(&bytes(env, &plaintext)?, &bytes(env, &aad)?, &mut SysRng)?)
    }

    fn openMessage(env, handle: JObject, message: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let (channel, _) = &*held::<Opened>(env, &handle)?;
        byte_array(env, &Zeroizing::new(channel.open(&bytes(env, &message)?, &bytes(env, &aad)?)?))
    }

    fn newChannels(_env, capacity: jint) -> jlong {
        Ok(open(RwLock::new(Channels::new(unsigned(capacity, "the capacity")?))))
    }

    fn admit(env, handle: JObject, recipient: JObject, capsule: JByteArray) -> JByteArray<'a> {
        let set = held::<RwLock<Channels>>(env, &handle)?;
        let (recipient, capsule) = (held::<OwnedRecipient>(env, &recipient)?, bytes(env, &capsule)?);
        let id = set.write().unwrap_or_else(PoisonError::into_inner).admit(recipient.get(), &capsule)?;
        digits(env, id)
    }

    fn addChannel(env, handle: JObject, channel: JObject) -> () {
        let set = held::<RwLock<Channels>>(env, &handle)?;
        let channel = held::<Opened>(env, &channel)?.0.clone();
        set.write().unwrap_or_else(PoisonError::into_inner).insert(channel);
        Ok(())
    }

    fn openAny(env, handle: JObject, message: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let set = held::<RwLock<Channels>>(env, &handle)?;
        let (message, aad) = (bytes(env, &message)?, bytes(env, &aad)?);
        let plaintext = set.read().unwrap_or_else(PoisonError::into_inner).open(&message, &aad)?;
        byte_array(env, &Zeroizing::new(plaintext))
    }
}
