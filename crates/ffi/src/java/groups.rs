//! The methods behind `Pairing`, `Field`, `Element`, `Table` and `Prepared`.
//!
//! A curve crosses as its place in [`Pairing::all`], and a group as its number.

use std::sync::Arc;

use jni::JNIEnv;
use jni::objects::{JByteArray, JObject, JObjectArray};
use jni::sys::{jboolean, jint, jlong};
use neonpair_any::bindings::groups::{Element, Group, Pairing, Prepared, Second, Table};

use super::convert::{byte_array, bytes, each, nested_array, string, unsigned};
use super::failure::{Failure, Result};
use super::handles::{find, held, open};

fn pairing(curve: jint) -> Result<Pairing> {
    let found = Pairing::all().nth(unsigned(curve, "the curve's number")?);
    found.ok_or_else(|| Failure::argument("no curve has that number"))
}

fn numbered(group: jint) -> Result<Group> {
    Ok(Group::numbered(group.into())?)
}

fn element(env: &mut JNIEnv, handle: &JObject) -> Result<Arc<Element>> {
    held(env, handle)
}

/// Java's `Operand`.
enum Operand {
    Point(Arc<Element>),
    Prepared(Arc<Prepared>),
}

impl Operand {
    fn new(env: &mut JNIEnv, handle: &JObject) -> Result<Self> {
        Ok(match find(env, handle)? {
            Some(point) => Self::Point(point),
            None => Self::Prepared(held(env, handle)?),
        })
    }

    fn get(&self) -> Second<'_> {
        match self {
            Self::Point(point) => Second::Point(point),
            Self::Prepared(lines) => Second::Prepared(lines),
        }
    }
}

/// Exports the methods of [`Element`] that take a second one.
macro_rules! operations {
    ($($name:ident)*) => {
        natives! {$(
            fn $name(env, left: JObject, right: JObject) -> jlong {
                Ok(open(element(env, &left)?.$name(&*element(env, &right)?)?))
            }
        )*}
    };
}

operations!(add subtract times multiply divide power);

natives! {
    fn curves(env) -> JObjectArray<'a> {
        nested_array(env, &Vec::from_iter(Pairing::all().map(Pairing::name)))
    }

    fn curveNamed(env, name: JByteArray) -> jint {
        let wanted = Pairing::named(&string(env, &name)?)?;
        Ok(Pairing::all().take_while(|&it| it != wanted).count() as jint)
    }

    fn isSymmetric(_env, curve: jint) -> jboolean {
        Ok(pairing(curve)?.is_symmetric().into())
    }

    fn order(env, curve: jint) -> JByteArray<'a> {
        byte_array(env, &pairing(curve)?.order())
    }

    fn neutral(_env, curve: jint, group: jint) -> jlong {
        Ok(open(pairing(curve)?.identity(numbered(group)?)))
    }

    fn generator(_env, curve: jint, group: jint) -> jlong {
        Ok(open(pairing(curve)?.generator(numbered(group)?)))
    }

    fn random(_env, curve: jint, group: jint) -> jlong {
        Ok(open(pairing(curve)?.random(numbered(group)?)?))
    }

    fn scalar(env, curve: jint, negative: jboolean, magnitude: JByteArray) -> jlong {
        Ok(open(pairing(curve)?.scalar(negative != 0, &bytes(env, &magnitude)?)))
    }

    fn hash(env, curve: jint, group: jint, tag: JByteArray, message: JByteArray) -> jlong {
        Ok(open(pairing(curve)?.hash(numbered(group)?, &bytes(env, &tag)?, &bytes(env, &message)?)?))
    }

    fn decode(env, curve: jint, group: jint, encoded: JByteArray) -> jlong {
        Ok(open(pairing(curve)?.decode(numbered(group)?, &bytes(env, &encoded)?)?))
    }

    fn encode(env, handle: JObject, compressed: jboolean) -> JByteArray<'a> {
        let encoded = element(env, &handle)?.to_bytes(compressed != 0);
        byte_array(env, &encoded)
    }

    fn sum(
        env, curve: jint, group: jint, elements: JObjectArray, scalars: JObjectArray, vartime: jboolean
    ) -> jlong {
        let (elements, scalars) = (each(env, &elements, element)?, each(env, &scalars, element)?);
        let terms = Vec::from_iter(elements.iter().zip(&scalars).map(|(it, scalar)| (&**it, &**scalar)));
        let sum = if vartime == 0 { Pairing::sum_of_products } else { Pairing::sum_of_products_vartime };
        Ok(open(sum(pairing(curve)?, numbered(group)?, &terms)?))
    }

    fn negate(env, handle: JObject) -> jlong {
        Ok(open(element(env, &handle)?.negate()))
    }

    fn twice(env, handle: JObject) -> jlong {
        Ok(open(element(env, &handle)?.double()))
    }

    fn invert(env, handle: JObject) -> jlong {
        Ok(open(element(env, &handle)?.invert()?))
    }

    fn isNeutral(env, handle: JObject) -> jboolean {
        Ok(element(env, &handle)?.is_identity().into())
    }

    fn isEqual(env, left: JObject, right: JObject) -> jboolean {
        Ok((*element(env, &left)? == *element(env, &right)?).into())
    }

    fn table(env, handle: JObject) -> jlong {
        Ok(open(element(env, &handle)?.table()?))
    }

    fn multiple(env, table: JObject, scalar: JObject) -> jlong {
        Ok(open(held::<Table>(env, &table)?.times(&*element(env, &scalar)?)?))
    }

    fn lines(env, curve: jint, point: JObject) -> jlong {
        Ok(open(pairing(curve)?.prepare(&*element(env, &point)?)?))
    }

    fn product(env, curve: jint, firsts: JObjectArray, seconds: JObjectArray) -> jlong {
        let (firsts, seconds) = (each(env, &firsts, element)?, each(env, &seconds, Operand::new)?);
        let pairs = Vec::from_iter(firsts.iter().zip(&seconds).map(|(first, it)| (&**first, it.get())));
        Ok(open(pairing(curve)?.product(&pairs)?))
    }
}
