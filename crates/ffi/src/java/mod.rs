//! The native methods of `neonpair.Native`.
//!
//! Java holds numbers, never pointers, so nothing that it does can reach freed memory. Text crosses
//! as UTF-8 in byte arrays, since JNI's own encoding differs for NUL and beyond the BMP.

/// Exports each method under its JNI name, with its failures and panics as exceptions.
macro_rules! natives {
    ($(fn $name:ident($env:ident $(, $argument:ident: $type:ty)*) -> $result:ty $body:block)*) => {$(
        #[allow(unsafe_code, reason = "only this class's methods have names with this prefix")]
        #[unsafe(export_name = concat!("Java_neonpair_Native_", stringify!($name)))]
        #[allow(non_snake_case, reason = "the name is Java's")]
        extern "system" fn $name<'a>(
            mut env: jni::JNIEnv<'a>,
            _: jni::objects::JClass<'a>,
            $($argument: $type),*
        ) -> $result {
            let $env = &mut env;
            super::failure::contain(|| $body).unwrap_or_else(|failure| {
                super::exceptions::throw(&mut env, failure);
                Default::default()
            })
        }
    )*};
}

mod bls;
mod channels;
mod convert;
mod encryption;
mod exceptions;
mod failure;
mod files;
mod groups;
mod handles;
mod signatures;
mod streams;
