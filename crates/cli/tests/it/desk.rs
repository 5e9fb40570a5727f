//! A temporary directory to run the command in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

#[cfg(windows)]
mod shell;

pub const BINARY: &str = env!("CARGO_BIN_EXE_neonpair");
pub const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../any/tests/golden");
pub const ENCRYPT: &str = "encrypt --public ca/public.key --policy doctor";
pub const DECRYPT: &str = "decrypt --key doctor.key";

pub const REWRAP: &str = "rewrap --key doctor.key --policy doctor";

pub struct Desk(TempDir);

impl Desk {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a Bn254 authority in `ca`, `doctor.key`, and a file `plain` encrypted as `sealed`.
    pub fn new(plain_len: usize) -> Self {
        let desk = Self::empty();
        desk.ok("setup --out ca --curve bn254");
        desk.ok("keygen --master ca/master.key -o doctor.key doctor");
        desk.write("plain", &contents(plain_len));
        desk.ok(&format!("{ENCRYPT} -o sealed plain"));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    #[cfg(unix)]
    pub fn mode(&self, name: &str) -> u32 {
        use std::os::unix::fs::PermissionsExt;
        self.path(name).metadata().unwrap().permissions().mode() & 0o777
    }

    /// Everything in the directory, hidden or not.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut found = BTreeMap::new();
        let mut pending = vec![self.0.path().to_owned()];
        while let Some(path) = pending.pop() {
            if let Ok(entries) = fs::read_dir(&path) {
                pending.extend(entries.map(|entry| entry.unwrap().path()));
            }
            found.insert(
                path.clone(),
                Path::is_file(&path).then(|| fs::read(&path).unwrap()),
            );
        }
        found
    }

    /// A shell that runs `before`, and then becomes the command with these arguments.
    #[cfg(unix)]
    pub fn command_after(&self, before: &str, arguments: &str) -> Command {
        use std::process::Stdio;

        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("{before}; exec \"$0\" {arguments}"), BINARY])
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs the command with exactly these arguments, and no shell.
    pub fn run(&self, arguments: &[&str]) -> Output {
        Command::new(BINARY)
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// As [`ok`](Self::ok), for text.
    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.ok(arguments)).unwrap()
    }

    /// As [`ok`](Self::ok), for JSON.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_slice(&self.ok(arguments)).unwrap()
    }

    /// Runs the command, which must succeed and say this on standard error.
    #[track_caller]
    pub fn says(&self, arguments: &str, message: &str) {
        assert_outcome(&self.command(arguments).output().unwrap(), 0, message);
    }

    #[cfg(unix)]
    pub fn command(&self, arguments: &str) -> Command {
        self.command_after("umask 022", arguments)
    }

    /// Runs the command, which must succeed, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Vec<u8> {
        let output = self.command(arguments).output().unwrap();
        assert_outcome(&output, 0, "");
        output.stdout
    }

    /// Runs the command, which must fail in this way, print no result and change no file.
    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, message: &str) {
        let before = self.snapshot();
        let output = self.command(arguments).output().unwrap();
        assert_outcome(&output, status, message);
        assert!(output.stdout.is_empty());
        assert!(self.snapshot() == before, "`{arguments}` changed a file");
    }
}

#[track_caller]
pub fn assert_outcome(output: &Output, status: i32, message: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    #[cfg(windows)]
    let (stderr, message) = (shell::as_on_unix(&stderr), &shell::as_on_unix(message));
    assert!(stderr.contains(message), "{stderr}");
}

pub fn contents(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}
