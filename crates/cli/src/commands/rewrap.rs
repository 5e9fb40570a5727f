//! `rewrap`: a new header for a file, of any scheme.

use std::io::BufReader;

use abe_envelope::scheme::old_policy;
use neonpair_any::{Attributes, Error, Holds, Kind, Policy, SysRng, Terms};

use super::transfer::{BUFFER_LEN, limited, open};
use crate::failure::{About, Result};
use crate::input::InUse;
use crate::key_file::KeyFile;
use crate::output::Content;
use crate::progress::Progress;
use crate::recognise::explained;
use crate::{args, expected, report, show, sources};

pub fn rewrap(args: &args::Rewrap) -> Result<()> {
    let in_use = &mut InUse::default();
    let terms = sources::terms(&args.terms, &[], args.warnings, in_use)?;
    let stored =
        KeyFile::read_secret(&args.reader.key, Kind::UserKey, &args.reader.unlock, in_use)?;
    let read = |path| KeyFile::read(path, Kind::PublicKey, in_use);
    let new_file = args.public.as_deref().map(read).transpose()?;
    let new_authority = new_file
        .as_ref()
        .map(KeyFile::deferred_public_key)
        .transpose()?;
    let content = Content::Public { armor: args.armor };
    let (input, output) = open(&args.files, content, in_use)?;

    let progress = Progress::transfer("rewrapping", &input, &output);
    let key = limited(stored.deferred_user_key()?, &args.reader);
    let public = new_authority.unwrap_or_else(|| key.public_key());
    let public_from = new_file.as_ref().unwrap_or(&stored);
    expected::check(args.expect_authority.as_ref(), &public).about(&public_from.name)?;
    // Refuse terms that the authority cannot encrypt under, before any of the file is read.
    let sender = public_from.blame(public.sender(&terms))??;
    let start = input.read_start()?;
    let mut source = BufReader::with_capacity(BUFFER_LEN, progress.counting(input.whole(&start)));
    let unlocked = stored.blame(key.recipient().unlock_stream(&mut source, args.files.aad()))?;
    let unlocked = explained(unlocked, &start).about(&input.name)?;
    let old = stored_terms(key.suite().ciphertext_holds(), old_policy(&unlocked))?;
    output.write(|sink| {
        sender
            .rewrap_stream(unlocked, sink, &mut SysRng)
            .about(&input.name)
    })?;
    drop(progress);
    // The new terms replace the old ones whole, and a condition left out is easily missed.
    for (age, terms) in [("old", &old), ("new", &terms)] {
        let (word, text) = show::terms(terms);
        report(&format!("{age} {word}: {text}"));
    }
    Ok(())
}

fn stored_terms(holds: Holds, stored: &[u8]) -> Result<Terms> {
    let terms = match holds {
        Holds::Policy => Policy::from_bytes(stored).map(Terms::Policy),
        Holds::Attributes => Attributes::from_bytes(stored).map(Terms::Attributes),
        _ => Ok(Terms::Identity(stored.into())),
    };
    Ok(terms.map_err(Error::StoredPolicy)?)
}
