//! Reads the roster as the arguments say, and reports what is wrong with it.

use std::io::Read;
use std::path::Path;

use neonpair_any::Holds;
use neonpair_protect::Recipient;
use neonpair_roster::limits::MAX_FILE_LEN;
use neonpair_roster::{Error, Problem, Reader, Roster, Setting};

use super::scheme::{self, Scheme};
use super::tell::counted;
use crate::args::{self, is_standard};
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::InUse;
use crate::{report, sources, withhold};

pub fn roster(args: &args::Roster, scheme: &Scheme, in_use: &mut InUse) -> Result<Roster> {
    let reader = reader(args, scheme).map_err(|error| Failure::new(Status::Usage, error))?;
    let input = in_use.open("roster", &args.roster)?;
    let mut contents = Vec::new();
    let mut limited = input.file.take(MAX_FILE_LEN as u64 + 1);
    limited.read_to_end(&mut contents).about(&input.name)?;
    withhold::screen_file(&input.name, &contents);
    let roster = reader.read(&contents);
    let roster = roster.map_err(|error| refusal(&args.roster, &error))?;
    let warnings = roster.warnings().iter();
    let warnings = Vec::from_iter(warnings.map(|it| described(&args.roster, it)));
    sources::heed(&warnings, args.warnings).map(|()| roster)
}

fn reader(args: &args::Roster, scheme: &Scheme) -> std::result::Result<Reader, Error> {
    let mut takes = args.take.iter().cloned();
    let mut reader = takes.try_fold(Reader::new(&args.id), Reader::take)?;
    if let Some(label) = &args.encoding {
        reader = reader.encoding(label)?;
    }
    if let Some(name) = &args.sheet {
        reader = reader.sheet(name);
    }
    if let Some(order) = args.date_order {
        reader = reader.date_order(order.into());
    }
    if let Some(characters) = &args.list_separator {
        reader = reader.list_separators(characters);
    }
    if let Some(column) = &args.recipient {
        let parse = |text: &str| text.parse::<Recipient>().map(drop);
        reader = reader.address(column, move |it| parse(it).map_err(|e| e.to_string()));
    }
    if let Some(definition) = scheme.definition.clone() {
        reader = reader.check(move |it| scheme::check(&definition, it).map_err(|e| e.to_string()));
    } else if scheme.suite.key_holds() == Holds::Identity {
        let suite = scheme.suite;
        reader = reader.check(move |it| {
            sources::check_signer(suite, &scheme::terms(suite, it.clone())).map_err(|e| e.message)
        });
    }
    Ok(reader)
}

/// Reports each problem, and gives the failure to end with.
pub fn refusal(roster: &Path, error: &Error) -> Failure {
    for problem in error.problems() {
        report(&described(roster, problem));
    }
    let problems = counted(error.problems().len(), "problem");
    Failure::new(Status::Usage, format!("{problems}, so no key was written"))
}

fn described(roster: &Path, problem: &Problem) -> String {
    let advice = match problem.setting() {
        Some(Setting::Encoding) => {
            "; name its encoding, as in --encoding windows-1252 for Excel's CSV \
             in western Europe and the Americas"
        }
        Some(Setting::Sheet) => "; choose one with --sheet NAME",
        Some(Setting::DateOrder) => "; add --date-order day-first or --date-order month-first",
        Some(Setting::ListSeparators) => {
            "; say what separates them, as in --list-separator ',' or --list-separator ';'"
        }
        _ => "",
    };
    if is_standard(roster) {
        return format!("standard input: {problem}{advice}");
    }
    format!("{}: {problem}{advice}", name_of(roster))
}
