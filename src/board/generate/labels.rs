//! What the clearance BFS knows about each displacement.

use crate::format::grid::{Overhang, Shape};
use crate::model::moves::Offset;

/// How far a path strays from its start, in each direction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reach {
    pub up: i16,
    pub down: i16,
    pub left: i16,
    pub right: i16,
}

impl Reach {
    pub const NONE: Self = Self { up: 0, down: 0, left: 0, right: 0 };

    /// The reach of a path that has also been at this displacement.
    #[inline(always)]
    pub fn including(mut self, (rows, cols): Offset) -> Self {
        let (rows, cols) = (rows as i16, cols as i16);
        if -rows > self.up {
            self.up = -rows;
        }
        if rows > self.down {
            self.down = rows;
        }
        if -cols > self.left {
            self.left = -cols;
        }
        if cols > self.right {
            self.right = cols;
        }
        self
    }

    #[inline(always)]
    pub fn height(self) -> i16 {
        self.up + self.down
    }

    #[inline(always)]
    pub fn width(self) -> i16 {
        self.left + self.right
    }

    #[inline(always)]
    pub fn mirrored(self, rows: bool, cols: bool) -> Self {
        let (up, down) = if rows { (self.down, self.up) } else { (self.up, self.down) };
        let (left, right) = if cols { (self.right, self.left) } else { (self.left, self.right) };
        Self { up, down, left, right }
    }

    /// Whether the path stays in the rectangle that its ends span.
    #[inline(always)]
    pub fn is_tight(self, (rows, cols): Offset) -> bool {
        let (height, width) = (self.height() as i32, self.width() as i32);
        (height == rows || height == -rows) && (width == cols || width == -cols)
    }

    pub fn overhang(self, displacement: Offset) -> Overhang {
        let tight = Self::NONE.including(displacement);
        let beyond = |reach: i16, tight: i16| (reach - tight) as u16;
        [
            beyond(self.up, tight.up),
            beyond(self.down, tight.down),
            beyond(self.left, tight.left),
            beyond(self.right, tight.right),
        ]
    }
}

/// A path of `level` moves with this reach exists.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub reach: Reach,
    pub level: u16,
    /// The displacement's previous label, or 0.
    pub older: u32,
}

/// The labels of all displacements, in one arena.
///
/// Most displacements get one tight label and no other. That one is not stored: it is implied by
/// a first level without a newest label.
pub(super) struct Labels {
    pub shape: Shape,
    /// One more than the level of the first label, or 0 while there is none.
    pub first: Box<[u16]>,
    pub newest: Box<[u32]>,
    /// Whether no further label can matter.
    pub closed: Box<[bool]>,
    /// Entry 0 is unused.
    pub arena: Vec<Label>,
    /// Labels and moves examined: a measure of time that is the same on every machine.
    pub work: u64,
}

impl Labels {
    pub fn new(shape: Shape) -> Self {
        let cells = shape.cell_count();
        Self {
            shape,
            first: vec![0; cells].into(),
            newest: vec![0; cells].into(),
            closed: vec![false; cells].into(),
            arena: vec![Label { reach: Reach::NONE, level: 0, older: 0 }],
            work: 0,
        }
    }

    /// Records a label unless it adds nothing, and says whether it did.
    #[inline(always)]
    pub fn add(&mut self, index: usize, at: Offset, reach: Reach, level: u16) -> bool {
        if self.closed[index] {
            return false;
        }
        let tight = reach.is_tight(at);
        if self.first[index] == 0 {
            self.first[index] = level + 1;
            if tight {
                self.closed[index] = true;
                return true;
            }
        } else if !tight && self.covers(index, reach, level, !self.shape.rectangles) {
            return false;
        }
        self.arena.push(Label { reach, level, older: self.newest[index] });
        self.newest[index] = self.arena.len() as u32 - 1;
        self.closed[index] = tight
            || !self.shape.rectangles && self.covers(index, Reach::NONE.including(at), level, true);
        true
    }

    /// Whether some stored label, of at most this level, fits wherever `reach` fits.
    ///
    /// On square boards it is enough to try each placement of `reach` on the smallest square that
    /// holds it. It slides there along one axis, and each label serves an interval of that slide.
    pub fn covers(&mut self, index: usize, reach: Reach, level: u16, on_squares: bool) -> bool {
        let slides_down = reach.height() < reach.width();
        let slack = if on_squares { (reach.height() - reach.width()).abs() } else { 0 };
        let arena = self.arena.as_slice();
        let mut uncovered = 0;
        loop {
            let before = uncovered;
            let mut next = self.newest[index];
            while next != 0 {
                let Label { reach: known, level: known_level, older } = arena[next as usize];
                next = older;
                self.work += 1;
                let (across, from, to) = if slides_down {
                    let across = known.left <= reach.left && known.right <= reach.right;
                    (across, known.up - reach.up, reach.down + slack - known.down)
                } else {
                    let across = known.up <= reach.up && known.down <= reach.down;
                    (across, known.left - reach.left, reach.right + slack - known.right)
                };
                if across && known_level <= level && from <= uncovered && uncovered <= to {
                    if to >= slack {
                        return true;
                    }
                    uncovered = to + 1;
                }
            }
            if uncovered == before {
                return false;
            }
        }
    }

    /// The stored labels of a displacement, newest first.
    pub fn stored(&self, index: usize) -> impl Iterator<Item = Label> {
        let label = |at: u32| (at != 0).then(|| self.arena[at as usize]);
        std::iter::successors(label(self.newest[index]), move |newer| label(newer.older))
    }
}
