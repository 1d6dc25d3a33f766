//! `hoptable matrix`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use hoptable::Result;
use hoptable::internal::{Marks, MatrixRows, WrittenSquare};

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::files::{blocked_files, read_list};
use crate::lengths::write_csv_row;
use crate::notes::note_walls_among;
use crate::options::{Holding, QueryOptions};
use crate::{json, npy};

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
    let asked = args.format.or(args.options.json.then_some(MatrixFormat::Json));
    let format = asked.or(destination.format()).unwrap_or(MatrixFormat::Csv);
    if format == MatrixFormat::Npy {
        destination.check_takes_binary()?;
    }
    let named: Vec<&str> = lists.iter().flat_map(|list| characters(list)).collect();
    let (catalog, marks) = args.options.catalog(&named, &args.holding)?;
    let (mut level, notation) = (catalog.default_level()?, args.options.notation());
    let (map, dtype) = (level.map().clone(), level.number_type().into());
    let place = |list| match &characters(list)[..] {
        [] => notation.place_all(&read_list(list, notation)?, map.board()),
        characters => {
            let each = characters.iter().map(|it| marks.place_all(it, notation, map.board()));
            Ok(each.collect::<Result<Vec<_>>>()?.concat())
        }
    };
    let mut placed = Vec::new();
    for (list, name) in lists.iter().zip(["FROM_LIST", "TO_LIST"]) {
        placed.push(place(list).map_err(|error| error.at(name))?);
    }
    let (from, to) = (&placed[0][..], &placed[placed.len() - 1][..]);

    let mut rows = MatrixRows::new(&mut level, [from, to])?;
    note_walls_among(&placed.concat(), &map, notation, WrittenSquare::Numbers(0, 0));
    destination.write(|out| {
        match format {
            MatrixFormat::Json => {
                return json::write_matrix(out, rows).and_then(|()| writeln!(out));
            }
            MatrixFormat::Npy => npy::write_header(out, (from.len(), to.len()), dtype)?,
            MatrixFormat::Csv => {}
        }
        while let Some(row) = rows.next_row().map_err(io::Error::other)? {
            match format {
                MatrixFormat::Npy => npy::write_lengths(out, dtype, row)?,
                _ => write_csv_row(out, row)?,
            }
        }
        Ok(())
    })
}

/// The characters of the map that a list names its squares by. `1 2` is a square's numbers instead.
fn characters(list: &str) -> Vec<&str> {
    let words: Vec<_> = list.split_whitespace().collect();
    if Marks::character(list).is_some() {
        vec![list]
    } else if words.iter().all(|word| Marks::character(word).is_some_and(|c| !c.is_ascii_digit())) {
        words
    } else {
        Vec::new()
    }
}
