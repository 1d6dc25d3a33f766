//! The options that every kind of query shares.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use hoptable::text::{Notation, WrittenSquare, parse_squares, read_map, read_squares};
use hoptable::{Board, Error, ErrorKind, Map, Piece, Result, Solver, Square, Tables};

use crate::{decode, output};

const DEFAULT_SIDE: u64 = 8;

#[derive(clap::Args)]
pub struct Ends {
    /// The start: ROW,COL with 0,0 at the top left, or a square such as b3
    #[arg(allow_negative_numbers = true)]
    pub from: String,

    /// The target
    #[arg(allow_negative_numbers = true)]
    pub to: String,
}

#[derive(clap::Args)]
pub struct QueryOptions {
    /// A name from `hoptable pieces`, Betza notation, a leaper A,B, or leaps such as
    /// '(-1,0) (1,2)' [default: the only piece in --tables, else knight]
    #[arg(long, value_name = "P")]
    piece: Option<String>,

    /// Use the other player's piece: forward is toward the last row
    #[arg(long)]
    pub flip: bool,

    /// A side such as 8, rows x columns such as 6x9, or infinite [default: 8]
    #[arg(long, value_name = "B", allow_negative_numbers = true)]
    board: Option<String>,

    /// Squares that cannot be entered: '1,2 2,1', 'b3 c2', '[(1, 2), (2, 1)]' or @FILE; may repeat
    #[arg(long, value_name = "LIST")]
    blocked: Vec<String>,

    /// Take the board and its walls from a MovingAI .map or a text grid of . and #; needs --piece
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,

    /// Map this table file and use it; a baked map brings its own board, walls and piece
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,

    /// Refuse a query that would need a search
    #[arg(long)]
    table_only: bool,

    /// Refuse a search on an infinite or huge board that takes more steps than this
    #[arg(long, value_name = "STEPS", allow_negative_numbers = true)]
    work_limit: Option<u64>,

    /// Count numeric squares from 1
    #[arg(long)]
    one_based: bool,

    /// Squares are column,row and boards width x height, in input and output
    #[arg(long)]
    xy: bool,

    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// What the options come to.
pub struct Setting {
    pub solver: Solver,
    pub piece: Piece,
    pub board: Board,
    pub notation: Notation,
    /// The board and walls of `--map` or a baked map, without those of `--blocked`.
    pub fixed_map: Option<Map>,
    /// Kept as written, because a line of a batch may bring another board to place them on.
    blocked: Vec<WrittenSquare>,
}

impl QueryOptions {
    pub fn names_a_board(&self) -> bool {
        self.board.is_some()
    }

    pub fn setting(&self) -> Result<Setting> {
        let piece = self.piece.as_deref().map(read_piece).transpose()?;
        let tables = self.tables.as_deref().map(open_tables).transpose()?;
        let baked = tables.as_ref().and_then(Tables::baked);
        let piece = piece.or_else(|| Some(baked.as_ref()?.piece().clone()));
        if self.map.is_some() && piece.is_none() {
            return Err(map_needs_a_piece());
        }
        let notation = Notation::default().one_based(self.one_based).xy(self.xy);
        let fixed_map = match (baked.map(|baked| baked.map()), &self.map) {
            (Some(baked), Some(path)) => {
                check_baked(&open_map(path)?, &baked, notation)
                    .map_err(|e| e.at(path.display()))?;
                // Only the baked map itself, not an equal one, is answered from the table.
                Some(baked)
            }
            (None, Some(path)) => Some(open_map(path)?),
            (baked, None) => baked,
        };
        let board = match (&self.board, &fixed_map) {
            (Some(text), _) => notation.board(text.parse()?),
            (None, Some(map)) => map.board(),
            (None, None) => Board::square(DEFAULT_SIDE)?,
        };
        if let Some(map) = &fixed_map {
            check_board(board, map, notation)?;
        }
        let blocked = read_blocked(&self.blocked, notation)?;
        let piece = piece.or_else(|| only_piece(&tables)).unwrap_or_else(Piece::knight);
        let piece = if self.flip { piece.flipped() } else { piece };
        let solver = tables.into_iter().fold(Solver::new(), Solver::with_tables);
        let solver = self.work_limit.into_iter().fold(solver, Solver::work_limit);
        Ok(Setting {
            solver: solver.table_only(self.table_only),
            piece,
            board,
            notation,
            fixed_map,
            blocked,
        })
    }
}

impl Setting {
    /// The setting that no options give: that of a baked map, or else the knight on 8×8.
    #[cfg(feature = "serve")]
    pub fn plain(solver: Solver, baked: Option<&hoptable::Baked>) -> Result<Self> {
        Ok(Self {
            solver,
            piece: baked.map_or_else(Piece::knight, |baked| baked.piece().clone()),
            board: baked.map_or(Board::square(DEFAULT_SIDE), |baked| Ok(baked.board()))?,
            notation: Notation::default(),
            fixed_map: baked.map(hoptable::Baked::map),
            blocked: Vec::new(),
        })
    }

