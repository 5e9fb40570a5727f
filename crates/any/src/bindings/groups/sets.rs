//! The arithmetic of one group, with its types erased. The caller has checked that each value is of the right set.

use std::any::Any;
use std::marker::PhantomData;

use bn_pairing::ff::{Field, PrimeField};
use bn_pairing::group::Group;
use bn_pairing::subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use bn_pairing::zeroize::Zeroize;

use super::curves::Engine;
use crate::{SysRng, Zeroizing};

pub(super) type Value = dyn Any + Send + Sync;
pub(super) type Boxed = Box<Value>;

pub(super) fn boxed<T: Zeroize + Send + Sync + 'static>(value: T) -> Boxed {
    Box::new(Zeroizing::new(value))
}

pub(super) fn open<T: Zeroize + 'static>(value: &Value) -> &T {
    value
        .downcast_ref::<Zeroizing<T>>()
        .expect("its set was checked")
}

pub(super) trait Set: Sync {
    fn identity(&self) -> Boxed;
    fn generator(&self) -> Boxed;
    fn random(&self) -> Result<Boxed, getrandom::Error>;
    fn hash(&self, tag: &[u8], message: &[u8]) -> Option<Boxed>;
    fn decode(&self, bytes: &[u8]) -> Option<Boxed>;
    fn encode(&self, a: &Value, compressed: bool) -> Zeroizing<Vec<u8>>;
    fn equals(&self, a: &Value, b: &Value) -> bool;
    fn add(&self, a: &Value, b: &Value) -> Boxed;
    fn negate(&self, a: &Value) -> Boxed;
    fn double(&self, a: &Value) -> Boxed;
    fn times(&self, a: &Value, scalar: &Value) -> Boxed;
    fn sum(&self, terms: &[(&Value, &Value)], is_public: bool) -> Boxed;

    fn invert(&self, a: &Value) -> Option<Boxed> {
        Some(self.negate(a))
    }

    fn power(&self, a: &Value, scalar: &Value) -> Boxed {
        self.times(a, scalar)
    }

    fn table(&self, _: &Value) -> Option<Boxed> {
        None
    }

    /// It is given what [`table`](Self::table) made.
    fn multiple(&self, table: &Value, scalar: &Value) -> Boxed {
        self.times(table, scalar)
    }
}

/// A fixed-length encoding, from bytes of that length.
pub(super) fn fitted<R: AsMut<[u8]> + Default>(bytes: &[u8]) -> Option<R> {
    let mut repr = R::default();
    (repr.as_mut().len() == bytes.len()).then(|| {
        repr.as_mut().copy_from_slice(bytes);
        repr
    })
}

/// An encoding, which is wiped where it stood.
pub(super) fn moved(mut repr: impl AsMut<[u8]>) -> Zeroizing<Vec<u8>> {
    let bytes = repr.as_mut().to_vec();
    repr.as_mut().zeroize();
    bytes.into()
}

pub(super) struct Scalars<E>(pub(super) PhantomData<fn() -> E>);

impl<E: Engine> Set for Scalars<E> {
    fn identity(&self) -> Boxed {
        boxed(E::Fr::ZERO)
    }

    fn generator(&self) -> Boxed {
        boxed(E::Fr::ONE)
    }

    fn random(&self) -> Result<Boxed, getrandom::Error> {
        E::Fr::try_random(&mut SysRng).map(boxed)
    }

