//! Encrypted files: a header that wraps a file key, then the payload under that key.
//!
//! The payload depends on the header only through the file key and whether the file is signed, so a
//! header can be replaced alone.

use alloc::vec::Vec;
use core::mem;

use zeroize::Zeroizing;

use crate::armor::Decoded;
use crate::capsule::Capsule;
use crate::derive::{Key, derive, require_equal};
use crate::header::{Header, Stanza};
use crate::payload::{CHUNK_LEN, Payload, TAG_LEN, sealed_len};
use crate::prefix::MAGIC;
use crate::random::{Entropy, random_key};
use crate::signing::{Role, TRAILER_LEN, Trailer};
use crate::source::Source;
use crate::{Error, Recipient, Sender};

const SALT_LEN: usize = 16;

/// What a file's payload is encrypted with, whichever header it has.
pub(crate) struct FileKey {
    key: Key,
    salt: [u8; SALT_LEN],
    /// A commitment to the payload's key, which Poly1305 alone does not give.
    commitment: Key,
    signed: bool,
}

/// A file whose header has been read and verified.
pub(crate) struct Opened {
    pub(crate) header: Header,
    /// The stanza that gave the key.
    pub(crate) index: usize,
    pub(crate) file_key: FileKey,
    pub(crate) payload: Payload,
}

impl FileKey {
    /// The bytes between the header and the chunks: the MAC, salt and commitment.
    pub(crate) const STORED_LEN: usize = 32 + SALT_LEN + 32;

    /// A file is signed if there is a `role`. It then has other keys, so no header can turn its signature
    /// into contents, or contents into a signature.
    fn new(key: Key, salt: [u8; SALT_LEN], aad: &[u8], role: Option<Role>) -> (Self, Payload) {
        let signed = role.is_some();
        let tag = if signed { "signed-payload" } else { "payload" };
        // A shorter output of HKDF is the start of a longer one.
        let derived = derive::<96>(tag, &[&*key, &salt, aad]);
        let (parts, _) = derived.as_chunks();
        let trailer = role.map(|role| Trailer::new(&parts[2], role, [&salt, &parts[1], aad]));
        let file_key = Self {
            key,
            salt,
            commitment: Zeroizing::new(parts[1]),
            signed,
        };
        (file_key, Payload::new(&parts[0], trailer))
    }

    /// Everything before the first chunk, for the keys that `sender` addresses and those of `kept`.
    pub(crate) fn wrap(
        &self,
        sender: &Sender<'_>,
        kept: Vec<Stanza>,
        rng: &mut dyn Entropy,
    ) -> Result<Vec<u8>, Error> {
        Header::checked_count(sender.audiences.len() + kept.len())?;
        let kind = sender.capsule_kind(!self.signed && kept.is_empty());
        let mut stanzas = Vec::new();
        for audience in &sender.audiences {
            stanzas.push(Stanza::new(&self.key, audience.capsule(kind, rng)?, rng)?);
        }
        stanzas.extend(kept);
        let signed = self.signed;
        let header = Header { signed, stanzas }.encode()?;
        let mac = mac(&self.key, &header);
        Ok([&header[..], &*mac, &self.salt, &*self.commitment].concat())
    }

    /// Reads and verifies what [`wrap`](Self::wrap) wrote.
    pub(crate) fn read(
        recipient: &Recipient<'_>,
        source: &mut dyn Source,
        aad: &[u8],
    ) -> Result<Opened, Error> {
        let (header, stored_mac) = (Header::read(source)?, source.array::<32>()?);
        let role = match (header.signed, recipient.verifier.clone()) {
            (true, verifier) => Some(verifier.map_or(Role::Ignore, Role::Check)),
            (false, None) => None,
            (false, Some(_)) => return Err(Error::Unsigned),
        };
        let capsules = Vec::from_iter(header.stanzas.iter().map(|it| &it.capsule));
        let (index, secret) = recipient.keyring.open(&capsules, &[])?;
        let key = header.stanzas[index].file_key(secret);
        require_equal(&*mac(&key, &header.encode()?), &stored_mac, Error::Rejected)?;
        let (file_key, payload) = Self::new(key, source.array()?, aad, role);
        require_equal(
            &*file_key.commitment,
            &source.array::<32>()?,
            Error::AssociatedData,
        )?;
        Ok(Opened {
            header,
            index,
            file_key,
            payload,
        })
    }
}

fn mac(file_key: &Key, header: &[u8]) -> Key {
    derive("header", &[&**file_key, header])
}

