//! `hoptable batch`

use std::path::{Path, PathBuf};

use crate::batch::{self, BatchFormat};
use crate::destination::protect;
use crate::failure::Outcome;
use crate::files::is_standard_input;
use crate::options::{Holding, QueryOptions};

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
pub struct BatchArgs {
    /// The queries, one a line [default: standard input]
    file: Option<PathBuf>,

    /// What to print for each query
    #[arg(long, value_enum, default_value_t = BatchFormat::Plain, conflicts_with = "json")]
    format: BatchFormat,

    #[command(flatten)]
    options: QueryOptions,

    #[command(flatten)]
    holding: Holding,
}

pub fn run(args: BatchArgs) -> Outcome {
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    if args.options.reads_standard_input() && is_standard_input(file) {
        let message =
            "--map - or --costs - takes standard input, so the queries need a file of their own";
        return Err(hoptable::Error::input(message).into());
    }
    // A batch that read its own answers would never end.
    protect([file], Path::new("/dev/stdout"))?;
    let (catalog, _) = args.options.catalog(&[], &args.holding)?;
    let format = if args.options.json { BatchFormat::Json } else { args.format };
    batch::answer_all(args.file.as_deref(), &catalog, args.options.names_a_board(), format)
}
