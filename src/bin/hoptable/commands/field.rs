//! `hoptable field`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use hoptable::internal::{Marks, max_cost};
use hoptable::{Error, FieldOptions, Result, Targets};

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::lengths::write_csv_row;
use crate::notes::note_walls_among;
use crate::options::QueryOptions;
use crate::render::terminal::{self, Colours};
use crate::render::{NamedBoard, View, grid, png, svg};
use crate::{json, npy};

const EXAMPLES: &str = "\
Examples:
  hoptable field a1
  hoptable field a1 h8 --blocked 'b3 c2' --format csv
  hoptable field 250,250 --board 500 --to -o field.json
  hoptable field 20,20 --board 41 -o field.png
  hoptable field 0,0 --board infinite --max-moves 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct FieldArgs {
    /// Where to measure from: ROW,COL, a square such as b3, or a character of --map. Of several,
    /// the nearest counts. SQUARE=VALUE starts at that value
    #[arg(value_name = "SQUARE", required = true, allow_negative_numbers = true)]
    squares: Vec<String>,

    /// Measure toward the squares instead of from them
    #[arg(long)]
    to: bool,

    /// Stop after this many moves; an infinite or huge board needs it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_moves: Option<u32>,

    /// With costs, stop at this cost
    #[arg(long, value_name = "COST", allow_negative_numbers = true, conflicts_with = "max_moves")]
    max_cost: Option<String>,

    /// How to write the field [default: by the extension of FILE, else text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    format: Option<FieldFormat>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: QueryOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum FieldFormat {
    /// A labelled grid, with # for walls and . for squares not reached; coloured in a terminal
    Text,
    /// The bare grid, with -1 for walls and squares not reached
    Csv,
    /// One object, with null for walls and squares not reached
    Json,
    /// A NumPy array of int32, or of float64 with costs, with -1 for walls and squares not reached
    Npy,
    /// A picture with axes and a legend
    Svg,
    /// The same picture in pixels
    Png,
}

impl FieldArgs {
    fn format(&self, destination: &Destination) -> Result<FieldFormat> {
        let asked = self.format.or(self.options.json.then_some(FieldFormat::Json));
        let extension = destination.extension().map(str::to_ascii_lowercase);
        match (asked.or(destination.format()), extension.as_deref()) {
            (None, Some(name @ ("jpg" | "jpeg" | "gif" | "bmp" | "webp" | "pdf" | "npz"))) => {
                Err(Error::input(format!("cannot write a .{name} file: use .png, .svg or .npy")))
            }
            (format, _) => Ok(format.unwrap_or(FieldFormat::Text)),
        }
    }
}

/// The two sides of `SQUARE=VALUE`. A lone `=` is a character of the map.
fn split_start(text: &str) -> (&str, Option<&str>) {
    let sides = text.rsplit_once('=').filter(|(square, _)| !square.is_empty());
    sides.map_or((text, None), |(square, start)| (square, Some(start)))
}

pub fn run(args: FieldArgs) -> Outcome {
    let destination = Destination::new(args.output.as_deref(), args.options.files())?;
    let format = args.format(&destination)?;
    if matches!(format, FieldFormat::Npy | FieldFormat::Png) {
        destination.check_takes_binary()?;
    }
    let (texts, starts): (Vec<_>, Vec<_>) = args.squares.iter().map(|it| split_start(it)).unzip();
    let (mut level, marks) = args.options.level(&texts)?;
    let (piece, map) = (level.piece().clone(), level.map().clone());
    let (notation, board) = (args.options.notation(), map.board());
    let mut sources = Targets::new();
    for (text, start) in texts.iter().zip(starts) {
        for square in marks.place_all(text, notation, board)? {
            sources.push_written(square, start)?;
        }
    }
    let squares = sources.squares();
    let options = FieldOptions::new().toward(args.to);
    let options = args.max_moves.map_or(options, |moves| options.max_moves(moves));
    let most = args.max_cost.as_deref().map(max_cost).transpose()?;
    let options = most.map_or(options, |cost| options.max_cost(cost));
    let field = level.field_of(&sources, options)?;
    let frame = NamedBoard { map: &map, notation, like: Marks::style(texts[0])? };
    note_walls_among(squares, &map, notation, frame.like);
    let named = match squares[..] {
        [only] => notation.write(only, board, frame.like).to_string(),
        _ => format!("the nearest of {} squares", squares.len()),
    };
    let (way, given) = if args.to { ("to", "target") } else { ("from", "source") };
    let unit = if field.has_costs() { "cost" } else { "moves" };
    let title = format!("{piece}: {unit} {way} {named}");
    let unreached =
        if args.max_moves.is_some() || most.is_some() { "not reached" } else { "unreachable" };
    let view = View { field, frame, title, unit, given, unreached };

    destination.write(|out| match format {
        FieldFormat::Text => {
            match Colours::of_stdout().filter(|_| matches!(destination, Destination::Stdout)) {
                Some(colours) => terminal::field(out, &view, colours),
                None => grid::text(out, &view),
            }
        }
        FieldFormat::Csv => field.rows().try_for_each(|row| write_csv_row(out, row)),
        FieldFormat::Json => {
            json::write_field(out, field, notation, board).and_then(|()| writeln!(out))
        }
        FieldFormat::Npy => {
            npy::write_header(out, field.shape(), field.number_type().into())?;
            npy::write_lengths(out, field.number_type().into(), field.rows().flatten())
        }
        FieldFormat::Svg => svg::write(out, &view),
        FieldFormat::Png => png::write(out, &view),
    })
}
