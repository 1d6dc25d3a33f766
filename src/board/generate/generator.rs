//! The generator's front: which tables to make, and where to put them.

use std::path::Path;

use super::cost::{self, Cost};
use super::pack;
use crate::error::{Error, Result};
use crate::format::container::{self, MAX_TABLES};
use crate::format::grid::{Grid, MAX_LIMIT, RIDER_RECTANGLES, Shape};
use crate::io::publish::publish;
use crate::model::piece::Piece;
use crate::stop::Stop;

/// The work between two reports of progress.
const REPORT_EVERY: u64 = 1 << 20;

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
    /// and for a rider the square boards and every rectangle up to 32×32. A piece that is added
    /// twice keeps the higher limit.
    #[must_use]
    pub fn table(mut self, piece: Piece, limit: u32) -> Self {
        match self.tables.iter_mut().find(|(known, _)| *known == piece) {
            Some((_, known)) => *known = limit.max(*known),
            None => self.tables.push((piece, limit)),
        }
        self
    }

    /// Generates the tables and gives the bytes of their file.
    ///
    /// A table that would take more than about a minute or 4 GiB is refused at once, with a limit
    /// that works.
    pub fn generate(&self) -> Result<Vec<u8>> {
        self.run(|_| {}, &Stop::default())
    }

    fn run(&self, mut progress: impl FnMut(f64), stop: &Stop) -> Result<Vec<u8>> {
        if self.tables.is_empty() {
            return Err(Error::input("there is nothing to generate: name at least one piece"));
        }
        if self.tables.len() > MAX_TABLES {
            return Err(Error::limit(format!("a file holds at most {MAX_TABLES} tables")));
        }
        // Every table is priced before the first is made, so that a refusal comes at once.
        let mut parts = Vec::new();
        for (piece, limit) in &self.tables {
            stop.check()?;
            parts.extend(plan(piece, *limit)?);
        }
        let total: u64 = parts.iter().map(|part| part.expected).sum();
        let (mut grids, mut done) = (Vec::new(), 0);
        for Part { piece, shape, expected } in parts {
            let mut next_report = 0;
            let is_wanted = |work: u64| {
                if work < next_report {
                    return true;
                }
                next_report = work + REPORT_EVERY;
                progress((done + work.min(expected)) as f64 / total as f64);
                stop.check().is_ok()
            };
            let made = grid(piece, shape, Cost::CEILING, is_wanted);
            stop.check()?;
            grids.push(made.ok_or_else(|| too_costly(piece, shape.limit, "try a lower one"))?);
            done += expected;
        }
        let bytes = file(&grids);
        stop.check().map(|()| bytes)
    }

    /// Generates the tables and writes their file.
    ///
    /// The file is replaced in one step: whatever fails, and whoever is reading it, the path holds
    /// the old file or the new one, whole. A read-only file is refused.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write_with_progress(path, |_| {})
    }

    /// As [`Generator::write`], calling `progress` now and then with an estimate of the share of
    /// the work that is done, from 0 to 1.
    pub fn write_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: impl FnMut(f64),
    ) -> Result<()> {
        publish(path.as_ref(), || self.run(progress, &Stop::default()))
    }
}

/// As [`Generator::write`], unless it is stopped.
pub fn generate_until(generator: &Generator, path: &Path, stop: &Stop) -> Result<()> {
    publish(path, || generator.run(|_| {}, stop))
}

/// A section that is yet to be generated.
struct Part<'a> {
    piece: &'a Piece,
    shape: Shape,
    /// Its work.
    expected: u64,
}

/// The sections of a table, in the order of the file.
fn plan(piece: &Piece, limit: u32) -> Result<Vec<Part<'_>>> {
    if limit == 0 {
        return Err(Error::input("a limit of 0 covers no board: it must be at least 1"));
    }
    let price = |side: u32, rectangles: bool| -> Result<Part<'_>> {
        let shape = shape(piece, side, rectangles);
        let work = cost::estimate(piece, shape)
            .map_err(|works| too_costly(piece, limit, &format!("a limit of {works} works")))?;
        // Small trials understate the share of the many displacements that need no list.
        let expected = work.max((shape.cell_count() * (piece.moves().len() + 1)) as u64);
        Ok(Part { piece, shape, expected })
    };
    let side = limit.min(MAX_LIMIT);
    let parts = if piece.is_rider() && side > RIDER_RECTANGLES {
        // Priced first, so that the limit which a refusal names suits both sections.
        let rectangles = price(RIDER_RECTANGLES, true)?;
        vec![price(side, false)?, rectangles]
    } else {
        vec![price(side, true)?]
    };
    if limit > MAX_LIMIT {
        return Err(Error::limit(format!("the limit {limit} is too large: at most {MAX_LIMIT}")));
    }
    Ok(parts)
}

fn too_costly(piece: &Piece, limit: u32, advice: &str) -> Error {
    Error::limit(format!(
        "a table for the piece {piece} is too costly at limit {limit}: {advice}. Without a table, \
         queries are searched"
    ))
}

pub(crate) fn shape(piece: &Piece, limit: u32, rectangles: bool) -> Shape {
    Shape {
        limit,
        rectangles,
        folded: [piece.mirrors(piece, (-1, 1)), piece.mirrors(piece, (1, -1))],
    }
}

/// One table, unless it costs more than is allowed or is no longer wanted.
pub(crate) fn grid(
    piece: &Piece,
    shape: Shape,
    allowed: Cost,
    is_wanted: impl FnMut(u64) -> bool,
) -> Option<Grid> {
    Some(pack::pack(piece, cost::attempt(piece, shape, allowed, is_wanted).0?))
}

pub(crate) fn file(grids: &[Grid]) -> Vec<u8> {
    let drafts = grids.iter().map(Grid::draft).collect();
    container::assemble(drafts, |index, arrays| grids[index].write(arrays))
}
