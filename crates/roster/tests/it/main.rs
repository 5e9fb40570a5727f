//! Rosters and records, through the public interface.

mod cells;
mod ids;
mod record;
mod tables;
mod workbooks;

use neonpair_roster::Reader;

fn reader(takes: &[&str]) -> Reader {
    let take = |reader: Reader, take: &&str| reader.take(take.parse().unwrap()).unwrap();
    takes.iter().fold(Reader::new("ID"), take)
}

/// A line for each person and warning, or for each problem.
fn outcome(reader: &Reader, contents: impl AsRef<[u8]>) -> String {
    let roster = match reader.read(contents.as_ref()) {
        Ok(roster) => roster,
        Err(error) => return format!("refused: {error}"),
    };
    let people = roster.people().iter();
    let people = people.map(|it| format!("{}: {}", it.id(), it.attributes()));
    let warnings = roster.warnings().iter().map(|it| format!("warning: {it}"));
    Vec::from_iter(people.chain(warnings)).join("\n")
}

#[track_caller]
fn assert_refused(outcome: &str, message: &str) {
    assert!(
        outcome.starts_with("refused: ") && outcome.contains(message),
        "{outcome}"
    );
}