/// Everything before a new file's first chunk, and the cipher for the chunks.
pub(crate) fn begin_writing(
    sender: &Sender<'_>,
    aad: &[u8],
    rng: &mut dyn Entropy,
) -> Result<(Vec<u8>, Payload), Error> {
    let key = random_key(rng)?;
    let mut salt = [0; SALT_LEN];
    rng.fill(&mut salt)?;
    let role = match &sender.signer {
        Some(signer) => Some(Role::Sign(signer.clone(), random_key(rng)?)),
        None => None,
    };
    let (file_key, payload) = FileKey::new(key, salt, aad, role);
    Ok((file_key.wrap(sender, Vec::new(), rng)?, payload))
}

/// The exact length of the file that encrypts so much plaintext.
pub(crate) fn file_len(sender: &Sender<'_>, plaintext_len: u64) -> Result<u64, Error> {
    let (signed, count) = (sender.signer.is_some(), sender.audiences.len());
    Header::checked_count(count)?;
    let schemes = sender.audiences.iter().map(|it| &it.scheme);
    let capsules = schemes.map(|it| Capsule::OVERHEAD + it.policy().len() + it.elements_len());
    let header = Header::overhead(sender.capsule_kind(!signed), count) + capsules.sum::<usize>();
    let trailer = if signed { TRAILER_LEN } else { 0 };
    Ok((header + FileKey::STORED_LEN + trailer) as u64 + sealed_len(plaintext_len)?)
}

/// How a stored file is laid out, as far as its start shows. None of it is authenticated.
pub struct Layout {
    /// What rewrapping keeps, and encrypting again does not.
    pub salt: [u8; SALT_LEN],
    /// The bytes that are not chunks, unless the file is armoured.
    pub overhead: Option<u64>,
}

impl Layout {
    /// Reads the start of a file. [`Error::Truncated`] asks for more.
    pub fn read(start: &[u8]) -> Result<Self, Error> {
        let source: &mut dyn Source = &mut Decoded::new(start);
        let (header, _mac) = (Header::read(source)?, source.array::<32>()?);
        let trailer = if header.signed { TRAILER_LEN } else { 0 };
        let overhead = header.encode()?.len() + FileKey::STORED_LEN + trailer;
        Ok(Self {
            salt: source.array()?,
            overhead: start.starts_with(MAGIC).then_some(overhead as u64),
        })
    }
}

/// Makes room for `more` bytes, or fails without aborting.
pub(crate) fn reserve(bytes: &mut Vec<u8>, more: u64) -> Result<(), Error> {
    usize::try_from(more)
        .ok()
        .and_then(|more| bytes.try_reserve_exact(more).ok())
        .ok_or(Error::TooLarge("the plaintext"))
}

/// Encrypts a whole message in memory.
pub(crate) fn encrypt(
    sender: &Sender<'_>,
    mut plaintext: &[u8],
    aad: &[u8],
    rng: &mut dyn Entropy,
) -> Result<Vec<u8>, Error> {
    let (mut file, mut payload) = begin_writing(sender, aad, rng)?;
    let trailer = payload.trailer_len();
    let chunks = sealed_len(plaintext.len() as u64)?;
    reserve(&mut file, chunks + trailer as u64)?;
    let room = CHUNK_LEN.min(plaintext.len()) + TAG_LEN + trailer;
    let mut chunk = Zeroizing::new(Vec::with_capacity(room));
    loop {
        let (next, rest) = plaintext.split_at(CHUNK_LEN.min(plaintext.len()));
        chunk.clear();
        chunk.extend_from_slice(next);
        payload.seal(&mut chunk, rest.is_empty())?;
        file.extend_from_slice(&chunk);
        if rest.is_empty() {
            return Ok(file);
        }
        plaintext = rest;
    }
}

/// Decrypts a whole message in memory, and names the signer if one was verified. On failure, what was
/// already decrypted is wiped.
pub(crate) fn decrypt(
    recipient: &Recipient<'_>,
    file: &[u8],
    aad: &[u8],
) -> Result<(Vec<u8>, Option<Vec<u8>>), Error> {
    let mut source = Decoded::new(file);
    let mut payload = FileKey::read(recipient, &mut source, aad)?.payload;
    let mut plaintext = Zeroizing::new(Vec::new());
    reserve(&mut plaintext, file.len() as u64)?;
    let mut cutter = payload.cutter(file.len());
    let mut chunk = cutter.buffer();
    loop {
        let last = cutter.next(&mut source, &mut chunk)?;
        payload.open(&mut chunk, last)?;
        plaintext.extend_from_slice(&chunk);
        if last {
            return Ok((mem::take(&mut *plaintext), payload.signer().map(Vec::from)));
        }
    }
}
