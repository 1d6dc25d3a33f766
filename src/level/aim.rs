//! Distances and routes whose end is yet to be found, as the front ends ask for them.

use super::Level;
use crate::error::{Error, Result};
use crate::model::costs::cost::Cost;
use crate::model::square::Square;
use crate::search::answer::{Answer, Route};

/// Where a distance or a route ends.
#[derive(Clone, Debug)]
pub enum Aim {
    /// At this square.
    Square(Square),
    /// At the [nearest](Level::nearest) of these.
    Nearest(Vec<Square>),
    /// At the [closest](Level::closest) to this square that can be reached.
    Closest(Square),
}

impl Aim {
    /// The squares that it names.
    pub fn squares(&self) -> &[Square] {
        match self {
            Self::Square(to) | Self::Closest(to) => std::slice::from_ref(to),
            Self::Nearest(targets) => targets,
        }
    }

    /// The same aim, or with `closest` one that gets as close as it can. A list has no such aim.
    pub fn or_closest(self, closest: bool) -> Result<Self> {
        match self {
            Self::Nearest(_) if closest => {
                Err(Error::input("the closest square is for one target, not for a list"))
            }
            Self::Square(to) if closest => Ok(Self::Closest(to)),
            same => Ok(same),
        }
    }
}

impl Level {
    /// As [`Level::answer`], with the square that is reached.
    #[doc(hidden)]
    pub fn answer_to(&mut self, from: Square, aim: &Aim) -> Result<(Answer<Cost>, Option<Square>)> {
        let found = match *aim {
            Aim::Square(to) => {
                let answer = self.answer([from, to])?;
                return Ok((answer, answer.distance.map(|_| to)));
            }
            Aim::Nearest(ref targets) if targets.is_empty() => {
                return Err(Error::input("the list of targets is empty"));
            }
            Aim::Nearest(ref targets) => self
                .nearest(from, &mut targets.iter().copied().collect())?
                .map(|nearest| (nearest.cost, nearest.square)),
            Aim::Closest(to) => {
                let (end, method) = (self.closest(from, to)?, self.method);
                let cost = self.distance(from, end.unwrap_or(to))?;
                self.method = self.method.or_slower(method);
                cost.zip(end)
            }
        };
        let (distance, end) = found.unzip();
        let are_walls = |squares: &[Square]| {
            end.is_none() && squares.iter().all(|&square| self.map.is_blocked(square))
        };
        let on_wall = [are_walls(&[from]), are_walls(aim.squares())];
        Ok((Answer { distance, method: self.method, on_wall }, end))
    }

    /// As [`Level::route`], to wherever the aim ends.
    #[doc(hidden)]
    pub fn route_to(&mut self, from: Square, aim: &Aim) -> Result<Route<'_, Cost>> {
        if let Aim::Square(to) = *aim {
            return self.route([from, to]);
        }
        let (mut answer, end) = self.answer_to(from, aim)?;
        if let Some(end) = end {
            answer.method = self.route([from, end])?.answer.method.or_slower(answer.method);
        }
        self.method = answer.method;
        Ok(Route { answer, squares: end.map(|_| self.solver.latest_path()) })
    }
}
