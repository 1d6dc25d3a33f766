//! The generator's front: which tables to make, and where to put them.

use std::path::Path;

use super::{clearance, pack};
use crate::error::{Error, Result};
use crate::format::container::{self, MAX_SECTIONS};
use crate::format::grid::{Grid, MAX_LIMIT, Shape};
use crate::format::publish::Staged;
use crate::model::piece::Piece;

/// Makes a table file: every distance on every empty board up to a limit, for each piece given.
///
/// The same tables give the same bytes on any machine.
///
/// ```
/// use hoptable::{Generator, Piece, Tables};
///
/// let bytes = Generator::new().table(Piece::knight(), 64).generate()?;
/// let tables = Tables::from_bytes(bytes)?;
/// # Ok::<(), hoptable::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Generator {
    tables: Vec<(Piece, u32)>,
}

impl Generator {
    /// A generator with no tables yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a table for boards of up to `limit` rows and columns: every rectangle for a leaper,
    /// every square for a rider. A piece that is added twice keeps the higher limit.
    #[must_use]
    pub fn table(mut self, piece: Piece, limit: u32) -> Self {
        match self.tables.iter_mut().find(|(known, _)| *known == piece) {
            Some((_, known)) => *known = limit.max(*known),
            None => self.tables.push((piece, limit)),
        }
        self
    }

    /// Generates the tables and gives the bytes of their file.
    pub fn generate(&self) -> Result<Vec<u8>> {
        if self.tables.is_empty() {
            return Err(Error::input("there is nothing to generate: name at least one piece"));
        }
        if self.tables.len() > MAX_SECTIONS {
            return Err(Error::limit(format!("a file holds at most {MAX_SECTIONS} tables")));
        }
        let shapes = self.tables.iter().map(|(piece, limit)| shape(piece, *limit));
        let shapes = shapes.collect::<Result<Vec<Shape>>>()?;
        let grids = self.tables.iter().zip(shapes).map(|((piece, _), shape)| grid(piece, shape));
        let grids = grids.collect::<Result<Vec<Grid>>>()?;
        let drafts = grids.iter().map(Grid::draft).collect();
        Ok(container::assemble(drafts, |index, section| grids[index].write(section)))
    }

    /// Generates the tables and writes their file.
    ///
    /// The file is replaced in one step: whatever fails, and whoever is reading it, the path holds
    /// the old file or the new one, whole.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        Staged::create(path.as_ref())?.publish(&self.generate()?)
    }
}

fn shape(piece: &Piece, limit: u32) -> Result<Shape> {
    if limit == 0 {
        return Err(Error::input("a limit of 0 covers no board: it must be at least 1"));
    }
    if limit > MAX_LIMIT {
        return Err(Error::limit(format!("the limit {limit} is too large: at most {MAX_LIMIT}")));
    }
    let folded = [piece.mirrors(piece, (-1, 1)), piece.mirrors(piece, (1, -1))];
    Ok(Shape { limit, rectangles: !piece.is_rider(), folded })
}

fn grid(piece: &Piece, shape: Shape) -> Result<Grid> {
    let labels = clearance::search(piece, shape, &mut |_| true).ok_or_else(|| {
        Error::limit(format!("the {piece}'s distances outgrow a table at limit {}", shape.limit))
    })?;
    Ok(pack::pack(piece, labels))
}
