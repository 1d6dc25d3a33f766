//! `hoptable batch`

mod forms;
mod input;
mod sheet;

use std::collections::HashMap;
use std::io::IsTerminal;
use std::path::PathBuf;

use hoptable::text::{Line, Query, parse_line, scan_numeric_line};
use hoptable::{Error, ErrorKind, Map, Piece, Result};

use self::input::{Input, MAX_LINE};
use self::sheet::Sheet;
use crate::failure::{Failure, Outcome, is_bad_input};
use crate::options::{QueryOptions, Setting};
use crate::output::{self, Answers};
use crate::progress::Progress;
use crate::query::bad;

const FORMS: &str = "\
Lines:
  0 0 7 7        from and to, on --board
  a1 h8          the same
  8 0 0 7 7      side, from, to
  6 9 0 0 5 8    rows, columns, from, to
  (6, (0, 0), (5, 5), [(1, 2)])    side, from, to, blocked

JSON Lines, CSV with a header and MovingAI .scen are read too.

A bad line prints `error` in its place, and makes the exit status 2.

Examples:
  hoptable batch queries.txt --board 1000
  hoptable batch trips.csv --format csv";

#[derive(clap::Args)]
#[command(after_help = FORMS)]
pub struct Args {
    /// The queries, one a line [default: standard input]
    file: Option<PathBuf>,

    /// The most memory for tables that are built on the way, in MiB; 0 builds none
    #[arg(long, value_name = "MIB", default_value_t = 256, allow_negative_numbers = true)]
    cache_mib: usize,

    /// csv gives the input CSV with a distance column added
    #[arg(long, value_parser = ["plain", "json", "csv"], default_value = "plain", conflicts_with = "json")]
    format: String,

    #[command(flatten)]
    options: QueryOptions,
}

pub fn run(args: Args) -> Outcome {
    let mut setting = args.options.setting()?;
    setting.solver = setting.solver.cache_bytes(args.cache_mib.saturating_mul(1 << 20));
    // Walls that miss the default board may still suit the boards that the lines bring.
    let map = match setting.map(setting.board) {
        Err(error) if args.options.names_a_board() => return Err(error.into()),
        map => map.ok(),
    };
    let mut input = Input::open(args.file.as_deref())?;
    let size = args.file.and_then(|file| file.metadata().ok()).filter(|file| file.is_file());
    // Answers on the terminal show progress themselves, and a bar would garble them.
    let progress = size
        .filter(|_| !std::io::stdout().is_terminal())
        .map(|file| Progress::bytes(Some(file.len())));
    let answers = Answers::new(args.options.json || args.format == "json");
    let mut batch = Batch {
        progress,
        explicit_board: args.options.names_a_board() || setting.fixed_map.is_some(),
        flip: args.options.flip,
        csv: args.format == "csv",
        scenario: false,
        sheet: None,
        row: Vec::new(),
        pieces: HashMap::new(),
        setting,
        map,
        answers,
        lines: 0,
        silent_lines: 0,
        count: None,
        any_bad: false,
    };
    loop {
        match input.lines() {
            Ok(Some(lines)) => {
                batch.answer_lines(lines)?;
                batch.progress.iter().for_each(|bar| bar.advance(lines.len() as u64));
            }
            Ok(None) => return batch.finish(),
            Err(error) if is_bad_input(&error) => {
                batch.lines += 1;
                return Err(batch.give_up(error));
            }
            Err(error) => return Err(error.into()),
        }
        // The next read may wait on a program that is itself waiting for these answers.
        batch.answers.flush()?;
    }
}

struct Batch {
    setting: Setting,
    /// The latest board with its walls, kept for the lines that follow.
    map: Option<Map>,
    answers: Answers,
    lines: u64,
    /// The lines that gave no output.
    silent_lines: u64,
    /// How many queries the first line promised.
    count: Option<u64>,
    any_bad: bool,
    progress: Option<Progress>,
    explicit_board: bool,
    flip: bool,
    csv: bool,
    scenario: bool,
    sheet: Option<Sheet>,
    /// The CSV row so far, which may span lines.
    row: Vec<u8>,
    pieces: HashMap<String, Piece>,
}

impl Batch {
    fn answer_lines(&mut self, mut bytes: &[u8]) -> Outcome {
        if self.sheet.is_none() && self.queries() == 0 {
            bytes = self.skip_header(bytes)?;
        }
        while !bytes.is_empty() {
            self.lines += 1;
            let (result, len) = match scan_numeric_line(bytes).filter(|_| self.sheet.is_none()) {
                Some((query, len)) => (self.answer(query), len),
                None => self.read_any_line(bytes)?,
            };
            if let Err(error) = result {
                self.reject(error)?;
            }
            bytes = &bytes[len..];
        }
        Ok(())
    }