    fn hash(&self, tag: &[u8], message: &[u8]) -> Option<Boxed> {
        Some(boxed(E::hash_scalar(tag, message)))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Boxed> {
        E::read_scalar(fitted(bytes)?).into_option().map(boxed)
    }

    fn encode(&self, a: &Value, _: bool) -> Zeroizing<Vec<u8>> {
        moved(E::write_scalar(open(a)))
    }

    fn equals(&self, a: &Value, b: &Value) -> bool {
        open::<E::Fr>(a).ct_eq(open(b)).into()
    }

    fn add(&self, a: &Value, b: &Value) -> Boxed {
        boxed(*open::<E::Fr>(a) + open::<E::Fr>(b))
    }

    fn negate(&self, a: &Value) -> Boxed {
        boxed(-*open::<E::Fr>(a))
    }

    fn double(&self, a: &Value) -> Boxed {
        boxed(open::<E::Fr>(a).double())
    }

    fn times(&self, a: &Value, scalar: &Value) -> Boxed {
        boxed(*open::<E::Fr>(a) * open::<E::Fr>(scalar))
    }

    fn sum(&self, terms: &[(&Value, &Value)], _: bool) -> Boxed {
        let products = terms
            .iter()
            .map(|&(a, b)| *open::<E::Fr>(a) * open::<E::Fr>(b));
        boxed(products.sum::<E::Fr>())
    }

    fn invert(&self, a: &Value) -> Option<Boxed> {
        open::<E::Fr>(a).invert().into_option().map(boxed)
    }

    fn power(&self, a: &Value, scalar: &Value) -> Boxed {
        let (base, mut power) = (open::<E::Fr>(a), E::Fr::ONE);
        for byte in self.encode(scalar, true).iter() {
            for bit in (0..8).rev().map(|i| Choice::from(byte >> i & 1)) {
                power = power.square();
                power.conditional_assign(&(power * base), bit);
            }
        }
        boxed(power)
    }
}

/// What differs between the groups of points and GT.
pub(super) trait Kind: 'static {
    type Member: Group<Scalar: PrimeField + Zeroize> + Zeroize;
    /// It wipes itself.
    type Table: Send + Sync + 'static;

    fn hash(tag: &[u8], message: &[u8]) -> Option<Self::Member>;
    fn decode(bytes: &[u8]) -> Option<Self::Member>;
    fn encode(member: &Self::Member, compressed: bool) -> Zeroizing<Vec<u8>>;
    fn table(base: &Self::Member) -> Self::Table;
    fn multiple(table: &Self::Table, scalar: &Scalar<Self>) -> Self::Member;

    fn sum(terms: &[(Self::Member, Scalar<Self>)], _is_public: bool) -> Self::Member {
        terms.iter().map(|(member, scalar)| *member * scalar).sum()
    }
}

pub(super) type Scalar<K> = <<K as Kind>::Member as Group>::Scalar;

pub(super) struct Members<K>(pub(super) PhantomData<fn() -> K>);

impl<K: Kind> Set for Members<K> {
    fn identity(&self) -> Boxed {
        boxed(K::Member::identity())
    }

    fn generator(&self) -> Boxed {
        boxed(K::Member::generator())
    }

    fn random(&self) -> Result<Boxed, getrandom::Error> {
        K::Member::try_random(&mut SysRng).map(boxed)
    }

    fn hash(&self, tag: &[u8], message: &[u8]) -> Option<Boxed> {
        K::hash(tag, message).map(boxed)
    }

    fn decode(&self, bytes: &[u8]) -> Option<Boxed> {
        K::decode(bytes).map(boxed)
    }

    fn encode(&self, a: &Value, compressed: bool) -> Zeroizing<Vec<u8>> {
        K::encode(open(a), compressed)
    }

    fn equals(&self, a: &Value, b: &Value) -> bool {
        (*open::<K::Member>(a) - open::<K::Member>(b))
            .is_identity()
            .into()
    }

    fn add(&self, a: &Value, b: &Value) -> Boxed {
        boxed(*open::<K::Member>(a) + open::<K::Member>(b))
    }

    fn negate(&self, a: &Value) -> Boxed {
        boxed(-*open::<K::Member>(a))
    }

    fn double(&self, a: &Value) -> Boxed {
        boxed(open::<K::Member>(a).double())
    }

    fn times(&self, a: &Value, scalar: &Value) -> Boxed {
        boxed(*open::<K::Member>(a) * open::<Scalar<K>>(scalar))
    }

    fn sum(&self, terms: &[(&Value, &Value)], is_public: bool) -> Boxed {
        let copy =
            |&(a, scalar): &(&Value, &Value)| (*open::<K::Member>(a), *open::<Scalar<K>>(scalar));
        boxed(K::sum(
            &Zeroizing::new(Vec::from_iter(terms.iter().map(copy))),
            is_public,
        ))
    }

    fn table(&self, a: &Value) -> Option<Boxed> {
        Some(Box::new(K::table(open(a))))
    }

    fn multiple(&self, table: &Value, scalar: &Value) -> Boxed {
        let table = table.downcast_ref().expect("its set made it");
        boxed(K::multiple(table, open(scalar)))
    }
}
