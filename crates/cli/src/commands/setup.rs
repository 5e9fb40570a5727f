//! `setup`: a new authority.

use abe_envelope::scheme::SecretBytes;
use indicatif::HumanBytes;
use neonpair_any::internal::full_user_key_len;
use neonpair_any::{Definition, MasterKey, Needs, Scheme, SysRng, armor};

use crate::authority_dir::{self, MASTER, PUBLIC};
use crate::failure::{Failure, Result, Status, name_of};
use crate::input::InUse;
use crate::progress::Progress;
use crate::protection::{Lock, PASSPHRASE_FILE};
use crate::system::Metadata;
use crate::{args, report, sources};

pub fn setup(args: &args::Setup) -> Result<()> {
    let in_use = &mut InUse::default();
    let definition = definition(args, in_use)?;
    let master_name = name_of(&args.out.join(MASTER));
    let lock = Lock::new(&args.protect, args.passphrase_file.as_deref(), in_use)?;
    check_outputs(args, in_use)?;
    let lock = lock.ask(&master_name, "--passphrase-file")?;
    let progress = Progress::spinner("making the authority");
    let new = MasterKey::generate(
        args.scheme,
        args.curve.into(),
        definition.as_ref(),
        &mut SysRng,
    )?;
    let authority = new.public_key();
    let (public, master) = (authority.to_bytes(), new.to_bytes());
    let stored_public = plain(&public, args.armor)?;
    let stored_master = lock.apply(plain(&master, args.armor && lock.is_plain())?, args.armor)?;
    drop(progress);
    authority_dir::write(&args.out, &stored_public, &stored_master, args.force)?;
    report(&format!(
        "created authority {}: publish {}, and keep {master_name} secret",
        authority.fingerprint(),
        name_of(&args.out.join(PUBLIC)),
    ));
    lock.report(&master_name);
    if let Some(user_len) = full_user_key_len(&authority) {
        let [public, master, user] =
            [public.len(), master.len(), user_len].map(|len| HumanBytes(len as u64));
        report(&format!(
            "with this schema the public key takes {public}, the master key {master}, \
             and a user key with every attribute about {user}, before any armour"
        ));
    }
    Ok(())
}

fn plain(key: &[u8], armored: bool) -> Result<SecretBytes> {
    Ok(SecretBytes::new(if armored {
        armor::encode(key)?.as_bytes().to_vec()
    } else {
        key.to_vec()
    }))
}

/// Refuses to replace the passphrase file, and to prompt for keys that could not be written.
fn check_outputs(args: &args::Setup, in_use: &InUse) -> Result<()> {
    for key in [PUBLIC, MASTER] {
        let path = args.out.join(key);
        let Ok(existing) = Metadata::at(&path) else {
            continue;
        };
        if in_use.find(&existing) == Some(PASSPHRASE_FILE) {
            let name = name_of(&path);
            let message = format!("{name} is the {PASSPHRASE_FILE} in use; choose another output");
            return Err(Failure::new(Status::Usage, message));
        }
        if args.protect.passphrase && !args.force {
            return Err(authority_dir::in_the_way(&args.out, key));
        }
    }
    Ok(())
}

fn definition(args: &args::Setup, in_use: &mut InUse) -> Result<Option<Definition>> {
    for (kind, path) in [
        (Needs::Universe, &args.universe),
        (Needs::Schema, &args.schema),
    ] {
        let needs_it = |scheme: &Scheme| scheme.needs() == Some(kind);
        if needs_it(&args.scheme) != path.is_some() {
            let schemes = Vec::from_iter(Scheme::all().filter(needs_it).map(Scheme::name));
            let schemes = schemes.join(" or ");
            let message = format!("--scheme {schemes} and --{kind} FILE go together");
            return Err(Failure::new(Status::Usage, message));
        }
    }
    Ok(match (&args.universe, &args.schema) {
        (Some(path), _) => Some(Definition::Universe(sources::universe(
            path,
            args.warnings,
            in_use,
        )?)),
        (_, Some(path)) => Some(Definition::Schema(sources::schema_file(path, in_use)?)),
        _ => None,
    })
}
