//! Streams of queries, in every form that `hoptable batch` reads.

mod input;
mod opening;
mod scenario;
mod sheet;
mod stream;
mod tally;
mod tuple;

use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

use hoptable::internal::Catalog;

use self::input::Input;
use self::stream::Stream;
use crate::failure::{Outcome, is_bad_input};
use crate::progress;

/// How long a bad first line waits for a header that would make it a title. A program that wrote
/// it may be waiting too.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum BatchFormat {
    /// A number a line
    Plain,
    /// An object a line
    Json,
    /// The input CSV with a distance column added
    Csv,
}

/// Answers the queries in a file, or on standard input for none.
pub fn answer_all(
    file: Option<&Path>,
    catalog: &Catalog,
    names_a_board: bool,
    format: BatchFormat,
) -> Outcome {
    let has_board = names_a_board || catalog.fixed_map().is_some();
    // Walls that miss the default board may still suit the boards that the lines bring.
    if has_board {
        catalog.default_level()?;
    }
    let mut input = Input::open(file.unwrap_or(Path::new("-")))?;
    let file = file.and_then(|file| file.metadata().ok()).filter(|file| file.is_file());
    // Answers on the terminal show progress themselves, and a bar would garble them.
    let progress = match file {
        Some(file) if !std::io::stdout().is_terminal() => progress::bytes(file.len()),
        _ => indicatif::ProgressBar::hidden(),
    };
    let mut stream = Stream::new(catalog, has_board, format, progress);
    loop {
        let lines = if stream.holds_a_bad_line() {
            input.lines_with_patience(PATIENCE, || stream.stop_holding())?
        } else {
            input.lines()
        };
        match lines {
            Ok(Some(lines)) => stream.answer_lines(lines)?,
            Ok(None) => return stream.finish(),
            Err(error) if is_bad_input(&error) => return stream.unreadable_line(error),
            Err(error) => return Err(error.into()),
        }
        // The next read may wait on a program that is itself waiting for these answers.
        stream.flush()?;
    }
}
