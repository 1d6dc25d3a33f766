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
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Progress {
    /// Counts bytes read, out of a total if that is known.
    pub fn bytes(total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
            None => "{spinner} {bytes} read in {elapsed}",
        };
        Self::start(total, template)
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
        self.0.iter().for_each(|shown| shown.bar.inc(bytes));
    }

    pub fn set_fraction(&self, done: f64) {
        self.0.iter().for_each(|shown| shown.bar.set_position((done * STEPS as f64) as u64));
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) => shown.bar.suspend(print),
            None => print(),
        }
    }

    fn start(total: Option<u64>, template: &str) -> Self {
        Self(io::stderr().is_terminal().then(|| Shown::start(total, template)).flatten())
    }
}

impl Shown {
    fn start(total: Option<u64>, template: &str) -> Option<Self> {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).ok()?);
        let (stop, stopped) = mpsc::channel();
        let ticked = bar.clone();
        let tick = move || {
            let lasts = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(DELAY) {
                ticked.set_draw_target(ProgressDrawTarget::stderr());
                while lasts(TICK) {
                    ticked.tick();
                }
            }
        };
        Some(Self { bar, stop, ticker: thread::Builder::new().spawn(tick).ok()? })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { bar, stop, ticker }) = self.0.take() {
            drop(stop);
            _ = ticker.join();
            bar.finish_and_clear();
        }
    }
}
