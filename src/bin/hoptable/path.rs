//! `hoptable path`

use std::io::Write;

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::json;
use crate::options::{Ends, QueryOptions};
use crate::render::{self, Frame};

const EXAMPLES: &str = "\
Examples:
  hoptable path a1 h8
  hoptable path a1 h8 --blocked 'b3 d4' --show
  hoptable path 0,0 5,5 --board 6 --blocked '1,2'
  hoptable path 0,0 -20,7 --board infinite --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    ends: Ends,

    /// Draw the route on the board too
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: Args) -> Outcome {
    let mut setting = args.options.setting()?;
    let (from, to) = (setting.square(&args.ends.from)?, setting.square(&args.ends.to)?);
    let (notation, board, like) = (setting.notation, setting.board, args.ends.from.parse()?);
    let map = setting.map(board)?;
    let route = setting.solver.path(&setting.piece, &map, from, to)?;
    Destination::Stdout.write(|out| {
        if args.options.json {
            json::path(out, &route, notation, board)?;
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
            let frame = Frame { map: &map, notation, like };
            render::route::draw(out, frame, [from, to], route.squares().unwrap_or_default())?;
        }
        Ok(())
    })
}
