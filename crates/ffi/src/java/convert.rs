//! Java's arrays and strings, in and out.

use jni::JNIEnv;
use jni::objects::{JByteArray, JObject, JObjectArray};
use neonpair_any::bindings::{Status, text};
use neonpair_any::{Attributes, Terms, Zeroizing};

use super::failure::{Failure, Result};

/// A copy of the array, wiped when dropped.
pub(super) fn bytes(env: &JNIEnv, array: &JByteArray) -> Result<Zeroizing<Vec<u8>>> {
    Ok(env.convert_byte_array(array)?.into())
}

pub(super) fn string(env: &JNIEnv, utf8: &JByteArray) -> Result<String> {
    String::from_utf8(env.convert_byte_array(utf8)?).map_err(Failure::argument)
}

pub(super) fn optional(env: &JNIEnv, utf8: &JByteArray) -> Result<Option<String>> {
    (!utf8.is_null()).then(|| string(env, utf8)).transpose()
}

pub(super) fn attribute_list(env: &mut JNIEnv, list: &JObjectArray) -> Result<Attributes> {
    Ok(Attributes::parse(strings(env, list)?)?)
}

pub(super) fn strings(env: &mut JNIEnv, list: &JObjectArray) -> Result<Vec<String>> {
    each(env, list, |env, item| string(env, item.into()))
}

pub(super) fn byte_arrays(env: &mut JNIEnv, list: &JObjectArray) -> Result<Vec<Vec<u8>>> {
    each(env, list, |env, item| {
        Ok(env.convert_byte_array(<&JByteArray>::from(item))?)
    })
}

/// What `Terms.java` encodes: a letter for the kind, and then the parts.
pub(super) fn terms(env: &mut JNIEnv, encoded: &JObjectArray) -> Result<Terms> {
    let utf8 = |part| str::from_utf8(part).map_err(Failure::argument);
    let parts = byte_arrays(env, encoded)?;
    match &Vec::from_iter(parts.iter().map(Vec::as_slice))[..] {
        [b"p", policy] => Ok(text::policy(utf8(policy)?)?),
        [b"i", identity] => Ok(Terms::Identity(identity.to_vec())),
        [b"a", list @ ..] => {
            let list = list.iter().map(|it| utf8(it)).collect::<Result<Vec<_>>>()?;
            Ok(Attributes::parse(list)?.into())
        }
        _ => Err(Failure::argument("the terms are of no known kind")),
    }
}

pub(super) fn terms_list(env: &mut JNIEnv, list: &JObjectArray) -> Result<Vec<Terms>> {
    each(env, list, |env, item| terms(env, item.into()))
}

/// Converts every item of an array.
pub(super) fn each<T>(
    env: &mut JNIEnv,
    list: &JObjectArray,
    convert: impl Fn(&mut JNIEnv, &JObject) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for index in 0..env.get_array_length(list)? {
        let item = env.get_object_array_element(list, index)?;
        items.push(convert(env, &item)?);
        // Android allows few local references.
        env.delete_local_ref(item)?;
    }
    Ok(items)
}

/// A length, position or limit.
pub(super) fn unsigned<T: TryFrom<i64>>(number: impl Into<i64>, name: &str) -> Result<T> {
    T::try_from(number.into()).map_err(|_| Failure::argument(format!("{name} is negative")))
}

pub(super) fn long(len: u64) -> Result<i64> {
    let too_large = |_| Failure::new(Status::Limit, "the length is too large for a long");
    len.try_into().map_err(too_large)
}

pub(super) fn byte_array<'a>(env: &JNIEnv<'a>, bytes: &[u8]) -> Result<JByteArray<'a>> {
    array_len(bytes.len())?;
    Ok(env.byte_array_from_slice(bytes)?)
}

/// A `byte[][]`. Strings become UTF-8.
pub(super) fn nested_array<'a>(
    env: &mut JNIEnv<'a>,
    parts: &[impl AsRef<[u8]>],
) -> Result<JObjectArray<'a>> {
    let array = env.new_object_array(array_len(parts.len())?, "[B", JObject::null())?;
    for (index, part) in (0..).zip(parts) {
        let item = env.auto_local(byte_array(env, part.as_ref())?);
        env.set_object_array_element(&array, index, &item)?;
    }
    Ok(array)
}

pub(super) fn array_len(len: usize) -> Result<i32> {
    let too_large = |_| Failure::new(Status::Limit, "the result is too large for an array");
    len.try_into().map_err(too_large)
}
