//! `hoptable path`

use std::io::Write;

use hoptable::internal::Marks;

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::json::Aimed;
use crate::lengths::write_each;
use crate::notes::note_walls;
use crate::options::{Ends, QueryOptions};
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

    /// If the target is a wall or out of reach, go to the reachable square that is closest to it
    #[arg(long)]
    closest: bool,

    /// Draw the route on the board too
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: PathArgs) -> Outcome {
    let (mut level, from, aim) = args.ends.aim(&args.options)?;
    let aim = aim.or_closest(args.closest)?;
    let (notation, board) = (args.options.notation(), level.map().board());
    let (like, shown) = (Marks::style(&args.ends.from)?, args.show.then(|| level.map().clone()));
    let route = level.route_to(from, &aim)?;
    note_walls(route.answer().on_wall());
    Destination::Stdout.write(|out| {
        if args.options.json {
            Aimed { aim: &aim, notation, board }.write_path(out, route)?;
        } else if let Some(squares) = route.squares() {
            write_each(out, squares, " ", |out, &at| {
                write!(out, "{}", notation.write(at, board, like))
            })?;
        } else {
            out.write_all(b"-1")?;
        }
        writeln!(out)?;
        if let Some(map) = &shown {
            let frame = NamedBoard { map, notation, like };
            let squares = route.squares().unwrap_or_default();
            let end = *squares.last().unwrap_or(&aim.squares()[0]);
            render::route::draw(out, frame, [from, end], squares)?;
        }
        Ok(())
    })
}
