//! Lines of a grid, what parts their squares, and the cells of those that are parted.

use super::grid::Grid;
use super::header::Header;
use super::line::{Line, trimmed};
use super::margins;
use super::numbers::{NO_DATA, NumberGrid, number};
use crate::error::{Error, Result, quoted};
use crate::io::lines::failed_cell;

/// Drops the comments that `numpy.savetxt` writes among numbers.
pub(super) fn drop_comments(lines: &mut Vec<Line>) {
    let is_comment = |line: &Line| {
        let is_row = line.text.split_whitespace().all(is_cell);
        line.text == "#" || line.text.starts_with("# ") && !is_row
    };
    if lines.iter().all(|line| is_comment(line) || line.is_blank() || line.has_numbers())
        && lines.iter().any(Line::has_numbers)
    {
        lines.retain(|line| !is_comment(line));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    None,
    Spaces,
    Delimiter(char),
}

impl Separator {
    /// What parts most of the rows into single characters or numbers.
    pub fn of(lines: &[Line], header: &Header) -> Self {
        let rows = || lines.iter().filter(|line| !line.is_blank() && !line.is_title());
        let most = |is_parted: &dyn Fn(&Line) -> bool| {
            rows().next().is_some()
                && 2 * rows().filter(|line| is_parted(line)).count() >= rows().count()
        };
        for delimiter in ['\t', ';', ','] {
            let is_parted = |line: &Line| {
                let fields = || Self::Delimiter(delimiter).fields(line);
                line.text.trim().contains(delimiter)
                    && (2 * fields().filter(|field| is_cell(field)).count() >= fields().count()
                        && fields().nth(1).is_some_and(is_cell)
                        && fields().any(|field| !field.is_empty() && is_cell(field))
                        || line.has_numbers() && line.squares().contains(delimiter))
            };
            if most(&is_parted) {
                return Self::Delimiter(delimiter);
            }
        }
        let is_apart =
            |line: &Line| Self::Spaces.fields(line).all(|word| word.chars().count() == 1);
        let width = |separator: Self| rows().map(|line| separator.width(line)).max().unwrap_or(0);
        let is_parted = most(&|line| line.has_numbers())
            || rows().all(is_apart) && most(&|line| Self::Spaces.width(line) > 1);
        let is_promised = |cols| header.width(rows().count()).is_none_or(|width| width <= cols);
        if is_parted && is_promised(width(Self::Spaces)) { Self::Spaces } else { Self::None }
    }

    pub fn fields<'a>(self, line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        let parts = move |c: char| match self {
            Self::Delimiter(delimiter) => c == delimiter,
            _ => c.is_whitespace(),
        };
        let fields = line.text.split(parts).map(|field| unquoted(field.trim()).trim());
        fields.filter(move |field| self != Self::Spaces || !field.is_empty())
    }

    /// The squares of a line, up to its last that is not empty.
    pub fn width(self, line: &Line) -> usize {
        if self == Self::None {
            return line.squares().chars().count();
        }
        let filled = self.fields(line).zip(1..).filter(|(field, _)| !field.is_empty());
        filled.last().map_or(0, |(_, width)| width)
    }
}

fn unquoted(field: &str) -> &str {
    let inside = |quote: char| field.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(field)
}

fn is_cell(field: &str) -> bool {
    field.chars().nth(1).is_none() || number(field).is_some()
}

