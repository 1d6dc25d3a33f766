//! `hoptable generate`

use std::path::PathBuf;

use hoptable::{Generator, Piece};

use crate::failure::Outcome;
use crate::options::read_piece;
use crate::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  hoptable generate -o knight.hop
  hoptable generate -o both.hop --piece knight --piece bishop --limit 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write; one that exists is replaced atomically
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// A name from `hoptable pieces`, Betza notation, a leaper A,B, or a list of leaps; may repeat
    #[arg(long, value_name = "P", default_value = "knight")]
    piece: Vec<String>,

    /// Use the other player's pieces: forward is toward the last row
    #[arg(long)]
    flip: bool,

    /// The longest side of a board that the tables cover
    #[arg(long, value_name = "N", default_value_t = 500, allow_negative_numbers = true)]
    limit: u32,
}

pub fn run(args: Args) -> Outcome {
    let mut pieces: Vec<Piece> = Vec::new();
    for name in &args.piece {
        let piece = read_piece(name)?;
        let piece = if args.flip { piece.flipped() } else { piece };
        if !pieces.contains(&piece) {
            pieces.push(piece);
        }
    }
    let add = |generator: Generator, piece| generator.table(piece, args.limit);
    let generator = pieces.into_iter().fold(Generator::new(), add);
    let progress = Progress::fraction("generating");
    Ok(generator.write_with_progress(&args.output, |done| progress.set_fraction(done))?)
}
