//! `encrypt`: a file, a folder, or the lines of a channel.

use neonpair_any::{Sender, SysRng, TableSize};

use super::signatures;
use super::transfer::{self, copy};
use crate::failure::{About, Result};
use crate::folder::{Conversion, Suffix, Verb};
use crate::header::Header;
use crate::input::{InUse, Input};
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::readers::{Authority, Narrowing, Readers, Senders, partners, sets_of};
use crate::{args, expected, lines, sources};

pub fn encrypt(args: &args::Encrypt) -> Result<()> {
    let in_use = &mut InUse::default();
    let (writing, files) = (&args.writing, &args.files);
    let terms = sources::terms(&args.terms, &[], args.warnings, in_use)?;
    let for_many = writing.separate_capsules;
    let mut authority = Authority::read(&args.public, for_many, in_use)?;
    expected::check(args.expect_authority.as_ref(), &authority.public).about(authority.name())?;
    let narrowing = Narrowing::new(&authority, Vec::new(), writing.revoked.as_deref(), in_use)?;
    if for_many {
        let expected = std::slice::from_ref(&terms);
        authority.public.prepare(TableSize::default(), expected)?;
    }
    let partners = partners(writing, for_many, args.warnings, in_use)?;
    let mut sets = vec![narrowing.apply(&authority, terms)?];
    for (partner, terms) in &partners {
        narrowing.apply(partner, terms.clone())?.join(&mut sets);
    }
    let read = |path| signatures::signer(path, &args.unlock, in_use);
    let signer = writing.sign.as_deref().map(read).transpose()?;
    let sender = Senders::new(signer, files.recursive && !for_many).get(&sets)?;
    if args.lines {
        let (input, output) = transfer::open(files, Content::Lines, in_use)?;
        let verdict = lines::seal(&sender, files.aad(), &input, &output)?;
        return output.finish(input).and(verdict);
    }
    transfer::run(files, &Encryption { args, sets, sender }, in_use)
}

struct Encryption<'a> {
    args: &'a args::Encrypt,
    sets: Vec<Readers<'a>>,
    sender: Sender<'a>,
}

impl Conversion for Encryption<'_> {
    fn verb(&self) -> Verb {
        Verb {
            doing: "encrypting",
            done: "encrypted",
            suffix: Suffix::Add,
        }
    }

    fn content(&self) -> Content {
        let armor = self.args.writing.armor;
        Content::Public { armor }
    }

    fn convert(&self, input: &Input, output: &Output, progress: &Progress) -> Result<Vec<String>> {
        let mut source = progress.counting(&input.file);
        output.fill(|sink| {
            let aad = self.args.files.aad();
            let mut encryptor = self.sender.encryptor(sink, aad, &mut SysRng)?;
            copy(&mut source, &input.name, &mut encryptor)?;
            Ok(encryptor.finish().map(drop)?)
        })?;
        Ok(Vec::new())
    }

    fn finished(&self, input: Input, output: Input) -> Result<Option<Vec<String>>> {
        let header = Header::read(output)?;
        let found = &header.summary;
        let is_finished = header.could_hold(input.metadata.len())
            && found.signed == self.args.writing.sign.is_some()
            && sets_of(found).count() == self.sets.len()
            && sets_of(found).zip(&self.sets).all(|(it, set)| set.are(it));
        Ok(is_finished.then(Vec::new))
    }
}
