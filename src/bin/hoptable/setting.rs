//! The solver, piece, board and walls that queries start from.

use hoptable::internal::{Notation, WrittenSquare};
use hoptable::{Board, Error, ErrorKind, Map, Piece, Result, Solver, Square};

/// What the options come to.
pub struct Setting {
    pub solver: Solver,
    pub piece: Piece,
    pub board: Board,
    pub notation: Notation,
    /// The board and walls of `--map` or a baked map, without those of `--blocked`.
    pub fixed_map: Option<Map>,
    /// Kept as written, because a line of a batch may bring another board to place them on.
    pub blocked: Vec<WrittenSquare>,
}

impl Setting {
    /// The board with the walls of the fixed map and `--blocked`.
    #[inline]
    pub fn map(&self, board: Board) -> Result<Map> {
        let mut map = match &self.fixed_map {
            Some(fixed) => check_board(board, fixed, self.notation).map(|()| fixed.clone())?,
            None => Map::new(board),
        };
        add_walls(&mut map, &self.blocked, self.notation)?;
        Ok(map)
    }

    /// The square of `--board` that an argument names.
    pub fn square(&self, text: &str) -> Result<Square> {
        self.notation.place(text.parse()?, self.board)
    }
}

pub fn check_board(board: Board, map: &Map, notation: Notation) -> Result<()> {
    if board == map.board() {
        return Ok(());
    }
    let (board, size) = (notation.board(board), notation.board(map.board()));
    let message = format!("the {board} board disagrees with the map, which is {size}");
    Err(Error::new(ErrorKind::Input, message))
}

/// Puts the squares of `--blocked` on a map.
#[inline]
pub fn add_walls(map: &mut Map, blocked: &[WrittenSquare], notation: Notation) -> Result<()> {
    blocked.iter().try_for_each(|&wall| {
        map.block(notation.place(wall, map.board()).map_err(|error| error.at("--blocked"))?)
    })
}