    /// Passes over a header and its title, if they stand above the first query.
    fn skip_header<'a>(&mut self, bytes: &'a [u8]) -> Outcome<&'a [u8]> {
        let mut at = 0;
        for (count, line) in (1..=100).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            at += line.len();
            if line.contains(&0)
                || line.starts_with(b"{")
                || matches!(parse_line(line), Ok(Line::Query(_)))
            {
                break;
            }
            self.sheet = Sheet::headed_by(line);
            self.scenario |= matches!(
                line.trim_ascii().to_ascii_lowercase().as_slice(),
                b"version 1" | b"version 1.0"
            );
            if let Some(sheet) = self.sheet.as_ref().filter(|_| self.csv) {
                self.answers.push_row(&sheet.extended(line, "distance"));
            }
            if self.sheet.is_some() || self.scenario {
                self.lines += count;
                self.silent_lines += count;
                return Ok(&bytes[at..]);
            }
        }
        if self.csv {
            return Err(bad("--format csv needs CSV input with a header").into());
        }
        Ok(bytes)
    }

    /// Adds a line to the CSV row, and answers the row once it is whole.
    fn sheet_line(&mut self, line: &[u8]) -> Result<()> {
        let Some(sheet) = &self.sheet else { return Ok(()) };
        let open = sheet.is_open(line, !self.row.is_empty());
        self.row.extend(line);
        let xy = self.setting.notation.numbers((0, 1).into(), hoptable::Board::INFINITE).0 == 1;
        if open {
            return Ok(());
        }
        if let Some(request) = sheet.request(&self.row, xy)? {
            let answer = self.solve(request)?;
            match self.sheet.as_ref().filter(|_| self.csv) {
                Some(sheet) => self.answers.push_row(&sheet.extended(
                    &self.row,
                    &answer.distance().map_or("-1".into(), |moves| moves.to_string()),
                )),
                None => self.answers.push(&answer),
            }
        }
        self.row.clear();
        Ok(())
    }

    /// Acts on the first line of `bytes`, and gives how that went and the line's length.
    #[inline(never)]
    fn read_any_line(&mut self, bytes: &[u8]) -> Outcome<(Result<()>, usize)> {
        let line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(bytes);
        if line.contains(&0) {
            let message = "the input is binary: save it as text";
            return Err(self.give_up(Error::new(ErrorKind::Input, message)));
        }
        if self.row.len() > MAX_LINE {
            return Err(self.give_up(bad("a quoted cell does not end within 1 MiB")));
        }
        if self.sheet.is_some() {
            return Ok((self.sheet_line(line), line.len()));
        }
        if let Some(result) = self.structured(&String::from_utf8_lossy(line)) {
            return Ok((result.map(|answer| self.answers.push(&answer)), line.len()));
        }
        let result = parse_line(line).and_then(|line| {
            match line {
                Line::Query(query) => return self.answer(query),
                Line::Count(count) if self.count.is_none() && self.queries() == 1 => {
                    self.count = Some(count);
                }
                Line::Count(count) => {
                    let message =
                        format!("{count} is not a query: only the first line may be a count");
                    return Err(Error::new(ErrorKind::Input, message));
                }
                Line::Nothing => {}
            }
            self.silent_lines += 1;
            Ok(())
        });
        Ok((result, line.len()))
    }

    #[inline(always)]
    fn answer(&mut self, query: Query) -> Result<()> {
        let setting = &mut self.setting;
        let board = query.board.unwrap_or(setting.board);
        let from = setting.notation.place(query.from, board)?;
        let to = setting.notation.place(query.to, board)?;
        let map = match &mut self.map {
            Some(map) if map.board() == board => map,
            stale => stale.insert(setting.map(board)?),
        };
        self.answers.push(&setting.solver.distance(&setting.piece, map, from, to)?);
        Ok(())
    }

    /// Reports the current line as bad. Only a fault that is not the line's own ends the batch.
    #[cold]
    fn reject(&mut self, error: Error) -> Outcome {
        if !is_bad_input(&error) {
            self.answers.flush()?;
            return Err(error.into());
        }
        let error = error.at(format_args!("line {}", self.lines));
        self.any_bad = true;
        match self.sheet.as_ref().filter(|_| self.csv) {
            Some(sheet) => self.answers.push_row(&sheet.extended(&self.row, "error")),
            None => self.answers.push_error(&error),
        }
        self.row.clear();
        // On a terminal, this keeps the message beside its line.
        self.answers.flush()?;
        let print = || output::note(format_args!("error: {error}"));
        self.progress.as_ref().map_or_else(print, |bar| bar.suspend(print));
        Ok(())
    }

    /// Rejects the current line and all that follows it.
    #[cold]
    fn give_up(&mut self, error: Error) -> Failure {
        let error = Error::new(error.kind(), format!("{error}; the rest was not read"));
        self.reject(error).err().unwrap_or(Failure::BadLines)
    }

    /// The lines so far, good or bad, that are due an answer.
    fn queries(&self) -> u64 {
        self.lines - self.silent_lines
    }

    fn finish(mut self) -> Outcome {
        if !self.row.is_empty() {
            self.reject(bad("a quoted cell never ends"))?;
        }
        self.progress = None;
        let found = self.queries();
        if let Some(count) = self.count.filter(|&count| count != found) {
            output::note(format_args!(
                "warning: the count on the first line is {count}, but the number of queries is {found}"
            ));
        }
        if self.any_bad { Err(Failure::BadLines) } else { Ok(()) }
    }
}
