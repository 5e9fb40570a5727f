//! What stands between the list of operations and a method of watching them.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hint::black_box;

use chacha20::ChaCha8Rng;
use ff::Field;
use group::Group;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng};

/// A method of looking for leaks.
pub trait Observer {
    /// Calls `operation` once. `verdicts` counts the branches that other projects' code in it takes
    /// on a public verdict, and that `declassify` therefore cannot mark.
    fn watch(&self, name: &str, verdicts: usize, operation: &mut dyn FnMut());

    /// Learns that these bytes are secret.
    fn classify(&self, _bytes: &mut [u8]) {}

    /// Learns that these bytes are public, though secrets led to them.
    fn publish(&self, _bytes: &mut [u8]) {}

    /// May call `work`, which handles only public values, to learn how they look in memory.
    fn study(&self, _work: &dyn Fn()) {}
}

/// The secrets of one run.
#[derive(Clone, Copy)]
pub enum Secrets {
    /// Random ones, from this seed.
    Random(u64),
    /// Every scalar and field element is zero, and every group element the identity. Keys are still
    /// random, since the schemes refuse a zero.
    Zero,
    /// Likewise with one and the generator.
    One,
    /// Likewise with their negatives.
    MinusOne,
}

/// Some operations, of which later ones use the results of earlier ones.
#[derive(Clone, Copy)]
pub struct Part {
    /// What its operations' names start with.
    pub name: &'static str,
    operations: fn(&mut Bench<'_>),
}

impl Part {
    pub(crate) const fn new(name: &'static str, operations: fn(&mut Bench<'_>)) -> Self {
        Self { name, operations }
    }

    /// Runs each operation once.
    pub fn run(&self, secrets: Secrets, observer: &dyn Observer) {
        let seed = match secrets {
            Secrets::Random(seed) => seed,
            _ => u64::MAX,
        };
        (self.operations)(&mut Bench {
            part: self.name,
            secrets,
            observer,
            rng: ChaCha8Rng::seed_from_u64(seed),
        });
    }
}

/// Runs operations, and is the generator of all their secrets.
pub(crate) struct Bench<'a> {
    part: &'static str,
    secrets: Secrets,
    pub observer: &'a dyn Observer,
    rng: ChaCha8Rng,
}

impl Bench<'_> {
    pub fn run<O>(&mut self, name: &str, operation: impl FnOnce(&mut Self) -> O) -> O {
        self.run_with_verdicts(name, 0, operation)
    }

    /// See [`Observer::watch`].
    pub fn run_with_verdicts<O>(
        &mut self,
        name: &str,
        verdicts: usize,
        operation: impl FnOnce(&mut Self) -> O,
    ) -> O {
        let (mut operation, mut result) = (Some(operation), None);
        self.watch(name, verdicts, &mut |bench| {
            result = operation.take().map(|operation| operation(bench));
        });
        black_box(&result);
        result.expect("the observer calls the operation once")
    }

    #[inline(never)]
    fn watch(&mut self, name: &str, verdicts: usize, operation: &mut dyn FnMut(&mut Self)) {
        let (name, observer) = (format!("{}: {name}", self.part), self.observer);
        observer.watch(&name, verdicts, &mut || operation(self));
    }

    /// Formats a value that holds secrets or was derived from them, which must not show them.
    pub fn show(&mut self, value: &dyn Debug) {
        black_box(format!("{value:?}"));
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.fill_bytes(&mut bytes);
        bytes
    }

    pub fn scalar<F: Field>(&mut self) -> F {
        let random = F::random(self);
        self.choose(random, [F::ZERO, F::ONE, -F::ONE])
    }

    pub fn element<G: Group>(&mut self) -> G {
        G::generator() * self.scalar::<G::Scalar>()
    }

    /// The value that this run's [`Secrets`] call for.
    pub fn choose<T>(&self, random: T, [zero, one, minus_one]: [T; 3]) -> T {
        black_box(match self.secrets {
            Secrets::Random(_) => random,
            Secrets::Zero => zero,
            Secrets::One => one,
            Secrets::MinusOne => minus_one,
        })
    }
}

impl TryRng for Bench<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(u32::from_le_bytes(self.bytes()))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(self.bytes()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.rng.fill_bytes(bytes);
        self.observer.classify(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Bench<'_> {}
