//! Frames, rules, brackets and captions around a grid of characters.
//!
//! A legend with one list takes any other character for a square, so these would shift the grid or open a way
//! round a wall. They show by where they lie: other rare characters, such as keys, lie among the walls and the
//! floor. The legend never drops them. The text has two readings, and is refused.

use rustc_hash::{FxHashMap, FxHashSet};

use super::characters::CharacterGrid;
use crate::error::{Error, Result, quoted};
use crate::io::lines::on_line;
use crate::model::square::Square;
use crate::model::window::Window;

/// These are squares wherever they stand.
const USUAL: &str = ".#@OTWSEGse~";

/// Refuses a kind of character that lies only outside the rectangle of the *main* kinds: those that are listed
/// or usual, and the commonest other one.
pub(super) fn check(grid: &CharacterGrid, is_listed: impl Fn(char) -> bool) -> Result<()> {
    let is_known = |square: char| is_listed(square) || USUAL.contains(square);
    // No frame is drawn in letters or digits, so those are strays only in a caption.
    let has_caption = (0..grid.lines.len()).any(|row| may_be_caption(grid, row, |_| false));
    let may_be_stray = |square: char| {
        square != ' ' && (has_caption || !square.is_alphanumeric()) && !is_known(square)
    };
    if !grid.rows().flatten().any(may_be_stray) {
        return Ok(());
    }
    let commonest = commonest_within(grid, |square| !is_listed(square));
    let is_main = |square: char| square != ' ' && (is_known(square) || Some(square) == commonest);
    let is_rare = |square: char| square != ' ' && !is_main(square);
    // Where walls are drawn as lines, the frame is one of them.
    let is_line = |square| matches!(square, '+' | '-' | '|' | '\u{2500}'..='\u{257f}');
    let is_drawing = is_listed(' ') && commonest.is_some_and(is_line);
    if is_drawing || commonest.is_none() || !grid.rows().flatten().any(is_rare) {
        return Ok(());
    }

    let captions =
        Vec::from_iter((0..grid.lines.len()).map(|row| may_be_caption(grid, row, is_main)));
    let body = || grid.squares().filter(|(at, _)| !captions[at.row as usize]);
    let grow = |so_far: Option<Window>, at: Square| {
        Window::around(&so_far.map_or([at; 3], |it| [it.first, it.last, at]), 0)
    };
    let main = body().filter(|&(_, square)| is_main(square)).map(|(at, _)| at);
    let Some(rectangle) = main.fold(None, grow) else { return Ok(()) };
    let inside = || body().filter(|&(at, _)| rectangle.contains(at)).map(|(_, square)| square);
    let rare = || inside().filter(|&square| is_rare(square));
    // A map of many kinds, such as heights, has no main ones.
    if 3 * rare().count() > inside().count() {
        return Ok(());
    }
    let lettered = body().map(|(_, square)| square).filter(|square| square.is_alphanumeric());
    let among_main = FxHashSet::from_iter(rare().chain(lettered));
    match grid.squares().find(|(_, square)| is_rare(*square) && !among_main.contains(square)) {
        None => Ok(()),
        Some((at, stray)) => {
            let message = format!(
                "{} may be part of a frame, a rule or a caption, or a square: remove it, list it in the \
                 legend, or put the grid's height and width on a line above it",
                quoted(&stray.to_string())
            );
            Err(on_line(grid.lines[at.row as usize].0, Error::input(message)))
        }
    }
}

/// The commonest of some kinds. Where the grid is large enough, its edges are not counted.
fn commonest_within(grid: &CharacterGrid, is_counted: impl Fn(char) -> bool) -> Option<char> {
    let (rows, cols) = grid.shape();
    let edge = usize::from(rows.min(cols) > 3);
    let within = (edge..rows - edge).flat_map(|at| grid.row(at).take(cols - edge).skip(edge));
    let mut counts = FxHashMap::<char, usize>::default();
    for square in within.filter(|&square| is_counted(square)) {
        *counts.entry(square).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(kind, count)| (count, kind)).map(|(kind, _)| kind)
}

/// Whether a row is a rule, or is at the top or bottom and is both unlike the one beside it and much shorter.
fn may_be_caption(grid: &CharacterGrid, row: usize, is_main: impl Fn(char) -> bool) -> bool {
    let text = |row: usize| grid.lines[row].1.trim();
    let last = grid.lines.len() - 1;
    let is_short =
        |beside: usize| 3 * text(row).chars().count() <= 2 * text(beside).chars().count();
    let is_unlike = || 2 * text(row).matches(&is_main).count() <= text(row).chars().count();
    text(row).chars().all(|square| "-=".contains(square))
        || last > 1 && (row == 0 && is_short(1) || row == last && is_short(last - 1)) && is_unlike()
}
