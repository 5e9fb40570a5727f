//! Encryption to an `OutputStream`, and decryption from an `InputStream`.

use std::io::{self, BufRead, Read, Write};

use jni::objects::{GlobalRef, JByteArray, JObject};
use jni::sys::{jint, jlong};
use jni::{JNIEnv, JavaVM};
use neonpair_any::{Decryptor, Encryptor, PublicKey, SysRng, UserKey, Zeroizing};

use super::convert::{array_len, bytes, string};
use super::handles::{key, open, stream};
use crate::failure::Result;
use neonpair_any::bindings::Slot;
use neonpair_any::bindings::text;

/// The most bytes that cross in one piece.
const PIECE: usize = 64 << 10;

/// One of Java's streams. An exception that it throws stays pending, and so reaches the caller.
struct JavaStream {
    vm: JavaVM,
    object: GlobalRef,
}

impl JavaStream {
    fn new(env: &JNIEnv, object: &JObject) -> Result<Self> {
        let (vm, object) = (env.get_java_vm()?, env.new_global_ref(object)?);
        Ok(Self { vm, object })
    }

    fn run<T>(&self, call: impl FnOnce(&mut JNIEnv) -> jni::errors::Result<T>) -> io::Result<T> {
        let mut env = self.vm.get_env().map_err(io::Error::other)?;
        env.with_local_frame(4, call).map_err(io::Error::other)
    }
}

impl Write for JavaStream {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.run(|env| {
            let array = env.byte_array_from_slice(data)?;
            env.call_method(&self.object, "write", "([B)V", &[(&array).into()])?;
            Ok(data.len())
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.run(|env| env.call_method(&self.object, "flush", "()V", &[])?.v())
    }
}

impl Read for JavaStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(PIECE);
        let (count, piece) = self.run(|env| {
            let array = env.new_byte_array(room as jint)?;
            let count = env.call_method(&self.object, "read", "([B)I", &[(&array).into()])?;
            Ok((count.i()?, env.convert_byte_array(array)?))
        })?;
        match usize::try_from(count) {
            Err(_) => Ok(0),
            // Only -1 means the end, and `InputStream` promises a byte or more otherwise.
            Ok(len) if len > room || (len == 0 && room > 0) => Err(io::Error::other(format!(
                "a read of {room} bytes returned {len}"
            ))),
            Ok(len) => (&piece[..len]).read(buffer),
        }
    }
}

natives! {
    fn encryptor(
        env, handle: JObject, policy: JByteArray, output: JObject, aad: JByteArray
    ) -> jlong {
        let public = key::<PublicKey>(env, &handle)?;
        let sender = public.sender(&text::policy(&string(env, &policy)?)?)?;
        let output = JavaStream::new(env, &output)?;
        Ok(open(Slot::new(sender.encryptor(output, &bytes(env, &aad)?, &mut SysRng)?)))
    }

    fn write(env, handle: JObject, data: JByteArray, offset: jint, len: jint) -> () {
        stream::<Slot<Encryptor<JavaStream>>>(env, &handle)?.step(|encryptor| {
            let end = offset.saturating_add(len);
            for start in (offset..end).step_by(PIECE) {
                let mut signed = Zeroizing::new(vec![0; PIECE.min((end - start) as usize)]);
                env.get_byte_array_region(&data, start, &mut signed)?;
                let piece: Vec<u8> = signed.iter().map(|it| it.cast_unsigned()).collect();
                encryptor.write_all(&Zeroizing::new(piece))?;
            }
            Ok(())
        })
    }

    fn finish(env, handle: JObject) -> () {
        stream::<Slot<Encryptor<JavaStream>>>(env, &handle)?.take()?.finish()?;
        Ok(())
    }

    fn decryptor(env, handle: JObject, input: JObject, aad: JByteArray) -> jlong {
        let user = key::<UserKey>(env, &handle)?;
        let input = JavaStream::new(env, &input)?;
        Ok(open(Slot::new(user.recipient().decryptor(input, &bytes(env, &aad)?)?)))
    }

    fn read(env, handle: JObject, buffer: JByteArray, offset: jint, room: jint) -> jint {
        stream::<Slot<Decryptor<JavaStream>>>(env, &handle)?.step(|decryptor| {
            let verified = decryptor.fill_buf()?.iter().take(room as usize);
            let piece = Zeroizing::new(Vec::from_iter(verified.map(|it| it.cast_signed())));
            env.set_byte_array_region(&buffer, offset, &piece)?;
            decryptor.consume(piece.len());
            array_len(piece.len())
        })
    }
}
