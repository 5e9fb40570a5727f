//! One cell, and its reading as text, a list, an integer or a date.

use abe_policy::Date;
use abe_policy::scheme::show;

use crate::id::is_digits;
use crate::limits::MAX_CELL_LEN;
use crate::{DateOrder, Problem, Setting, date};

/// From here on a spreadsheet's numbers have lost digits.
const INEXACT: f64 = 1e15;

/// How the errors of formulas start, once they have been saved as text.
const ERRORS: [&str; 14] = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!", "#NV", "#WERT!", "###", "Err:5",
];

type Reading<T> = Result<T, Problem>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Cell {
    #[default]
    Empty,
    /// Trimmed, and not empty.
    Text(String),
    Number(f64, Shown),
    Date(Date),
    /// Why it cannot be used.
    Faulty(&'static str),
    TooLong,
}

/// How a spreadsheet displays a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shown {
    /// As digits, with zeros in front up to this width.
    Padded(usize),
    /// As a percentage, or in thousands.
    Scaled,
    Decorated,
}

impl Cell {
    pub fn from_text(text: &str) -> Self {
        if text.len() > MAX_CELL_LEN {
            return Self::TooLong;
        }
        match text.trim() {
            "" => Self::Empty,
            text => Self::Text(text.into()),
        }
    }

    /// The text that the user sees.
    pub fn text(&self) -> Reading<String> {
        let message = match self {
            Self::Empty => return Ok(String::new()),
            Self::Text(text) if ERRORS.iter().any(|it| text.starts_with(it)) => {
                format!("{} is a spreadsheet's error: correct the cell", show(text))
            }
            Self::Text(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                format!(
                    "{} lost a character in an earlier conversion: retype it",
                    show(text)
                )
            }
            Self::Text(text) => return Ok(text.clone()),
            Self::Number(n, Shown::Padded(width)) if n.fract() == 0.0 && n.abs() < INEXACT => {
                let sign = if *n < 0.0 { "-" } else { "" };
                return Ok(format!("{sign}{:0width$}", n.abs() as i64));
            }
            Self::Number(n, _) => format!(
                "the cell holds the number {}, which may not be what was typed or is shown: \
                 format the column as text, and retype it",
                show(&n.to_string())
            ),
            Self::Date(date) => format!(
                "the cell holds the date {date}, which a spreadsheet may have made of what was \
                 typed: format the column as text or numbers, and retype it"
            ),
            Self::Faulty(why) => (*why).into(),
            Self::TooLong => format!("the cell is longer than the limit of {MAX_CELL_LEN} bytes"),
        };
        Err(Problem::new(message))
    }

    pub fn list(&self, separators: Option<&str>) -> Reading<Vec<String>> {
        let text = self.text()?;
        if let (None, Some(c)) = (separators, text.chars().find(|&c| ",|".contains(c))) {
            let message = format!(
                "in {}, `{c}` may separate items or be part of one",
                show(&text)
            );
            return Err(Problem::new(message).settled_by(Setting::ListSeparators));
        }
        let separates = |c| matches!(c, '\n' | '\r') || separators.unwrap_or(";").contains(c);
        let items = text.split(separates).map(str::trim);
        Ok(Vec::from_iter(
            items.filter(|it| !it.is_empty()).map(String::from),
        ))
    }

    pub fn integer(&self) -> Reading<i64> {
        match *self {
            Self::Number(n, _) if n.fract() != 0.0 || n.abs() >= INEXACT => {
                let n = show(&n.to_string());
                Err(Problem::new(format!(
                    "{n} is not a whole number of at most 15 digits"
                )))
            }
            Self::Number(n, Shown::Scaled) => Err(Problem::new(format!(
                "the cell holds {n}, but its format shows another number: format it as a plain one"
            ))),
            Self::Number(n, _) => Ok(n as i64),
            _ => integer(&self.text()?),
        }
    }

    pub fn date(&self, order: Option<DateOrder>) -> Reading<Date> {
        match *self {
            Self::Date(date) => Ok(date),
            Self::Number(n, _) => date::parse(&(n as u64).to_string(), order),
            _ => date::parse(&self.text()?, order),
        }
    }
}

/// Reads `6`, `6.0` and `6.0e0`, but nothing that may have groups of thousands or lost digits.
fn integer(text: &str) -> Reading<i64> {
    let fault = |what: &str| Problem::new(format!("{} {what}", show(text)));
    let unclear = || fault("is not a whole number of 64 bits: write only its digits");
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse().map_err(|_| unclear())?)),
        None => (text, None),
    };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let unsigned = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    if !is_digits(unsigned) || !fraction.is_empty() && !is_digits(fraction) {
        return Err(unclear());
    }
    if fraction.len() == 3 && exponent.is_none() {
        return Err(fault(
            "may have decimals or thousands: write only its digits",
        ));
    }
    let Some((more, rest)) = fraction.split_at_checked(exponent.unwrap_or(0)) else {
        return Err(fault("may have been rounded: write all of its digits"));
    };
    let number = format!("{whole}{more}").parse().ok();
    let is_whole = rest.bytes().all(|it| it == b'0');
    number.filter(|_| is_whole).ok_or_else(unclear)
}
