//! `sign` and `verify`: detached signatures.

use std::path::Path;

use neonpair_any::{Kind, Signer, SysRng, Verifier};

use crate::args::{self, Unlock};
use crate::failure::{About, Failure, Result, Status};
use crate::input::{InUse, Input};
use crate::key_file::KeyFile;
use crate::output::{Content, Output, print};
use crate::progress::Progress;
use crate::recognise::explained;
use crate::show;

pub fn sign(args: &args::Sign) -> Result<()> {
    let in_use = &mut InUse::default();
    let signer = signer(&args.key, &args.unlock, in_use)?;
    let input = Input::open(&args.input)?;
    in_use.check_unread(&input)?;
    let content = Content::Public { armor: args.armor };
    let mut output = Output::open(&args.output, content, args.force, in_use)?;
    output.note_input(&input)?;
    if output.replaces_input() {
        let message = "a signature cannot replace the file that it signs, which would be lost";
        return Err(Failure::new(Status::Usage, message)).about(&input.name);
    }
    let progress = Progress::transfer("signing", &input, &output);
    let signature = signer.sign_stream(progress.counting(&input.file), &mut SysRng);
    let signature = signature.about(&input.name)?;
    output.write(|sink| Ok(sink.write_all(&signature)?))
}

pub fn verify(args: &args::Verify) -> Result<()> {
    let in_use = &mut InUse::default();
    let verifier = verifier(&args.public, args.signer.as_deref(), in_use)?;
    let mut stored = in_use.open("signature", &args.signature)?;
    // A signature is far shorter than what is read first.
    let signature = stored.read_stored(|_| true)?;
    let claim = neonpair_any::identify(&signature)
        .and_then(|(kind, _)| kind.expect(Kind::Signature))
        .and_then(|()| neonpair_any::inspect(&signature));
    explained(claim, &signature).about(&stored.name)?;
    let input = Input::open(&args.input)?;
    in_use.check_unread(&input)?;
    let progress = Progress::reading("verifying", &input);
    let name = verifier.verify_stream(progress.counting(&input.file), &signature);
    drop(progress);
    print(format!("{}\n", show::signed_by(&name.about(&input.name)?)).as_bytes())
}

pub fn signer(path: &Path, unlock: &Unlock, in_use: &mut InUse) -> Result<Signer> {
    let stored = KeyFile::read_secret(path, Kind::UserKey, unlock, in_use)?;
    stored.user_key()?.signer().about(&stored.name)
}

pub fn verifier(path: &Path, only: Option<&str>, in_use: &mut InUse) -> Result<Verifier> {
    let stored = KeyFile::read(path, Kind::PublicKey, in_use)?;
    let verifier = stored.public_key()?.verifier().about(&stored.name)?;
    Ok(match only {
        Some(name) => verifier.only(name.as_bytes()),
        None => verifier,
    })
}
