//! `hoptable info`

use std::path::PathBuf;

use hoptable::{Baked, TableInfo, Tables};

use crate::failure::Outcome;
use crate::files::open_tables;
use crate::{json, output};

const EXAMPLES: &str = "\
Examples:
  hoptable info knight.hop
  hoptable info knight.hop --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The table file
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let tables = open_tables(&args.file)?;
    output::line(if args.json { as_json(&tables) } else { as_text(&tables) })
}

fn as_text(tables: &Tables) -> String {
    let mut text = format!(
        "format version {}, {} bytes, CRC-32 {:08x}",
        tables.format_version(),
        tables.byte_len(),
        tables.checksum()
    );
    for table in tables.contents() {
        let piece = table.piece();
        let (shapes, limit, bytes) = (shapes(&table), table.limit(), table.byte_len());
        text += &format!("\n{piece}: all {shapes} up to {limit}x{limit}, {bytes} bytes");
    }
    if let Some(baked) = tables.baked() {
        let (piece, board, open) = (baked.piece(), baked.board(), baked.open_squares());
        let (walls, layout) = (baked.map().wall_count(), layout(&baked));
        text += &format!(
            "\n{piece}: baked {board} map, {open} open squares, {walls} walls, {layout} layout"
        );
    }
    text
}

fn as_json(tables: &Tables) -> String {
    let describe = |table: TableInfo| {
        format!(
            r#"{{"piece": {}, "limit": {}, "boards": "{}", "bytes": {}}}"#,
            json::string(table.piece()),
            table.limit(),
            shapes(&table),
            table.byte_len()
        )
    };
    format!(
        r#"{{"format_version": {}, "bytes": {}, "crc32": "{:08x}", "tables": [{}]{}}}"#,
        tables.format_version(),
        tables.byte_len(),
        tables.checksum(),
        tables.contents().map(describe).collect::<Vec<_>>().join(", "),
        tables.baked().as_ref().map(baked_member).unwrap_or_default()
    )
}

fn baked_member(baked: &Baked) -> String {
    let (rows, cols) = baked.board().size().unwrap_or_default();
    let (piece, layout) = (json::string(baked.piece()), layout(baked));
    let (open, walls) = (baked.open_squares(), baked.map().wall_count());
    let size =
        format!(r#""rows": {rows}, "cols": {cols}, "open_squares": {open}, "walls": {walls}"#);
    format!(r#", "baked": {{"piece": {piece}, {size}, "layout": "{layout}"}}"#)
}

fn layout(baked: &Baked) -> &'static str {
    if baked.is_dense() { "dense" } else { "labels" }
}

pub fn shapes(table: &TableInfo) -> &'static str {
    if table.covers_rectangles() { "rectangles" } else { "squares" }
}
