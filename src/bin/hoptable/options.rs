//! The options that every kind of query shares.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hoptable::text::{Notation, WrittenSquare, parse_squares};
use hoptable::{Board, Map, Piece, Result, Solver, Square, Tables};

use crate::output;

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

    /// Squares that cannot be entered: '1,2 2,1', 'b3 c2' or '[(1, 2), (2, 1)]'; may repeat
    #[arg(long, value_name = "LIST")]
    blocked: Vec<String>,

    /// Map this table file and use it
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,

    /// Refuse a query that would need a search
    #[arg(long)]
    table_only: bool,

    /// Refuse a query whose search takes more steps than this
    #[arg(long, value_name = "STEPS", allow_negative_numbers = true)]
    work_limit: Option<u64>,

    /// Count numeric squares from 1
    #[arg(long)]
    one_based: bool,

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
    /// The board and walls of `--map`, without those of `--blocked`.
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
        let board = self.board.as_deref().map_or(Board::square(DEFAULT_SIDE), str::parse)?;
        let mut blocked = Vec::new();
        for list in &self.blocked {
            blocked.extend(parse_squares(list).map_err(|error| error.at("--blocked"))?);
        }
        let tables = self.tables.as_deref().map(open_tables).transpose()?;
        let piece = piece.or_else(|| only_piece(tables.as_ref()?)).unwrap_or_else(Piece::knight);
        let piece = if self.flip { piece.flipped() } else { piece };
        let solver = tables.into_iter().fold(Solver::new(), Solver::with_tables);
        let solver = self.work_limit.into_iter().fold(solver, Solver::work_limit);
        Ok(Setting {
            solver: solver.table_only(self.table_only),
            piece,
            board,
            notation: Notation::default().one_based(self.one_based),
            fixed_map: None,
            blocked,
        })
    }
}

impl Setting {
    /// The board with the walls of `--blocked`.
    #[inline]
    pub fn map(&self, board: Board) -> Result<Map> {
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

/// Parses a piece, and passes its notes on to standard error.
pub fn read_piece(text: &str) -> Result<Piece> {
    let piece: Piece = text.parse()?;
    piece.notes().iter().for_each(|note| output::note(format_args!("note: {piece}: {note}")));
    Ok(piece)
}

fn only_piece(tables: &Tables) -> Option<Piece> {
    let mut pieces = tables.contents().map(|table| table.piece().clone());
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
    const BEFORE_A_PATH: [&str; 4] = ["--", "-o", "--output", "--tables"];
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
