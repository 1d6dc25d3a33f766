//! `hoptable matrix`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use hoptable::internal::{Marks, MatrixRows, Problem, WrittenSquare};
use hoptable::{Error, Result, Square};

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::files::{blocked_files, read_list};
use crate::matrix;
use crate::npy::Dtype;
use crate::options::{Holding, QueryOptions};
use crate::output::note_walls_among;

const EXAMPLES: &str = "\
Examples:
  hoptable matrix 'a1 d4' 'h8 c2 b3'
  hoptable matrix @robots.csv @tasks.csv --tables warehouse.hop -o distances.npy
  hoptable matrix S E --map maze.txt --piece wazir --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MatrixArgs {
    /// The sources, a row for each: '1,2 2,1', 'b3 c2', @FILE, or a character of --map
    #[arg(value_name = "FROM_LIST", allow_negative_numbers = true)]
    from: String,

    /// The targets, a column for each [default: the sources]
    #[arg(value_name = "TO_LIST", allow_negative_numbers = true)]
    to: Option<String>,

    /// How to write the matrix [default: by the extension of FILE, else csv]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    format: Option<MatrixFormat>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: QueryOptions,

    #[command(flatten)]
    holding: Holding,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MatrixFormat {
    /// Bare rows, with -1 for unreachable
    Csv,
    /// One object, with null for unreachable
    Json,
    /// A NumPy array of integers, or of float64 with costs, with -1 for unreachable
    Npy,
}

pub fn run(args: MatrixArgs) -> Outcome {
    let lists: Vec<String> = [args.from].into_iter().chain(args.to).collect();
    let inputs = args.options.files().chain(blocked_files(&lists));
    let destination = Destination::new(args.output.as_deref(), inputs)?;
    let by_extension =
        destination.extension().and_then(|name| MatrixFormat::from_str(name, true).ok());
    let format = args.format.or(args.options.json.then_some(MatrixFormat::Json)).or(by_extension);
    if format == Some(MatrixFormat::Npy) {
        destination.check_takes_binary()?;
    }
    let texts: Vec<&str> = lists.iter().map(String::as_str).collect();
    let (problem, mut solver, marks) = args.options.held_problem(&texts, &args.holding)?;
    let place =
        |(text, name)| squares(text, &problem, &marks).map_err(|error: Error| error.at(name));
    let lists =
        texts.into_iter().zip(["FROM_LIST", "TO_LIST"]).map(place).collect::<Result<Vec<_>>>()?;
    let (from, to) = (&lists[0][..], &lists[lists.len() - 1][..]);

    let rows = MatrixRows::new(&problem, &mut solver, [from, to])?;
    note_walls_among(&lists.concat(), &problem, WrittenSquare::Numbers(0, 0));
    destination.write(|out| match format.unwrap_or(MatrixFormat::Csv) {
        MatrixFormat::Csv => matrix::write_csv(out, rows),
        MatrixFormat::Json => matrix::write_json(out, rows).and_then(|()| writeln!(out)),
        MatrixFormat::Npy => matrix::write_npy(out, rows, [from.len(), to.len()], dtype(&problem)),
    })
}

fn squares(list: &str, problem: &Problem, marks: &Marks) -> Result<Vec<Square>> {
    match Marks::character(list) {
        Some(_) => marks.place_all(&[list], problem),
        None => problem.place_all(&read_list(list, problem.notation)?),
    }
}

/// `int32` if it is sure to hold every distance: a shortest path lands on no square twice.
fn dtype(problem: &Problem) -> Option<Dtype> {
    let area =
        problem.map.board().size().map_or(u64::MAX, |(rows, cols)| rows.saturating_mul(cols));
    problem.costs.is_none().then_some(if area <= 1 << 31 { Dtype::I32 } else { Dtype::I64 })
}
