//! Goes through the lines of an input, past those that fail.

use std::io::{Read, Write};

use super::split::{Line, Lines};
use crate::failure::{About, Failure, Result, Status};
use crate::input::Input;
use crate::output::Output;
use crate::report;

/// What became of a line, or of them all. A failure outside this result ends the command.
pub type Verdict = Result<()>;

/// Writes `first`, and passes each line of `source` to `convert`, with its number. A line that fails
/// is reported, and fails the verdict, which the caller gives once the output is in place.
pub fn each_line(
    (input, source, limit): (&Input, impl Read, usize),
    (output, first): (&Output, &[u8]),
    mut convert: impl FnMut(u64, &[u8], &mut dyn Write) -> Result<Verdict>,
) -> Result<Verdict> {
    let mut lines = Lines::new(source, limit);
    let (mut number, mut skipped, mut status) = (0u64, 0u64, Status::Refused);
    let in_place = output.replaces_input();
    let summary = |status, skipped, number, more| {
        let message = format!("skipped {skipped} of {number} lines{more}");
        Err(Failure::new(status, message)).about(&input.name)
    };
    output.fill(|sink| {
        sink.write_all(first)?;
        while let Some(line) = lines.next().about(&input.name)? {
            number += 1;
            let verdict = match line {
                Line::Whole(line) => convert(number, line, sink)?,
                Line::TooLong => {
                    let message = format!("it is longer than the limit of {limit} bytes");
                    Err(Failure::new(Status::Trouble, message))
                }
            };
            if let Err(failure) = verdict {
                report(&format!(
                    "{}: line {number}: {}",
                    input.name, failure.message
                ));
                skipped += 1;
                if failure.status != Status::Refused {
                    status = Status::Trouble;
                }
            }
        }
        if skipped > 0 && in_place {
            return summary(status, skipped, number, ", so the file is left as it was");
        }
        Ok(())
    })?;
    Ok(match skipped {
        0 => Ok(()),
        _ => summary(status, skipped, number, ""),
    })
}
