//! Moves many robots at once by PIBT: priority inheritance with backtracking (Okumura and others).
//!
//! At each tick the robots choose in order of priority, and each claims the free square that is
//! nearest its goal. If another stands there, that one must choose at once, and if it is stuck the
//! first tries its next best. On a map without dead ends or bottlenecks, each robot reaches its goal.

use std::cmp::Reverse;

use hoptable::{Board, Goal, Square};

/// The most squares that a robot chooses among: a king's eight, and its own.
const CHOICES: usize = 9;

/// All that PIBT asks about the map, for one robot.
pub trait Guide {
    fn goal(&self) -> Square;

    /// The moves left from a square that has a path to the goal.
    fn moves_left(&mut self, from: Square) -> u32;

    /// The squares one move on, each with the moves left from it.
    fn steps(&mut self, from: Square) -> impl Iterator<Item = (Square, u32)>;
}

impl Guide for Goal {
    fn goal(&self) -> Square {
        self.square()
    }

    fn moves_left(&mut self, from: Square) -> u32 {
        self.distance(from).ok().flatten().expect("each robot has a path to its goal")
    }

    fn steps(&mut self, from: Square) -> impl Iterator<Item = (Square, u32)> {
        self.neighbours(from).expect("robots stay on the board")
    }
}

/// Which robot is on a square, and whether one will be after this tick.
#[derive(Clone, Default)]
struct Cell {
    occupant: Option<u32>,
    is_claimed: bool,
}

pub struct Fleet<'a, G> {
    guides: &'a mut [G],
    goals: Vec<Square>,
    places: Vec<Square>,
    next_places: Vec<Option<Square>>,
    has_arrived: Vec<bool>,
    /// The robots by priority: first the one that has been off its goal longest.
    order: Vec<usize>,
    cells: Vec<Cell>,
    cols: usize,
    ticks: u32,
}

impl<'a, G: Guide> Fleet<'a, G> {
    /// The robots start on different squares, and each has a path to its goal.
    pub fn new(board: Board, starts: &[Square], guides: &'a mut [G]) -> Self {
        let (rows, cols) = board.size().expect("a finite board");
        let mut order: Vec<_> = (0..starts.len()).collect();
        order.sort_by_cached_key(|&robot| Reverse(guides[robot].moves_left(starts[robot])));
        let goals: Vec<_> = guides.iter().map(G::goal).collect();
        let mut fleet = Self {
            has_arrived: starts.iter().zip(&goals).map(|(start, goal)| start == goal).collect(),
            guides,
            goals,
            places: starts.to_vec(),
            next_places: vec![None; starts.len()],
            order,
            cells: vec![Cell::default(); (rows * cols) as usize],
            cols: cols as usize,
            ticks: 0,
        };
        (0..).zip(starts).for_each(|(robot, &start)| fleet.cell(start).occupant = Some(robot));
        fleet
    }

    /// Where each robot stands.
    pub fn places(&self) -> &[Square] {
        &self.places
    }

    /// Whether each robot has been on its goal. It may since have made way for another.
    pub fn is_done(&self) -> bool {
        !self.has_arrived.contains(&false)
    }

    /// Every robot moves or waits. No two end on one square, and no two swap.
    pub fn tick(&mut self) {
        for rank in 0..self.order.len() {
            if self.next_places[self.order[rank]].is_none() {
                self.choose(self.order[rank]);
            }
        }
        for robot in 0..self.places.len() {
            self.cell(self.places[robot]).occupant = None;
        }
        for robot in 0..self.places.len() {
            let place = self.next_places[robot].take().expect("every robot has chosen");
            *self.cell(place) = Cell { occupant: Some(robot as u32), is_claimed: false };
            self.places[robot] = place;
            self.has_arrived[robot] |= place == self.goals[robot];
        }
        // The sort is stable, so it only sends those that are on their goals to the back.
        self.order.sort_by_key(|&robot| self.places[robot] == self.goals[robot]);
        self.ticks += 1;
    }

    /// Gives a robot its next square. Returns false if it was pushed and could not make way.
    fn choose(&mut self, robot: usize) -> bool {
        let here = self.places[robot];
        if here == self.goals[robot] && !self.cell(here).is_claimed {
            self.claim(robot, here);
            return true;
        }
        let mut choices = [(here, self.guides[robot].moves_left(here)); CHOICES];
        let slots = choices[1..].iter_mut().zip(self.guides[robot].steps(here));
        let count = 1 + slots.map(|(slot, step)| *slot = step).count();
        choices[..count].sort_unstable_by_key(|&(square, left)| (left, self.lot(square)));

        for &(square, _) in &choices[..count] {
            let Cell { occupant, is_claimed } = *self.cell(square);
            let other = occupant.map(|other| other as usize).filter(|&other| other != robot);
            let would_swap = other.is_some_and(|other| self.next_places[other] == Some(here));
            if is_claimed || would_swap {
                continue;
            }
            self.claim(robot, square);
            if other.is_none_or(|other| self.next_places[other].is_some() || self.choose(other)) {
                return true;
            }
        }
        self.claim(robot, here);
        false
    }

    fn claim(&mut self, robot: usize, square: Square) {
        self.next_places[robot] = Some(square);
        self.cell(square).is_claimed = true;
    }

    /// Breaks ties differently at each tick, so that robots spread over equally short ways. It is
    /// Fibonacci hashing, which gives no two squares the same lot.
    fn lot(&self, square: Square) -> u32 {
        let scramble = |number: u32| number.wrapping_mul(0x9E37_79B9);
        scramble(self.index(square) as u32 ^ scramble(self.ticks))
    }

    fn cell(&mut self, square: Square) -> &mut Cell {
        let index = self.index(square);
        &mut self.cells[index]
    }

    fn index(&self, square: Square) -> usize {
        square.row as usize * self.cols + square.col as usize
    }
}
