//! The objects behind Java's handles.
//!
//! A number is never used twice. A call takes its own reference, so an object that is closed
//! meanwhile is wiped when that call returns.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use jni::JNIEnv;
use jni::objects::{JClass, JFieldID, JObject};
use jni::signature::{Primitive, ReturnType};
use jni::sys::jlong;
use neonpair_any::bindings::Status;

use super::failure::{Failure, Result};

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

/// `Handle.id`. Finding it by name would cost more than a sum of scalars.
static ID: RwLock<Option<JFieldID>> = RwLock::new(None);

/// Taking the `Handle`, and not its number, keeps it from being collected before the look-up.
pub(super) fn find<T: Any + Send + Sync>(
    env: &mut JNIEnv,
    handle: &JObject,
) -> Result<Option<Arc<T>>> {
    let field = *ID.read().unwrap_or_else(PoisonError::into_inner);
    let field = field.expect("the class Native calls start first");
    let id = env
        .get_field_unchecked(handle, field, ReturnType::Primitive(Primitive::Long))?
        .j()?;
    let object = table().open.get(&id).cloned();
    Ok(object.and_then(|it| it.downcast().ok()))
}

/// A closed stream is an `IOException`, as in `java.io`.
pub(super) fn stream<T: Any + Send + Sync>(env: &mut JNIEnv, handle: &JObject) -> Result<Arc<T>> {
    find(env, handle)?
        .ok_or_else(|| Failure::new(Status::State, "the stream is closed or has failed"))
}

/// Anything else that is closed is an `IllegalStateException`.
pub(super) fn held<T: Any + Send + Sync>(env: &mut JNIEnv, handle: &JObject) -> Result<Arc<T>> {
    const CLOSED: &str = "the key or other object is closed";
    if let Some(object) = find(env, handle)? {
        return Ok(object);
    }
    env.throw_new("java/lang/IllegalStateException", CLOSED)?;
    Err(Failure::new(Status::State, CLOSED))
}

natives! {
    fn start(env, handle: JClass) -> () {
        let field = env.get_field_id(&handle, "id", "J")?;
        *ID.write().unwrap_or_else(PoisonError::into_inner) = Some(field);
        Ok(())
    }

    fn openObjects(_env) -> jlong {
        Ok(table().open.len() as jlong)
    }

    fn close(_env, id: jlong) -> () {
        // The object is wiped after the table is unlocked.
        let object = table().open.remove(&id);
        drop(object);
        Ok(())
    }
}
