//! The `neonpair` command. `docs/command.md` is its reference.

mod args;
mod authority_dir;
mod commands;
mod expected;
mod failure;
mod folder;
mod header;
mod input;
mod keep;
mod key_file;
mod lines;
mod output;
mod progress;
mod protection;
mod readers;
mod recognise;
mod roster;
mod show;
mod sources;
#[cfg(feature = "speed")]
mod speed;
mod staged;
mod system;
mod withhold;
mod workers;

use std::io::{self, Write};
use std::process::ExitCode;

use args::Command;
use failure::Result;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            report(&failure.message);
            ExitCode::from(failure.status as u8)
        }
    }
}

fn run() -> Result<()> {
    system::survive_size_limit()?;
    match withhold::parse_arguments()?.command {
        Command::Setup(args) => commands::setup(&args),
        Command::Keygen(args) => commands::keygen(&args),
        Command::Roster(args) => roster::roster(&args),
        Command::Revoke(args) => roster::revoke(&args),
        Command::Delegate(args) => commands::delegate(&args),
        Command::PublicKey(args) => commands::public_key(&args),
        Command::Encrypt(args) => commands::encrypt(&args),
        Command::Decrypt(args) => commands::decrypt(&args),
        Command::Rewrap(args) => commands::rewrap(&args),
        Command::List(args) => commands::list(&args),
        Command::Sign(args) => commands::sign(&args),
        Command::Verify(args) => commands::verify(&args),
        Command::Inspect(args) => commands::inspect(&args),
        Command::Check(args) => commands::check(&args),
        Command::Completions(args) => commands::completions(&args),
        #[cfg(feature = "speed")]
        Command::Speed(args) => speed::speed(&args),
    }
}

/// Tells the user something. Unlike `eprintln!`, it does not panic if nobody is listening.
fn report(message: &str) {
    let _ = match withhold::notice() {
        None => writeln!(io::stderr(), "neonpair: {message}"),
        Some(notice) if message.starts_with("warning:") => {
            writeln!(io::stderr(), "neonpair: warning: {notice}")
        }
        Some(notice) => writeln!(io::stderr(), "neonpair: {notice}"),
    };
}
