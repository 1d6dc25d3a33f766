//! `hoptable export`

use std::path::PathBuf;

use clap::ValueEnum;
use hoptable::internal::{Length, MatrixRows, Problem};
use hoptable::{Board, Error, Result, Solver, Square};

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::npy::{self, Dtype};
use crate::options::QueryOptions;
use crate::progress::Progress;
use crate::source::{self, Language, Matrix, name};

const MAX_SQUARES: u64 = 64 * 64;

const EXAMPLES: &str = "\
Examples:
  hoptable export -o knight.rs
  hoptable export --format c --origin a1 --name knight_distance
  hoptable export -o rook.npy --piece rook --board 6x9 --blocked 'c3 d4'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("json", |arg| arg.hide(true)))]
pub struct ExportArgs {
    /// How to write the table [default: by the extension of FILE]
    #[arg(long, ignore_case = true)]
    format: Option<ExportFormat>,

    /// The name of the array in Rust or C
    #[arg(long, default_value = "DISTANCE")]
    name: String,

    /// The square with index 0
    #[arg(long, ignore_case = true, default_value = "top-left")]
    origin: Origin,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: QueryOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExportFormat {
    /// A static array (.rs)
    #[value(alias = "rs")]
    Rust,
    /// A header for C and C++ (.h, .hpp)
    #[value(aliases = ["h", "hh", "hpp", "cc", "cpp"])]
    C,
    /// A NumPy array (.npy)
    Npy,
}

#[derive(Clone, Copy, ValueEnum)]
enum Origin {
    /// Row by row from the top
    TopLeft,
    /// Rank by rank from the bottom left, as in chess engines
    A1,
}

pub fn run(args: ExportArgs) -> Outcome {
    let destination = Destination::new(args.output.as_deref(), args.options.files())?;
    let by_extension = || ExportFormat::from_str(destination.extension()?, true).ok();
    if args.options.json {
        return Err(Error::input("export writes rust, c or npy, not JSON: leave out --json").into());
    }
    let format = args.format.or_else(by_extension).ok_or_else(|| {
        let ways = "give --format rust, c or npy, or -o with a file that ends in .rs, .h or .npy";
        Error::input(format!("no format to export in: {ways}"))
    })?;
    let language = match format {
        ExportFormat::Rust => Some(Language::Rust),
        ExportFormat::C => Some(Language::C),
        ExportFormat::Npy => None,
    };
    match language {
        Some(language) => name::check(&args.name, language)?,
        None => destination.check_takes_binary()?,
    }
    let (problem, solver, _) = args.options.problem(&[])?;
    let matrix = measure(problem, solver, args.origin)?;
    destination.write(|out| match language {
        Some(language) => source::write(out, language, &args.name, &matrix),
        None => {
            let lengths =
                matrix.entries.iter().map(|&moves| moves.try_into().ok().map(Length::Moves));
            npy::write_header(out, &[matrix.squares; 2], Some(matrix.dtype))?;
            npy::write_lengths(out, Some(matrix.dtype), lengths)
        }
    })
}

fn size(board: Board) -> Result<(i64, i64)> {
    match board.size() {
        Some((rows, cols)) if rows.saturating_mul(cols) <= MAX_SQUARES => {
            Ok((rows as i64, cols as i64))
        }
        _ => Err(Error::limit(format!(
            "the {board} board is past the export limit of {MAX_SQUARES} squares (64x64); \
                 `hoptable generate` makes tables for larger boards"
        ))),
    }
}

fn measure(problem: Problem, mut solver: Solver, origin: Origin) -> Result<Matrix> {
    let Problem { piece, map, costs: None, .. } = &problem else {
        return Err(Error::input("export counts moves, and takes no costs"));
    };
    let (rows, cols) = size(map.board())?;
    let square = |index: i64| match origin {
        Origin::TopLeft => Square::new(index / cols, index % cols),
        Origin::A1 => Square::new(rows - 1 - index / cols, index % cols),
    };
    let squares: Vec<Square> = (0..rows * cols).map(square).collect();

    let progress = Progress::spinner("exporting");
    let mut entries = Vec::with_capacity(squares.len().pow(2));
    let mut matrix = MatrixRows::new(&problem, &mut solver, [&squares; 2], &|| Ok(()))?;
    while let Some(row) = matrix.next_row()? {
        // A shortest path enters no square twice, so a distance is below MAX_SQUARES.
        entries.extend(row.map(|moves| moves.map_or(-1, |moves| moves.to_f64() as i16)));
    }
    drop(progress);
    let longest = entries.iter().copied().fold(0, i16::max);

    let (corner, row) = match origin {
        Origin::TopLeft => ("top left square", "rows counted from the top"),
        Origin::A1 => ("bottom left square (a1)", "rows counted from the bottom"),
    };
    let legend = vec![
        "Made by hoptable export.".to_owned(),
        format!("Piece: {piece}."),
        format!("Rows: {rows}. Columns: {cols}. Walls: {}.", map.wall_count()),
        "The entry at from, to is the least number of moves, or -1 for unreachable.".to_owned(),
        format!("Index 0 is the {corner}: index = row * {cols} + column, {row}."),
    ];
    Ok(Matrix { squares: squares.len(), entries, dtype: Dtype::holding(longest as u64), legend })
}
