//! `hoptable info`

use std::path::PathBuf;

use hoptable::internal::describe_costs;
use hoptable::{Level, TableInfo, Tables};

use crate::failure::Outcome;
use crate::{json, mapped, output};

const EXAMPLES: &str = "\
Examples:
  hoptable info knight.hop
  hoptable info knight.hop --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct InfoArgs {
    /// The table file
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: InfoArgs) -> Outcome {
    let tables = mapped::open(&args.file)?;
    output::line(if args.json { json::line(&json::file(&tables)) } else { as_text(&tables) })
}

fn as_text(tables: &Tables) -> String {
    let mut text = format!(
        "format version {}, {} bytes, CRC-32 {:08x}",
        tables.format_version(),
        tables.byte_len(),
        tables.checksum()
    );
    for table in tables.contents() {
        text += &format!("\n{}: {}, {} bytes", table.piece(), boards(&table), table.byte_len());
    }
    if let Ok(baked) = Level::from_tables(tables) {
        let (piece, board, layout) = (baked.piece(), baked.map().board(), json::layout(tables));
        let walls = baked.map().wall_count() as u64;
        let open = board.size().map_or(0, |(rows, cols)| rows * cols) - walls;
        text += &format!(
            "\n{piece}: baked {board} map, {open} open squares, {walls} walls, {layout} layout"
        );
        if let Some((terrain, diagonal)) = baked.costs().map(describe_costs) {
            text += &format!(", {terrain} costs, diagonal {diagonal}");
        }
    }
    text
}

fn boards(table: &TableInfo) -> String {
    let squares = format!("square boards up to {0}x{0}", table.limit());
    let rectangles =
        table.rectangle_limit().map(|side| format!("all rectangles up to {side}x{side}"));
    match rectangles {
        Some(rectangles) if table.covers_rectangles() => rectangles,
        Some(rectangles) => format!("{squares} and {rectangles}"),
        None => squares,
    }
}
