//! The sets of readers that `encrypt` and `rewrap` give a file, and their capsules.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use neonpair_any::policy::Revoked;
use neonpair_any::{
    Fingerprint, Holds, Kind, Policy, PublicKey, Sender, Signer, Summary, SysRng, Terms,
};

use crate::args::{Warnings, Writing};
use crate::failure::{About, Failure, Result, Status};
use crate::input::InUse;
use crate::key_file::KeyFile;
use crate::sources;

/// The most policies whose capsules a batch keeps. One that comes again after that gets another.
const KEPT_POLICIES: usize = 128;

/// A public key, and the file that it came from.
pub struct Authority {
    pub public: PublicKey,
    stored: Arc<KeyFile>,
}

impl Authority {
    /// Reads a public key. For one file, `fe` decodes only the points that are used.
    pub fn read(path: &Path, for_many: bool, in_use: &mut InUse) -> Result<Self> {
        let stored = Arc::new(KeyFile::read(path, Kind::PublicKey, in_use)?);
        let public = match for_many {
            true => stored.public_key()?,
            false => stored.deferred_public_key()?,
        };
        Ok(Self { public, stored })
    }

    /// The public key inside a user key.
    pub fn enclosed(public: PublicKey, stored: Arc<KeyFile>) -> Self {
        Self { public, stored }
    }

    pub fn name(&self) -> &str {
        &self.stored.name
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.public.fingerprint()
    }

    pub fn sender(&self, terms: &Terms) -> Result<Sender<'_>> {
        Ok(self.stored.blame(self.public.sender(terms))??)
    }
}

/// Those who hold an authority's keys and meet some terms.
#[derive(Clone)]
pub struct Readers<'a> {
    pub authority: &'a Authority,
    pub terms: Terms,
}

impl Readers<'_> {
    /// Whether they are the first set in `summary`.
    pub fn are(&self, summary: &Summary) -> bool {
        summary.authority == self.authority.fingerprint()
            && terms_of(summary).as_ref() == Some(&self.terms)
    }

    /// Adds them to a list, unless they are in it.
    pub fn join(self, list: &mut Vec<Self>) {
        if !list.contains(&self) {
            list.push(self);
        }
    }
}

impl PartialEq for Readers<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.authority.public == other.authority.public && self.terms == other.terms
    }
}

/// The terms of the first set of readers in `summary`, if this release can read them.
pub fn terms_of(summary: &Summary) -> Option<Terms> {
    let policy = summary.policy.clone().map(Terms::Policy);
    policy
        .or_else(|| summary.attributes.clone().map(Terms::Attributes))
        .or_else(|| summary.identity.clone().map(Terms::Identity))
}

/// Every set of readers in `summary`.
pub fn sets_of(summary: &Summary) -> impl Iterator<Item = &Summary> {
    [summary].into_iter().chain(&summary.also)
}

/// What `--also` gives, each checked against its authority.
pub fn partners(
    writing: &Writing,
    for_many: bool,
    rule: Warnings,
    in_use: &mut InUse,
) -> Result<Vec<(Authority, Terms)>> {
    let (pairs, _) = writing.also.as_chunks();
    let most = abe_envelope::scheme::MAX_STANZAS - 1;
    if pairs.len() > most {
        let message = format!("--also can be given at most {most} times");
        return Err(Failure::new(Status::Usage, message));
    }
    let read = |[path, text]: &[std::ffi::OsString; 2]| {
        let authority = Authority::read(path.as_ref(), for_many, in_use)?;
        let holds = authority.public.suite().ciphertext_holds();
        let terms = text
            .to_str()
            .ok_or_else(|| Failure::new(Status::Usage, "the policy is not UTF-8"))
            .and_then(|text| sources::terms_in(text, holds, rule))
            .and_then(|terms| authority.sender(&terms).map(|_| terms));
        let terms = terms.about(&format!("--also {}", authority.name()))?;
        Ok((authority, terms))
    };
    pairs.iter().map(read).collect()
}

/// What `--and` and `--revoked` add to the policies of one authority.
pub struct Narrowing {
    authority: Fingerprint,
    and: Vec<Policy>,
    revoked: Revoked,
}

impl Narrowing {
    pub fn new(
        authority: &Authority,
        and: Vec<Policy>,
        revoked: Option<&Path>,
        in_use: &mut InUse,
    ) -> Result<Self> {
        let suite = authority.public.suite();
        let holds = suite.ciphertext_holds();
        if holds != Holds::Policy && (revoked.is_some() || !and.is_empty()) {
            let option = if and.is_empty() { "--revoked" } else { "--and" };
            let scheme = suite.scheme();
            let message = format!("{option} narrows a policy, and files of {scheme} hold {holds}");
            return Err(Failure::new(Status::Usage, message));
        }
        let read = |path| sources::revoked_file(path, in_use);
        let narrowing = Self {
            authority: authority.fingerprint(),
            revoked: revoked.map(read).transpose()?.unwrap_or_default(),
            and,
        };
        // What cannot be encrypted under would fail in every file, so it is refused here.
        for further in &narrowing.and {
            authority.sender(&further.clone().into()).about("--and")?;
        }
        Ok(narrowing)
    }

    /// The readers who are left. Serials and attributes mean nothing to another authority.
    pub fn apply<'a>(&self, authority: &'a Authority, mut terms: Terms) -> Result<Readers<'a>> {
        if let (Terms::Policy(policy), true) =
            (&mut terms, authority.fingerprint() == self.authority)
        {
            for further in &self.and {
                *policy = policy.narrow(further)?;
            }
            *policy = self.revoked.narrow(policy).map_err(too_long_a_list)?;
        }
        Ok(Readers { authority, terms })
    }
}

fn too_long_a_list(error: neonpair_any::policy::Error) -> Failure {
    let advice = match error.kind() {
        neonpair_any::policy::ErrorKind::TooManyRows => "; start a new epoch instead",
        _ => "",
    };
    Failure::new(Status::Usage, format!("with --revoked, {error}{advice}"))
}

type Slot<'a> = Arc<OnceLock<Result<Sender<'a>>>>;

/// Makes the sender of each file. In a batch, all files with the same readers get the same capsule.
pub struct Senders<'a> {
    signer: Option<Signer>,
    /// Latest first.
    shared: Option<Mutex<VecDeque<(Readers<'a>, Slot<'a>)>>>,
}

impl<'a> Senders<'a> {
    pub fn new(signer: Option<Signer>, share: bool) -> Self {
        let shared = share.then(Mutex::default);
        Self { signer, shared }
    }

    /// The sender for some sets of readers, of which there is at least one.
    pub fn get(&self, sets: &[Readers<'a>]) -> Result<Sender<'a>> {
        let mut sender = self.one(&sets[0])?;
        for readers in &sets[1..] {
            sender = sender.also(self.one(readers)?);
        }
        Ok(match &self.signer {
            Some(signer) => sender.signed_by(signer.clone()),
            None => sender,
        })
    }

    fn one(&self, readers: &Readers<'a>) -> Result<Sender<'a>> {
        let new = || readers.authority.sender(&readers.terms);
        let Some(shared) = &self.shared else {
            return new();
        };
        let slot = {
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let known = shared.iter().position(|it| it.0 == *readers);
            let entry = known.and_then(|at| shared.remove(at));
            shared.truncate(KEPT_POLICIES - 1);
            shared.push_front(entry.unwrap_or_else(|| (readers.clone(), Slot::default())));
            shared[0].1.clone()
        };
        slot.get_or_init(|| Ok(new()?.shared(&mut SysRng)?)).clone()
    }
}
