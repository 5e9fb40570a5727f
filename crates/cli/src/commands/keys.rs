//! `keygen`, `delegate` and `public-key`: one key from another.

use neonpair_any::{Kind, SysRng, Terms, UserKey};

use crate::failure::{About, Result};
use crate::input::InUse;
use crate::key_file::KeyFile;
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::{args, report, show, sources};

pub fn keygen(args: &args::Keygen) -> Result<()> {
    let in_use = &mut InUse::default();
    let terms = sources::terms(&args.terms, &args.attributes, args.new.warnings, in_use)?;
    let master = KeyFile::read(&args.master, Kind::MasterKey, in_use)?.master_key()?;
    write_key(&args.new, &terms, in_use, || {
        Ok(master.issue(&terms, &mut SysRng)?)
    })
}

pub fn delegate(args: &args::Delegate) -> Result<()> {
    let in_use = &mut InUse::default();
    let terms = sources::attributes(&args.attributes, args.new.warnings, in_use)?.into();
    let stored = KeyFile::read(&args.key, Kind::UserKey, in_use)?;
    write_key(&args.new, &terms, in_use, || {
        stored
            .user_key()?
            .delegate(&terms, &mut SysRng)
            .about(&stored.name)
    })
}

fn write_key(
    new: &args::NewKey,
    terms: &Terms,
    in_use: &InUse,
    make: impl FnOnce() -> Result<UserKey>,
) -> Result<()> {
    let content = Content::SecretKey { armor: new.armor };
    let output = Output::open(&new.output, content, new.force, in_use)?;
    let progress = Progress::spinner("making the key");
    output.write(|sink| Ok(sink.write_all(&make()?.to_bytes())?))?;
    drop(progress);
    report(&format!("issued {}", show::issued(terms)));
    Ok(())
}

pub fn public_key(args: &args::PublicKey) -> Result<()> {
    let in_use = &mut InUse::default();
    let kinds = [Kind::MasterKey, Kind::UserKey, Kind::PublicKey];
    let stored = KeyFile::read_any(&args.key, &kinds, in_use)?;
    let content = Content::Public { armor: args.armor };
    let output = Output::open(&args.output, content, args.force, in_use)?;
    let public = match stored.kind {
        Kind::MasterKey => stored.master_key()?.public_key(),
        Kind::UserKey => stored.user_key()?.public_key(),
        _ => stored.public_key()?,
    };
    output.write(|sink| Ok(sink.write_all(&public.to_bytes())?))?;
    report(&format!("public key of authority {}", public.fingerprint()));
    Ok(())
}
