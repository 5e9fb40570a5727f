//! A file for each library: its entries in the registry, and its keys as trait objects.

pub(crate) mod bf_ibe;
pub(crate) mod cha_cheon;
pub(crate) mod cp_abe;
pub(crate) mod fe;
pub(crate) mod kp_abe;

/// What each of those files needs.
mod prelude {
    pub(super) use crate::curve::on_curve;
    pub(super) use crate::erased::{
        Master, Public, User, decoder, public_methods, secret_methods, user_methods,
    };
    pub(super) use crate::generator::Generator;
    pub(super) use crate::registry::Entry;
    pub(super) use crate::{Result, Sender, TableSize, Terms};
}
