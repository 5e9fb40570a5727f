//! Cha and Cheon's identity-based signatures.

use abe_envelope::scheme::{Authority, Decrypt, Reencrypt, SecretBytes};
use pairing_identity::{ChaCheon, Curve};

use super::prelude::*;
use crate::{Error, Recipient, Signer, Verifier};

type MasterKey<E> = pairing_identity::MasterKey<ChaCheon, E>;
type PublicKey<E> = pairing_identity::PublicKey<ChaCheon, E>;
type UserKey<E> = pairing_identity::UserKey<ChaCheon, E>;

pub(crate) static CHA_CHEON: Entry = Entry {
    name: "cha-cheon",
    description: "Cha-Cheon: keys that sign for a name, and do not encrypt",
    needs: None,
    generate: |curve, _, rng| Ok(on_curve!(curve, E => Box::new(MasterKey::<E>::generate(rng)?))),
    decoder: decoder!(E => MasterKey<E>, PublicKey<E>, UserKey<E>, deferred: None),
};

const ONLY_SIGNS: Error =
    Error::Inapplicable("a cha-cheon key is for signatures, not for encryption");

impl<E: Curve> Public for PublicKey<E> {
    public_methods!();

    fn sender(&self, _: &Terms) -> Result<Sender<'_>> {
        Err(ONLY_SIGNS)
    }

    fn verifier(&self) -> Option<Verifier> {
        Some(self.verifier())
    }

    #[cfg(feature = "bindings")]
    fn verify_message(&self, identity: &[u8], message: &[u8], signature: &[u8]) -> bool {
        pairing_identity::cha_cheon::Signature::from_bytes(signature)
            .is_ok_and(|it| self.verify(identity, message, &it).is_ok())
    }

    fn prepare(&mut self, _: TableSize, _: &[Terms]) -> Result<()> {
        self.prepare();
        Ok(())
    }
}

impl<E: Curve<Table: Clone>> User for UserKey<E> {
    secret_methods!();

    fn duplicate(&self) -> Box<dyn User> {
        Box::new(self.clone())
    }

    fn recipient(&self) -> Recipient<'_> {
        Recipient::new(OpensNothing(Authority {
            suite: self.suite(),
            fingerprint: self.public_key().fingerprint(),
        }))
    }

    fn signer(&self) -> Option<Result<Signer>> {
        Some(self.signer())
    }

    #[cfg(feature = "bindings")]
    fn sign_message(&self, message: &[u8], rng: &mut Generator) -> Option<Result<Vec<u8>>> {
        Some(self.sign(message, rng).map(|it| it.to_bytes()))
    }

    fn prepare(&mut self, _: TableSize, _: &[Terms]) -> Result<()> {
        self.prepare();
        Ok(())
    }

    fn terms(&self) -> Terms {
        Terms::Identity(self.identity().to_vec())
    }
}

/// No sound ciphertext names its authority.
struct OpensNothing(Authority);

impl Decrypt for OpensNothing {
    fn authority(&self) -> Authority {
        self.0
    }

    fn decrypt(&self, _: &[u8], _: &[u8]) -> Result<(SecretBytes, Box<dyn Reencrypt + '_>)> {
        Err(ONLY_SIGNS)
    }
}
