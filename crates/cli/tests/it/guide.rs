//! The guide's transcripts, run in order in one directory.
//!
//! In a `console` block, a command follows `$ `, and goes on over lines that end in `\`. It must
//! print the lines after it, in which `...` stands for any text or, alone, for any lines, and must exit with 0, or with the
//! status in a final `# status N`.

use std::path::Path;
use std::process::Command;

use crate::desk::{BINARY, Desk};

const GUIDE: &str = include_str!("../../../../docs/guide.md");
const WITH_AGE: &str = "```console with-age";

fn agrees(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => (1..=printed.len()).any(|at| agrees(rest, &printed[at..])),
        ([pattern, rest @ ..], [line, more @ ..]) => matches(pattern, line) && agrees(rest, more),
        _ => expected.is_empty() && printed.is_empty(),
    }
}

fn matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("...") {
        Some((start, end)) => line
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end)),
        None => pattern == line,
    }
}

#[test]
fn every_command_does_what_the_guide_says() {
    let (all, steps) = (GUIDE.matches("\n$ ").count(), follow(GUIDE, false));
    assert!(steps > 30 && steps + with_age().1.matches("\n$ ").count() == all);
}

#[test]
#[ignore = "it needs age"]
fn so_do_those_with_age() {
    let (before, block) = with_age();
    let text = [before, WITH_AGE, block, "```"].concat();
    assert_eq!(follow(&text, true), text.matches("\n$ ").count());
}

/// The guide up to the block that needs age, and that block.
fn with_age() -> (&'static str, &'static str) {
    let (before, rest) = GUIDE.split_once(WITH_AGE).unwrap();
    (before, rest.split("```").next().unwrap())
}

/// Runs the commands in `text`, and counts them.
fn follow(text: &str, has_age: bool) -> usize {
    let desk = Desk::empty();
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let guide = text.replace("\\\n", "");
    let blocks = guide
        .split("```console")
        .skip(1)
        .filter(|rest| has_age || rest.starts_with('\n'))
        .map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<_> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    for step in &steps {
        let mut expected = step.lines();
        let command = expected.next().unwrap();
        let status = command
            .split_once("# status ")
            .map_or(0, |(_, n)| n.parse().unwrap());
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            // Files are then taken in order.
            .env("RAYON_NUM_THREADS", "1")
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let (expected, lines) = (Vec::from_iter(expected), Vec::from_iter(printed.lines()));
        assert!(agrees(&expected, &lines), "$ {command}\n{printed}");
        assert_eq!(output.status.code(), Some(status), "{command}");
    }
    steps.len()
}
