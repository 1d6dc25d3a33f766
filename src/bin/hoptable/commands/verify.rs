//! `hoptable verify`

use std::path::PathBuf;

use crate::destination::print_line;
use crate::failure::Outcome;
use crate::files::open_tables;
use crate::json;
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  hoptable verify knight.hop
  hoptable verify knight.hop --deep";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct VerifyArgs {
    /// The table file
    file: PathBuf,

    /// Also check every entry, and compare answers with a plain search
    #[arg(long)]
    deep: bool,

    /// With --deep, map the file instead of loading it; a change to it is then an error
    #[arg(long)]
    mmap: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: VerifyArgs) -> Outcome {
    // Opening checks the checksum and the structure.
    let tables = open_tables(&args.file, args.mmap || !args.deep)?;
    let file = args.file.display();
    let compared = if args.deep {
        let _progress = progress::spinner("comparing with a plain search");
        tables.verify().map_err(|error| error.at(&file))?
    } else {
        0
    };
    let search = if tables.baked_costs().is_some() {
        "Dijkstra's algorithm"
    } else {
        "breadth-first search"
    };
    let sound = format!("{file}: ok: checksum and structure are sound");
    print_line(match (args.json, args.deep) {
        (true, _) => json::line(&serde_json::json!({"ok": true, "answers_compared": compared})),
        (false, true) => format!("{sound}, and {compared} answers agree with {search}"),
        (false, false) => sound,
    })
}
