//! Lines of characters as a grid: which of their spaces and marks are squares.

use super::characters::CharacterGrid;
use super::header::Header;
use super::line::{Line, trimmed};
use super::walls::no_squares;
use crate::error::Result;
use crate::io::lines::{is_filler, is_title};

/// The letters that mark a start or a goal.
const ENDS: &str = "SEGse";

/// The grid of lines whose squares stand side by side, perhaps in quotes or in one column of CSV.
pub(super) fn side_by_side(lines: &[Line], header: &Header) -> Result<CharacterGrid> {
    let is_mark = |c: char| is_filler(c) && !c.is_whitespace();
    let mut rows = lines.to_vec();
    let mut filled = lines.iter().filter(|line| !line.is_blank());
    if filled
        .all(|line| line.text.trim_end().ends_with(is_mark) && !line.squares().contains(is_mark))
    {
        rows.iter_mut().for_each(|row| row.text = row.text.trim().trim_matches(is_mark));
    }
    if !header.gives_sizes() {
        let filled = Vec::from_iter(rows.iter().copied().filter(|row| !row.is_blank()));
        check_is_not_code(&filled)?;
        match filled[..] {
            [only] => check_is_one_row(only)?,
            _ => check_spaces_are_squares(&filled)?,
        }
        if let Some(solid) = solid_among_parted(&filled) {
            return Err(
                solid.doubt("this may be a rule beside parted squares, or spaces are squares")
            );
        }
    }
    framed(&rows, header)
}

fn check_is_not_code(rows: &[Line]) -> Result<()> {
    for row in rows {
        let is_list = row.text.contains('[') || row.squares().starts_with(['(', '{']);
        if row.has_numbers() || is_list && row.text.contains([',', '"']) {
            return Err(row.doubt("this may be numbers or JSON beside the grid, or a row of it"));
        }
        let has_cells = row.squares().starts_with('[') && row.text.contains("][");
        if has_cells
            || ["```", "\"\"\"", "'''", "\\n", "<br"].iter().any(|mark| row.text.contains(mark))
        {
            return Err(
                row.doubt("the quotes, brackets or \\n may be Markdown or code, or squares")
            );
        }
    }
    Ok(())
}

/// Refuses a line that marks cut into even parts, as when a shell has joined a map's lines.
fn check_is_one_row(line: Line) -> Result<()> {
    let parts = line.squares().split([' ', ',', ';', '/', '|']);
    let widths = Vec::from_iter(parts.map(|part| part.chars().count()));
    if widths.len() > 1 && widths.iter().all(|&width| width == widths[0] && width > 2) {
        return Err(line.doubt("this may be several rows on one line, or one row"));
    }
    Ok(())
}

/// Refuses rows that would make a rectangle but for stray spaces, or for remarks that a space sets off.
fn check_spaces_are_squares(rows: &[Line]) -> Result<()> {
    if !rows.iter().any(|row| row.text.contains(' ')) {
        return Ok(());
    }
    let first = &rows[0];
    let count = |text: &str| text.chars().count();
    let end = |row: &Line| count(row.text.trim_end());
    let all_have_one = |measure: &dyn Fn(&Line) -> usize| {
        // Over a few squares, it could be chance.
        rows.iter().all(|row| measure(row) == measure(first))
            && measure(first) > 1
            && measure(first) * rows.len() > 5
    };
    if let Some(odd) = rows.iter().find(|row| end(row) != end(first))
        && (all_have_one(&|row| count(row.text.trim()))
            || all_have_one(&|row| row.text.split(' ').map(count).sum()))
    {
        return Err(odd.doubt("the rows are even but for spaces, which may be strays or squares"));
    }
    let first_run = |row: &Line| row.text.split_whitespace().next().map_or(0, count);
    let is_commented_out = rows.len() > 2 && rows.iter().all(|row| row.text.starts_with("# "));
    let is_block = all_have_one(&first_run) || is_commented_out;
    let shortest = rows.iter().map(end).min().unwrap_or(0);
    let has_remark = |row: &&Line| {
        let overhang = String::from_iter(row.text.chars().skip(shortest));
        is_block && row.text.trim().contains(' ')
            || overhang.split(' ').skip(1).any(|word| word.len() > 2 && is_title(word))
    };
    match rows.iter().find(has_remark) {
        Some(row) => Err(row.doubt("a space may set off a remark or a label, or be a square")),
        None => Ok(()),
    }
}

