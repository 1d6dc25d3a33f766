//! A matrix as rows or columns, each of which one field fills.
//!
//! A field stops once it has the squares that are wanted, so one that cannot be reached makes it flood the
//! map. But what a square cannot reach, none that it reaches can either. So later lines no longer want it.

use std::iter::StepBy;
use std::rc::Rc;
use std::slice::IterMut;

use crate::error::Result;
use crate::model::square::Square;
use crate::search::field::{FieldOptions, Until};

/// The squares that a line may reach, if those are known to be fewer than all.
type Wanted = Option<Rc<[Square]>>;

/// A row from a source, or a column toward a target.
pub(super) struct Line<'a, T> {
    pub square: Square,
    pub options: FieldOptions,
    /// The other end of each slot.
    pub others: &'a [Square],
    pub slots: StepBy<IterMut<'a, T>>,
    wanted: Wanted,
    later: &'a mut [(Square, Wanted)],
}

impl<T> Line<'_, T> {
    /// The start and the target of an entry.
    pub fn ends(&self, other: Square) -> [Square; 2] {
        if self.options.toward { [other, self.square] } else { [self.square, other] }
    }

    pub fn until(&self) -> Until<'_> {
        Until::All(self.wanted.as_deref().unwrap_or(self.others))
    }

    /// Reads the entries from a field that went as far as [`Line::until`] says.
    pub fn fill<V>(self, field: impl Fn(Square) -> Option<V>, entry: impl Fn(Option<V>) -> T) {
        let mut count = 0;
        for (slot, &other) in self.slots.zip(self.others) {
            *slot = entry(field(other).inspect(|_| count += 1));
        }
        if count < self.wanted.map_or(self.others.len(), |wanted| wanted.len()) {
            let is_reached = |square: &Square| field(*square).is_some();
            let reached = Rc::from_iter(self.others.iter().copied().filter(is_reached));
            for (_, wanted) in self.later.iter_mut().filter(|(square, _)| is_reached(square)) {
                *wanted = Some(Rc::clone(&reached));
            }
        }
    }
}

/// Has `measure` fill a line of `out` for each square of the shorter list.
pub(super) fn by_lines<T>(
    from: &[Square],
    to: &[Square],
    out: &mut [T],
    mut measure: impl FnMut(Line<'_, T>) -> Result<()>,
) -> Result<()> {
    let by_columns = to.len() < from.len();
    let (shorter, others) = if by_columns { (to, from) } else { (from, to) };
    let options = FieldOptions::new().toward(by_columns);
    let mut lines = Vec::from_iter(shorter.iter().map(|&square| (square, None)));
    for index in 0..lines.len() {
        let (start, stride) = if by_columns { (index, to.len()) } else { (index * to.len(), 1) };
        let slots = out[start..].iter_mut().step_by(stride);
        let (square, wanted) = std::mem::take(&mut lines[index]);
        measure(Line { square, options, others, slots, wanted, later: &mut lines[index + 1..] })?;
    }
    Ok(())
}
