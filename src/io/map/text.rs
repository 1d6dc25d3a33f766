//! A map as lines of text: tells the header from the grid, and characters from numbers.

use std::io::BufRead;

use super::characters::{CharacterGrid, in_column, may_be_a_row};
use super::grid::Grid;
use super::header::{Header, HeaderLine, fits_as_row, is_title};
use super::legend::{KINDS, Legend, OPEN, OTHER, WALL, numbers_need_a_legend};
use super::numbers::{NumberGrid, count_numbers, is_row_of_numbers};
use super::walls::{WallRows, check_size};
use super::{foreign, rows};
use crate::error::{Error, ErrorKind, Result};
use crate::io::lines::{Lines, is_filler, margin, on_line};

const LONGEST_LINE_MIB: usize = 1;

/// How much of a map may be titles, blank lines and padding, beyond the bytes for its squares.
const MAX_SLACK: usize = 8 << 20;
const BYTES_A_CHARACTER: usize = 8;
/// `numpy.savetxt` writes 26.
pub(super) const BYTES_A_NUMBER: usize = 32;

/// How many `key: value` lines show that a file is YAML. One may be a title.
const YAML_ENTRIES: usize = 2;

/// What is wanted of the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Only the walls, if there is no legend. Each row is judged as it arrives.
    Walls,
    /// Every square's character or number.
    Squares,
}

pub(super) fn read(input: impl BufRead, legend: &Legend, keep: Keep) -> Result<Grid> {
    let mut lines = Lines::new(input, LONGEST_LINE_MIB);
    let mut reader = TextReader::new(legend, keep);
    let (mut number, mut bytes) = (0, 0);
    while let Some(line) = lines.next()? {
        number += 1;
        bytes += line.len() + 1;
        reader.read_line(&line, number).map_err(|error| reader.unless_yaml(error))?;
        let bytes_a_square = reader.numbers().map_or(BYTES_A_CHARACTER, |_| BYTES_A_NUMBER);
        if bytes > MAX_SLACK + bytes_a_square * reader.rows * reader.cols {
            let message = format!("over {} MiB of the text is not squares", MAX_SLACK >> 20);
            return Err(lines.here(Error::limit(message)));
        }
    }
    reader.finish().map_err(|error| reader.unless_yaml(error))?;
    Ok(reader.grid)
}

struct TextReader<'a> {
    legend: &'a Legend,
    header: Header,
    /// The line of bare sizes and its number, until the next line shows whether it is a row.
    bare_sizes: Option<(u64, String)>,
    /// What the first row would have promised as a line of sizes.
    first_row_as_sizes: Option<Header>,
    /// The titles, each ended by a line feed, until the first row shows whether they are rows.
    titles: String,
    title_lines: Vec<u64>,
    yaml_entries: usize,

    grid: Grid,
    rows: usize,
    cols: usize,
    /// The first row's line, and its number.
    first: (u64, String),
    /// Empty fields before each row.
    margin: usize,

    // These serve only a grid of characters with a legend.
    delimiter: Option<char>,
    /// The empty lines since the last row, which are rows of spaces if another row follows.
    empty_lines: usize,
    first_empty_row: Option<u64>,
    has_spaces: bool,
    /// Whether every row so far could be a comment above a grid of numbers.
    only_comments: bool,
}

impl<'a> TextReader<'a> {
    fn new(legend: &'a Legend, keep: Keep) -> Self {
        let grid = match keep {
            Keep::Walls if !legend.has_lists() && !legend.has_costs() => {
                Grid::Walls(WallRows::default())
            }
            _ => Grid::Characters(CharacterGrid::default()),
        };
        Self {
            legend,
            header: Header::default(),
            bare_sizes: None,
            first_row_as_sizes: None,
            titles: String::new(),
            title_lines: Vec::new(),
            yaml_entries: 0,
            grid,
            rows: 0,
            cols: 0,
            first: (0, String::new()),
            margin: 0,
            delimiter: None,
            empty_lines: 0,
            first_empty_row: None,
            has_spaces: false,
            only_comments: true,
        }
    }

