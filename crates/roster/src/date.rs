//! Dates as people write them.

use abe_policy::Date;
use abe_policy::scheme::show;
use jiff::civil;

use crate::id::is_digits;
use crate::{Problem, Setting};

/// Which comes first in a date such as `03/04/2027`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateOrder {
    /// It is 3 April.
    DayFirst,
    /// It is 4 March.
    MonthFirst,
}

/// The forms that have one reading, once their parts are separated by spaces.
const PLAIN: [&str; 7] = [
    "%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d", "%Y %B %d",
];

pub(crate) fn parse(text: &str, order: Option<DateOrder>) -> Result<Date, Problem> {
    let fault = |what: &str| Problem::new(format!("{} {what}", show(text)));
    if is_digits(text) {
        return Err(fault(
            "is a number, not a date: format the column as dates, or write YYYY-MM-DD",
        ));
    }
    let is_separator = |c: char| c.is_whitespace() || "-/.,".contains(c);
    let parts = without_time(text).split(is_separator);
    let parts = Vec::from_iter(parts.filter(|it| !it.is_empty()));
    let has_year = parts.iter().any(|it| it.len() == 4 && is_digits(it));
    if parts.len() == 3 && !has_year {
        return Err(fault("has no year of four digits: write YYYY-MM-DD"));
    }
    let spaced = parts.join(" ");
    let read = |format: &str| {
        let year = if format.starts_with("%Y") { 0 } else { 2 };
        parts.get(year).filter(|it| it.len() == 4)?;
        let day = civil::Date::strptime(format, &spaced).ok()?;
        let (year, month) = (day.year().cast_unsigned(), day.month().cast_unsigned());
        Date::new(year, month, day.day().cast_unsigned()).ok()
    };
    if let Some(date) = PLAIN.into_iter().find_map(read) {
        return Ok(date);
    }
    match (order, read("%d %m %Y"), read("%m %d %Y")) {
        (_, None, None) => Err(fault("is not a date: write YYYY-MM-DD")),
        (None, Some(one), Some(other)) if one != other => {
            Err(fault(&format!("can be {one} or {other}")).settled_by(Setting::DateOrder))
        }
        (None | Some(DateOrder::DayFirst), Some(date), _)
        | (None | Some(DateOrder::MonthFirst), _, Some(date)) => Ok(date),
        (Some(_), ..) => Err(fault(
            "does not have its day and month in the order that was given",
        )),
    }
}

/// Drops a time of day. One with a zone stays, and is refused, since the day depends on the reader.
fn without_time(text: &str) -> &str {
    let start = text.find(':').and_then(|it| text[..it].rfind([' ', 'T']));
    let is_time = |time: &str| {
        let mut formats = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"].into_iter();
        formats.any(|format| civil::Time::strptime(format, time).is_ok())
    };
    match start {
        Some(start) if is_time(&text[start + 1..]) => &text[..start],
        _ => text,
    }
}
