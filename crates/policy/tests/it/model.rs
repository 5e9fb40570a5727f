//! Random policies and keys, with an evaluator that shares no code with the crate.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::Scalar;

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn scalar(&mut self) -> Scalar {
        Scalar::from(self.0.next_u64())
    }

    /// An integer of any bit length and either sign.
    pub fn integer(&mut self) -> i64 {
        self.0.next_u64().cast_signed() >> self.below(64)
    }

    fn small(&mut self) -> i64 {
        self.below(11) as i64 - 5
    }
}

const FLAGS: [&str; 4] = ["a", "b", "'c d'", "\"or\""];
const TEXTS: [&str; 3] = ["x", "\"7\"", "é"];
const NUMBERS: [&str; 2] = ["level", "day"];
pub const OPERATORS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];

pub fn compare(value: i64, operator: &str, bound: i64) -> bool {
    match operator {
        "<" => value < bound,
        "<=" => value <= bound,
        ">" => value > bound,
        ">=" => value >= bound,
        "=" => value == bound,
        _ => value != bound,
    }
}

/// `level` is an integer. `day` is a date, with 0 at 1970-01-01.
fn number(name: usize, n: i64) -> String {
    match (name, n) {
        (0, _) => n.to_string(),
        (_, ..0) => format!("1969-12-{:02}", 32 + n),
        _ => format!("1970-01-{:02}", 1 + n),
    }
}

pub struct Key {
    flags: [bool; 4],
    texts: [bool; 3],
    numbers: [Option<i64>; 2],
}

impl Key {
    pub fn random(random: &mut Random) -> Self {
        Self {
            flags: FLAGS.map(|_| random.below(2) == 0),
            texts: TEXTS.map(|_| random.below(3) == 0),
            numbers: NUMBERS.map(|_| (random.below(4) > 0).then(|| random.small())),
        }
    }

    pub fn source(&self) -> String {
        let flags = (0..4)
            .filter(|&i| self.flags[i])
            .map(|i| FLAGS[i].to_string());
        let texts = (0..3)
            .filter(|&i| self.texts[i])
            .map(|i| format!("dept={}", TEXTS[i]));
        let numbers =
            (0..2).filter_map(|i| Some(format!("{}: {}", NUMBERS[i], number(i, self.numbers[i]?))));
        flags
            .chain(texts)
            .chain(numbers)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

pub enum Formula {
    Flag(usize),
    TextIn(usize, usize),
    Compare(usize, &'static str, i64),
    Between(usize, i64, i64),
    NumberIn(usize, i64, i64),
    Not(Box<Formula>),
    AtLeast(usize, Vec<Formula>),
}

impl Formula {
    /// With `monotone`, flags and text appear only under an even number of `not`s.
    pub fn random(random: &mut Random, depth: usize, monotone: bool, negated: bool) -> Self {
        match if depth == 0 { 0 } else { random.below(6) } {
            0 => Self::leaf(random, monotone && negated),
            1 => Self::Not(Box::new(Self::random(
                random,
                depth - 1,
                monotone,
                !negated,
            ))),
            _ => {
                let n = 1 + random.below(4);
                let parts = (0..n).map(|_| Self::random(random, depth - 1, monotone, negated));
                let parts = parts.collect();
                Self::AtLeast(1 + random.below(n), parts)
            }
        }
    }

    fn leaf(random: &mut Random, numeric: bool) -> Self {
        let (name, x, y) = (random.below(2), random.small(), random.small());
        match random.below(if numeric { 3 } else { 8 }) {
            0 => Self::Compare(name, random.pick(&OPERATORS), x),
            1 => Self::Between(name, x.min(y), x.max(y)),
            2 => Self::NumberIn(name, x, y),
            3 => Self::TextIn(random.below(3), random.below(3)),
            _ => Self::Flag(random.below(4)),
        }
    }

    /// Three-valued logic: a test of a missing name is `None`, which `not` leaves alone.
    pub fn truth(&self, key: &Key) -> Option<bool> {
        match self {
            Self::Flag(i) => Some(key.flags[*i]),
            Self::TextIn(i, j) => key
                .texts
                .contains(&true)
                .then(|| key.texts[*i] || key.texts[*j]),
            Self::Compare(name, op, bound) => key.numbers[*name].map(|v| compare(v, op, *bound)),
            Self::Between(name, x, y) => key.numbers[*name].map(|v| (*x..=*y).contains(&v)),
            Self::NumberIn(name, x, y) => key.numbers[*name].map(|v| v == *x || v == *y),
            Self::Not(inner) => inner.truth(key).map(|truth| !truth),
            Self::AtLeast(k, parts) => {
                let truths: Vec<_> = parts.iter().map(|part| part.truth(key)).collect();
                let count = |truth| truths.iter().filter(|&&t| t == truth).count();
                if count(Some(true)) >= *k {
                    Some(true)
                } else {
                    (count(Some(true)) + count(None) < *k).then_some(false)
                }
            }
        }
    }

    pub fn source(&self, random: &mut Random) -> String {
        match *self {
            Self::Flag(i) => FLAGS[i].into(),
            Self::TextIn(i, j) => format!("dept in ({}, {})", TEXTS[i], TEXTS[j]),
            Self::Compare(n, op, x) => format!("{}{op}{}", NUMBERS[n], number(n, x)),
            Self::Between(n, x, y) => {
                format!(
                    "{} between {} and {}",
                    NUMBERS[n],
                    number(n, x),
                    number(n, y)
                )
            }
            Self::NumberIn(n, x, y) => {
                format!("{} IN ({}, {})", NUMBERS[n], number(n, x), number(n, y))
            }
            Self::Not(ref inner) => {
                random.pick(&["not ", "NOT\n", "!"]).to_owned() + &inner.source(random)
            }
            Self::AtLeast(k, ref parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.source(random)).collect();
                let operators = match random.below(4) {
                    1.. if k == 1 => [" or ", " OR ", "||", "|"],
                    1.. if k == parts.len() => [" and ", " And ", "&&", "&"],
                    _ => return format!("{k} of ({})", parts.join(", ")),
                };
                format!("({})", parts.join(random.pick(&operators)))
            }
        }
    }
}
