//! The walls and costs that a batch's queries share, read once and laid on each board once.

use std::collections::hash_map::Entry;
use std::mem::replace;

use rustc_hash::FxHashMap;

use super::catalog::{Catalog, merge_costs};
use super::pool::{Session, add_costs, with_walls};
use super::problem::Problem;
use super::request::{Fields, Key, Request, read_costs};
use crate::io::square::{WrittenSquare, parse_squares};
use crate::{Board, Costs, Result, Solver};

/// The most maps that are kept, since each may be as large as the batch.
const MAX_LAID: usize = 8;

/// Shared walls and costs. A fault in them is the error of each query that they apply to.
pub struct Shared {
    blocked: Result<Vec<WrittenSquare>>,
    costs: Option<Result<Costs>>,
    laid: FxHashMap<Ground, Result<Problem>>,
}

/// All that a query's map depends on, but for its own walls and costs.
#[derive(PartialEq, Eq, Hash)]
struct Ground {
    defaults_number: usize,
    board: Board,
    has_shared_costs: bool,
}

impl Shared {
    /// The fields that it stands for, which a query must not inherit as well.
    pub const KEYS: [Key; 2] = [Key::Blocked, Key::Costs];

    /// Reads the walls and costs among a batch's fields.
    pub fn new(fields: &Fields<'_>) -> Self {
        Self {
            blocked: fields.get(Key::Blocked).map_or(Ok(Vec::new()), parse_squares),
            costs: fields.get(Key::Costs).map(read_costs),
            laid: FxHashMap::default(),
        }
    }

    /// As [`Session::ask`]. The request's walls add to the shared ones, and its costs replace them.
    pub fn ask<T>(
        &mut self,
        session: &mut Session,
        catalog: &Catalog,
        request: &Request<'_>,
        ask: impl FnOnce(&mut Solver, &Problem) -> Result<T>,
    ) -> Result<T> {
        let blocked = self.blocked.as_ref().map_err(Clone::clone)?;
        let own_costs = request.costs.map(read_costs).transpose()?;
        let shared_costs = self.costs.clone().filter(|_| own_costs.is_none()).transpose()?;
        let (solver, plain) =
            session.pose_for(catalog, request, own_costs.as_ref().or(shared_costs.as_ref()))?;

        let defaults_number = catalog.defaults_number(request.map)?;
        let are_baked = catalog.defaults[defaults_number].costs_are_baked;
        let has_shared_costs = shared_costs.is_some();
        let ground = Ground { defaults_number, board: plain.map.board(), has_shared_costs };
        if self.laid.len() == MAX_LAID && !self.laid.contains_key(&ground) {
            self.laid.clear();
        }
        let laid = match self.laid.entry(ground) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(lay(plain, blocked, shared_costs, are_baked)),
        };
        let problem = laid.as_mut().map_err(|error| error.clone())?;
        problem.piece = plain.piece.clone();

        if own_costs.is_some() {
            let mut own = add_costs(problem, own_costs, request.diagonal, are_baked)?;
            return with_walls(&mut own, &request.blocked, |problem| ask(solver, problem));
        }
        let baked_on = are_baked.then_some(&problem.map);
        let costs = merge_costs(problem.costs.clone(), baked_on, None, request.diagonal)?;
        let laid_costs = replace(&mut problem.costs, costs);
        let result = with_walls(problem, &request.blocked, |problem| ask(solver, problem));
        problem.costs = laid_costs;
        result
    }
}

/// A copy of a problem, with further walls and costs.
fn lay(
    plain: &Problem,
    blocked: &[WrittenSquare],
    costs: Option<Costs>,
    are_baked: bool,
) -> Result<Problem> {
    let mut problem = add_costs(plain, costs, None, are_baked)?;
    for &wall in blocked {
        problem.map.block(problem.place(wall)?)?;
    }
    Ok(problem)
}
