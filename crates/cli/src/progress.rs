//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::input::Input;
use crate::output::Output;

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// Dropping it clears the bar.
pub struct Progress {
    bar: Option<ProgressBar>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// A spinner, for work with no measure.
    pub fn spinner(doing: &'static str) -> Self {
        Self::start(doing, "{spinner} {msg} {elapsed}", None, true)
    }

    /// A measure of the bytes read from `input`.
    pub fn transfer(doing: &'static str, input: &Input, output: &Output) -> Self {
        Self::part(doing, input.len(), input, output)
    }

    /// The same, for work that writes nothing until its end.
    pub fn reading(doing: &'static str, input: &Input) -> Self {
        Self::bytes(doing, input.len(), !input.is_terminal())
    }

    /// Shows nothing.
    pub fn hidden() -> Self {
        let (bar, painter) = (None, None);
        Self { bar, painter }
    }

    /// A measure of `len` bytes. It keeps out of the way of someone who is typing the input or
    /// reading the output.
    pub fn part(doing: &'static str, len: Option<u64>, input: &Input, output: &Output) -> Self {
        Self::bytes(doing, len, !input.is_terminal() && !output.is_terminal())
    }

    fn bytes(doing: &'static str, len: Option<u64>, wanted: bool) -> Self {
        let template = match len {
            Some(_) => "{msg} [{wide_bar}] {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left",
            None => "{spinner} {msg} {bytes}, {bytes_per_sec}",
        };
        Self::start(doing, template, len, wanted)
    }

    /// A count of files or keys. `total` is called only if the bar can be seen.
    pub fn count(doing: &'static str, total: impl FnOnce() -> u64) -> Self {
        let template = "{msg} [{wide_bar}] {human_pos}/{human_len}, {eta} left";
        let total = io::stderr().is_terminal().then(total);
        Self::start(doing, template, total, true)
    }

    /// Counts one more.
    pub fn advance(&self) {
        self.bar.iter().for_each(|bar| bar.inc(1));
    }

    /// Tells the user something, above the bar.
    pub fn report(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| crate::report(message)),
            None => crate::report(message),
        }
    }

    fn start(doing: &'static str, template: &str, len: Option<u64>, wanted: bool) -> Self {
        // A bar holds a hash map, whose seeding panics if the system gives no random bytes.
        if !wanted || !io::stderr().is_terminal() || getrandom::u32().is_err() {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .progress_chars("=> ")
            .tick_chars("|/-\\ ");
        let bar = ProgressBar::with_draw_target(len, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(doing);
        let (painter, bar) = (paint(bar.clone()), Some(bar));
        Self { bar, painter }
    }

    /// `reader`, with what is read from it counted.
    pub fn counting<'a>(&self, reader: impl Read + 'a) -> Box<dyn Read + 'a> {
        match &self.bar {
            Some(bar) => Box::new(bar.wrap_read(reader)),
            None => Box::new(reader),
        }
    }
}

/// Draws `bar` from another thread, so that it also moves while pairings are computed.
fn paint(bar: ProgressBar) -> Option<(Sender<()>, JoinHandle<()>)> {
    let (stop, stopped) = mpsc::channel();
    let thread = thread::Builder::new().spawn(move || {
        let still_running = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if still_running(DELAY) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.tick();
            while still_running(REDRAW) {
                bar.tick();
            }
            bar.finish_and_clear();
        }
    });
    Some((stop, thread.ok()?))
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
