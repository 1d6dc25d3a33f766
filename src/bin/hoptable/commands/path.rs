//! `hoptable path`

use std::io::Write;

use hoptable::internal::Marks;

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::json;
use crate::options::{Ends, QueryOptions};
use crate::output::note_walls;
use crate::render::{self, NamedBoard};

const EXAMPLES: &str = "\
Examples:
  hoptable path a1 h8
  hoptable path a1 h8 --blocked 'b3 d4' --show
  hoptable path 0,0 5,5 --board 6 --blocked '1,2'
  hoptable path 0,0 -20,7 --board infinite --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PathArgs {
    #[command(flatten)]
    ends: Ends,

    /// Draw the route on the board too
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: PathArgs) -> Outcome {
    let (problem, mut solver, marks) = args.options.problem(&args.ends.texts())?;
    let ends = args.ends.place(&problem, &marks)?;
    let route = problem.route(&mut solver, ends)?;
    note_walls(route.answer().on_wall());
    let (notation, board, like) =
        (problem.notation, problem.map.board(), Marks::style(&args.ends.from)?);
    Destination::Stdout.write(|out| {
        if args.options.json {
            json::write(out, &json::path(&route, &problem))?;
        } else if let Some(squares) = route.squares() {
            for (index, &square) in squares.iter().enumerate() {
                let gap = if index == 0 { "" } else { " " };
                write!(out, "{gap}{}", notation.write(square, board, like))?;
            }
        } else {
            out.write_all(b"-1")?;
        }
        writeln!(out)?;
        if args.show {
            let frame = NamedBoard { map: &problem.map, notation, like };
            render::route::draw(out, frame, ends, route.squares().unwrap_or_default())?;
        }
        Ok(())
    })
}
