//! What each golden set holds. An entry describes stored files, so it never changes.
//!
//! Policies are stored alike on every curve, so the long ones are on Bn254, which is the cheapest.

use std::fs;
use std::path::PathBuf;

use neonpair_any::{Attributes, Holds, Scheme, Terms};

pub struct Set {
    pub version: u8,
    pub scheme: &'static str,
    pub curve: &'static str,
    pub access: &'static Access,
    pub plaintext_len: usize,
    pub aad: &'static [u8],
    pub armoured: bool,
    /// The attributes of `delegated.key`, if there is one.
    pub delegated: Option<&'static str>,
    /// Whether there is a `capsule.np`, with its `capsule.secret`.
    pub capsule: bool,
}

pub struct Access {
    /// The universe or the schema, for a scheme that has one.
    pub declared: &'static str,
    /// What the file and the two keys hold: a policy, attributes or an identity, as the scheme has it.
    pub file: &'static str,
    pub user: &'static str,
    pub refused: &'static str,
}

const LONG: Access = Access {
    declared: "",
    file: "3 of (doctor, dept in (oncology, hr), région = \"Île-de-France 🏥\", \
             level >= 5 and offset < -3, auditor) \
             and (hired between 2020-01-01 and 2020-03-31 or doctor and level != 4 \
             or born <= 1969-12-30 or level > 100 or offset not between -2 and 1)",
    user: "doctor, dept = legal, dept = x, région = \"Île-de-France 🏥\", level = 7, \
           offset = -300, hired = 2020-02-29, project = ()",
    refused: "doctor, dept = hr, level = 4",
};

const SHORT: Access = Access {
    declared: "",
    file: "2 of (doctor, 部門 = 心臓, level between 4 and 8)",
    user: "部門 = 心臓, level = 5",
    refused: "doctor",
};

const LISTED: Access = Access {
    declared: "nurse, doctor, dept = hr, 部門 = 心臓",
    file: "2 of (doctor, 部門 = 心臓, dept = hr and doctor)",
    user: "doctor, dept = hr",
    refused: "nurse, doctor",
};

const LONG_FE: Access = Access {
    declared: r#"[attributes]
        suspended = { type = "flag", uses = 1 }
        doctor = { type = "flag", uses = 1 }
        "région" = { type = "text", values = ["Île", "Alsace", 'the "north"'] }
        project = { type = "set", max = 2, open = true }
        level = { type = "integer", min = -2, max = 3 }
        hired = { type = "date", min = 2020-02-27, max = 2020-03-01, uses = 1 }"#,
    file: "not suspended and project != merger and 3 of (doctor, région not in (Île, Alsace), \
             level not between 0 and 1, hired >= 2020-02-28, project = 心臓)",
    user: "doctor, project = 心臓, project = audit, level = 3",
    refused: "doctor, project = (), level = 1, hired = 2020-02-27",
};

const SHORT_FE: Access = Access {
    declared: r#"[attributes]
        suspended = { type = "flag", uses = 1 }
        "équipe" = { type = "set", max = 1, open = true, uses = 1 }"#,
    file: "not suspended and équipe != Ω",
    user: "équipe = α",
    refused: "suspended",
};

const LONG_KP: Access = Access {
    declared: "",
    file: LONG.user,
    user: LONG.file,
    refused: "2 of (doctor, level > 7, dept = hr)",
};

const SHORT_KP: Access = Access {
    declared: "",
    file: SHORT.user,
    user: SHORT.file,
    refused: SHORT.refused,
};

const NAMED: Access = Access {
    declared: "",
    file: "zoë@example.org",
    user: "zoë@example.org",
    refused: "Zoë@example.org",
};

const fn v1(scheme: &'static str, curve: &'static str, access: &'static Access) -> Set {
    Set {
        version: 1,
        scheme,
        curve,
        access,
        plaintext_len: 100,
        aad: b"",
        armoured: false,
        delegated: None,
        capsule: false,
    }
}

