//! `encrypt`: a file, or the lines of a channel.

use neonpair_any::{Kind, SysRng};

use super::transfer::{copy, open};
use crate::failure::{About, Result};
use crate::input::InUse;
use crate::key_file::KeyFile;
use crate::output::Content;
use crate::progress::Progress;
use crate::{args, expected, lines, sources};

pub fn encrypt(args: &args::Encrypt) -> Result<()> {
    let in_use = &mut InUse::default();
    let terms = sources::terms(&args.terms, &[], args.warnings, in_use)?;
    let stored = KeyFile::read(&args.public, Kind::PublicKey, in_use)?;
    let public = stored.deferred_public_key()?;
    expected::check(args.expect_authority.as_ref(), &public).about(&stored.name)?;
    let sender = || -> Result<_> { Ok(stored.blame(public.sender(&terms))??) };
    let aad = args.files.aad();
    if args.lines {
        let (input, output) = open(&args.files, Content::Lines, in_use)?;
        return lines::seal(&sender()?, aad, &input, output);
    }
    let (input, output) = open(&args.files, Content::Public { armor: args.armor }, in_use)?;

    let progress = Progress::transfer("encrypting", &input, &output);
    let mut source = progress.counting(&input.file);
    output.write(|sink| {
        let mut encryptor = sender()?.encryptor(sink, aad, &mut SysRng)?;
        copy(&mut source, &input.name, &mut encryptor)?;
        Ok(encryptor.finish().map(drop)?)
    })
}
