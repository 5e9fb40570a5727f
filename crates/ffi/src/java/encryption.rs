//! The methods behind the keys of the encryption schemes, `Policies` and `Summary`.

use jni::objects::{JByteArray, JLongArray, JObject, JObjectArray};
use jni::sys::{jint, jlong};
use neonpair_any::bindings::{prepared_master_key, text};
use neonpair_any::internal::facts;
use neonpair_any::{Kind, MasterKey, PublicKey, SysRng, TableSize, UserKey};

use super::convert::{
    attribute_list, byte_array, bytes, nested_array, optional, string, strings, terms, terms_list,
    unsigned,
};
use super::handles::{held, open};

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
        let stored = held::<MasterKey>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writePublicKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = held::<PublicKey>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn writeUserKey(env, handle: JObject) -> JByteArray<'a> {
        let stored = held::<UserKey>(env, &handle)?.to_bytes();
        byte_array(env, &stored)
    }

    fn publicOfMasterKey(env, handle: JObject) -> jlong {
        Ok(open(held::<MasterKey>(env, &handle)?.public_key()))
    }

    fn publicOfUserKey(env, handle: JObject) -> jlong {
        Ok(open(held::<UserKey>(env, &handle)?.public_key()))
    }

    fn fingerprint(env, handle: JObject) -> JByteArray<'a> {
        let fingerprint = held::<PublicKey>(env, &handle)?.fingerprint();
        byte_array(env, fingerprint.to_string().as_bytes())
    }

    fn issue(env, handle: JObject, given: JObjectArray) -> jlong {
        let master = held::<MasterKey>(env, &handle)?;
        Ok(open(master.issue(&terms(env, &given)?, &mut SysRng)?))
    }

    fn delegate(env, handle: JObject, given: JObjectArray) -> jlong {
        let user = held::<UserKey>(env, &handle)?;
        Ok(open(user.delegate(&terms(env, &given)?, &mut SysRng)?))
    }

    fn withMaxRows(env, handle: JObject, rows: jint) -> jlong {
        let mut copy = UserKey::clone(&*held(env, &handle)?);
        copy.set_max_rows(unsigned(rows, "the row limit")?);
        Ok(open(copy))
    }

    fn withMaxPoints(env, handle: JObject, points: jint) -> jlong {
        let mut copy = UserKey::clone(&*held(env, &handle)?);
        copy.set_max_points(unsigned(points, "the limit on points")?);
        Ok(open(copy))
    }

    fn prepareMasterKey(env, handle: JObject, expected: JObjectArray) -> jlong {
        let master = held::<MasterKey>(env, &handle)?;
        Ok(open(prepared_master_key(&master, &terms_list(env, &expected)?)?))
    }

    fn preparePublicKey(env, handle: JObject, expected: JObjectArray) -> jlong {
        let mut copy = PublicKey::clone(&*held(env, &handle)?);
        copy.prepare(TableSize::default(), &terms_list(env, &expected)?)?;
        Ok(open(copy))
    }

    fn prepareUserKey(env, handle: JObject, expected: JObjectArray) -> jlong {
        let mut copy = UserKey::clone(&*held(env, &handle)?);
        copy.prepare(TableSize::default(), &terms_list(env, &expected)?)?;
        Ok(open(copy))
    }

    fn narrow(env, policy: JByteArray, further: JByteArray, revoked: JLongArray) -> JByteArray<'a> {
        let mut serials = vec![0; env.get_array_length(&revoked)? as usize];
        env.get_long_array_region(&revoked, 0, &mut serials)?;
        let (policy, further) = (string(env, &policy)?, optional(env, &further)?);
        byte_array(env, text::narrow(&policy, further.as_deref(), &serials)?.as_bytes())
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
        nested_array(env, &text::warnings(policy.as_deref(), &attributes, universe.as_deref())?)
    }

    fn textAttribute(env, name: JByteArray, value: JByteArray) -> JByteArray<'a> {
        let attribute = text::attribute(&string(env, &name)?, &string(env, &value)?)?;
        byte_array(env, attribute.as_bytes())
    }

    fn inspect(env, stored: JByteArray) -> JObjectArray<'a> {
        let mut pairs = Vec::<String>::new();
        for (name, fact) in facts(&bytes(env, &stored)?)? {
            pairs.extend(text::values(fact).into_iter().flat_map(|value| [name.into(), value]));
        }
        nested_array(env, &pairs)
    }

    fn backend(env) -> JByteArray<'a> {
        byte_array(env, bn_field::backend_name().as_bytes())
    }
}
