//! From a query as it was written to one that the solver takes.

use hoptable::{Board, Map, Piece, Result, Solver, Square};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::query::Request;
use crate::setting::Setting;

/// The most pieces that are kept parsed.
const MAX_PIECES: usize = 256;

/// The options' setting, with the last map and the recent pieces kept for the queries that follow.
pub struct Resolver {
    pub setting: Setting,
    /// Parses the piece that a query names.
    read: fn(&str) -> Result<Piece>,
    map: Option<Map>,
    pieces: FxHashMap<String, Piece>,
}

impl Resolver {
    pub fn new(setting: Setting, read: fn(&str) -> Result<Piece>) -> Self {
        Self { setting, read, map: None, pieces: FxHashMap::default() }
    }

    /// The distance past the options' walls, for their piece unless another is given.
    #[inline(always)]
    pub fn distance(
        &mut self,
        piece: Option<&Piece>,
        board: Board,
        from: Square,
        to: Square,
    ) -> Result<hoptable::Answer> {
        let map = current(&mut self.map, &self.setting, board)?;
        self.setting.solver.distance(piece.unwrap_or(&self.setting.piece), map, from, to)
    }

    /// Calls `ask` with what a request comes to. The request's walls are set and then cleared, so
    /// that a large map is never copied.
    #[inline]
    pub fn ask<T>(
        &mut self,
        request: &Request,
        ask: impl FnOnce(&mut Solver, &Piece, &Map, &[Square]) -> Result<T>,
    ) -> Result<T> {
        let setting = &mut self.setting;
        let board = request.board.map_or(setting.board, |board| setting.notation.board(board));
        let map = current(&mut self.map, setting, board)?;
        let (mut squares, mut walls) = (SmallVec::<[Square; 2]>::new(), Vec::new());
        for &square in &request.squares {
            squares.push(setting.notation.place(square, board)?);
        }
        for &wall in &request.blocked {
            walls.push(setting.notation.place(wall, board)?);
        }
        if let Some(name) = request.piece.as_ref().filter(|&name| !self.pieces.contains_key(name)) {
            if self.pieces.len() == MAX_PIECES {
                self.pieces.clear();
            }
            self.pieces.insert(name.clone(), (self.read)(name)?);
        }
        let piece = request.piece.as_ref().map_or(&setting.piece, |name| &self.pieces[name]);
        walls.retain(|&wall| !map.is_blocked(wall));
        walls.iter().try_for_each(|&wall| map.block(wall))?;
        let result = ask(&mut setting.solver, piece, map, &squares);
        walls.iter().try_for_each(|&wall| map.unblock(wall))?;
        result
    }
}

#[inline(always)]
fn current<'a>(kept: &'a mut Option<Map>, setting: &Setting, board: Board) -> Result<&'a mut Map> {
    if kept.as_ref().is_none_or(|map| map.board() != board) {
        return Ok(kept.insert(setting.map(board)?));
    }
    Ok(kept.get_or_insert_with(|| Map::new(board)))
}
