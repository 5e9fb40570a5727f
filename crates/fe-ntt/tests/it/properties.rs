//! Decryption agrees with the plain meaning of the language.

use chacha20::ChaCha20Rng;
use fe_ntt::policy::ErrorKind;
use fe_ntt::{Attributes, Bn254, Error, Language, Policy, Schema, TableSize, hazmat};
use rand_core::Rng;

use crate::fixture::*;

fn pick<'a>(rng: &mut ChaCha20Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.next_u32() as usize % choices.len()]
}

fn random_policy(rng: &mut ChaCha20Rng, depth: u32) -> String {
    let not = pick(rng, &["", "not "]);
    if depth == 0 || rng.next_u32().is_multiple_of(4) {
        let [m, n] = [(); 2].map(|()| i64::from(rng.next_u32() % 6) - 2);
        let [u, v] = [(); 2].map(|()| pick(rng, &["w", "x", "y"]));
        let name = pick(rng, &["s", "t"]);
        return match rng.next_u32() % 8 {
            0 | 1 => format!("{not}{}", pick(rng, &["a", "b"])),
            2 | 3 => format!("{not}{name} = {u}"),
            4 => format!("{not}{name} in ({u}, {v})"),
            5 => format!("{not}n between {} and {}", m.min(n), m.max(n)),
            _ => format!("{not}n {} {n}", pick(rng, &["<", "<=", ">", ">=", "="])),
        };
    }
    let [a, b, c] = [(); 3].map(|()| random_policy(rng, depth - 1));
    match pick(rng, &["and", "or", "of"]) {
        "of" => format!("{not}2 of ({a}, {b}, {c})"),
        gate => format!("{not}({a} {gate} {b})"),
    }
}

#[test]
fn random_policies_open_for_the_keys_that_satisfy_them() {
    let rng = &mut rng(3);
    let lists = [
        "",
        "a n=-2 s=() t=w",
        "b n=0 s=w s=x s=z t=x",
        "a b n=3 s=y t=other",
        "n=1 s=x s=y",
    ];
    let keys = lists.map(|list| MASTER.issue(&attributes(list), rng).unwrap());
    let mut public = MASTER.public_key().clone();
    let everything = "a and a and b and n between -1 and 2 and s in (w, x) and t in (w, x)";
    public
        .prepare(TableSize::MEDIUM, &[policy(everything)])
        .unwrap();

    let (mut opened, mut refused) = (0, 0);
    while opened < 60 {
        let policy = policy(&random_policy(rng, 2));
        let (sent, ciphertext) = match hazmat::encrypt(&public, &policy, rng) {
            Ok(encrypted) => encrypted,
            error => {
                let expected = [ErrorKind::TooManyUses, ErrorKind::Unsatisfiable];
                assert!(expected.contains(&kind_of(error)), "{policy}");
                continue;
            }
        };
        for key in &keys {
            let context = format!("{policy} for {}", key.attributes());
            let result = hazmat::decrypt(key, &ciphertext);
            if policy.is_satisfied_by(key.attributes()) {
                assert_eq!(result.unwrap().element(), sent.element(), "{context}");
                opened += 1;
            } else {
                assert!(matches!(result, Err(Error::Unsatisfied(_))), "{context}");
                refused += 1;
            }
        }
    }
    assert!(refused > 30);
}

/// Whether the rows let a key in, with no arithmetic on the curve. `None` if no value can pass.
fn admits(schema: &Schema, policy: &Policy, attributes: &Attributes) -> Option<bool> {
    let program = match <Schema as Language<Bn254>>::compile(schema, policy) {
        Err(error) if error.kind() == ErrorKind::Unsatisfiable => return None,
        result => result.unwrap(),
    };
    let held = <Schema as Language<Bn254>>::vectors(schema, attributes).unwrap();
    Some(program.is_satisfied_by(&held))
}

fn check_comparisons(kind: &str, values: &[String]) {
    let (min, max) = (&values[0], &values[values.len() - 1]);
    let keys: Vec<_> = values.iter().map(|n| format!("n={n}")).collect();
    let keys: Vec<_> = keys.iter().map(|it| attributes(it)).collect();
    let check = |uses: usize, text: String| {
        let schema = format!(
            "attributes.n = {{ type = '{kind}', min = {min}, max = {max}, uses = {uses} }}"
        );
        let schema = schema.parse().unwrap();
        let Ok(policy) = text.parse::<Policy>() else {
            return;
        };
        assert_ne!(admits(&schema, &policy, &Attributes::new()), Some(true));
        for key in &keys {
            let admitted = admits(&schema, &policy, key).unwrap_or(false);
            assert_eq!(admitted, policy.is_satisfied_by(key), "{text} for {key}");
        }
    };
    for (i, low) in values.iter().enumerate() {
        for operator in ["<", "<=", ">", ">=", "=", "!="] {
            check(1, format!("n {operator} {low}"));
        }
        for high in &values[i..] {
            check(2, format!("n between {low} and {high}"));
            check(2, format!("n not between {low} and {high}"));
            check(2, format!("n not in ({low}, {high})"));
        }
    }
}

#[test]
fn every_comparison_is_exact_and_fits_its_uses() {
    for range in [0..=1, -3..=4, 10..=20] {
        check_comparisons("integer", &Vec::from_iter(range.map(|n| n.to_string())));
    }
    let extremes = [i64::MIN, i64::MIN + 1, -1, 0, i64::MAX];
    check_comparisons("integer", &extremes.map(|n| n.to_string()));
    let days = ["0001-01-01", "1969-12-31", "2024-02-29", "9999-12-31"];
    check_comparisons("date", &days.map(String::from));
}
