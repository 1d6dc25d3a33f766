//! `hoptable info`

use std::path::PathBuf;

use hoptable::{TableInfo, Tables};

use crate::failure::Outcome;
use crate::options::open_tables;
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
        // The name comes from the file, and must not steer the terminal.
        let piece = table.piece().to_string().replace(char::is_control, "\u{fffd}");
        let (shapes, limit, bytes) = (shapes(&table), table.limit(), table.byte_len());
        text += &format!("\n{piece}: all {shapes} up to {limit}x{limit}, {bytes} bytes");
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
        r#"{{"format_version": {}, "bytes": {}, "crc32": "{:08x}", "tables": [{}]}}"#,
        tables.format_version(),
        tables.byte_len(),
        tables.checksum(),
        tables.contents().map(describe).collect::<Vec<_>>().join(", ")
    )
}

fn shapes(table: &TableInfo) -> &'static str {
    if table.covers_rectangles() { "rectangles" } else { "squares" }
}
