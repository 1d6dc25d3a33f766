//! The options that every kind of query shares.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hoptable::internal::{Notation, default_board, default_piece, open_map};
use hoptable::{Error, ErrorKind, Map, Piece, Result, Solver, Square, Tables};

use crate::files::{blocked_files, open_tables, read_blocked};
use crate::output;
use crate::setting::{Setting, check_board};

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

impl QueryOptions {
    pub fn names_a_board(&self) -> bool {
        self.board.is_some()
    }

    /// The files that the options read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.map
            .iter()
            .chain(&self.tables)
            .map(PathBuf::as_path)
            .chain(blocked_files(&self.blocked))
    }

    pub fn setting(&self) -> Result<Setting> {
        let piece = self.piece.as_deref().map(read_piece).transpose()?;
        let tables = self.tables.as_deref().map(open_tables).transpose()?;
        let baked = tables.as_ref().and_then(Tables::baked);
        if self.map.is_some() && piece.is_none() && baked.is_none() {
            return Err(map_needs_a_piece());
        }
        let piece = piece.unwrap_or_else(|| default_piece(baked.as_ref(), &tables));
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
            (None, None) => default_board(),
        };
        if let Some(map) = &fixed_map {
            check_board(board, map, notation)?;
        }
        let blocked = read_blocked(&self.blocked, notation)?;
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

/// Parses a piece, and passes its notes on to standard error.
pub fn read_piece(text: &str) -> Result<Piece> {
    let piece: Piece = text.parse()?;
    piece.notes().iter().for_each(|note| output::note(format_args!("note: {piece}: {note}")));
    Ok(piece)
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
