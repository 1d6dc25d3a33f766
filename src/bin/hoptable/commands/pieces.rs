//! `hoptable pieces`

use hoptable::internal::{NAMED_PIECES, NamedPiece};

use crate::destination::print_line;
use crate::failure::Outcome;
use crate::json;

const OTHERS: &str = "\
--piece also takes:
  Betza notation     WfF, NN, R4, nN
  a leaper           1,4
  a list of leaps    '(-1,0) (1,2)', as rows down and columns right

Forward is toward row 0, or with --flip toward the last row.

Examples:
  hoptable pieces
  hoptable pieces --json";

#[derive(clap::Args)]
#[command(after_help = OTHERS)]
pub struct PiecesArgs {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: PiecesArgs) -> Outcome {
    let lines =
        NAMED_PIECES.iter().map(|piece| if args.json { json::line(piece) } else { as_text(piece) });
    print_line(lines.collect::<Vec<_>>().join("\n"))
}

fn as_text(piece: &NamedPiece) -> String {
    let notation = piece.notation.unwrap_or("-");
    let line = format!("{:16} {notation:4} {}", piece.name, piece.description);
    match piece.aliases {
        [] => line,
        aliases => format!("{line} (also {})", aliases.join(", ")),
    }
}
