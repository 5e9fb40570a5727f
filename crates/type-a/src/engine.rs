//! The engine, which ties the groups and the pairing together.

use bn_curve::internal::hash_to_scalar;
use bn_field::internal::ScalarField;
use pairing::{Engine, MillerLoopResult, MultiMillerLoop, PairingCurveAffine};
use zeroize::Zeroizing;

use crate::{Affine, Gt, Jacobian, MillerValue, Prepared, Scalar};

/// The symmetric Tate pairing on PBC's `a.param`. It is weak, and is not
/// for new systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeA {}

impl TypeA {
    /// The product of the pairings of all the pairs, with one final exponentiation.
    ///
    /// A point that is used once is cheaper among the `plain` pairs, which store no lines.
    pub fn pairing_product(plain: &[(Affine, Affine)], prepared: &[(&Affine, &Prepared)]) -> Gt {
        Zeroizing::new(MillerValue::new(plain, prepared)).final_exponentiation()
    }

    /// A big-endian integer of any length, mod the order of the groups.
    pub fn scalar_from_wide(bytes: &[u8]) -> Scalar {
        Scalar::from_wide(bytes)
    }

    /// RFC 9380's `hash_to_field` for one integer mod the order of the groups, with `expand_message_xmd`,
    /// SHA-256 and L = 36. `tag` is the domain separation tag, which the RFC forbids to be empty. This
    /// does not check it. The time depends only on the lengths.
    pub fn hash_to_scalar(tag: &[u8], message: &[u8]) -> Scalar {
        hash_to_scalar(tag, message)
    }
}

impl Engine for TypeA {
    type Fr = Scalar;
    type G1 = Jacobian;
    type G1Affine = Affine;
    type G2 = Jacobian;
    type G2Affine = Affine;
    type Gt = Gt;

    fn pairing(p: &Affine, q: &Affine) -> Gt {
        Self::pairing_product(&*Zeroizing::new([(*p, *q)]), &[])
    }
}

impl MultiMillerLoop for TypeA {
    type G2Prepared = Prepared;
    type Result = MillerValue;

    fn multi_miller_loop(terms: &[(&Affine, &Prepared)]) -> MillerValue {
        MillerValue::new(&[], terms)
    }
}

impl PairingCurveAffine for Affine {
    type Pair = Self;
    type PairingResult = Gt;

    fn pairing_with(&self, other: &Self) -> Gt {
        TypeA::pairing(self, other)
    }
}
