//! Boneh and Franklin's identity-based encryption.

use std::fmt::Debug;

use pairing_identity::{BonehFranklin, Curve, IdentityBased};

use super::prelude::*;

type MasterKey<E> = pairing_identity::MasterKey<BonehFranklin, E>;
type PublicKey<E> = pairing_identity::PublicKey<BonehFranklin, E>;
type UserKey<E> = pairing_identity::UserKey<BonehFranklin, E>;

pub(crate) static BF_IBE: Entry = Entry {
    name: "bf-ibe",
    description: "Boneh-Franklin: each key and each file has one name, such as a mail address",
    needs: None,
    generate: |curve, _, rng| Ok(on_curve!(curve, E => Box::new(MasterKey::<E>::generate(rng)?))),
    decoder: decoder!(E => MasterKey<E>, PublicKey<E>, UserKey<E>, deferred: None),
};

/// Cha and Cheon's master keys are the same.
impl<S, E: Curve> Master for pairing_identity::MasterKey<S, E>
where
    S: IdentityBased + Debug,
    pairing_identity::PublicKey<S, E>: Public,
    pairing_identity::UserKey<S, E>: User,
{
    secret_methods!();

    fn issue(&self, terms: &Terms, _: &mut Generator) -> Result<Box<dyn User>> {
        Ok(Box::new(self.issue(terms.identity(self.suite())?)?))
    }
}

impl<E: Curve> Public for PublicKey<E> {
    public_methods!();

    fn sender(&self, terms: &Terms) -> Result<Sender<'_>> {
        self.sender(terms.identity(self.suite())?)
    }

    fn prepare(&mut self, _: TableSize, _: &[Terms]) -> Result<()> {
        self.prepare();
        Ok(())
    }
}

impl<E: Curve<Table: Clone>> User for UserKey<E> {
    user_methods!();

    fn terms(&self) -> Terms {
        Terms::Identity(self.identity().to_vec())
    }
}
