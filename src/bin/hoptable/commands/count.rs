//! `hoptable count`

use crate::destination::print_line;
use crate::failure::Outcome;
use crate::json;
use crate::notes::note_walls;
use crate::options::{Ends, QueryOptions};

const EXAMPLES: &str = "\
Examples:
  hoptable count a1 h8
  hoptable count 0,0 99,99 --board 100 --piece wazir
  hoptable count S E --map maze.txt --piece king --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    #[command(flatten)]
    ends: Ends,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: CountArgs) -> Outcome {
    let (mut level, [from, to]) = args.ends.place(&args.options)?;
    let count = level.count(from, to)?;
    note_walls(count.answer().on_wall());
    print_line(if args.options.json { json::line(&json::count(&count)) } else { count.to_string() })
}
