//! The keys of any scheme and curve, as trait objects, and macros for the methods that all libraries
//! name alike.
//!
//! `prepare` is given terms of the right kind, and by default keeps nothing. The default `check` is for
//! schemes that check a key as they read it.

use std::fmt::Debug;

use abe_envelope::scheme::SecretBytes;

use crate::generator::Generator;
use crate::{
    Attributes, Error, Fingerprint, Recipient, Result, Schema, Sender, Signer, Suite, TableSize,
    Terms, Verifier,
};

type Decode<K> = fn(&[u8]) -> Result<Box<K>>;

/// How the keys of one scheme on one curve are read.
pub(crate) struct Decoder {
    pub(crate) master_key: Decode<dyn Master>,
    pub(crate) public_key: Decode<dyn Public>,
    pub(crate) user_key: Decode<dyn User>,
    /// For a scheme with large keys: forms that decode only the points that each use needs.
    pub(crate) deferred: Option<(Decode<dyn Public>, Decode<dyn User>)>,
}

pub(crate) trait Master: Debug + Send + Sync {
    fn issue(&self, terms: &Terms, rng: &mut Generator) -> Result<Box<dyn User>>;
    fn check(&self, _: &mut Generator) -> Result<()> {
        Ok(())
    }
    fn prepare(&mut self, _: TableSize, _: &[Terms]) -> Result<()> {
        Ok(())
    }

    // From `secret_methods!`.
    fn suite(&self) -> Suite;
    fn public_key(&self) -> Box<dyn Public>;
    fn to_bytes(&self) -> SecretBytes;
}

pub(crate) trait Public: Debug + Send + Sync {
    fn sender(&self, terms: &Terms) -> Result<Sender<'_>>;
    fn prepare(&mut self, _: TableSize, _: &[Terms]) -> Result<()> {
        Ok(())
    }
    fn verifier(&self) -> Option<Verifier> {
        None
    }
    #[cfg(feature = "bindings")]
    fn verify_message(&self, _identity: &[u8], _message: &[u8], _signature: &[u8]) -> bool {
        false
    }
    fn universe(&self) -> Option<&Attributes> {
        None
    }
    fn schema(&self) -> Option<&Schema> {
        None
    }
    fn full_user_key_len(&self) -> Option<usize> {
        None
    }

    // From `public_methods!`.
    fn duplicate(&self) -> Box<dyn Public>;
    fn suite(&self) -> Suite;
    fn fingerprint(&self) -> Fingerprint;
    fn to_bytes(&self) -> Vec<u8>;
}

pub(crate) trait User: Debug + Send + Sync {
    fn terms(&self) -> Terms;
    fn check(&self, _: &mut Generator) -> Result<()> {
        Ok(())
    }
    fn prepare(&mut self, _: TableSize, _: &[Terms]) -> Result<()> {
        Ok(())
    }
    fn delegate(&self, _: &Terms, _: &mut Generator) -> Result<Box<dyn User>> {
        Err(Error::NoDelegation(self.suite()))
    }
    fn signer(&self) -> Option<Result<Signer>> {
        None
    }
    #[cfg(feature = "bindings")]
    fn sign_message(&self, _: &[u8], _: &mut Generator) -> Option<Result<Vec<u8>>> {
        None
    }
    fn set_max_rows(&mut self, _: usize) {}
    fn set_max_points(&mut self, _: usize) {}

    // From `user_methods!`.
    fn duplicate(&self) -> Box<dyn User>;
    fn recipient(&self) -> Recipient<'_>;
    fn suite(&self) -> Suite;
    fn public_key(&self) -> Box<dyn Public>;
    fn to_bytes(&self) -> SecretBytes;
}

/// An entry's `decoder`, from the types of its keys on the curve `$engine`.
macro_rules! decoder {
    ($engine:ident => $master:ty, $public:ty, $user:ty, deferred: $deferred:expr) => {
        |curve| on_curve!(curve, $engine => &$crate::erased::Decoder {
            master_key: |bytes| Ok(Box::new(<$master>::from_bytes(bytes)?)),
            public_key: |bytes| Ok(Box::new(<$public>::from_bytes(bytes)?)),
            user_key: |bytes| Ok(Box::new(<$user>::from_bytes(bytes)?)),
            deferred: $deferred,
        })
    };
}

macro_rules! secret_methods {
    () => {
        fn suite(&self) -> $crate::Suite {
            self.public_key().suite()
        }

        fn public_key(&self) -> Box<dyn $crate::erased::Public> {
            Box::new(self.public_key().clone())
        }

        fn to_bytes(&self) -> $crate::Zeroizing<Vec<u8>> {
            self.to_bytes()
        }
    };
}

macro_rules! public_methods {
    () => {
        fn duplicate(&self) -> Box<dyn $crate::erased::Public> {
            Box::new(self.clone())
        }

        fn suite(&self) -> $crate::Suite {
            self.suite()
        }

        fn fingerprint(&self) -> $crate::Fingerprint {
            self.fingerprint()
        }

        fn to_bytes(&self) -> Vec<u8> {
            self.to_bytes()
        }
    };
}

macro_rules! user_methods {
    () => {
        $crate::erased::secret_methods!();

        fn duplicate(&self) -> Box<dyn $crate::erased::User> {
            Box::new(self.clone())
        }

        fn recipient(&self) -> $crate::Recipient<'_> {
            self.recipient()
        }
    };
}

pub(crate) use {decoder, public_methods, secret_methods, user_methods};
