//! `hoptable distance`

use crate::failure::Outcome;
use crate::options::QueryOptions;
use crate::output::Answers;

const EXAMPLES: &str = "\
Examples:
  hoptable distance a1 h8
  hoptable distance 0,0 5,5 --board 6 --blocked '1,2'
  hoptable distance 4,2 1,3 --piece bishop --one-based
  hoptable distance 0,0 -1,-1 --board infinite";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The start: ROW,COL with 0,0 at the top left, or a square such as b3
    #[arg(allow_negative_numbers = true)]
    from: String,

    /// The target
    #[arg(allow_negative_numbers = true)]
    to: String,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: Args) -> Outcome {
    let mut setting = args.options.setting()?;
    let (from, to) = (setting.square(&args.from)?, setting.square(&args.to)?);
    let map = setting.map(setting.board)?;
    let mut answers = Answers::new(args.options.json);
    answers.push(&setting.solver.distance(&setting.piece, &map, from, to)?);
    answers.flush()
}