    /// The board with the walls of the fixed map and `--blocked`.
    #[inline]
    pub fn map(&self, board: Board) -> Result<Map> {
        if let Some(fixed) = &self.fixed_map {
            check_board(board, fixed, self.notation)?;
            let mut map = fixed.clone();
            add_walls(&mut map, &self.blocked, self.notation)?;
            return Ok(map);
        }
        if self.blocked.is_empty() {
            return Ok(Map::new(board));
        }
        self.notation.map(board, &self.blocked).map_err(|error| error.at("--blocked"))
    }

    /// The square of `--board` that an argument names.
    pub fn square(&self, text: &str) -> Result<Square> {
        self.notation.place(text.parse()?, self.board)
    }
}

fn check_board(board: Board, map: &Map, notation: Notation) -> Result<()> {
    if board == map.board() {
        return Ok(());
    }
    let (board, size) = (notation.board(board), notation.board(map.board()));
    let message = format!("the {board} board disagrees with the map, which is {size}");
    Err(Error::new(ErrorKind::Input, message))
}

fn check_baked(map: &Map, baked: &Map, notation: Notation) -> Result<()> {
    let only_in = |one: &Map, other: &Map| one.walls().find(|&wall| !other.is_blocked(wall));
    let difference = if map.board() != baked.board() {
        let (size, baked) = (notation.board(map.board()), notation.board(baked.board()));
        format!("it is {size}, and the baked one is {baked}")
    } else if let Some(Square { row, col }) = only_in(map, baked) {
        format!("it has a wall at row {row}, column {col} (from 0), and the baked one has none")
    } else if let Some(Square { row, col }) = only_in(baked, map) {
        format!("it has no wall at row {row}, column {col} (from 0), and the baked one has")
    } else {
        return Ok(());
    };
    let message = format!(
        "the map disagrees with the one baked into --tables: {difference}; leave out --map, or \
         generate the file again"
    );
    Err(Error::new(ErrorKind::Input, message))
}

pub fn map_needs_a_piece() -> Error {
    let message =
        "--map needs --piece: wazir steps in four directions, and king-no-corners in eight";
    Error::new(ErrorKind::Input, message)
}

/// The squares of all `--blocked` options.
pub fn read_blocked(lists: &[String], notation: Notation) -> Result<Vec<WrittenSquare>> {
    let mut blocked = Vec::new();
    for list in lists {
        blocked.extend(match list.strip_prefix('@') {
            Some(path) => read_text(path.as_ref(), |text| read_squares(text, notation))?,
            None => parse_squares(list).map_err(|error| error.at("--blocked"))?,
        });
    }
    Ok(blocked)
}

/// Puts the squares of `--blocked` on a map.
pub fn add_walls(map: &mut Map, blocked: &[WrittenSquare], notation: Notation) -> Result<()> {
    blocked.iter().try_for_each(|&wall| {
        map.block(notation.place(wall, map.board()).map_err(|error| error.at("--blocked"))?)
    })
}

/// Reads a map file in any encoding.
pub fn open_map(path: &Path) -> Result<Map> {
    read_text(path, |text| read_map(text))
}

fn read_text<T>(path: &Path, parse: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
    let text = File::open(path).and_then(decode::reader).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot read {}: {cause}", path.display()))
    })?;
    parse(&mut BufReader::with_capacity(1 << 16, text)).map_err(|error| error.at(path.display()))
}

/// Parses a piece, and passes its notes on to standard error.
pub fn read_piece(text: &str) -> Result<Piece> {
    let piece: Piece = text.parse()?;
    piece.notes().iter().for_each(|note| output::note(format_args!("note: {piece}: {note}")));
    Ok(piece)
}

pub fn only_piece<'a>(files: impl IntoIterator<Item = &'a Tables>) -> Option<Piece> {
    let mut pieces =
        files.into_iter().flat_map(Tables::contents).map(|table| table.piece().clone());
    let first = pieces.next()?;
    pieces.all(|piece| piece == first).then_some(first)
}

/// Maps a table file, or reads it if it is a pipe.
pub fn open_tables(path: &Path) -> Result<Tables> {
    if !path.is_file() {
        return Tables::load(path);
    }
    // SAFETY: the file must not change in place while it is mapped. `generate` replaces files by
    // renaming, and the manual asks the same of anyone who copies one.
    unsafe { Tables::map(path) }
}

/// Puts a space before each argument such as `-1,2`, which clap would take for flags. The parsers
/// skip the space. Allowing hyphens in values instead would make a square of every mistyped option.
pub fn shield_negative_squares(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    const BEFORE_A_PATH: [&str; 5] = ["--", "--map", "-o", "--output", "--tables"];
    let mut args: Vec<OsString> = args.collect();
    for at in 1..args.len() {
        if let [b'-', b'0'..=b'9', rest @ ..] = args[at].as_encoded_bytes()
            && rest.contains(&b',')
            && !BEFORE_A_PATH.iter().any(|&flag| args[at - 1] == flag)
        {
            args[at] = [" ".as_ref(), args[at].as_os_str()].into_iter().collect();
        }
    }
    args
}
