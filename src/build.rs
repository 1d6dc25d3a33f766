//! Tables as a step of your own build.
//!
//! Call these from `build.rs`, and embed each table with [`include_tables!`](crate::include_tables).
//! They tell Cargo to run the script again only when it, or a map that it read, changes.
//!
//! ```no_run
//! fn main() -> hoptable::Result<()> {
//!     hoptable::build::pieces("chess", &["knight", "bishop"], 8)
//! }
//! ```
#![allow(clippy::needless_doctest_main, reason = "the example is a whole build script")]

use std::path::PathBuf;

use crate::board::generate::generator::Generator;
use crate::error::{Error, Result, quoted};
pub use crate::export::Origin;
use crate::export::source::{Language, write_array};
use crate::export::{AllPairs, name::check_array_name};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::solver::Solver;
#[cfg(feature = "bake")]
use crate::{
    baked::baker::Baker, io::files::open_file, io::map::legend::Legend, model::costs::Costs,
};

/// Generates the tables of these pieces for boards up to `limit`, under this name.
pub fn pieces(name: &str, pieces: &[&str], limit: u32) -> Result<()> {
    let mut generator = Generator::new();
    for piece in pieces {
        generator = generator.table(read_piece(piece)?, limit);
    }
    generator.write(destination(name)?)
}

/// Writes a piece's distances on a map of up to 4,096 squares as Rust source, so that the finished
/// program needs neither hoptable nor `std`:
/// `include!(concat!(env!("OUT_DIR"), "/KNIGHT.rs"))`, if the name is `KNIGHT`.
///
/// That gives `pub const KNIGHT: [[i8; N]; N]`, indexed `[from][to]`, with -1 for unreachable. The
/// entries are `i16` if a distance is over 127.
pub fn array(name: &str, piece: &str, map: &Map, origin: Origin) -> Result<()> {
    check_array_name(name, Language::RustConst)?;
    let path = destination(name)?.with_extension("rs");
    let (piece, mut solver) = (read_piece(piece)?, Solver::new());
    let pairs = AllPairs::measure(&piece, map, origin, |from, to, out| {
        solver.matrix(&piece, map, from, to, out).map(drop)
    })?;
    let mut text = Vec::new();
    write_array(&mut text, Language::RustConst, name, &pairs)
        .and_then(|()| std::fs::write(&path, text))
        .map_err(|cause| Error::io("write", &path, &cause))
}

/// Bakes the map in a file for this piece, under this name. A relative path starts from the folder
/// of your `Cargo.toml`. It needs the `bake` feature.
#[cfg(feature = "bake")]
pub fn map(name: &str, piece: &str, path: impl AsRef<std::path::Path>) -> Result<()> {
    map_with_legend(name, piece, path, &Legend::new())
}

/// As [`map`], with a legend that says which characters, numbers or grey levels are walls.
#[cfg(feature = "bake")]
pub fn map_with_legend(
    name: &str,
    piece: &str,
    path: impl AsRef<std::path::Path>,
    legend: &Legend,
) -> Result<()> {
    let (piece, path) = (read_piece(piece)?, path.as_ref());
    println!("cargo::rerun-if-changed={}", path.display());
    Baker::new(&piece, &legend.load(path)?).write(destination(name)?)
}

/// As [`map_with_legend`], for the least cost in place of the fewest moves. The cost of each square
/// comes from the legend or from `costs`, and the diagonal's factor from `costs`.
#[cfg(feature = "bake")]
pub fn map_with_costs(
    name: &str,
    piece: &str,
    path: impl AsRef<std::path::Path>,
    legend: &Legend,
    costs: &Costs,
) -> Result<()> {
    let (piece, path) = (read_piece(piece)?, path.as_ref());
    println!("cargo::rerun-if-changed={}", path.display());
    let read = legend.read_with_costs(open_file(path)?);
    let (map, by_legend) = read.map_err(|error| error.at(path.display()))?;
    if by_legend.terrain.is_some() && costs.terrain.is_some() {
        return Err(Error::input("both the legend and the costs give each square a cost"));
    }
    let terrain = by_legend.terrain.or_else(|| costs.terrain.clone());
    let costs = Costs { terrain, diagonal: costs.diagonal };
    Baker::new(&piece, &map).costs(&costs).write(destination(name)?)
}

fn read_piece(text: &str) -> Result<Piece> {
    let piece: Piece = text.parse()?;
    piece.notes().iter().for_each(|note| println!("cargo::warning={piece}: {note}"));
    Ok(piece)
}

fn destination(name: &str) -> Result<PathBuf> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return Err(Error::input(format!(
            "{} cannot name tables: use letters, digits, dots, hyphens and underscores",
            quoted(name)
        )));
    }
    let folder = std::env::var_os("OUT_DIR")
        .ok_or_else(|| Error::input("OUT_DIR is not set: call this from a build script"))?;
    // Naming anything stops Cargo from watching every file. A changed script reruns regardless.
    println!("cargo::rerun-if-env-changed=OUT_DIR");
    Ok(PathBuf::from(folder).join(format!("{name}.hop")))
}
