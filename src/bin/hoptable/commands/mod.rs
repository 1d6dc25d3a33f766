//! The commands, one a file: their arguments, and what they print.

mod batch;
mod count;
mod distance;
mod export;
mod field;
mod generate;
mod help;
mod info;
mod matrix;
mod path;
mod pieces;
mod verify;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Print the least number of moves, or the least cost, between two squares, or -1
    Distance(distance::DistanceArgs),
    /// Print one shortest path between two squares, or -1
    Path(path::PathArgs),
    /// Print the distance to every square
    Field(field::FieldArgs),
    /// Print the distance from each of some squares to each of some others
    Matrix(matrix::MatrixArgs),
    /// Print how many shortest paths join two squares
    Count(count::CountArgs),
    /// Answer one query a line, from a file or standard input
    Batch(batch::BatchArgs),
    /// Write a table file
    Generate(generate::GenerateArgs),
    /// Show what a table file holds, or how a map file is read
    Info(info::InfoArgs),
    /// Check a table file's checksum and structure
    Verify(verify::VerifyArgs),
    /// Write one board's table as Rust, a C header or a NumPy array
    Export(export::ExportArgs),
    /// List the pieces that have names
    Pieces(pieces::PiecesArgs),
    /// Answer over HTTP, with a page to explore the answers
    #[cfg(feature = "serve")]
    Serve(crate::serve::ServiceOptions),
    /// Print a shell's completion script
    Completions(help::CompletionsArgs),
    /// Print the man page
    #[command(after_help = help::MAN_EXAMPLES)]
    Man,
}

impl Command {
    /// Runs it. `program` describes the whole command line, for the commands that document it.
    pub fn run(self, program: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Distance(args) => distance::run(args),
            Self::Path(args) => path::run(args),
            Self::Field(args) => field::run(args),
            Self::Matrix(args) => matrix::run(args),
            Self::Count(args) => count::run(args),
            Self::Batch(args) => batch::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Info(args) => info::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Pieces(args) => pieces::run(args),
            Self::Export(args) => export::run(args),
            #[cfg(feature = "serve")]
            Self::Serve(args) => crate::serve::run(args),
            Self::Completions(args) => help::completions(args, program()),
            Self::Man => help::man(program()),
        }
    }
}
