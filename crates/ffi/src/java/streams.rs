//! Encryption to an `OutputStream`, and decryption from an `InputStream`.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};

use jni::objects::{GlobalRef, JByteArray, JObject, JValue};
use jni::sys::{jint, jlong};
use jni::{JNIEnv, JavaVM};
use neonpair_any::bindings::{OwnedRecipient, OwnedSender, Slot};
use neonpair_any::{Decryptor, Encryptor, SysRng, Zeroizing};

use super::convert::{array_len, byte_array, bytes, long, unsigned};
use super::failure::Result;
use super::handles::{held, open, stream};

/// The most bytes that cross in one piece.
const PIECE: usize = 64 << 10;

/// One of Java's streams. An exception that it throws stays pending, and so reaches the caller.
pub(super) struct JavaStream {
    vm: JavaVM,
    object: GlobalRef,
}

impl JavaStream {
    pub(super) fn new(env: &JNIEnv, object: &JObject) -> Result<Self> {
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
            Ok((count.i()?, Zeroizing::new(env.convert_byte_array(array)?)))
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

/// Only for a `Cursor`, which `DecryptingStream` sees to.
impl Seek for JavaStream {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let (method, offset) = match place {
            SeekFrom::Start(offset) => ("fromStart", offset.try_into().map_err(io::Error::other)?),
            SeekFrom::Current(offset) => ("fromHere", offset),
            SeekFrom::End(offset) => ("fromEnd", offset),
        };
        let position = self.run(|env| {
            env.call_method(&self.object, method, "(J)J", &[JValue::Long(offset)])?
                .j()
        })?;
        position.try_into().map_err(io::Error::other)
    }
}

type Decrypting = Slot<Decryptor<JavaStream>>;

natives! {
    fn encryptor(env, handle: JObject, output: JObject, aad: JByteArray) -> jlong {
        let sender = held::<OwnedSender>(env, &handle)?;
        let output = JavaStream::new(env, &output)?;
        Ok(open(Slot::new(sender.get().encryptor(output, &bytes(env, &aad)?, &mut SysRng)?)))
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
        let recipient = held::<OwnedRecipient>(env, &handle)?;
        let input = JavaStream::new(env, &input)?;
        Ok(open(Slot::new(recipient.get().decryptor(input, &bytes(env, &aad)?)?)))
    }

    fn read(env, handle: JObject, buffer: JByteArray, offset: jint, room: jint) -> jint {
        stream::<Decrypting>(env, &handle)?.step(|decryptor| {
            let verified = decryptor.fill_buf()?.iter().take(room as usize);
            let piece = Zeroizing::new(Vec::from_iter(verified.map(|it| it.cast_signed())));
            env.set_byte_array_region(&buffer, offset, &piece)?;
            decryptor.consume(piece.len());
            array_len(piece.len())
        })
    }

    fn seek(env, handle: JObject, position: jlong) -> () {
        let place = SeekFrom::Start(unsigned(position, "the position")?);
        stream::<Decrypting>(env, &handle)?.step(|decryptor| Ok(decryptor.seek(place).map(drop)?))
    }

    fn length(env, handle: JObject) -> jlong {
        stream::<Decrypting>(env, &handle)?.step(|decryptor| {
            let here = decryptor.stream_position()?;
            let end = decryptor.seek(SeekFrom::End(0))?;
            decryptor.seek(SeekFrom::Start(here))?;
            long(end)
        })
    }

    fn signerOfStream(env, handle: JObject) -> JByteArray<'a> {
        stream::<Decrypting>(env, &handle)?.step(|decryptor| match decryptor.signer() {
            Some(name) => byte_array(env, name),
            None => Ok(JByteArray::default()),
        })
    }
}
