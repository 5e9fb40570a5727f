//! The objects behind Java's handles.
//!
//! A number is never used twice. A call takes its own reference, so an object that is closed
//! meanwhile is wiped when that call returns.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jni::JNIEnv;
use jni::objects::JObject;
use jni::sys::jlong;

use crate::failure::{Failure, Result};
use neonpair_any::bindings::Status;

struct Table {
    last: jlong,
    open: BTreeMap<jlong, Arc<dyn Any + Send + Sync>>,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table {
        last: 0,
        open: BTreeMap::new(),
    });
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn open(object: impl Any + Send + Sync) -> jlong {
    let mut table = table();
    table.last += 1;
    let id = table.last;
    table.open.insert(id, Arc::new(object));
    id
}

/// Taking the `Handle`, and not its number, keeps it from being finalized before the look-up.
fn find<T: Any + Send + Sync>(env: &mut JNIEnv, handle: &JObject) -> Result<Option<Arc<T>>> {
    let id = env.get_field(handle, "id", "J")?.j()?;
    let object = table().open.get(&id).cloned();
    Ok(object.and_then(|it| it.downcast().ok()))
}

/// A closed stream is an `IOException`, as in `java.io`.
pub(super) fn stream<T: Any + Send + Sync>(env: &mut JNIEnv, handle: &JObject) -> Result<Arc<T>> {
    find(env, handle)?
        .ok_or_else(|| Failure::new(Status::State, "the stream is closed or has failed"))
}

/// A closed key is an `IllegalStateException`.
pub(super) fn key<T: Any + Send + Sync>(env: &mut JNIEnv, handle: &JObject) -> Result<Arc<T>> {
    const CLOSED: &str = "the key is closed";
    if let Some(key) = find(env, handle)? {
        return Ok(key);
    }
    env.throw_new("java/lang/IllegalStateException", CLOSED)?;
    Err(Failure::new(Status::State, CLOSED))
}

natives! {
    fn close(_env, id: jlong) -> () {
        // The object is wiped after the table is unlocked.
        let object = table().open.remove(&id);
        drop(object);
        Ok(())
    }
}
