//! IDs, which become the names of files on any system.

use abe_policy::Attribute;
use abe_policy::scheme::show;
use unicode_normalization::UnicodeNormalization;

use crate::Problem;
use crate::limits::MAX_ID_LEN;

/// What spreadsheets and their users call a row of sums.
const TOTALS: [&str; 10] = [
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "totaal",
    "totale",
    "summe",
    "gesamt",
    "итого",
    "合計",
];

/// The ID in NFC, if every system can name a file after it.
pub(crate) fn checked(text: &str) -> Result<String, Problem> {
    if text.is_empty() {
        return Err(Problem::new(
            "the ID is empty: fill it in, or delete the row",
        ));
    }
    let id = Attribute::flag(text)?.name().to_owned();
    let fault = if id.len() > MAX_ID_LEN {
        format!("is longer than the limit of {MAX_ID_LEN} bytes")
    } else if let Some(c) = id.chars().find(|&c| r#"/\<>:"|?*~"#.contains(c)) {
        format!("cannot name a file on every system, because of its `{c}`")
    } else if id.starts_with(['.', '-']) {
        "starts with `.` or `-`, so its file would be hidden or pass for an option".into()
    } else if is_device(&id) {
        "is the name of a device on Windows".into()
    } else if is_reformatted(&id) {
        "looks like a number that a spreadsheet rewrote: format the column as text, and retype it"
            .into()
    } else if TOTALS.contains(&fold(&id).as_str()) {
        "looks like a row of totals: delete the row".into()
    } else {
        return Ok(id);
    };
    Err(Problem::new(format!("the ID {} {fault}", show(&id))))
}

fn is_device(id: &str) -> bool {
    let stem = fold(id.split('.').next().unwrap_or_default());
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
        || port.is_some_and(|it| it.len() == 1 && is_digits(it))
}

/// As `42.0` and `1.23E+11` are.
fn is_reformatted(id: &str) -> bool {
    let whole = id.strip_suffix(".0").or(id.strip_suffix(".00"));
    whole.is_some_and(is_digits) || is_scientific(id)
}

pub(crate) fn is_scientific(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.split_once("e+").is_some_and(|(mantissa, exponent)| {
        mantissa.splitn(2, ['.', ',']).all(is_digits) && is_digits(exponent)
    })
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

/// Text without its letter case, its spaces and its choice among Unicode's forms.
pub(crate) fn fold(text: &str) -> String {
    let counts =
        |c: &char| !c.is_whitespace() && !matches!(c, '\u{200b}'..='\u{200d}' | '\u{feff}');
    let plain: String = text.nfkd().filter(counts).collect();
    // Lower case comes first because `ẞ` reaches `ss` only by way of `ß`.
    let folded = plain.to_lowercase().to_uppercase().to_lowercase();
    folded.nfkd().collect()
}

/// What two IDs share if a file system or a spreadsheet could take one for the other.
pub(crate) fn likeness(id: &str) -> String {
    let folded = fold(id);
    if is_digits(&folded) {
        return folded.trim_start_matches('0').into();
    }
    folded
}

/// How two different IDs of one likeness differ.
pub(crate) fn difference(a: &str, b: &str) -> &'static str {
    if fold(a) == fold(b) {
        "letter case, spacing or Unicode form"
    } else {
        "leading zeros, which spreadsheets drop unless the column is formatted as text"
    }
}