pub const SETS: &[Set] = &[
    Set {
        aad: b"record 7\0\xff",
        capsule: true,
        ..v1("waters", "BN254", &LONG)
    },
    Set {
        armoured: true,
        delegated: Some("doctor, région = \"Île-de-France 🏥\", level = 7, offset = -300"),
        capsule: true,
        ..v1("fabeo", "BN254", &LONG)
    },
    Set {
        plaintext_len: 65_537,
        delegated: Some(LISTED.user),
        ..v1("waters-small", "BN254", &LISTED)
    },
    Set {
        capsule: true,
        ..v1("fe", "BN254", &LONG_FE)
    },
    v1("waters", "BN462", &SHORT),
    Set {
        plaintext_len: 0,
        ..v1("fabeo", "BN462", &SHORT)
    },
    v1("waters-small", "BN462", &LISTED),
    v1("fe", "BN462", &SHORT_FE),
    v1("waters", "BN638", &SHORT),
    v1("fabeo", "BN638", &SHORT),
    v1("waters-small", "BN638", &LISTED),
    v1("fe", "BN638", &SHORT_FE),
    v1("waters", "BLS12381", &SHORT),
    Set {
        delegated: Some(SHORT.user),
        capsule: true,
        ..v1("fabeo", "BLS12381", &SHORT)
    },
    v1("waters-small", "BLS12381", &LISTED),
    v1("fe", "BLS12381", &SHORT_FE),
    Set {
        aad: b"record 7\0\xff",
        capsule: true,
        ..v1("fabeo-kp", "BN254", &LONG_KP)
    },
    v1("fabeo-kp", "BN462", &SHORT_KP),
    v1("fabeo-kp", "BN638", &SHORT_KP),
    Set {
        armoured: true,
        ..v1("fabeo-kp", "BLS12381", &SHORT_KP)
    },
    Set {
        aad: b"record 7\0\xff",
        capsule: true,
        ..v1("bf-ibe", "BN254", &NAMED)
    },
    Set {
        armoured: true,
        ..v1("bf-ibe", "BN462", &NAMED)
    },
    v1("bf-ibe", "BN638", &NAMED),
    v1("bf-ibe", "BLS12381", &NAMED),
];

/// Each authority on this curve also has a channel, under the terms of its file.
pub const CHANNEL_CURVE: &str = "BLS12381";

/// The name, plaintext and associated data of each message of those channels.
pub const MESSAGES: [(&str, &[u8], &[u8]); 3] = [
    ("empty.np", b"", b""),
    ("reading.np", b"21.5 \xc2\xb0C", b""),
    ("bound.np", b"two\nlines\0\xff", b"ward/7"),
];

/// The set of a scheme on a curve.
pub fn encrypting() -> impl Iterator<Item = Scheme> {
    Scheme::all().filter(|it| !it.signs())
}

pub fn golden(scheme: &str, curve: &str) -> &'static Set {
    let mut sets = SETS.iter();
    let found = sets.find(|set| (set.scheme, set.curve) == (scheme, curve));
    found.unwrap_or_else(|| panic!("{scheme} has no golden set on {curve}"))
}

pub fn terms(holds: Holds, text: &str) -> Terms {
    match holds {
        Holds::Policy => Terms::Policy(text.parse().unwrap()),
        Holds::Attributes => attributes(text).into(),
        _ => Terms::Identity(text.into()),
    }
}

impl Set {
    pub fn folder(&self) -> PathBuf {
        self.folder_of(self.version)
    }

    pub fn channel_folder(&self) -> Option<PathBuf> {
        (self.curve == CHANNEL_CURVE).then(|| self.folder_of(2))
    }

    fn folder_of(&self, version: u8) -> PathBuf {
        let (root, curve) = (env!("CARGO_MANIFEST_DIR"), self.curve.to_lowercase());
        format!("{root}/tests/golden/v{version}/{}-{curve}", self.scheme).into()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        let path = self.folder().join(name);
        fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    pub fn scheme(&self) -> Scheme {
        Scheme::named(self.scheme).unwrap()
    }

    pub fn file_terms(&self) -> Terms {
        terms(self.scheme().ciphertext_holds(), self.access.file)
    }

    pub fn key_terms(&self, text: &str) -> Terms {
        terms(self.scheme().key_holds(), text)
    }

    pub fn plaintext(&self) -> Vec<u8> {
        (0..self.plaintext_len).map(|i| (i % 251) as u8).collect()
    }

    /// A binary object in the form that this set stores.
    pub fn form(&self, binary: &[u8]) -> Vec<u8> {
        if self.armoured {
            cpabe::armor::encode(binary).unwrap().as_bytes().to_vec()
        } else {
            binary.to_vec()
        }
    }
}

pub fn attributes(list: &str) -> Attributes {
    Attributes::from_file_contents(list.as_bytes()).unwrap()
}
