//! `keygen`, `delegate` and `public-key`: one key from another.

use neonpair_any::{Kind, SysRng, Terms, UserKey};

use crate::failure::{About, Result};
use crate::input::InUse;
use crate::key_file::KeyFile;
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::protection::{Lock, Unlocker};
use crate::{args, report, show, sources};

pub fn keygen(args: &args::Keygen) -> Result<()> {
    let in_use = &mut InUse::default();
    let terms = sources::terms(&args.terms, &args.attributes, args.new.warnings, in_use)?;
    let lock = lock(&args.new, in_use)?;
    let stored = KeyFile::read_secret(&args.master, Kind::MasterKey, &args.new.unlock, in_use)?;
    let master = stored.master_key()?;
    sources::check_signer(master.suite(), &terms)?;
    write_key(&args.new, lock, &stored, &terms, in_use, || {
        Ok(master.issue(&terms, &mut SysRng)?)
    })
}

pub fn delegate(args: &args::Delegate) -> Result<()> {
    let in_use = &mut InUse::default();
    let terms = sources::attributes(&args.attributes, args.new.warnings, in_use)?.into();
    let lock = lock(&args.new, in_use)?;
    let stored = KeyFile::read_secret(&args.key, Kind::UserKey, &args.new.unlock, in_use)?;
    write_key(&args.new, lock, &stored, &terms, in_use, || {
        stored
            .user_key()?
            .delegate(&terms, &mut SysRng)
            .about(&stored.name)
    })
}

fn lock(new: &args::NewKey, in_use: &mut InUse) -> Result<Lock> {
    Lock::new(&new.protect, new.new_passphrase_file.as_deref(), in_use)
}

fn write_key(
    new: &args::NewKey,
    lock: Lock,
    source: &KeyFile,
    terms: &Terms,
    in_use: &mut InUse,
    make: impl FnOnce() -> Result<UserKey>,
) -> Result<()> {
    let unlocker = Unlocker::new(&new.unlock, in_use)?;
    let lock = lock.or_spare_passphrase(&unlocker, &source.name);
    let armor = new.armor && lock.is_plain();
    let output = Output::open(&new.output, Content::SecretKey { armor }, new.force, in_use)?;
    let name = if args::is_standard(&new.output) {
        "the new key".into()
    } else {
        output.name.clone()
    };
    let lock = lock.ask(&name, "--new-passphrase-file")?;
    let progress = Progress::spinner("making the key");
    lock.release_user_key(&new.output, &unlocker);
    output.write(|sink| Ok(sink.write_all(&lock.apply(make()?.to_bytes(), new.armor)?)?))?;
    drop(progress);
    report(&format!("issued {}", show::issued(terms)));
    lock.report_beside(&name, source.kind, &unlocker);
    Ok(())
}

pub fn public_key(args: &args::PublicKey) -> Result<()> {
    let in_use = &mut InUse::default();
    let kinds = [Kind::MasterKey, Kind::UserKey, Kind::PublicKey];
    let stored = KeyFile::read_any(&args.key, &kinds, &args.unlock, in_use)?;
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
