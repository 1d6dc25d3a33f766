//! `hoptable distance`

use std::io::Write;

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::json::Aimed;
use crate::lengths::write_length;
use crate::notes::note_walls;
use crate::options::{Ends, QueryOptions};

const EXAMPLES: &str = "\
Examples:
  hoptable distance a1 h8
  hoptable distance a1 'h8 b3' --json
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
    let (mut level, from, aim) = args.ends.aim(&args.options)?;
    let (answer, end) = level.answer_to(from, &aim)?;
    note_walls(answer.on_wall());
    Destination::Stdout.write(|out| {
        if args.options.json {
            let (notation, board) = (args.options.notation(), level.map().board());
            Aimed { aim: &aim, notation, board }.write_answer(out, (answer, end))?;
        } else {
            write_length(out, answer.distance(), "-1")?;
        }
        writeln!(out)
    })
}
