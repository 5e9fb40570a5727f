//! The curves, by name.

use cpabe::Curve;

/// A curve that every scheme here runs on. `SECURITY.md` in the repository gives their strengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CurveName {
    /// The default.
    #[default]
    Bn462,
    /// The fastest, but not for long-lived secrets.
    Bn254,
    /// Slower, with a wider margin.
    // It is the slowest to compile, so short runs of the tests omit it.
    #[cfg(not(short_tests))]
    Bn638,
    /// Faster, with nearly the default's strength.
    Bls12_381,
}

impl CurveName {
    /// The curve with this name, in either letter case: `bn462`, `bn254`, `bn638`, or any of
    /// `bls12-381`, `bls12_381` and `bls12381`.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_ascii_uppercase() {
            "BLS12-381" | "BLS12_381" => Some(Self::Bls12_381),
            name => Self::stored_as(name),
        }
    }

    /// The curve that stored objects call exactly this.
    pub(crate) fn stored_as(name: &str) -> Option<Self> {
        match name {
            cpabe::Bn462::NAME => Some(Self::Bn462),
            cpabe::Bn254::NAME => Some(Self::Bn254),
            #[cfg(not(short_tests))]
            cpabe::Bn638::NAME => Some(Self::Bn638),
            cpabe::Bls12_381::NAME => Some(Self::Bls12_381),
            _ => None,
        }
    }
}

/// Evaluates `$work` with the type `$engine` standing for a curve that is known only at run time.
macro_rules! on_curve {
    ($curve:expr, $engine:ident => $work:expr) => {
        on_curve!($curve, $engine => $work, Bn254 Bn462 #[cfg(not(short_tests))] Bn638 Bls12_381)
    };
    ($curve:expr, $engine:ident => $work:expr, $($(#[$condition:meta])? $name:ident)*) => {
        match $curve {
            $($(#[$condition])? $crate::CurveName::$name => {
                type $engine = ::cpabe::$name;
                $work
            })*
        }
    };
}
pub(crate) use on_curve;
