//! The layout of a field's picture, as shapes that SVG and PNG both draw.

use super::cells::{Cell, CellGrid};
use super::palette::{self, INK, PAPER, Rgb};
use super::{View, reduction_note, round_step, widest};

/// The room that one character takes, in pixels.
pub const LETTER: usize = 10;
pub const LINE: usize = 16;

const MARGIN: usize = 16;
const GAP: usize = 8;
const MOST_CELLS: usize = 1250;
const BOARD_SIDE: usize = 1000;
const LARGEST_CELL: usize = 48;
/// A long, thin board is stretched to this, to stay visible.
const THINNEST_BOARD: usize = 16;
const BAR_WIDTH: usize = 320;
/// More sources than this would hide a board of small cells under their rings.
const MOST_RINGS: usize = 1000;
const SMALLEST_RING: usize = 7;
const LONGEST_TITLE: usize = 72;

#[derive(Clone, Copy)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub enum Figure {
    Box(Area, Rgb),
    /// Colours, `cols` to a row, that share the area evenly.
    Mosaic {
        area: Area,
        cols: usize,
        colours: Vec<Rgb>,
    },
    /// A line of text that is centred on a point, or starts there.
    Text {
        x: usize,
        y: usize,
        text: String,
        colour: Rgb,
        is_centred: bool,
    },
    /// A circle with a line two pixels wide.
    Ring {
        x: usize,
        y: usize,
        radius: usize,
        colour: Rgb,
    },
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub shapes: Vec<Figure>,
}

impl Picture {
    pub fn new(view: &View) -> Self {
        let grid = CellGrid::new(view, MOST_CELLS, MOST_CELLS);
        let mut picture = Self { width: 0, height: 0, shapes: Vec::new() };
        let mut title: String = view.title.chars().take(LONGEST_TITLE).collect();
        if title.len() < view.title.len() {
            title += "...";
        }
        picture.caption(MARGIN, MARGIN + LINE / 2, &title);
        let board = picture.board(&grid);
        picture.legend(view, &grid, board.x, board.y + board.height + MARGIN);
        picture.width += MARGIN;
        picture.height += MARGIN;
        picture
    }

    fn board(&mut self, grid: &CellGrid) -> Area {
        let (rows, cols) = (grid.rows.max(1), grid.cols.max(1));
        let side = (BOARD_SIDE / rows.max(cols)).clamp(1, LARGEST_CELL);
        let [wide, high] = [cols, rows].map(|cells| side.max(THINNEST_BOARD.div_ceil(cells)));
        let (row_label, col_label) = (widest(&grid.row_labels), widest(&grid.col_labels));
        let x = MARGIN + GAP + (row_label * LETTER).max(col_label * LETTER / 2);
        let area =
            Area { x, y: MARGIN + 2 * (LINE + GAP), width: cols * wide, height: rows * high };
        let colours = grid.cells.iter().map(|&cell| grid.colour(cell)).collect();
        self.shapes.push(Figure::Mosaic { area, cols, colours });
        self.reach(area.x + area.width, area.y + area.height);

        let centre = |row, col| (x + col * wide + wide / 2, area.y + row * high + high / 2);
        let step = round_step(((col_label + 2) * LETTER).div_ceil(wide));
        for (col, label) in grid.col_labels.iter().enumerate().step_by(step) {
            self.text(centre(0, col).0, area.y - GAP - LINE / 2 + 2, label, INK);
            self.fill(centre(0, col).0, area.y - 4, 1, 4, INK);
        }
        let step = round_step((2 * LINE).div_ceil(high));
        for (row, label) in grid.row_labels.iter().enumerate().step_by(step) {
            self.text(x - GAP - label.len() * LETTER / 2, centre(row, 0).1, label, INK);
            self.fill(x - 4, centre(row, 0).1, 4, 1, INK);
        }

        let numbered = side >= (grid.digits() * LETTER + GAP).max(LINE + GAP);
        let sources = grid.cells.iter().filter(|&&cell| cell == Cell::SOURCE).count();
        for (index, &cell) in grid.cells.iter().enumerate() {
            let Cell::Reached(length) = cell else { continue };
            let (x, y) = centre(index / cols, index % cols);
            if cell == Cell::SOURCE && (numbered || sources <= MOST_RINGS) {
                self.ring(x, y, (side * 3 / 8).max(SMALLEST_RING));
            }
            if numbered {
                self.text(x, y, &grid.label(length), palette::ink_on(grid.colour(cell)));
            }
        }
        area
    }

    fn legend(&mut self, view: &View, grid: &CellGrid, left: usize, top: usize) {
        // The scale counts in the last decimal that is shown.
        let tick = 0.1_f64.powi(grid.decimals as i32);
        let values = (grid.farthest / tick).round() as usize + 1;
        let bands = values.min(BAR_WIDTH);
        let width = bands * (BAR_WIDTH / bands).min(LARGEST_CELL);
        let length_at = |band: usize| (band * (values - 1) / (bands - 1).max(1)) as f64 * tick;
        let colours = (0..bands)
            .map(|band| grid.colour(Cell::Reached(length_at(band).min(grid.farthest))))
            .collect();
        let area = Area { x: left, y: top, width, height: LINE };
        self.shapes.push(Figure::Mosaic { area, cols: bands, colours });
        self.caption(left + width + GAP, top + LINE / 2, view.unit);

        let room = ((grid.digits() + 1) * LETTER * values).div_ceil(width);
        let ticks = (0..values.saturating_sub(room)).step_by(round_step(room));
        for value in ticks.chain([values - 1]) {
            let x = left + (2 * value + 1) * width / (2 * values);
            self.fill(x, top + LINE, 1, 4, INK);
            self.text(x, top + LINE + 6 + LINE / 2, &grid.label(value as f64 * tick), INK);
        }

        let y = top + 3 * LINE + GAP;
        self.ring(left + LINE / 2, y, SMALLEST_RING);
        let mut x = self.caption(left + LINE + GAP, y, view.given) + MARGIN;
        for (cell, meaning) in grid.keys(view) {
            self.fill(x, y - LINE / 2, LINE, LINE, grid.colour(cell));
            x = self.caption(x + LINE + GAP, y, meaning) + MARGIN;
        }
        if let Some(note) = reduction_note(grid.block as u64) {
            self.caption(left, y + LINE + GAP, &note);
        }
    }

    fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: Rgb) {
        self.shapes.push(Figure::Box(Area { x, y, width, height }, colour));
    }

    /// Dark within light, to show on any colour.
    fn ring(&mut self, x: usize, y: usize, radius: usize) {
        self.shapes.push(Figure::Ring { x, y, radius: radius + 2, colour: PAPER });
        self.shapes.push(Figure::Ring { x, y, radius, colour: INK });
    }

    fn text(&mut self, x: usize, y: usize, text: &str, colour: Rgb) {
        self.reach(x + text.len() * LETTER / 2, y + LINE / 2);
        self.shapes.push(Figure::Text { x, y, text: text.into(), colour, is_centred: true });
    }

    /// Gives the place where the text ends.
    fn caption(&mut self, x: usize, y: usize, text: &str) -> usize {
        let end = x + text.chars().count() * LETTER;
        self.reach(end, y + LINE / 2);
        self.shapes.push(Figure::Text { x, y, text: text.into(), colour: INK, is_centred: false });
        end
    }

    fn reach(&mut self, x: usize, y: usize) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }
}
