//! `roster` and `revoke`.
