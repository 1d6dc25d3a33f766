//! `hoptable export`

use std::path::PathBuf;

use clap::ValueEnum;
use hoptable::internal::{AllPairs, Language, check_array_name, write_array};
use hoptable::{Cost, Error, build::Origin};

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::npy::{self, Dtype};
use crate::options::QueryOptions;
use crate::progress;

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
    origin: FirstSquare,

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
enum FirstSquare {
    /// Row by row from the top
    TopLeft,
    /// Rank by rank from the bottom left, as in chess engines
    A1,
}

pub fn run(args: ExportArgs) -> Outcome {
    let destination = Destination::new(args.output.as_deref(), args.options.files())?;
    if args.options.json {
        return Err(Error::input("export writes rust, c or npy, not JSON: leave out --json").into());
    }
    let format = args.format.or(destination.format()).ok_or_else(|| {
        let ways = "give --format rust, c or npy, or -o with a file that ends in .rs, .h or .npy";
        Error::input(format!("no format to export in: {ways}"))
    })?;
    let language = match format {
        ExportFormat::Rust => Some(Language::RustStatic),
        ExportFormat::C => Some(Language::C),
        ExportFormat::Npy => None,
    };
    match language {
        Some(language) => check_array_name(&args.name, language)?,
        None => destination.check_takes_binary()?,
    }
    let (mut level, _) = args.options.level(&[])?;
    if level.costs().is_some() {
        return Err(Error::input("export counts moves, and takes no costs").into());
    }
    let origin = match args.origin {
        FirstSquare::TopLeft => Origin::TopLeft,
        FirstSquare::A1 => Origin::A1,
    };
    let spinner = progress::spinner("exporting");
    let (piece, map) = (level.piece().clone(), level.map().clone());
    let matrix =
        AllPairs::measure(&piece, &map, origin, |from, to, out| level.matrix(from, to, out))?;
    drop(spinner);
    destination.write(|out| match language {
        Some(language) => write_array(out, language, &args.name, &matrix),
        None => {
            let dtype = Dtype::Integer(if i8::try_from(matrix.longest()).is_ok() { 1 } else { 2 });
            let lengths =
                matrix.entries.iter().map(|&moves| u64::try_from(moves).ok().map(Cost::from));
            npy::write_header(out, (matrix.squares, matrix.squares), dtype)?;
            npy::write_lengths(out, dtype, lengths)
        }
    })
}
