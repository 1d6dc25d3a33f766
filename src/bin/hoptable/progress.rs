//! Progress on standard error, shown only on a terminal and only once work has lasted a moment.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

/// A bar or spinner that erases itself when dropped.
pub struct Progress {
    /// Hidden until the ticker shows it.
    bar: ProgressBar,
    /// The thread that redraws it, until the sender is dropped.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Counts the bytes that are read, out of this many.
    pub fn bytes(total: u64) -> Self {
        Self::start(Some(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left")
    }

    /// Shows the share of the work that `set_fraction` reports.
    pub fn fraction(label: &str) -> Self {
        Self::start(Some(STEPS), &format!("{label} {{wide_bar}} {{percent}}% {{elapsed}}"))
    }

    /// Shows only that work goes on.
    pub fn spinner(label: &str) -> Self {
        Self::start(None, &format!("{{spinner}} {label} {{elapsed}}"))
    }

    pub fn advance(&self, bytes: u64) {
        self.bar.inc(bytes);
    }

    pub fn set_fraction(&self, done: f64) {
        self.bar.set_position((done * STEPS as f64) as u64);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn start(total: Option<u64>, template: &str) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        let ((stop, stopped), ticked) = (mpsc::channel(), bar.clone());
        let tick = move || {
            let lasts = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(DELAY) {
                ticked.set_draw_target(ProgressDrawTarget::stderr());
                while lasts(TICK) {
                    ticked.tick();
                }
            }
        };
        let ticker = io::stderr().is_terminal().then(|| thread::Builder::new().spawn(tick).ok());
        Self { bar, ticker: Some(stop).zip(ticker.flatten()) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            _ = ticker.join();
        }
        self.bar.finish_and_clear();
    }
}
