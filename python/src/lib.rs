//! `neonpair._native`: the classes and functions that the Python package exports. Their documentation here
//! becomes their docstrings, and `neonpair/_native.pyi` gives their types.

#![cfg(feature = "module")]

mod arguments;
mod bls;
mod call;
mod channels;
mod element;
mod files;
mod keys;
mod pairing;
mod recipient;
mod sender;
mod signing;
mod streams;
mod text;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        bls::{ProvenKey, SigningKey, aggregate, verify, verify_aggregate},
        channels::{Channel, Channels},
        element::{Element, Prepared, Table},
        keys::{MasterKey, PublicKey, UserKey},
        pairing::{Pairing, pair},
        recipient::Recipient,
        sender::Sender,
        signing::{Signer, Verifier},
        streams::{Reading, Writing},
        text::{attribute, check, inspect, narrow, warnings},
    };
}
