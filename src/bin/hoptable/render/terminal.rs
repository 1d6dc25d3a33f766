//! Boards in a terminal.

use std::env;
use std::io::{self, IsTerminal, Write};

use super::cells::{Cell, CellGrid};
use super::palette::{self, Rgb};
use super::{View, reduction_note, round_step, widest};

const USUAL_WIDTH: usize = 100;
const NARROWEST: usize = 20;
const MOST_ROWS: usize = 200;
const BAR_WIDTH: u32 = 24;
const RESET: &str = "\x1b[0m";

/// The colours that standard output can show.
#[derive(Clone, Copy)]
pub enum Colours {
    Indexed,
    Exact,
}

impl Colours {
    /// `None` where output should be plain.
    pub fn of_stdout() -> Option<Self> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let forced = setting("CLICOLOR_FORCE").is_some_and(|value| value != "0");
        let able = io::stdout().is_terminal() && setting("TERM").is_none_or(|term| term != "dumb");
        let exact = setting("COLORTERM").is_some_and(|kind| kind == "truecolor" || kind == "24bit");
        let colours = if exact { Self::Exact } else { Self::Indexed };
        (setting("NO_COLOR").is_none() && (forced || able)).then_some(colours)
    }

    /// Readable text on a colour.
    pub(super) fn on(self, paper: Rgb, text: &str) -> String {
        self.paint(palette::ink_on(paper), paper, text)
    }

    fn paint(self, ink: Rgb, paper: Rgb, text: &str) -> String {
        format!("\x1b[38;{};48;{}m{text}{RESET}", self.code(ink), self.code(paper))
    }

    fn code(self, colour: Rgb) -> String {
        // The levels of xterm's colour cube are 0, 95, 135, 175, 215 and 255.
        let level = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
        match (self, colour, colour.map(level)) {
            (Self::Exact, [red, green, blue], _) => format!("2;{red};{green};{blue}"),
            (Self::Indexed, _, [r, g, b]) => format!("5;{}", 16 + 36 * r + 6 * g + b),
        }
    }
}

/// How many characters of a line are left beside row labels of this length.
pub(super) fn room(margin: usize) -> usize {
    let size = terminal_size::terminal_size_of(io::stdout());
    let width = size.map_or(USUAL_WIDTH, |(width, _)| width.0.into());
    width.saturating_sub(margin + 2).max(NARROWEST)
}

/// The line above a board whose cells are `width` wide: as many labels as there is room for.
pub(super) fn header(margin: usize, labels: &[String], width: usize) -> String {
    let step = round_step((widest(labels) + 1).div_ceil(width));
    let mut line = String::new();
    for (col, label) in labels.iter().enumerate().step_by(step) {
        let start = margin + col * width + if step == 1 { width - label.len() } else { width - 1 };
        line = format!("{line:start$}{label}");
    }
    line
}

/// Draws a field with its numbers if they fit the terminal's width, else in colour alone.
pub fn field(out: &mut impl Write, view: &View, colours: Colours) -> io::Result<()> {
    let ends = [0, view.field.shape().0.saturating_sub(1)].map(|row| view.field.square(row, 0));
    let margin = widest(ends.map(|square| view.frame.labels(square).0));
    let grid = CellGrid::new(view, MOST_ROWS, room(margin));
    let width = grid.digits() + 2;
    let numbered = grid.block == 1 && grid.cols * width <= room(margin);
    let lines: Vec<_> = grid.cells.chunks(grid.cols.max(1)).collect();

    let (indent, wide) = if numbered { (margin, width) } else { (margin + 1, 1) };
    writeln!(out, "{}", header(indent, &grid.col_labels, wide))?;
    for (row, label) in grid.row_labels.iter().enumerate().step_by(if numbered { 1 } else { 2 }) {
        write!(out, "{label:>margin$} ")?;
        for (col, &cell) in lines[row].iter().enumerate() {
            let text = if numbered {
                colours.on(grid.colour(cell), &format!("{:>1$} ", symbol(&grid, cell), width - 1))
            } else {
                pair(&grid, colours, cell, lines.get(row + 1).map(|line| line[col]))
            };
            out.write_all(text.as_bytes())?;
        }
        writeln!(out)?;
    }

    write!(out, "\n{:margin$} 0 ", "")?;
    let last =
        if grid.decimals > 0 { BAR_WIDTH - 1 } else { (grid.farthest as u32).min(BAR_WIDTH - 1) };
    for band in 0..=last {
        let length = f64::from(band) * grid.farthest / f64::from(last.max(1));
        let band = if last < BAR_WIDTH / 2 { "  " } else { " " };
        write!(out, "{}", colours.on(grid.colour(Cell::Reached(length)), band))?;
    }
    write!(out, " {} {}", grid.label(grid.farthest), view.unit)?;
    for (cell, meaning) in [(Cell::SOURCE, view.given)].into_iter().chain(grid.keys(view)) {
        write!(out, "  {} {meaning}", colours.on(grid.colour(cell), &symbol(&grid, cell)))?;
    }
    writeln!(out)?;
    let note = reduction_note(grid.block as u64);
    note.map_or(Ok(()), |note| writeln!(out, "{:margin$} {note}; --format csv has them all", ""))
}

fn symbol(grid: &CellGrid, cell: Cell) -> String {
    match cell {
        Cell::Reached(length) => grid.label(length),
        Cell::Wall => "#".into(),
        Cell::Unreached => ".".into(),
    }
}

/// Two cells, one above the other, in one character.
fn pair(grid: &CellGrid, colours: Colours, upper: Cell, lower: Option<Cell>) -> String {
    match (upper, lower) {
        (Cell::SOURCE, _) | (_, Some(Cell::SOURCE)) => colours.on(grid.colour(Cell::SOURCE), "0"),
        (_, Some(lower)) => colours.paint(grid.colour(upper), grid.colour(lower), "▀"),
        (_, None) => format!("\x1b[38;{}m▀{RESET}", colours.code(grid.colour(upper))),
    }
}
