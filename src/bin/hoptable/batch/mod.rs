//! `hoptable batch`

mod input;
mod opening;
mod scenario;
mod sheet;
mod stream;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use self::input::Input;
use self::stream::Stream;
use crate::failure::{Outcome, is_bad_input};
use crate::options::{QueryOptions, read_piece};
use crate::progress::Progress;
use crate::resolver::Resolver;

/// How long a bad first line waits for a header that would make it a title. A program that wrote
/// it may be waiting too.
const PATIENCE: Duration = Duration::from_millis(250);

const FORMS: &str = "\
Lines:
  0 0 7 7        from and to, on --board
  a1 h8          the same
  8 0 0 7 7      side, from, to
  6 9 0 0 5 8    rows, columns, from, to
  (6, (0, 0), (5, 5), [(1, 2)])    side, from, to, blocked

JSON Lines, CSV with a header and MovingAI .scen are read too.

A bad line prints `error` in its place, and makes the exit status 2.

Examples:
  hoptable batch queries.txt --board 1000
  hoptable batch trips.csv --format csv";

#[derive(clap::Args)]
#[command(after_help = FORMS)]
pub struct Args {
    /// The queries, one a line [default: standard input]
    file: Option<PathBuf>,

    /// The most memory for tables that are built on the way, in MiB; 0 builds none
    #[arg(long, value_name = "MIB", default_value_t = 256, allow_negative_numbers = true)]
    cache_mib: usize,

    /// What to print for each query
    #[arg(long, value_enum, default_value_t = Format::Plain, conflicts_with = "json")]
    format: Format,

    #[command(flatten)]
    options: QueryOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A number a line
    Plain,
    /// An object a line
    Json,
    /// The input CSV with a distance column added
    Csv,
}

pub fn run(args: Args) -> Outcome {
    let mut setting = args.options.setting()?;
    setting.solver = setting.solver.cache_bytes(args.cache_mib.saturating_mul(1 << 20));
    let has_board = args.options.names_a_board() || setting.fixed_map.is_some();
    // Walls that miss the default board may still suit the boards that the lines bring.
    if has_board {
        setting.map(setting.board)?;
    }
    let mut input = Input::open(args.file.as_deref())?;
    let file = args.file.and_then(|file| file.metadata().ok()).filter(|file| file.is_file());
    // Answers on the terminal show progress themselves, and a bar would garble them.
    let progress = (file.filter(|_| !std::io::stdout().is_terminal()))
        .map(|file| Progress::bytes(Some(file.len())));
    let format = if args.options.json { Format::Json } else { args.format };
    let resolver = Resolver::new(
        setting,
        if args.options.flip { |text| Ok(read_piece(text)?.flipped()) } else { read_piece },
    );
    let mut stream = Stream::new(resolver, has_board, format, progress);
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
