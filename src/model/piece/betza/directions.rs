//! Betza's direction letters: which of an atom's steps they keep.

use crate::model::moves::Offset;

/// One direction. A lone letter is held doubled, since `f` and `ff` mean the same.
#[derive(Clone, Copy)]
pub(super) struct Direction(pub char, pub char);

/// How an atom's steps lie, which decides what two letters mean together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetry {
    Orthogonal,
    Diagonal,
    Oblique,
    /// Orthogonal and diagonal steps together, as in `K` and `Q`.
    Mixed,
}

pub(super) fn is_direction(letter: char) -> bool {
    "fblrvsh".contains(letter)
}

/// Whether two neighbouring direction letters are read as one direction.
pub(super) fn combine(first: char, second: char) -> bool {
    let across = |a, b| "fbvh".contains(a) && "lrsh".contains(b);
    first == second || across(first, second) || across(second, first)
}

impl Direction {
    /// Whether programs agree on what it means for such an atom.
    pub fn is_agreed(self, symmetry: Symmetry) -> bool {
        match (self.0, self.1, symmetry) {
            ('h', 'l' | 'r', Symmetry::Oblique) => true,
            ('h', ..) => false,
            (first, second, _) if first == second => true,
            (.., Symmetry::Mixed) => false,
            (first, 'h', _) => "fblr".contains(first),
            (.., Symmetry::Orthogonal) => true,
            ('f' | 'b', 'l' | 'r', _) | ('l' | 'r', 'f' | 'b', _) => true,
            ('f' | 'b', 's', Symmetry::Oblique) | ('l' | 'r', 'v', Symmetry::Oblique) => true,
            _ => false,
        }
    }

    pub fn keeps(self, step: Offset) -> bool {
        let (rows, cols) = step;
        match self {
            Self(half, 'h') => leans(half, step),
            Self('h', hand) => {
                let bends_right = (rows * cols < 0) == (rows.abs() > cols.abs());
                bends_right == (hand == 'r')
            }
            Self(first, second) if rows == 0 || cols == 0 => {
                leans(first, step) || leans(second, step)
            }
            Self(first, second) => leans(first, step) && heads(second, step),
        }
    }
}

/// Whether any of the step goes that way.
fn leans(letter: char, (rows, cols): Offset) -> bool {
    match letter {
        'f' => rows < 0,
        'b' => rows > 0,
        'v' => rows != 0,
        'l' => cols < 0,
        'r' => cols > 0,
        _ => cols != 0,
    }
}

/// Whether the longer part of the step goes that way.
fn heads(letter: char, (rows, cols): Offset) -> bool {
    let (along, across) = if "fbv".contains(letter) { (rows, cols) } else { (cols, rows) };
    leans(letter, (rows, cols)) && along.abs() >= across.abs()
}