/// A row with no spaces, if all others could be several kinds of square with one space between each two.
fn solid_among_parted<'a>(rows: &[Line<'a>]) -> Option<Line<'a>> {
    let (spaced, solid): (Vec<Line>, _) =
        rows.iter().partition(|row| row.text.trim().contains(' '));
    let words = || spaced.iter().flat_map(|row| row.text.trim().trim_matches('|').split(' '));
    let mut kinds = words().filter(|word| !ENDS.contains(word));
    let has_several = kinds.next().is_some_and(|first| kinds.any(|other| other != first));
    let is_parted = has_several && words().all(|word| word.chars().count() == 1);
    solid.first().copied().filter(|_| is_parted && spaced.len() > 1)
}

/// The grid without the space around it. Where spaces are squares too, that space could be more of
/// them, so it goes only from a side that has none.
pub(super) fn framed(lines: &[Line], header: &Header) -> Result<CharacterGrid> {
    let is_blank = |line: &Line| line.text.trim().is_empty();
    let count = |text: &str| text.chars().count();
    let inner = trimmed(lines, is_blank);
    let indents = inner.iter().filter(|line| !is_blank(line));
    let indents = indents.map(|line| line.text.chars().take_while(|c| c.is_whitespace()).count());
    let indent = indents.min().ok_or_else(no_squares)?;
    let rows = Vec::from_iter(inner.iter().map(|line| {
        let start = line.text.char_indices().nth(indent).map_or(line.text.len(), |(at, _)| at);
        Line { text: line.text[start..].trim_end(), ..*line }
    }));
    let cols = rows.iter().map(|row| count(row.text)).max().unwrap_or(0);
    let has_spaces = rows.iter().any(|row| row.text.contains(' '));

    let written = trimmed(lines, |line| line.text.is_empty());
    let written_cols = written.iter().map(|line| count(line.text)).max().unwrap_or(0);
    let is_rectangle = written.iter().all(|line| count(line.text) == written_cols);
    let promised = header.width(written.len()).filter(|&width| width >= written_cols);
    if let Some(width) = promised.filter(|&width| has_spaces || width == written_cols) {
        return CharacterGrid::new(written, if has_spaces { width } else { 0 });
    }
    let is_empty =
        |line: &&Line| is_blank(line) && !(has_spaces && count(line.text) >= indent + cols);
    if let Some(line) =
        inner.iter().find(is_empty).filter(|_| !is_rectangle || written_cols > indent + cols)
    {
        return Err(line.empty_row());
    }
    if is_rectangle
        && indent == 0
        && written_cols == cols
        && written.iter().any(|line| !is_blank(line) && line.text.contains(' '))
    {
        return CharacterGrid::new(written, 0);
    }
    let is_open = |row: &Line| row.text.contains(' ') || count(row.text) < cols;
    let has_spare_row = written.iter().any(|line| {
        count(line.text) > indent
            && !(inner[0].number..=inner[inner.len() - 1].number).contains(&line.number)
    });
    let may_be_squares = indent > 0 && rows.iter().any(|row| row.text.starts_with(' '))
        || written_cols > indent + cols && rows.iter().any(|row| count(row.text) < cols)
        || has_spare_row && (is_open(&rows[0]) || is_open(&rows[rows.len() - 1]));
    let is_one_kind_but = |ends: &str| {
        let mut squares =
            rows.iter().flat_map(|row| row.text.chars()).filter(|&c| !ends.contains(c));
        squares.next().is_some_and(|first| first != '.' && squares.all(|c| c == first))
    };
    let has_no_floor = is_one_kind_but(ENDS);
    if has_no_floor && is_rectangle && has_spare_row {
        // Walls alone are no map, so the spaces are its floor.
        return CharacterGrid::new(written, 0);
    }
    let has_frame = written_cols > cols || has_spare_row;
    let is_in_doubt =
        (has_spaces || has_no_floor) && may_be_squares || is_one_kind_but("") && has_frame;
    if is_in_doubt && !header.gives_sizes() {
        return Err(inner[0].doubt("the spaces around the grid may be a margin, or squares"));
    }
    CharacterGrid::new(&rows, 0)
}
