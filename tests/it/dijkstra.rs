//! The plain Dijkstra search that every cost is compared with. It uses nothing from the crate, and
//! no floats.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::fmt;

use crate::reference::{Grid, Move, Point};

/// The number a + b√2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exact {
    /// a.
    pub millionths: u128,
    /// b.
    pub root_thousandths: u128,
}

impl Exact {
    pub fn plus(self, other: Self) -> Self {
        Self {
            millionths: self.millionths + other.millionths,
            root_thousandths: self.root_thousandths + other.root_thousandths,
        }
    }

    pub fn to_f64(self) -> f64 {
        self.millionths as f64 / 1e6 + self.root_thousandths as f64 / 1e3 * 2_f64.sqrt()
    }

    /// Rounded to the nearest. The root of 2b² is taken digit by digit, as on paper.
    pub fn hundred_millionths(self) -> u128 {
        let square = 2 * self.root_thousandths.pow(2);
        let mut root = square.isqrt();
        let mut rest = square - root * root;
        for _ in 0..6 {
            let taken = |digit: u128| (20 * root + digit) * digit;
            let digit = (1..10).take_while(|&digit| taken(digit) <= 100 * rest).count() as u128;
            (root, rest) = (10 * root + digit, 100 * rest - taken(digit));
        }
        100 * self.millionths + (root + 5) / 10
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_a = self.millionths.cmp(&other.millionths);
        let by_b = self.root_thousandths.cmp(&other.root_thousandths);
        if by_a != by_b.reverse() || by_a.is_eq() {
            return by_a.then(by_b);
        }
        // The two parts disagree, so the one that differs by more decides.
        let a = self.millionths.abs_diff(other.millionths);
        let b = 1000 * self.root_thousandths.abs_diff(other.root_thousandths);
        if a * a > 2 * b * b { by_a } else { by_b }
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// With up to eight decimals.
impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.hundred_millionths();
        match (number / 100_000_000, number % 100_000_000) {
            (whole, 0) => write!(f, "{whole}"),
            (whole, part) => write!(f, "{whole}.{}", format!("{part:08}").trim_end_matches('0')),
        }
    }
}

/// The factor for a diagonal step of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Thousandths(u32),
    Sqrt2,
}

/// Costs in thousandths, row by row.
#[derive(Clone, Debug)]
pub enum Prices {
    /// Every square costs 1.
    Flat,
    /// Of entering each square. 0 is a wall.
    Entering(Vec<u32>),
    /// Of leaving each square by each of [`steps`]. 0 forbids the step.
    Leaving(Vec<u32>),
}

/// The steps of these moves, each once, in order of row and then column.
pub fn steps(moves: &[Move]) -> Vec<Point> {
    let mut steps: Vec<_> = moves.iter().map(|way| way.step).collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}

/// Every legal move on a grid, with its cost.
#[derive(Clone, Debug)]
pub struct Network {
    /// With the walls that the prices add.
    pub grid: Grid,
    /// For each square, where a move from it lands and what that costs.
    exits: Vec<Vec<(Point, Exact)>>,
}

impl Network {
    /// For moves of one step each.
    pub fn new(grid: &Grid, moves: &[Move], prices: &Prices, diagonal: Factor) -> Self {
        let (mut grid, steps) = (grid.clone(), steps(moves));
        if let Prices::Entering(prices) = prices {
            let walls = grid.squares().zip(prices).filter(|&(_, &price)| price == 0);
            walls.for_each(|(wall, _)| grid.block(wall));
        }
        let exit = |from: Point, Move { step, range, via }: &Move| {
            assert_eq!(*range, 1);
            let at = |offset: &Point| (from.0 + offset.0, from.1 + offset.1);
            if ![(0, 0), *step].iter().chain(via).all(|offset| grid.is_open(at(offset))) {
                return None;
            }
            let price = u128::from(match prices {
                Prices::Flat => 1000,
                Prices::Entering(prices) => prices[grid.index(at(step))],
                Prices::Leaving(prices) => {
                    prices[grid.index(from) * steps.len() + steps.binary_search(step).unwrap()]
                }
            });
            let is_diagonal = step.0.abs() == 1 && step.1.abs() == 1;
            let (millionths, root_thousandths) = match diagonal {
                Factor::Sqrt2 if is_diagonal => (0, price),
                Factor::Thousandths(factor) if is_diagonal => (price * u128::from(factor), 0),
                _ => (price * 1000, 0),
            };
            (price > 0).then_some((at(step), Exact { millionths, root_thousandths }))
        };
        let exits_of = |from| moves.iter().filter_map(|way| exit(from, way)).collect();
        Self { exits: grid.squares().map(exits_of).collect(), grid }
    }

    /// The same with every move undone, at the cost of the move that it undoes.
    pub fn reversed(&self) -> Self {
        let mut exits = vec![Vec::new(); self.exits.len()];
        for (from, ways) in self.grid.squares().zip(&self.exits) {
            ways.iter().for_each(|&(to, cost)| exits[self.grid.index(to)].push((from, cost)));
        }
        Self { grid: self.grid.clone(), exits }
    }

    /// The least cost of every square from the nearest source, row by row.
    pub fn costs(&self, sources: &[Point]) -> Vec<Option<Exact>> {
        let mut costs = vec![None; self.exits.len()];
        let open = sources.iter().filter(|&&source| self.grid.is_open(source));
        let mut heap: BinaryHeap<_> = open.map(|&at| Reverse((Exact::default(), at))).collect();
        while let Some(Reverse((cost, square))) = heap.pop() {
            let index = self.grid.index(square);
            if costs[index].is_none() {
                costs[index] = Some(cost);
                heap.extend(
                    self.exits[index].iter().map(|&(to, own)| Reverse((cost.plus(own), to))),
                );
            }
        }
        costs
    }

    /// What a path costs, or `None` if one of its moves is not legal.
    pub fn cost_of(&self, path: &[Point]) -> Option<Exact> {
        path.windows(2).try_fold(Exact::default(), |sum, pair| {
            let exits = &self.exits[self.grid.index(pair[0])];
            exits.iter().find(|&&(to, _)| to == pair[1]).map(|&(_, cost)| sum.plus(cost))
        })
    }
}

#[test]
fn exact_numbers_are_ordered_and_printed_past_the_precision_of_a_float() {
    let whole = |a: u128| Exact { millionths: a * 1_000_000, root_thousandths: 0 };
    let roots = |b: u128| Exact { millionths: 0, root_thousandths: b * 1000 };
    // Two convergents of √2 in a row lie on either side of it.
    assert!(whole(768_398_401) > roots(543_339_720) && whole(1_855_077_841) < roots(1_311_738_121));
    assert_eq!(whole(3).plus(roots(1)).to_string(), "4.41421356");
    assert_eq!(roots(10_000_000_000).to_string(), "14142135623.73095049");
}
