//! `hoptable field`

mod grid;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use hoptable::text::{Notation, WrittenSquare};
use hoptable::{Field, FieldOptions, Map, Result};

use crate::failure::Outcome;
use crate::options::QueryOptions;
use crate::{json, output};

const EXAMPLES: &str = "\
Examples:
  hoptable field a1
  hoptable field a1 h8 --blocked 'b3 c2' --format csv
  hoptable field 250,250 --board 500 --to -o field.json
  hoptable field 0,0 --board infinite --max-moves 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to measure from: ROW,COL or a square such as b3. Of several, the nearest counts
    #[arg(value_name = "SQUARE", required = true, allow_negative_numbers = true)]
    squares: Vec<String>,

    /// Measure toward the squares instead of from them
    #[arg(long)]
    to: bool,

    /// Stop after this many moves; an infinite or huge board needs it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_moves: Option<u32>,

    /// How to write the field [default: by the extension of FILE, else text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    format: Option<Format>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: QueryOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A labelled grid, with # for walls and . for squares not reached
    Text,
    /// The bare grid, with -1 for walls and squares not reached
    Csv,
    /// One object, with null for walls and squares not reached
    Json,
}

/// A field, with all that a format may show beside its distances.
struct View<'a> {
    field: &'a Field,
    map: &'a Map,
    notation: Notation,
    /// The first square given, whose notation the labels follow.
    like: WrittenSquare,
}

pub fn run(args: Args) -> Outcome {
    let mut setting = args.options.setting()?;
    let squares: Vec<_> = args.squares.iter().map(|s| setting.square(s)).collect::<Result<_>>()?;
    let map = setting.map(setting.board)?;
    let options = FieldOptions::new().toward(args.to);
    let options = args.max_moves.map_or(options, |moves| options.max_moves(moves));
    let field = setting.solver.field(&setting.piece, &map, &squares, options)?;
    let view =
        View { field, map: &map, notation: setting.notation, like: args.squares[0].parse()? };

    let file = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let by_extension = || Format::from_str(file?.extension()?.to_str()?, true).ok();
    let format = args.format.or(args.options.json.then_some(Format::Json)).or_else(by_extension);
    output::stream(file, |out| match format.unwrap_or(Format::Text) {
        Format::Text => grid::text(out, &view),
        Format::Csv => grid::csv(out, field),
        Format::Json => {
            json::field(out, field, view.notation, map.board())?;
            writeln!(out)
        }
    })
}
