//! `hoptable info`

use std::collections::HashMap;
use std::fs::File;
use std::hash::Hash;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hoptable::internal::{MapFile, describe_costs};
use hoptable::{Error, Legend, Level, Piece, Result, Square, TableInfo, Tables};
use serde_json::{Value, json};

use crate::destination::print_line;
use crate::failure::Outcome;
use crate::files::is_standard_input;
use crate::map_options::LegendOptions;
use crate::{json, mapped, notes};

const EXAMPLES: &str = "\
Examples:
  hoptable info knight.hop
  hoptable info knight.hop --json
  hoptable info maze.txt --walls '#'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct InfoArgs {
    /// A table file or a map, or - for a map on standard input
    file: PathBuf,

    #[command(flatten)]
    legend: LegendOptions,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: InfoArgs) -> Outcome {
    let legend = args.legend.read()?;
    let is_plain = legend == Legend::new();
    let (text, object) = if !is_table(&args.file) || !is_plain && !args.file.is_file() {
        describe_map(&args.file, &legend)?
    } else if is_plain {
        describe_tables(&mapped::open(&args.file)?)
    } else {
        return Err(Error::input("--walls, --open and --cost are for a map, not a table").into());
    };
    print_line(if args.json { json::line(&object) } else { text })
}

/// Goes by the name too, so that a damaged table is reported as one. A pipe cannot be looked into.
fn is_table(path: &Path) -> bool {
    let starts_as_one = || {
        let mut head = [0; 4];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut head));
        read.is_ok() && head == *b"\x89HOP"
    };
    let is_named = path.extension().is_some_and(|extension| extension == "hop");
    !is_standard_input(path) && (is_named || !path.is_file() || starts_as_one())
}

/// As text and as JSON.
fn describe_map(path: &Path, legend: &Legend) -> Result<(String, Value)> {
    let file = if is_standard_input(path) {
        MapFile::read(io::stdin().lock(), Some("standard input"))?
    } else {
        MapFile::from_path(path)?
    };
    // The kinds are what one needs to write a legend, so a map that lacks one still shows them.
    let level = match judged(&file, legend) {
        Ok(level) => Some(level),
        Err(error) if *legend == Legend::new() => {
            notes::note(format_args!("note: {error}; give --walls or --open"));
            None
        }
        Err(error) => return Err(error),
    };
    let ((rows, cols), format) = (file.shape(), file.format());
    let (mut text, mut listed) = (format!("{format}, {rows}x{cols}"), Vec::new());
    for Kind { held, first, count } in kinds(&file) {
        let square = Square::new((first / cols) as i64, (first % cols) as i64);
        let cost = level.as_ref().map(|level| level.cost(square)).transpose()?;
        let meaning = cost.map_or("unknown", |cost| if cost.is_some() { "open" } else { "wall" });
        let shown = held.as_str().map_or_else(|| held.to_string(), |held| format!("'{held}'"));
        text += &format!("\n{shown}: {count}, {meaning}");
        if let Some(cost) = cost.flatten().filter(|&cost| cost != 1.0) {
            text += &format!(", cost {cost}");
        }
        listed.push(json!({"kind": held, "count": count, "meaning": meaning, "cost": cost}));
    }
    Ok((text, json!({"format": format, "rows": rows, "cols": cols, "kinds": listed})))
}

fn judged(file: &MapFile, legend: &Legend) -> Result<Level> {
    let mut map = file.map(legend, &[])?;
    let mut costs = file.costs(legend, &mut map)?;
    let mut level = Level::new(Piece::wazir(), map.clone());
    level.swap_ground(&mut map, &mut costs);
    Ok(level)
}

/// The squares that hold one character or value.
struct Kind {
    held: Value,
    /// The index of the first of them, row by row.
    first: usize,
    count: usize,
}

/// In the order in which they first occur.
fn kinds(file: &MapFile) -> Vec<Kind> {
    if let Some(characters) = file.characters() {
        return tally(characters, |character| json!(character));
    }
    // Adding 0 makes one kind of 0 and -0. JSON has no number for `inf` or `NaN`.
    tally(file.values().into_iter().flatten().map(|value| (value + 0.0).to_bits()), |bits| {
        let text = f64::from_bits(bits).to_string();
        text.parse().unwrap_or(Value::String(text))
    })
}

fn tally<T: Copy + Eq + Hash>(squares: impl Iterator<Item = T>, show: fn(T) -> Value) -> Vec<Kind> {
    let mut kinds = HashMap::new();
    for (first, held) in squares.enumerate() {
        kinds.entry(held).or_insert_with(|| Kind { held: show(held), first, count: 0 }).count += 1;
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    kinds.sort_by_key(|kind| kind.first);
    kinds
}

/// As text and as JSON.
fn describe_tables(tables: &Tables) -> (String, Value) {
    let (version, bytes) = (tables.format_version(), tables.byte_len());
    let crc = format!("{:08x}", tables.checksum());
    let mut text = format!("format version {version}, {bytes} bytes, CRC-32 {crc}");
    let mut listed = Vec::new();
    for table in tables.contents() {
        text += &format!("\n{}: {}, {} bytes", table.piece(), boards(&table), table.byte_len());
        listed.push(json::coverage(&table, ("bytes", table.byte_len().into())));
    }
    let mut object =
        json!({"format_version": version, "bytes": bytes, "crc32": crc, "tables": listed});
    if let Ok(baked) = Level::from_tables(tables) {
        let (piece, board) = (baked.piece().to_string(), baked.map().board());
        let ((rows, cols), walls) = (board.size().unwrap_or_default(), baked.map().wall_count());
        let open = rows * cols - walls as u64;
        let layout =
            if tables.baked().is_some_and(|it| it.is_dense()) { "dense" } else { "labels" };
        text += &format!(
            "\n{piece}: baked {board} map, {open} open squares, {walls} walls, {layout} layout"
        );
        object["baked"] = json!({
            "piece": piece, "rows": rows, "cols": cols,
            "open_squares": open, "walls": walls, "layout": layout,
        });
        if let Some((terrain, diagonal)) = baked.costs().map(describe_costs) {
            text += &format!(", {terrain} costs, diagonal {diagonal}");
        }
        json::add_costs(&mut object["baked"], &baked);
    }
    (text, object)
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