    fn numbers(&self) -> Option<&NumberGrid> {
        if let Grid::Numbers(numbers) = &self.grid { Some(numbers) } else { None }
    }

    /// Whether every character of a line is a square, spaces included.
    fn is_literal(&self) -> bool {
        self.legend.has_lists() && self.numbers().is_none()
    }

    fn unless_yaml(&self, error: Error) -> Error {
        let has_no_grid = self.rows <= 1 || self.is_literal();
        if self.yaml_entries >= YAML_ENTRIES && has_no_grid { foreign::yaml() } else { error }
    }

    fn read_line(&mut self, line: &str, number: u64) -> Result<()> {
        let text = line.trim_matches(is_filler);
        if self.rows == 0 || self.is_literal() {
            self.yaml_entries += usize::from(foreign::is_yaml_entry(text));
            if self.yaml_entries >= YAML_ENTRIES && self.is_literal() {
                return Err(foreign::yaml());
            }
        }
        let is_blank = if self.is_literal() { line.is_empty() } else { text.is_empty() };
        if is_blank {
            self.empty_lines += usize::from(self.rows > 0);
            return Ok(());
        }
        if self.rows == 0 && self.read_above_grid(line, number)? {
            return Ok(());
        }
        self.read_row(line, number).map_err(|error| {
            let surplus = self.header.surplus(self.rows, self.cols);
            on_line(number, surplus.filter(|_| error.kind() == ErrorKind::Input).unwrap_or(error))
        })
    }

    /// Takes in a line above the grid. `false` means that it is a row instead.
    fn read_above_grid(&mut self, line: &str, number: u64) -> Result<bool> {
        let text = line.trim_matches(is_filler);
        if let Some(error) = foreign::by_opening(line.trim()).filter(|_| self.titles.is_empty()) {
            return Err(error);
        }
        if let Some((at, sizes)) = self.bare_sizes.take()
            && looks_alike(sizes.trim_matches(is_filler), text)
        {
            self.first_row_as_sizes = Some(std::mem::take(&mut self.header));
            self.read_row(&sizes, at).map_err(|error| on_line(at, error))?;
            return Ok(false);
        }
        match self.header.read(text, number).map_err(|error| on_line(number, error))? {
            HeaderLine::Keyword => {}
            HeaderLine::BareSizes => self.bare_sizes = Some((number, line.to_owned())),
            HeaderLine::Other if is_row_of_numbers(text) || self.legend.has_lists() => {
                return Ok(false);
            }
            HeaderLine::Other if self.header.ended || !is_title(text) => {
                let cols = text.chars().filter(|&c| !is_filler(c)).count();
                self.read_titles_that_fit(cols, line)?;
                return Ok(false);
            }
            HeaderLine::Other => {
                self.titles.extend([line, "\n"]);
                self.title_lines.push(number);
                return Ok(true);
            }
        }
        // What stands above the header is no row.
        self.titles.clear();
        self.title_lines.clear();
        Ok(true)
    }

