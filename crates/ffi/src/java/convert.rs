//! Java's arrays and strings, in and out.

use jni::JNIEnv;
use jni::objects::{JByteArray, JObject, JObjectArray};
use neonpair_any::{Attributes, Zeroizing};

use crate::failure::{Failure, Result};
use neonpair_any::bindings::Status;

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
    let mut items = Vec::new();
    for index in 0..env.get_array_length(list)? {
        let item = JByteArray::from(env.get_object_array_element(list, index)?);
        items.push(string(env, &item)?);
        // Android allows few local references.
        env.delete_local_ref(item)?;
    }
    Ok(items)
}

pub(super) fn byte_array<'a>(env: &JNIEnv<'a>, bytes: &[u8]) -> Result<JByteArray<'a>> {
    array_len(bytes.len())?;
    Ok(env.byte_array_from_slice(bytes)?)
}

/// A `byte[][]` of the strings in UTF-8.
pub(super) fn text_array<'a>(env: &mut JNIEnv<'a>, texts: &[String]) -> Result<JObjectArray<'a>> {
    let array = env.new_object_array(array_len(texts.len())?, "[B", JObject::null())?;
    for (index, text) in (0..).zip(texts) {
        let item = env.auto_local(byte_array(env, text.as_bytes())?);
        env.set_object_array_element(&array, index, &item)?;
    }
    Ok(array)
}

pub(super) fn array_len(len: usize) -> Result<i32> {
    let too_large = |_| Failure::new(Status::Limit, "the result is too large for an array");
    len.try_into().map_err(too_large)
}
