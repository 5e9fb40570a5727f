//! What every entry of the registry must do, whatever its scheme.

use std::io;

use chacha20::ChaCha8Rng;
use neonpair_any::rand_core::{SeedableRng, TryCryptoRng, TryRng};
use neonpair_any::{
    CurveName, Definition, Error, Holds, MasterKey, Needs, Scheme, SysRng, TableSize, Terms,
    UserKey,
};

use crate::sets::{encrypting, terms};

/// An authority on Bn254. The text is its definition, if it needs one.
pub fn authority(scheme: &str, text: &str) -> MasterKey {
    let scheme = Scheme::named(scheme).unwrap();
    let read = |kind| Definition::from_file_contents(kind, text.as_bytes()).unwrap();
    let definition = scheme.needs().map(read);
    MasterKey::generate(scheme, CurveName::Bn254, definition.as_ref(), &mut SysRng).unwrap()
}

/// A definition of the flag `a`, which is also a policy, a list of attributes and an identity.
fn definition(kind: Needs) -> Definition {
    let text = match kind {
        Needs::Schema => "attributes.a = { type = 'flag', uses = 1 }",
        _ => "a",
    };
    Definition::from_file_contents(kind, text.as_bytes()).unwrap()
}

fn generate(scheme: Scheme, rng: &mut impl TryCryptoRng) -> Result<MasterKey, Error> {
    let definition = scheme.needs().map(definition);
    MasterKey::generate(scheme, CurveName::Bn254, definition.as_ref(), rng)
}

/// The terms of a key, and of a file that it opens.
fn matching(scheme: Scheme) -> [Terms; 2] {
    [scheme.key_holds(), scheme.ciphertext_holds()].map(|holds| terms(holds, "a"))
}

#[test]
fn an_entry_is_found_by_the_name_that_its_keys_store() {
    for scheme in Scheme::all() {
        let master = generate(scheme, &mut SysRng).unwrap();
        assert_eq!(Scheme::named(master.suite().scheme()), Some(scheme));
        assert_eq!(
            master.public_key().definition(),
            scheme.needs().map(definition)
        );
    }
    assert_eq!(Scheme::default().name(), "waters");
    assert!(["", "Waters", "bls"].map(Scheme::named) == [None; 3]);
}

#[test]
fn set_up_takes_only_the_definition_that_it_needs() {
    for scheme in Scheme::all() {
        for given in [None, Some(Needs::Universe), Some(Needs::Schema)] {
            let definition = given.map(definition);
            let made =
                MasterKey::generate(scheme, CurveName::Bn254, definition.as_ref(), &mut SysRng);
            let refused = matches!(made, Err(Error::WrongDefinition(_)));
            assert_eq!(refused, given != scheme.needs(), "{scheme}");
        }
    }
}

#[test]
fn terms_of_another_kind_are_an_error_that_names_both() {
    for scheme in encrypting() {
        let mut master = generate(scheme, &mut SysRng).unwrap();
        let mut key = master.issue(&matching(scheme)[0], &mut SysRng).unwrap();
        let mut public = master.public_key();
        for holds in [Holds::Attributes, Holds::Policy, Holds::Identity] {
            let given = [terms(holds, "a")];
            let (of_keys, of_files) = (scheme.key_holds(), scheme.ciphertext_holds());
            for (expected, result) in [
                (of_keys, master.issue(&given[0], &mut SysRng).map(drop)),
                (of_keys, master.prepare(TableSize::SMALL, &given)),
                (of_files, public.sender(&given[0]).map(drop)),
                (of_files, public.prepare(TableSize::SMALL, &given)),
                (of_files, key.prepare(TableSize::SMALL, &given)),
            ] {
                if holds == expected {
                    result.unwrap();
                } else {
                    let message = result.unwrap_err().to_string();
                    let start = format!("the scheme {scheme} takes {expected} here, not {holds}:");
                    assert!(message.starts_with(&start), "{message}");
                }
            }
        }
    }
}

#[test]
fn the_generator_decides_every_byte_and_preparing_none() {
    for scheme in encrypting() {
        let [held, addressed] = matching(scheme).map(|it| [it]);
        let run = |seed, size: Option<TableSize>| {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let mut master = generate(scheme, rng).unwrap();
            let mut public = master.public_key();
            if let Some(size) = size {
                master.prepare(size, &held).unwrap();
                public.prepare(size, &addressed).unwrap();
            }
            let mut key = master.issue(&held[0], rng).unwrap();
            if let Some(size) = size {
                key.prepare(size, &addressed).unwrap();
            }
            let file = public.encrypt(&addressed[0], b"text", b"", rng).unwrap();
            assert_eq!(key.decrypt(&file, b"").unwrap(), b"text");
            assert_eq!(key.public_key(), public);
            (key.to_bytes(), file)
        };
        assert!(run(1, None) == run(1, Some(TableSize::SMALL)), "{scheme}");
        assert!(run(1, None) != run(2, None), "{scheme}");
    }
}

struct Broken;

impl TryRng for Broken {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        Err(io::Error::other("unplugged"))
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        self.try_next_u32().map(u64::from)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> io::Result<()> {
        self.try_next_u32().map(drop)
    }
}

impl TryCryptoRng for Broken {}

#[test]
fn a_failing_generator_is_reported_in_its_own_words() {
    for scheme in Scheme::all() {
        let error = generate(scheme, &mut Broken).unwrap_err();
        assert_eq!(error.to_string(), "the random generator failed: unplugged");
    }
}

#[test]
fn a_file_is_rewrapped_through_every_scheme() {
    let rng = &mut SysRng;
    let mut last: Option<(UserKey, Vec<u8>)> = None;
    for scheme in encrypting().chain([Scheme::default()]) {
        let [held, addressed] = matching(scheme);
        let key = generate(scheme, rng).unwrap().issue(&held, rng).unwrap();
        let public = key.public_key();
        let sender = public.sender(&addressed).unwrap();
        let file = match last.take() {
            None => sender.encrypt(b"text", b"aad", rng),
            Some((old, file)) => sender.rewrap(old.recipient().unlock(&file, b"aad").unwrap(), rng),
        };
        let file = file.unwrap();
        assert_eq!(key.decrypt(&file, b"aad").unwrap(), b"text");
        last = Some((key, file));
    }
}
