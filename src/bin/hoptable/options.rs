//! The options that every kind of query shares.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hoptable::internal::{Aim, Catalog, Choices, Marks, Notation, Settings, WrittenSquare};
use hoptable::{Error, Level, Piece, Result, Square};

use crate::files::{blocked_files, is_standard_input, open_tables, read_blocked, read_list};
use crate::map_options::MapOptions;
use crate::notes;

#[derive(clap::Args)]
pub struct Ends {
    /// The start: ROW,COL with 0,0 at the top left, a square such as b3, or a character of --map
    #[arg(allow_negative_numbers = true)]
    pub from: String,

    /// The target. `distance` and `path` also go to the nearest of several: 'h8 b3', @FILE, or a
    /// character that several squares hold
    #[arg(allow_negative_numbers = true)]
    to: String,
}

#[derive(clap::Args)]
pub struct QueryOptions {
    /// A name from `hoptable pieces`, Betza notation, a leaper A,B, leaps such as
    /// '(-1,0) (1,2)', or several joined by + [default: the only piece in --tables, else knight]
    #[arg(long, value_name = "P")]
    piece: Option<String>,

    /// Use the other player's piece: forward is toward the last row
    #[arg(long)]
    flip: bool,

    /// A side such as 8, rows x columns such as 6x9, or infinite [default: 8]
    #[arg(long, value_name = "B", allow_negative_numbers = true)]
    board: Option<String>,

    /// Squares that cannot be entered: '1,2 2,1', 'b3 c2', '[(1, 2), (2, 1)]' or @FILE; may repeat
    #[arg(long, value_name = "LIST")]
    blocked: Vec<String>,

    #[command(flatten)]
    ground: MapOptions,

    /// Use this table file; a baked map brings its own board, walls and piece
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

/// For the commands that ask many queries, and so hold their tables for long.
#[derive(clap::Args)]
pub struct Holding {
    /// The most memory for tables that are built on the way, in MiB; 0 builds none
    #[arg(long, value_name = "MIB", default_value_t = 256, allow_negative_numbers = true)]
    cache_mib: usize,

    /// Map --tables instead of loading it, so that processes share it; a change to the file is then
    /// an error
    #[arg(long)]
    mmap: bool,
}

impl QueryOptions {
    pub fn reads_standard_input(&self) -> bool {
        self.ground.files().any(is_standard_input)
    }

    pub fn names_a_board(&self) -> bool {
        self.board.is_some()
    }

    /// The files that the options read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.ground.files().chain(self.tables.as_deref()).chain(blocked_files(&self.blocked))
    }

    pub fn notation(&self) -> Notation {
        Notation { one_based: self.one_based, xy: self.xy }
    }

    /// The level that the options describe, and what places these squares. It is for one answer, so
    /// the table file is mapped.
    pub fn level(&self, squares: &[&str]) -> Result<(Level, Marks)> {
        let (catalog, marks) = self.catalog(squares, &Holding { cache_mib: 0, mmap: true })?;
        Ok((catalog.default_level()?, marks))
    }

    /// The options as the defaults of queries, and what places these squares.
    pub fn catalog(&self, squares: &[&str], holding: &Holding) -> Result<(Catalog, Marks)> {
        let notation = self.notation();
        let mut settings = settings(self.flip, notation, &self.blocked)?;
        settings.map_files = self.ground.map_files();
        settings.solver.table_only = self.table_only;
        settings.solver.cache_bytes = holding.cache_mib.saturating_mul(1 << 20);
        if let Some(steps) = self.work_limit {
            settings.solver.limits.work = steps;
        }
        let (ground, marks) = self.ground.read(squares)?;
        let choices = Choices {
            piece: self.piece.as_deref().map(|text| settings.piece(text)).transpose()?,
            board: self.board.as_deref().map(str::parse).transpose()?.map(|b| notation.board(b)),
            ..ground
        };
        let files =
            self.tables.iter().map(|path| Ok((path.clone(), open_tables(path, holding.mmap)?)));
        let catalog = Catalog::new(files.collect::<Result<_>>()?, settings, choices)?;
        Ok((catalog, marks))
    }
}

impl Ends {
    /// The level that the options describe, and the two squares on it.
    pub fn place(&self, options: &QueryOptions) -> Result<(Level, [Square; 2])> {
        let (level, marks) = options.level(&[&self.from, &self.to])?;
        let place = |text| marks.place(text, options.notation(), level.map().board());
        let ends = [place(&self.from)?, place(&self.to)?];
        Ok((level, ends))
    }

    /// As `place`, where the target may be the nearest of several.
    pub fn aim(&self, options: &QueryOptions) -> Result<(Level, Square, Aim)> {
        let (level, marks) = options.level(&[&self.from, &self.to])?;
        let (notation, board) = (options.notation(), level.map().board());
        let from = marks.place(&self.from, notation, board)?;
        let is_list = Marks::style(&self.to).is_err();
        let targets = if is_list {
            let named = |error: Error| error.at(format_args!("TO '{:.60}'", self.to.trim()));
            notation.place_all(&read_list(&self.to, notation).map_err(named)?, board)?
        } else {
            marks.place_all(&self.to, notation, board)?
        };
        if !is_list && let [only] = targets[..] {
            return Ok((level, from, Aim::Square(only)));
        }
        notes::note_walls_among(&targets, level.map(), notation, WrittenSquare::Numbers(0, 0));
        Ok((level, from, Aim::Nearest(targets)))
    }
}

/// The settings that `--flip`, the notation's options and `--blocked` come to.
pub fn settings(flip: bool, notation: Notation, blocked: &[String]) -> Result<Settings> {
    let blocked = read_blocked(blocked, notation)?;
    Ok(Settings { flip, notation, blocked, on_piece: Some(print_notes), ..Settings::default() })
}

fn print_notes(piece: &Piece) {
    piece.notes().iter().for_each(|note| notes::note(format_args!("note: {piece}: {note}")));
}

/// Puts a space before each argument such as `-1,2`, which clap would take for flags. The parsers
/// skip the space. Allowing hyphens in values instead would make a square of every mistyped option.
pub fn shield_negative_squares(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    const BEFORE_NO_SQUARE: [&str; 9] =
        ["--", "--cost", "--costs", "--map", "-o", "--open", "--output", "--tables", "--walls"];
    let mut args: Vec<OsString> = args.collect();
    for at in 1..args.len() {
        if let [b'-', b'0'..=b'9', rest @ ..] = args[at].as_encoded_bytes()
            && rest.contains(&b',')
            && !BEFORE_NO_SQUARE.iter().any(|&flag| args[at - 1] == flag)
        {
            args[at] = [" ".as_ref(), args[at].as_os_str()].into_iter().collect();
        }
    }
    args
}
