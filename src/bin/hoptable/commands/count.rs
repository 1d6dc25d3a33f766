//! `hoptable count`

use crate::failure::Outcome;
use crate::json;
use crate::options::{Ends, QueryOptions};
use crate::output::{line, note_walls};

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
    let (problem, mut solver, marks) = args.options.problem(&args.ends.texts())?;
    let count = problem.count(&mut solver, args.ends.place(&problem, &marks)?)?;
    note_walls(count.answer().on_wall());
    if args.options.json { line(json::line(&json::count(&count))) } else { line(count) }
}
