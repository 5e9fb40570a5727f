//! As much of `sh` as the tests use, for Windows: quotes, `$(cat FILE)` in them, and redirection.

use std::fs::File;
use std::io;
use std::process::{Command, Stdio};

use super::{BINARY, Desk};

impl Desk {
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(&self.0).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut words = shlex::split(arguments).expect("open quote").into_iter();
        while let Some(word) = words.next() {
            let mut path = || self.path(&words.next().expect("no file to redirect"));
            match &*word {
                "<" => command.stdin(File::open(path()).unwrap()),
                ">" => command.stdout(File::create(path()).unwrap()),
                ">>" => command.stdout(
                    File::options()
                        .read(true)
                        .append(true)
                        .open(path())
                        .unwrap(),
                ),
                // The tests use it only for a pipe that nobody reads.
                "2>&1" => command.stderr(io::pipe().unwrap().1),
                _ => command.arg(self.substitute(&word)),
            };
        }
        command
    }

    fn substitute(&self, word: &str) -> String {
        let Some((before, rest)) = word.split_once("$(cat ") else {
            return word.into();
        };
        let (name, after) = rest.split_once(')').unwrap();
        let text = String::from_utf8(self.read(name)).unwrap();
        [before, text.trim_end_matches('\n'), after].concat()
    }
}

/// A message with Unix's separator, and Unix's words for the system's errors.
pub fn as_on_unix(message: &str) -> String {
    let translate = |line: &str| {
        let split = line.rsplit_once(" (os error ");
        let words = match split.map(|it| it.1.trim_end()) {
            Some("2)" | "3)") => "No such file or directory",
            Some("80)" | "183)") => "File exists",
            Some("109)" | "232)" | "233)") => "Broken pipe",
            _ => return line.to_owned(),
        };
        format!(
            "{}: {words}\n",
            line.rsplit_once(": ").unwrap_or_default().0
        )
    };
    String::from_iter(
        message
            .replace('\\', "/")
            .split_inclusive('\n')
            .map(translate),
    )
}