    /// Reads as rows the titles from the first that is as wide as `row`, which has `cols` squares.
    fn read_titles_that_fit(&mut self, cols: usize, row: &str) -> Result<()> {
        let titles = std::mem::take(&mut self.titles);
        let titles = titles.split_terminator('\n').zip(std::mem::take(&mut self.title_lines));
        let fits = |title: &str| {
            fits_as_row(title.trim_matches(is_filler), cols) && margin(title) == margin(row)
        };
        for (title, number) in titles.skip_while(|&(title, _)| !fits(title)) {
            self.read_row(title, number).map_err(|error| on_line(number, may_be_a_row(error)))?;
            if let Grid::Characters(grid) = &mut self.grid {
                grid.doubtful_rows += 1;
            }
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str, number: u64) -> Result<()> {
        let text = line.trim_matches(is_filler);
        let may_start_numbers = self.rows == 0 || self.is_literal() && self.only_comments;
        if may_start_numbers && is_row_of_numbers(text) {
            if let Grid::Walls(_) = self.grid {
                return Err(numbers_need_a_legend());
            }
            (self.grid, self.rows) = (Grid::Numbers(NumberGrid::empty()), 0);
        }
        if self.rows == 0 {
            (self.first, self.margin) = ((number, line.to_owned()), margin(line));
        }
        if self.is_literal() {
            return self.read_literal_row(line, number);
        }
        if margin(line) != self.margin {
            return Err(match self.numbers() {
                Some(_) => Error::input(
                    "this row and the first start in different fields: fill in every square, and \
                     save the grid without row or column labels",
                ),
                None => rows::empty_field(),
            });
        }
        if let Grid::Numbers(grid) = &mut self.grid {
            if !is_comment(text) {
                if self.rows == 1 && rows::is_plain_squares(text) {
                    return Err(Error::input(format!(
                        "this is a row of characters, but line {} is numbers: remove that line, or \
                         leave only the grid's height and width in it",
                        self.first.0
                    )));
                }
                grid.push_line(text)?;
                (self.rows, self.cols) = (grid.shape[0], grid.shape[1]);
            }
            return Ok(());
        }
        self.read_usual_row(line, text, number)
    }

    /// A row of characters with no legend.
    fn read_usual_row(&mut self, line: &str, text: &str, number: u64) -> Result<()> {
        let kinds = text.bytes().fold(OPEN, |kinds, byte| kinds | KINDS[usize::from(byte)]);
        let is_plain = kinds & OTHER == 0;
        let squares = if is_plain { text.into() } else { rows::usual_squares(text)? };
        if !is_plain && let Grid::Walls(_) = self.grid {
            for (before, character) in squares.chars().enumerate() {
                self.legend.is_wall(character).map_err(|error| in_column(error, before))?;
            }
        }
        let width = if is_plain { text.len() } else { squares.chars().count() };
        if self.rows > 0 && width != self.cols {
            return Err(self.uneven(line, width));
        }
        self.push(&squares, width, number)
    }

    /// The error for a row whose `width` is not that of the first.
    fn uneven(&self, line: &str, width: usize) -> Error {
        let fault = format!("this row has {width} squares, but the first has {}", self.cols);
        let first = self.first.1.as_str();
        let is_spaced = |line: &str| line.trim_end().contains(' ');
        if is_spaced(line) != is_spaced(first)
            || [line, first].into_iter().any(rows::has_loose_spaces)
        {
            rows::spaces_as_squares(&format!("without its spaces {fault}"))
        } else {
            Error::input(format!("the map is ragged: {fault}"))
        }
    }

    /// A row of characters with a legend.
    fn read_literal_row(&mut self, line: &str, number: u64) -> Result<()> {
        if self.rows > 0 && !self.legend.mentions('[') && rows::is_json(line) {
            return Err(Error::input(
                "this is JSON, which must start the file: remove what is above",
            ));
        }
        self.only_comments &= is_comment(line);
        let delimiter = rows::delimiter(line, self.legend);
        if self.rows == 0 {
            // A comment above numbers may hold commas.
            let is_prose = |c| self.only_comments && rows::delimited_squares(line, c).is_err();
            self.delimiter = delimiter.filter(|&c| !is_prose(c));
        } else if self.delimiter.is_none() && !self.only_comments {
            self.check_is_like_the_first(line, delimiter)?;
        }
        let fields = self.delimiter.map(|c| rows::delimited_squares(line, c)).transpose();
        if fields.is_err() && self.rows > 0 {
            // Numbers under labels of one letter: the fault is with the labels.
            self.check_is_like_the_first(line, None)?;
        }
        let fields = fields?;
        let squares = fields.as_deref().unwrap_or(line);
        rows::check_printable(squares, self.legend)?;
        for line in number - std::mem::take(&mut self.empty_lines) as u64..number {
            self.first_empty_row.get_or_insert(line);
            self.push("", 0, line)?;
        }
        self.has_spaces |= squares.contains(' ');
        self.push(squares, squares.chars().count(), number)
    }

    /// Refuses fields below a line that has none, which is then a title or a spoilt row. Their
    /// separators would otherwise become squares.
    fn check_is_like_the_first(&self, line: &str, delimiter: Option<char>) -> Result<()> {
        let (first_number, first) = &self.first;
        let has_numbers = count_numbers(line).is_some_and(|count| count > 1)
            && !rows::has_loose_spaces(line)
            && !first.bytes().all(|byte| byte.is_ascii_digit());
        let has_fields = delimiter.is_some_and(|c| rows::delimited_squares(line, c).is_ok());
        let what = match (has_numbers, has_fields) {
            (true, _) => "numbers",
            (_, true) => "separate fields",
            _ => return Ok(()),
        };
        Err(Error::input(if self.rows == 1 && self.empty_lines == 0 {
            format!(
                "this is a row of {what}, but line {first_number} is not: mend that line, or \
                 remove it if it is a title"
            )
        } else {
            format!(
                "this is a row of {what}, but the lines above are not: keep only the grid, with \
                 no title above it and no more data after it"
            )
        }))
    }

    fn push(&mut self, squares: &str, width: usize, number: u64) -> Result<()> {
        check_size(self.rows + 1, self.cols.max(width))?;
        (self.rows, self.cols) = (self.rows + 1, self.cols.max(width));
        match &mut self.grid {
            Grid::Walls(walls) => {
                walls.push(squares.as_bytes(), |byte| KINDS[usize::from(byte)] & WALL != 0);
            }
            Grid::Characters(grid) => grid.push(squares, number),
            _ => unreachable!("numbers are pushed as they are parsed"),
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        if let Some((number, line)) = self.bare_sizes.take().filter(|_| self.legend.has_lists()) {
            self.header = Header::default();
            self.read_row(&line, number).map_err(|error| on_line(number, error))?;
        }
        // A map may be nothing but rows of letters.
        let last_title = self.titles.lines().last().filter(|_| self.rows == 0).map(str::to_owned);
        if let Some(last) = last_title {
            self.read_titles_that_fit(last.chars().filter(|&c| !is_filler(c)).count(), &last)?;
        }
        if self.rows == 0 {
            return Err(Error::input("the map has no rows: write . for open squares, # for walls"));
        }
        if self.is_literal() {
            self.settle_padding()?;
        }
        if let Grid::Characters(grid) = &mut self.grid {
            grid.cols = self.cols;
        }
        if let Some(sizes) = &self.first_row_as_sizes
            && sizes.check(self.rows - 1, self.cols).is_ok()
        {
            let message = "this may be the grid's size or its first row: remove it if it is the \
                           size, or else put the size above it";
            return Err(on_line(self.first.0, Error::input(message)));
        }
        if !self.header.gives_sizes() && self.may_have_labels() {
            let message = "this may be the columns' labels or the first row: remove it if it is \
                           labels (in pandas, header=False), or else put the grid's height and \
                           width above it";
            return Err(on_line(self.first.0, Error::input(message)));
        }
        self.header.check(self.rows, self.cols)
    }

    fn may_have_labels(&self) -> bool {
        match &self.grid {
            Grid::Numbers(grid) => grid.may_have_labels(),
            Grid::Characters(grid) => self.delimiter.is_some() && grid.may_have_labels(),
            _ => false,
        }
    }

    /// Spaces that were lost from the ends of rows come back only in a map that shows it has some.
    fn settle_padding(&mut self) -> Result<()> {
        if self.has_spaces || self.legend.mentions(' ') {
            self.cols = self.cols.max(self.header.width(self.rows).unwrap_or(0));
        } else if let Some(line) = self.first_empty_row.filter(|_| !self.header.gives_sizes()) {
            let message = "the line is empty, in a map with no spaces: remove it, or fill it in";
            return Err(on_line(line, Error::input(message)));
        }
        check_size(self.rows, self.cols)
    }
}

/// A comment as `numpy.savetxt` writes one.
fn is_comment(line: &str) -> bool {
    line == "#" || line.starts_with("# ")
}

/// Whether a line of bare sizes has the form of the line below it, and so may be a row.
fn looks_alike(sizes: &str, below: &str) -> bool {
    match count_numbers(sizes) {
        Some(1) => below.len() == sizes.len() && below.contains(|c: char| c.is_ascii_digit()),
        count => count.is_some() && count == count_numbers(below),
    }
}
