//! The hoptable program: each command parses its input, calls the library and prints.

mod batch;
mod destination;
mod distance;
mod export;
mod failure;
mod field;
mod fields;
mod files;
mod generate;
mod help;
mod info;
mod json;
mod npy;
mod options;
mod output;
mod path;
mod pieces;
mod progress;
mod query;
mod render;
mod resolver;
#[cfg(feature = "serve")]
mod serve;
mod setting;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  hoptable distance a1 h8
  hoptable distance 0,0 499,499 --board 500
  hoptable path a1 h8 --blocked 'b3 d4'
  hoptable field a1
  hoptable distance e1 e9 --board 9 --piece silver
  hoptable generate -o knight.hop --limit 1000
  hoptable batch queries.txt --board 1000 --tables knight.hop

Exit status: 0 for an answer (-1 is one), 2 for bad input or input past a limit, 1 for an I/O \
failure or a damaged table.";

/// Exact move distances on boards, from precomputed tables
#[derive(Parser)]
#[command(name = "hoptable", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the least number of moves between two squares, or -1
    Distance(distance::Args),
    /// Print one shortest path between two squares, or -1
    Path(path::Args),
    /// Print the distance to every square
    Field(field::Args),
    /// Answer one query a line, from a file or standard input
    Batch(batch::Args),
    /// Write a table file
    Generate(generate::Args),
    /// Show what a table file holds
    Info(info::Args),
    /// Check a table file's checksum and structure
    Verify(verify::Args),
    /// Write one board's table as Rust, a C header or a NumPy array
    Export(export::Args),
    /// List the pieces that have names
    Pieces(pieces::Args),
    /// Answer over HTTP, with a page to explore the answers
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Print a shell's completion script
    Completions(help::CompletionsArgs),
    /// Print the man page
    #[command(after_help = help::MAN_EXAMPLES)]
    Man,
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(options::shield_negative_squares(std::env::args_os()));
    let outcome = match cli.command {
        Command::Distance(args) => distance::run(args),
        Command::Path(args) => path::run(args),
        Command::Field(args) => field::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Info(args) => info::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Pieces(args) => pieces::run(args),
        Command::Export(args) => export::run(args),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args),
        Command::Completions(args) => help::completions(args, Cli::command()),
        Command::Man => help::man(Cli::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
