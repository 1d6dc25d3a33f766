//! The hoptable program: each command parses its input, calls the library and prints.

mod batch;
mod commands;
mod destination;
mod failure;
mod files;
mod json;
mod lengths;
mod map_options;
mod mapped;
mod notes;
mod npy;
mod options;
mod progress;
mod render;
#[cfg(feature = "serve")]
mod serve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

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
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(options::shield_negative_squares(std::env::args_os()));
    let outcome = cli.command.run(Cli::command);
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
