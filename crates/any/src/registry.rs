//! The one place that turns the names of a scheme and a curve into code.

use std::fmt;
use std::hash::{Hash, Hasher};

use abe_envelope::scheme::holds;

use crate::erased::{Decoder, Master};
use crate::generator::Generator;
use crate::schemes::{bf_ibe, cha_cheon, cp_abe, fe, kp_abe};
use crate::{CurveName, Definition, Error, Holds, Kind, Needs, Result, identify};

/// Entries are statics, so that their code is compiled here and not in every dependant.
static ENTRIES: &[&Entry] = &[
    &cp_abe::WATERS,
    &cp_abe::FABEO,
    &cp_abe::WATERS_SMALL,
    &fe::FE,
    &kp_abe::FABEO_KP,
    &bf_ibe::BF_IBE,
    &cha_cheon::CHA_CHEON,
];

pub(crate) struct Entry {
    /// The name in stored objects.
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) needs: Option<Needs>,
    /// It is given a definition of the kind that it needs.
    pub(crate) generate: Generate,
    pub(crate) decoder: fn(CurveName) -> &'static Decoder,
}

type Generate = fn(CurveName, Option<&Definition>, &mut Generator) -> Result<Box<dyn Master>>;

/// A scheme for encryption, or for signatures. It displays as its name, and the default is `waters`.
#[derive(Clone, Copy)]
pub struct Scheme(&'static Entry);

impl Scheme {
    /// Every scheme of this release.
    pub fn all() -> impl Iterator<Item = Self> {
        ENTRIES.iter().copied().map(Self)
    }

    /// The scheme with exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|scheme| scheme.name() == name)
    }

    /// The name that stored objects and the command use, such as `fabeo`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// One line for people, which may change.
    pub fn description(self) -> &'static str {
        self.0.description
    }

    /// The kind of [`Definition`] that its set-up needs, if any.
    pub fn needs(self) -> Option<Needs> {
        self.0.needs
    }

    /// Whether its keys sign and verify, in place of decrypting and encrypting.
    pub fn signs(self) -> bool {
        self == Self(&cha_cheon::CHA_CHEON)
    }

    /// What its user keys are issued for.
    pub fn key_holds(self) -> Holds {
        holds(self.name())[0]
    }

    /// What its files and capsules are addressed with.
    pub fn ciphertext_holds(self) -> Holds {
        holds(self.name())[1]
    }

    pub(crate) fn generate(
        self,
        curve: CurveName,
        definition: Option<&Definition>,
        rng: &mut Generator,
    ) -> Result<Box<dyn Master>> {
        let fault = match (self.needs(), definition.map(Definition::kind)) {
            (Some(needed), given) if given != Some(needed) => format!("needs a {needed}"),
            (None, Some(given)) => format!("takes no {given}"),
            _ => return (self.0.generate)(curve, definition, rng),
        };
        let message = format!("the scheme \"{self}\" {fault}");
        Err(Error::WrongDefinition(message))
    }
}

/// The decoder for the scheme and curve that a stored key names.
pub(crate) fn decoder(stored: &[u8], kind: Kind) -> Result<&'static Decoder> {
    let (found, suite) = identify(stored)?;
    found.expect(kind)?;
    Scheme::named(suite.scheme())
        .zip(CurveName::stored_as(suite.curve()))
        .map(|(scheme, curve)| (scheme.0.decoder)(curve))
        .ok_or(Error::Unsupported(suite))
}

impl Default for Scheme {
    fn default() -> Self {
        Self(&cp_abe::WATERS)
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Scheme {}

impl Hash for Scheme {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scheme({self})")
    }
}
