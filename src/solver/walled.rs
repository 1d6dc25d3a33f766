//! A baked map that has gained walls.
//!
//! Walls only make ways longer. So the table's answer stands if its own way misses them, and otherwise the
//! query is searched as if there were no table. Checks that are unlikely to pay are left out.

use super::Solver;
use super::known::Purpose;
use super::matrix::MatrixJob;
use crate::baked::route::Router;
use crate::baked::table::MapTable;
use crate::error::Result;
use crate::labels::{End, Total};
use crate::model::costs::Costs;
use crate::model::costs::scale::Scale;
use crate::model::map::Map;
use crate::model::moves::{Move, shifted};
use crate::model::number::Number;
use crate::model::square::Square;
use crate::model::window::Window;
use crate::search::answer::Method;
use crate::search::meter::Meter;

/// The work of reading one move of a path, and of checking one end of a matrix against one wall.
const STEPS_A_MOVE: u64 = 5;
const STEPS_A_WALL: u64 = 600;

/// Ends up to this many squares apart are near, and a wall up to this far from an end may shut it in.
const NEAR: u64 = 12;
const HEM: u64 = 1;

/// The work of a field, for each open square.
const STEPS_A_SQUARE: u64 = 2;

impl Solver {
    /// The latest piece's total, if a table shows it though the map has gained walls. Its way is then in
    /// `self.path`.
    pub(super) fn total_past_walls(
        &mut self,
        map: &Map,
        costs: Option<&Costs>,
        ends @ [from, to]: [Square; 2],
        purpose: Purpose,
    ) -> Option<(Option<Total>, Scale)> {
        let (table, added_walls) = self.pieces.latest().baked(map, costs, purpose)?;
        let apart = from.king_distance(to);
        let expects_a_miss =
            (added_walls as u64).saturating_mul(apart + 16) < table.open_squares as u64 / 2;
        if self.searches.table_only || table.labelled().is_none() || !expects_a_miss {
            return None;
        }
        let Some(total) = table.total(from, to) else { return Some((None, table.ground.scale)) };
        // A search is as quick between near squares, or where a new wall shuts one end in.
        let is_added = |at| map.is_blocked(at) && table.is_open(at);
        let is_hemmed =
            |end| Window::around(&[end], HEM).is_some_and(|near| near.squares().any(is_added));
        if apart <= NEAR || ends.into_iter().any(is_hemmed) {
            return None;
        }
        let scratch = (&mut self.router, &mut self.path, &self.searches.meter);
        way_is_clear(table, map, ends, scratch).then_some((Some(total), table.ground.scale))
    }

    /// Whether a matrix with these sides would be read from a table, whatever walls the map has gained.
    #[cfg(feature = "level")]
    pub(crate) fn reads_matrix(
        &mut self,
        piece: &crate::model::piece::Piece,
        map: &Map,
        costs: Option<&Costs>,
        sides: [usize; 2],
    ) -> bool {
        self.know(piece);
        let baked = self.pieces.latest().baked(map, costs, Purpose::Distances);
        baked.is_some_and(|(table, added_walls)| {
            self.work_to_check((table, added_walls), sides).is_some()
        })
    }

    /// The work of checking a matrix with these sides against added walls, if that is likely to pay.
    fn work_to_check(
        &self,
        (table, added_walls): (&MapTable, usize),
        [rows, cols]: [usize; 2],
    ) -> Option<u64> {
        let checks = (added_walls as u64).saturating_mul(STEPS_A_WALL * (rows + cols) as u64);
        let fields = STEPS_A_SQUARE * table.open_squares as u64 * rows.min(cols) as u64;
        (!self.searches.table_only && checks < fields / 2).then_some(checks)
    }

