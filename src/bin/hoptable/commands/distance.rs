//! `hoptable distance`

use crate::batch::push_answer;
use crate::failure::Outcome;
use crate::notes::note_walls;
use crate::options::{Ends, QueryOptions};
use crate::output::write_stdout;

const EXAMPLES: &str = "\
Examples:
  hoptable distance a1 h8
  hoptable distance 0,0 5,5 --board 6 --blocked '1,2'
  hoptable distance S E --map maze.txt --piece wazir
  hoptable distance 0,0 0,3 --map swamp.txt --piece king --cost '~=3' --diagonal sqrt2
  hoptable distance 4,2 1,3 --piece bishop --one-based
  hoptable distance 0,0 -1,-1 --board infinite";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DistanceArgs {
    #[command(flatten)]
    ends: Ends,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: DistanceArgs) -> Outcome {
    let (mut level, ends) = args.ends.place(&args.options)?;
    let (answer, mut line) = (level.answer(ends)?, Vec::new());
    note_walls(answer.on_wall());
    push_answer(&mut line, &answer, args.options.json);
    write_stdout(&line)
}