/// The grid of rows whose squares are parted: characters if each is one and some are no digits.
pub(super) fn parted(lines: &[Line], separator: Separator, header: &Header) -> Result<Grid> {
    let fields = || lines.iter().flat_map(|line| separator.fields(line));
    let is_text = |field: &str| !field.is_empty() && number(field).is_none();
    let is_long = |field: &&str| field.chars().nth(1).is_some();
    let Some(text) = fields().find(|field| is_text(field)).filter(|text| !is_long(text)) else {
        return numbers(lines, separator, header).map(Grid::Numbers);
    };
    if let Some(long) = fields().find(is_long) {
        let line = lines.iter().find(|line| separator.fields(line).any(is_text));
        return Err(line.unwrap_or(&lines[0]).blame(Error::input(format!(
            "{} is not a number, and {} is not one character: write every square as one or the \
             other",
            quoted(text),
            quoted(long)
        ))));
    }
    let mut rows = lines.iter().filter(|line| !line.is_blank());
    // Among digits, an empty field is a missing value and no space.
    if fields().any(|field| number(field).is_some()) {
        for line in rows.clone() {
            if let Some(at) =
                separator.fields(line).take(separator.width(line)).position(str::is_empty)
            {
                return Err(line.blame(no_number("", at + 1)));
            }
        }
    }
    if separator == Separator::Spaces
        && let Some(first) = rows.next()
        && let Some(odd) = rows.find(|line| !gaps(line).eq(gaps(first)))
    {
        return Err(odd.doubt("spaces may part the squares of uneven rows, or be squares"));
    }
    let joined = |line| separator.fields(line).map(|f| f.chars().next().unwrap_or(' ')).collect();
    let texts: Vec<String> = lines.iter().map(joined).collect();
    let rows = lines.iter().zip(&texts).map(|(line, text)| Line { text, ..*line });
    margins::framed(&rows.collect::<Vec<_>>(), header).map(Grid::Characters)
}

fn gaps<'a>(line: &Line<'a>) -> impl Iterator<Item = bool> + use<'a> {
    line.text.trim_end().chars().map(char::is_whitespace)
}

fn numbers(lines: &[Line], separator: Separator, header: &Header) -> Result<NumberGrid> {
    if separator == Separator::Delimiter(';') && !header.gives_sizes() {
        check_has_no_thousands(lines, separator)?;
    }
    let mut grid = NumberGrid::empty();
    for line in trimmed(lines, Line::is_blank) {
        if line.is_blank() {
            return Err(line.empty_row());
        }
        let is_digits = |field: &str| field.len() > 2 && field.bytes().all(|b| b.is_ascii_digit());
        let mut fields = separator.fields(line).filter(|field| !field.is_empty());
        if !header.gives_sizes()
            && let Some(run) = fields.find(|field| field.starts_with('0') && is_digits(field))
            && separator.fields(line).any(|other| (1..run.len()).contains(&other.len()))
        {
            return Err(line.doubt("this may be numbers, or a row of digits with a label"));
        }
        for (at, field) in separator.fields(line).take(separator.width(line)).enumerate() {
            let value = number(field).ok_or_else(|| line.blame(no_number(field, at + 1)))?;
            grid.values.push(if header.is_no_data(value) { NO_DATA } else { value });
        }
        grid.end_row().map_err(|error| line.blame(error))?;
    }
    Ok(grid)
}

/// Where semicolons part the numbers, a point may group thousands: `1.000` among whole numbers.
fn check_has_no_thousands(lines: &[Line], separator: Separator) -> Result<()> {
    let fields =
        || lines.iter().flat_map(|line| separator.fields(line)).filter(|it| !it.is_empty());
    let is_grouped = |field: &str| {
        field.split_once('.').is_none_or(|(high, low)| low.len() == 3 && !high.starts_with('0'))
    };
    let is_round = |field: &str| field.contains('.') && field.ends_with('0');
    let may_be = fields().all(is_grouped) && !fields().all(|field| field.contains('.'));
    match lines.iter().find(|line| may_be && separator.fields(line).any(is_round)) {
        Some(line) => Err(line.doubt("a point may group thousands, or start decimals")),
        None => Ok(()),
    }
}

fn no_number(field: &str, place: usize) -> Error {
    if field.is_empty() {
        return Error::input(format!(
            "field {place} of the row is empty: fill in a missing value, or remove a margin or labels"
        ));
    }
    // A decimal comma may also have been taken for the delimiter, which leaves halves of two numbers.
    let is_cut = field.chars().all(|c| c.is_ascii_digit() || c == ' ' || c == '"');
    let hint = if field.contains(',') || is_cut { ": write decimals with a point" } else { "" };
    failed_cell(field.as_bytes())
        .unwrap_or_else(|| Error::input(format!("{} is not a number{hint}", quoted(field))))
}
