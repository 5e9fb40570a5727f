//! Runs [`neonpair_fuzz::partners`].
#![cfg_attr(fuzzing, no_main)]

neonpair_fuzz::target!(partners);