    /// Reads a matrix from a table, and searches again for the entries that added walls may have changed.
    /// `None` if there are too many walls for that to pay.
    pub(super) fn matrix_past_walls<T: Number>(
        &mut self,
        (table, added_walls): (&MapTable, usize),
        map: &Map,
        costs: Option<&Costs>,
        job: &mut MatrixJob<'_, T>,
    ) -> Result<Option<Method>> {
        let (from, to, a_field) = (job.from, job.to, STEPS_A_SQUARE * table.open_squares as u64);
        let Some(checks) = self.work_to_check((table, added_walls), [from.len(), to.len()]) else {
            return Ok(None);
        };
        self.searches.meter.spend(checks)?;
        table.matrix(from, to, job.out)?;
        let walls = map.walls_not_in(table.walls());
        let [mut rows, mut cols] =
            [(from, End::Source), (to, End::Target)].map(|(squares, end)| {
                let rim = Rim::new(table, map, &walls, end);
                Vec::from_iter(
                    (0..squares.len())
                        .filter(|&at| map.is_open(squares[at]) && !rim.holds_for(squares[at])),
                )
            });

        let a_way = STEPS_A_MOVE * (table.ground.grid.rows + table.ground.grid.cols) as u64 / 2;
        if a_way * (rows.len().max(cols.len()) as u64) < a_field / 2 {
            let mut crosses = |row: usize, col: usize| {
                let (ends, scratch) = (
                    [from[row], to[col]],
                    (&mut self.router, &mut self.path, &self.searches.meter),
                );
                table.total(from[row], to[col]).is_some()
                    && !way_is_clear(table, map, ends, scratch)
            };
            rows.retain(|&row| cols.iter().any(|&col| crosses(row, col)));
            cols.retain(|&col| rows.iter().any(|&row| crosses(row, col)));
        }
        let pick = |places: &[usize], squares: &[Square]| {
            Vec::from_iter(places.iter().map(|&at| squares[at]))
        };
        let mut found = vec![T::of_moves(None); rows.len() * cols.len()];
        let doubtful =
            MatrixJob { from: &pick(&rows, from), to: &pick(&cols, to), out: &mut found };
        self.search_matrix(&table.ground.piece, map, costs, doubtful)?;
        let places = rows.iter().flat_map(|&row| cols.iter().map(move |&col| row * to.len() + col));
        places.zip(&found).for_each(|(at, &entry)| job.out[at] = entry);

        let closed_cols = Vec::from_iter((0..to.len()).filter(|&col| map.is_blocked(to[col])));
        for (&source, line) in from.iter().zip(job.out.chunks_mut(to.len())) {
            closed_cols.iter().for_each(|&col| line[col] = T::of_moves(None));
            if map.is_blocked(source) {
                line.fill(T::of_moves(None));
            }
        }
        Ok(Some(if found.is_empty() { Method::Table } else { Method::Search }))
    }
}

/// Whether the table has labels, and their way between two squares can still be walked.
fn way_is_clear(
    table: &MapTable,
    map: &Map,
    ends: [Square; 2],
    (router, path, meter): (&mut Router, &mut Vec<Square>, &Meter),
) -> bool {
    let has_way = router.route(table, ends, path).is_some();
    meter.allows(STEPS_A_MOVE * path.len() as u64);
    has_way && is_legal(table.ground.piece.moves(), map, path)
}

fn is_legal(ways: &[Move], map: &Map, path: &[Square]) -> bool {
    let is_move = |&[from, to]: &[Square; 2]| {
        let mut fitting =
            ways.iter().filter(|way| way.range > 1 || shifted(from, way.step, 1) == to);
        fitting.any(|way| way.landings(from, |at| map.is_open(at)).any(|at| at == to))
    };
    !path.iter().any(|&at| map.is_blocked(at))
        && (ways.iter().all(|way| way.is_plain_leap())
            || path.windows(2).all(|two| is_move(&[two[0], two[1]])))
}

/// The open squares that added walls have taken a move from, as a search from one end comes to them.
struct Rim<'a> {
    table: &'a MapTable,
    map: &'a Map,
    end: End,
    /// The moves that lead back toward that end.
    back: Vec<Move>,
    squares: Vec<Square>,
}

impl<'a> Rim<'a> {
    fn new(table: &'a MapTable, map: &'a Map, walls: &[Square], end: End) -> Self {
        let turned = |&way: &Move| if end == End::Source { way.reversed() } else { way };
        let back = Vec::from_iter(table.ground.piece.moves().iter().map(turned));
        let mut squares = Vec::new();
        for (&wall, way) in walls.iter().flat_map(|wall| back.iter().map(move |way| (wall, way))) {
            squares.extend(way.legs.iter().flatten().map(|&leg| shifted(wall, leg, -1)));
            let on_the_way = (1..=way.range.into()).map(|times| shifted(wall, way.step, -times));
            squares.extend(on_the_way.take_while(|&at| map.is_open(at)));
        }
        squares.retain(|&at| map.is_open(at));
        squares.sort_unstable();
        squares.dedup();
        Self { table, map, end, back, squares }
    }

    /// Whether each of its squares still has a cheapest last move from this end. All of the end's totals
    /// to open squares then stand, by induction on their size.
    fn holds_for(&self, end: Square) -> bool {
        let in_order = |near, far| if self.end == End::Source { (near, far) } else { (far, near) };
        let total = |at| {
            let (from, to) = in_order(end, at);
            self.table.total(from, to)
        };
        self.squares.iter().all(|&at| {
            let Some(own @ 1..) = total(at) else { return true };
            let mut before =
                self.back.iter().flat_map(|way| way.landings(at, |at| self.map.is_open(at)));
            before.any(|before| {
                let (from, to) = in_order(before, at);
                total(before)
                    .zip(self.table.weight(from, to))
                    .is_some_and(|(rest, last)| own.checked_sub(last) == Some(rest))
            })
        })
    }
}
