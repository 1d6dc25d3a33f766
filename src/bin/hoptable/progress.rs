//! Progress on standard error, shown only on a terminal and only once work has lasted a moment.
//!
//! A bar erases itself when it is dropped.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

/// Counts the bytes that are read, out of this many.
pub fn bytes(total: u64) -> ProgressBar {
    start(Some(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left")
}

/// Shows the share of the work that it is called with.
pub fn fraction(label: &str) -> impl Fn(f64) + use<> {
    let bar = start(Some(STEPS), &format!("{label} {{wide_bar}} {{percent}}% {{elapsed}}"));
    move |done| bar.set_position((done * STEPS as f64) as u64)
}

/// Shows only that work goes on.
pub fn spinner(label: &str) -> ProgressBar {
    start(None, &format!("{{spinner}} {label} {{elapsed}}"))
}

fn start(total: Option<u64>, template: &str) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    let waiting = bar.downgrade();
    let show_later = move || {
        thread::sleep(DELAY);
        if let Some(bar) = waiting.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(TICK);
        }
    };
    if io::stderr().is_terminal() {
        // Without a thread, the work goes on unshown.
        _ = thread::Builder::new().spawn(show_later);
    }
    bar
}
