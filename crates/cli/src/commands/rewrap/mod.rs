//! `rewrap`: other readers for a file or a folder, of any scheme.

mod plan;

use std::path::Path;

use neonpair_any::{Recipient, Summary, SysRng};
use plan::Plan;

use super::signatures;
use super::transfer::{self, Keys, buffered};
use crate::args::{self, PolicySource};
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::folder::{Conversion, Suffix, Verb};
use crate::header::Header;
use crate::input::{InUse, Input};
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::readers::{Authority, Narrowing, Senders, partners};
use crate::system::same;
use crate::{expected, sources};

/// As many as `list` and errors show.
const MIN_DIGITS: usize = 16;

pub fn rewrap(args: &args::Rewrap) -> Result<()> {
    let in_use = &mut InUse::default();
    let (writing, for_many, rule) = (&args.writing, args.files.recursive, args.warnings);
    let read = || sources::terms(&args.terms, &[], rule, in_use);
    let terms = args.terms.is_given().then(read).transpose()?;
    let read = |text: &String| sources::policy(&PolicySource::text(text), rule, in_use);
    let and = args.and.iter().map(read).collect::<Result<_>>()?;
    let keys = Keys::read(&[&args.key], &args.reading, for_many, in_use)?;
    let (key, stored) = &keys.held[0];
    let authority = match &args.public {
        Some(path) => Authority::read(path, for_many, in_use)?,
        None => Authority::enclosed(key.public_key(), stored.clone()),
    };
    expected::check(args.expect_authority.as_ref(), &authority.public).about(authority.name())?;
    let narrowing = Narrowing::new(&authority, and, writing.revoked.as_deref(), in_use)?;
    // Refuse terms that the authority cannot encrypt under, before any file is read.
    if let Some(terms) = &terms {
        authority.sender(&narrowing.apply(&authority, terms.clone())?.terms)?;
    }
    let partners = partners(writing, for_many, rule, in_use)?;
    let dropped = args.drop.iter().map(|it| digits_of(it, in_use));
    let plan = Plan {
        key: stored.summary()?,
        max_rows: args.reading.max_rows,
        authority: &authority,
        terms,
        narrowing,
        partners: &partners,
        dropped: dropped.collect::<Result<_>>()?,
        fresh: args.fresh,
    };
    let read = |path| signatures::signer(path, &args.reading.unlock, in_use);
    let signer = writing.sign.as_deref().map(read).transpose()?;
    let rewrapping = Rewrapping {
        args,
        keys: &keys,
        recipient: keys.recipient(),
        plan,
        senders: Senders::new(signer, for_many && !writing.separate_capsules),
    };
    transfer::run(&args.files, &rewrapping, in_use)
}

/// The start of a fingerprint, in lower case, from that itself or from a public key's file.
fn digits_of(given: &Path, in_use: &mut InUse) -> Result<String> {
    let text = given.to_str().filter(|_| !given.exists());
    match text.filter(|it| it.bytes().all(|c| c.is_ascii_hexdigit())) {
        Some(digits) if (MIN_DIGITS..=64).contains(&digits.len()) => {
            Ok(digits.to_ascii_lowercase())
        }
        Some(_) => {
            let message = format!(
                "--drop {}: give a public key, or from {MIN_DIGITS} to 64 digits of a fingerprint",
                name_of(given)
            );
            Err(Failure::new(Status::Usage, message))
        }
        None => Ok(Authority::read(given, false, in_use)?
            .fingerprint()
            .to_string()),
    }
}

struct Rewrapping<'a> {
    args: &'a args::Rewrap,
    keys: &'a Keys,
    recipient: Recipient<'a>,
    plan: Plan<'a>,
    senders: Senders<'a>,
}

impl Rewrapping<'_> {
    /// What to say of a file's signature, if it changes.
    fn signature_note(&self, old: &Summary) -> Result<Option<&'static str>> {
        if self.args.writing.sign.is_some() {
            Ok(Some(match self.keys.need_signature() {
                true => "replaced the signature",
                false => {
                    "warning: signed the contents, whoever wrote them; --signed-by checks that"
                }
            }))
        } else if !(old.signed && self.args.fresh) {
            Ok(None)
        } else if self.args.drop_signature {
            Ok(Some("dropped the signature"))
        } else {
            let message = "it is signed, and --fresh cannot keep a signature; \
                           give --sign KEY for a new one, or --drop-signature";
            Err(Failure::new(Status::Usage, message))
        }
    }
}

impl Conversion for Rewrapping<'_> {
    fn verb(&self) -> Verb {
        Verb {
            doing: "rewrapping",
            done: "rewrapped",
            suffix: Suffix::Keep,
        }
    }

    fn content(&self) -> Content {
        let armor = self.args.writing.armor;
        Content::Public { armor }
    }

    fn convert(&self, input: &Input, output: &Output, progress: &Progress) -> Result<Vec<String>> {
        let start = input.read_start()?;
        let source = buffered(input, &start, progress);
        let unlocked = self.recipient.unlock_stream(source, self.args.files.aad());
        let mut unlocked = self.keys.judge(unlocked, input, &start)?;
        let old = unlocked.summary();
        let mut change = self.plan.change(&old).about(&input.name)?;
        let lost = self.signature_note(&old).about(&input.name)?;
        change.notes.extend(lost.map(String::from));
        let sender = self.senders.get(&change.sets).about(&input.name)?;
        unlocked.retain(|set| change.kept.contains(&set));
        if self.args.fresh {
            unlocked.refresh();
        }
        output.fill(|sink| {
            let written = sender.rewrap_stream(unlocked, sink, &mut SysRng);
            written.about(&input.name)
        })?;
        Ok(change.notes)
    }

    fn finished(&self, input: Input, output: Input) -> Result<Option<Vec<String>>> {
        let (args, in_place) = (self.args, same(&input.metadata, &output.metadata));
        let (old, new) = (Header::read(input)?, Header::read(output)?);
        let has_contents = match (args.fresh, in_place) {
            (false, _) => old.salt == new.salt,
            (true, false) => old.salt != new.salt,
            // Nothing shows that they were encrypted again, unless the file has also changed hands.
            (true, true) => self.plan.moves(),
        };
        let is_finished = has_contents
            && old.could_match(&new)
            && (!args.fresh || new.summary.signed == args.writing.sign.is_some())
            && self.plan.leads(&old.summary, &new.summary);
        Ok(is_finished.then(Vec::new))
    }
}
