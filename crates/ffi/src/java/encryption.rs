//! The methods behind the keys of the encryption schemes, `Policies` and `Summary`.

use jni::objects::{JByteArray, JObject, JObjectArray};
use jni::sys::{jint, jlong};
use neonpair_any::internal::facts;
use neonpair_any::{Kind, MasterKey, PublicKey, SysRng, UserKey, Zeroizing};

use super::convert::{attribute_list, byte_array, bytes, optional, string, strings, text_array};
use super::handles::{key, open};
use crate::failure::Failure;
use neonpair_any::bindings::text;

natives! {
    fn setup(env, scheme: JByteArray, curve: JByteArray, definition: JByteArray) -> jlong {
        let (scheme, curve) = (string(env, &scheme)?, string(env, &curve)?);
        Ok(open(text::setup(&scheme, &curve, optional(env, &definition)?.as_deref())?))
    }

    fn readMasterKey(env, stored: JByteArray) -> jlong {
        let stored = bytes(env, &stored)?;
        Ok(open(MasterKey::from_bytes(text::for_encryption(&stored, Kind::MasterKey)?)?))
    }

    fn readPublicKey(env, stored: JByteArray) -> jlong {
        let stored = bytes(env, &stored)?;
        Ok(open(PublicKey::from_bytes(text::for_encryption(&stored, Kind::PublicKey)?)?))
    }

    fn readUserKey(env, stored: JByteArray) -> jlong {
        let stored = bytes(env, &stored)?;
        Ok(open(UserKey::from_bytes(text::for_encryption(&stored, Kind::UserKey)?)?))
    }

    fn writeMasterKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = key::<MasterKey>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writePublicKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = key::<PublicKey>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writeUserKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = key::<UserKey>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn publicOfMasterKey(env, handle: JObject) -> jlong {
        Ok(open(key::<MasterKey>(env, &handle)?.public_key()))
    }

    fn publicOfUserKey(env, handle: JObject) -> jlong {
        Ok(open(key::<UserKey>(env, &handle)?.public_key()))
    }

    fn issue(env, handle: JObject, attributes: JObjectArray) -> jlong {
        let master = key::<MasterKey>(env, &handle)?;
        Ok(open(master.issue(&attribute_list(env, &attributes)?.into(), &mut SysRng)?))
    }

    fn delegate(env, handle: JObject, attributes: JObjectArray) -> jlong {
        let user = key::<UserKey>(env, &handle)?;
        Ok(open(user.delegate(&attribute_list(env, &attributes)?.into(), &mut SysRng)?))
    }

    fn withMaxRows(env, handle: JObject, rows: jint) -> jlong {
        let negative = |_| Failure::argument("the row limit is negative");
        let mut copy = UserKey::clone(&*key(env, &handle)?);
        copy.set_max_rows(rows.try_into().map_err(negative)?);
        Ok(open(copy))
    }

    fn withMaxPoints(env, handle: JObject, points: jint) -> jlong {
        let negative = |_| Failure::argument("the limit on points is negative");
        let mut copy = UserKey::clone(&*key(env, &handle)?);
        copy.set_max_points(points.try_into().map_err(negative)?);
        Ok(open(copy))
    }

    fn encrypt(
        env, handle: JObject, policy: JByteArray, plaintext: JByteArray, aad: JByteArray
    ) -> JByteArray<'a> {
        let public = key::<PublicKey>(env, &handle)?;
        let policy = text::policy(&string(env, &policy)?)?;
        let (plaintext, aad) = (bytes(env, &plaintext)?, bytes(env, &aad)?);
        let file = public.encrypt(&policy, &plaintext, &aad, &mut SysRng)?;
        byte_array(env, &file)
    }

    fn decrypt(env, handle: JObject, file: JByteArray, aad: JByteArray) -> JByteArray<'a> {
        let user = key::<UserKey>(env, &handle)?;
        let plaintext = user.decrypt(&env.convert_byte_array(file)?, &bytes(env, &aad)?)?;
        byte_array(env, &Zeroizing::new(plaintext))
    }

    fn check(env, policy: JByteArray, attributes: JObjectArray, schema: JByteArray) -> () {
        let attributes = attribute_list(env, &attributes)?;
        Ok(text::check(&string(env, &policy)?, &attributes, optional(env, &schema)?.as_deref())?)
    }

    fn warnings(
        env, policy: JByteArray, attributes: JObjectArray, universe: JByteArray
    ) -> JObjectArray<'a> {
        let attributes = strings(env, &attributes)?;
        let (policy, universe) = (optional(env, &policy)?, optional(env, &universe)?);
        text_array(env, &text::warnings(policy.as_deref(), &attributes, universe.as_deref())?)
    }

    fn textAttribute(env, name: JByteArray, value: JByteArray) -> JByteArray<'a> {
        let attribute = text::attribute(&string(env, &name)?, &string(env, &value)?)?;
        byte_array(env, attribute.as_bytes())
    }

    fn inspect(env, stored: JByteArray) -> JObjectArray<'a> {
        let mut pairs = Vec::new();
        for (name, fact) in facts(&bytes(env, &stored)?)? {
            pairs.extend(text::values(fact).into_iter().flat_map(|value| [name.into(), value]));
        }
        text_array(env, &pairs)
    }

    fn backend(env) -> JByteArray<'a> {
        byte_array(env, bn_field::backend_name().as_bytes())
    }
}
