//! A query's ground: its map and its costs. These are the rules for adding to costs that it has.

use crate::error::{Error, Result};
use crate::io::map::costs::with_diagonal;
use crate::model::costs::Costs;
use crate::model::costs::scale::Diagonal;
use crate::model::map::Map;
use crate::model::piece::Piece;

/// The map has the walls of the costs too.
pub(super) struct Ground {
    pub map: Map,
    pub costs: Option<Costs>,
}

/// Costs that are given on top of others: a terrain, a diagonal, both or neither.
pub(super) struct GivenCosts {
    pub costs: Option<Costs>,
    /// In place of the one in `costs`.
    pub diagonal: Option<Diagonal>,
}

impl GivenCosts {
    /// What they leave out comes from `base`. If those are baked, they must agree on the map `baked_on`.
    pub fn over(self, base: Option<Costs>, baked_on: Option<&Map>) -> Result<Option<Costs>> {
        if self.costs.is_none() && self.diagonal.is_none() {
            return Ok(base);
        }
        let (base, given) = (base.unwrap_or_default(), self.costs.unwrap_or_default());
        let own_diagonal = Some(given.diagonal).filter(|&it| it != Diagonal::default());
        let costs = Costs {
            terrain: given.terrain.or_else(|| base.terrain.clone()),
            diagonal: self.diagonal.or(own_diagonal).unwrap_or(base.diagonal),
        };
        let difference = match baked_on {
            None => return Ok(Some(costs)),
            Some(map) if base.agree_on(&costs, map) => return Ok(Some(base)),
            _ if costs.diagonal != base.diagonal => format!("its diagonal costs {}", base.diagonal),
            _ => "its squares cost something else".to_owned(),
        };
        Err(Error::input(format!(
            "the costs disagree with those of the baked map: {difference}; leave them out, or bake it again"
        )))
    }
}

pub(super) fn read_diagonal(text: &str) -> Result<Diagonal> {
    Ok(with_diagonal(&Costs::new(), text)?.diagonal)
}

/// Costs of leaving belong to the steps of the piece that they were given for. A piece with as many
/// other steps would take them for its own.
pub(super) fn check_lanes(costs: &Costs, owner: &Piece, piece: &Piece) -> Result<()> {
    let has_lanes = costs.terrain.as_ref().is_some_and(|terrain| terrain.steps.is_some());
    if has_lanes && !piece.steps().eq(owner.steps()) {
        return Err(Error::input(format!(
            "the map has a cost for each step of the {owner}, and the {piece} has other steps"
        )));
    }
    Ok(())
}
