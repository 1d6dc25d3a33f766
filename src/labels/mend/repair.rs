//! Bringing one side of one group up to date, on all its lanes at once (Ramalingam and Reps).
//!
//! 1. From the changed vertices outward, *forget* each lane that no neighbour supports any longer.
//! 2. *Pull* into those vertices what their neighbours still know.
//! 3. *Relax* from there, about nearest first. A vertex whose totals fall again is queued again.
//! 4. *Write* the changed entries back.
//!
//! All its state is in queues, so it can stop after any vertex.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use super::entries::{Column, Entries};
use super::{Graph, Overflow};
use crate::labels::Total;
use crate::labels::build::weights::NO_MOVE;
use crate::labels::lanes::{self, Lane, PATHLESS, Pattern};

/// What has happened to a vertex, as bits.
const LOADED: u8 = 1;
const CHANGED: u8 = 2;
const QUEUED: u8 = 4;
const TO_PULL: u8 = 8;

/// The work of reading an entry, and of writing one.
const STEPS_A_READ: i64 = 5;
const STEPS_A_WRITE: i64 = 16;

/// The part of the labels that is being mended.
#[derive(Clone, Default)]
pub(super) struct Task {
    pub column: Column,
    pub region: Range<u32>,
    pub hubs: Range<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Repair {
    task: Task,
    /// For each vertex, its marks, and its totals if it is loaded.
    marks: Vec<u8>,
    totals: Vec<Pattern>,
    to_forget: VecDeque<u32>,
    to_pull: Vec<u32>,
    to_relax: BinaryHeap<Reverse<(Total, u32)>>,
    loaded: Vec<u32>,
}

impl Repair {
    pub fn new(vertices: usize) -> Self {
        Self { marks: vec![0; vertices], totals: vec![[0; _]; vertices], ..Self::default() }
    }

    /// The last task must be done. `changed` has every vertex of the region whose moves in have changed.
    pub fn start(&mut self, task: Task, changed: impl Iterator<Item = u32>) {
        self.task = task;
        for vertex in changed {
            self.marks[vertex as usize] = QUEUED | TO_PULL;
            self.to_forget.push_back(vertex);
            self.to_pull.push(vertex);
        }
    }

    /// Works until the task is done or the credit is spent, and says whether it is done.
    #[inline(always)]
    pub fn advance<L: Lane>(
        &mut self,
        graph: &Graph,
        entries: &mut Entries,
        credit: &mut i64,
    ) -> Result<bool, Overflow> {
        let steps_a_visit = 2 * graph.degree as i64 + 8;
        while *credit > 0 {
            let loaded = self.loaded.len();
            if let Some(vertex) = self.to_forget.pop_front() {
                self.forget::<L>(graph, entries, vertex);
            } else if let Some(vertex) = self.to_pull.pop() {
                let offered = self.support::<L>(graph, entries, vertex);
                self.lower::<L>(vertex, &offered);
            } else if let Some(Reverse((_, vertex))) = self.to_relax.pop() {
                self.relax::<L>(graph, entries, vertex);
            } else if let Some(vertex) = self.loaded.pop() {
                *credit -= self.write::<L>(graph, entries, vertex)?;
                continue;
            } else {
                return Ok(true);
            }
            *credit -= steps_a_visit + STEPS_A_READ * (self.loaded.len() - loaded) as i64;
        }
        Ok(false)
    }

    pub fn memory_usage(&self) -> usize {
        let lists = self.to_forget.capacity() + self.to_pull.capacity() + self.loaded.capacity();
        self.marks.len() * (1 + size_of::<Pattern>()) + 4 * lists + 16 * self.to_relax.capacity()
    }

    #[inline(always)]
    fn forget<L: Lane>(&mut self, graph: &Graph, entries: &Entries, vertex: u32) {
        self.marks[vertex as usize] &= !QUEUED;
        let support = self.support::<L>(graph, entries, vertex);
        let known = self.totals[vertex as usize];
        let lost =
            L::zip(&known, &support, |own, offered| if own < offered { own } else { L::NONE });
        if lost == PATHLESS {
            return;
        }
        self.totals[vertex as usize] =
            L::zip(&known, &support, |own, offered| if own < offered { L::NONE } else { own });
        if self.mark(vertex, TO_PULL) {
            self.to_pull.push(vertex);
        }
        self.mark(vertex, CHANGED);
        for (next, weight) in graph.links(vertex, self.task.column.side) {
            if weight != NO_MOVE && self.task.region.contains(&next) {
                let (weight, theirs) = (L::capped(weight), self.load::<L>(entries, next));
                // A move that has become cheaper offers less than the total that leans on it.
                let leaned = |lost: L, own| if lost.plus(weight) <= own { own } else { L::NONE };
                if L::zip(&lost, theirs, leaned) != PATHLESS && self.mark(next, QUEUED) {
                    self.to_forget.push_back(next);
                }
            }
        }
    }

    /// The least totals that a vertex's neighbours offer it. An open hub is at 0 from itself.
    #[inline(always)]
    fn support<L: Lane>(&mut self, graph: &Graph, entries: &Entries, vertex: u32) -> Pattern {
        self.load::<L>(entries, vertex);
        let mut least = PATHLESS;
        if self.task.hubs.contains(&vertex) && graph.is_open[vertex as usize] {
            least[(vertex - self.task.hubs.start) as usize * L::BYTES..][..L::BYTES].fill(0);
        }
        let other_side = graph.weights.len() - 1 - self.task.column.side;
        for (before, weight) in graph.links(vertex, other_side) {
            if weight != NO_MOVE && self.task.region.contains(&before) {
                L::improve(&mut least, self.load::<L>(entries, before), weight);
            }
        }
        least
    }

    #[inline(always)]
    fn relax<L: Lane>(&mut self, graph: &Graph, entries: &Entries, vertex: u32) {
        self.marks[vertex as usize] &= !QUEUED;
        let own = self.totals[vertex as usize];
        for (next, weight) in graph.links(vertex, self.task.column.side) {
            if weight != NO_MOVE && self.task.region.contains(&next) {
                self.load::<L>(entries, next);
                let weight = L::capped(weight);
                self.lower::<L>(next, &L::zip(&own, &own, |lane, _| lane.plus(weight)));
            }
        }
    }

    /// Lowers a loaded vertex's totals to those offered, and queues it if any fell.
    #[inline(always)]
    fn lower<L: Lane>(&mut self, vertex: u32, offered: &Pattern) {
        let known = &mut self.totals[vertex as usize];
        let before = *known;
        if L::improve(known, offered, 0) {
            let fallen = L::zip(known, &before, |now, was| if now < was { now } else { L::NONE });
            self.mark(vertex, CHANGED);
            if self.mark(vertex, QUEUED) {
                self.to_relax.push(Reverse((L::all(&fallen).fold(L::NONE, L::min).into(), vertex)));
            }
        }
    }

    /// Unloads a vertex, and gives the work that it took.
    #[inline(always)]
    fn write<L: Lane>(
        &mut self,
        graph: &Graph,
        entries: &mut Entries,
        vertex: u32,
    ) -> Result<i64, Overflow> {
        if std::mem::take(&mut self.marks[vertex as usize]) & CHANGED == 0 {
            return Ok(0);
        }
        // No weight is past the limit either, so a total that outgrew a lane leaves one here that did not.
        let totals = &self.totals[vertex as usize];
        if lanes::largest::<L>(totals) > graph.limit {
            return Err(Overflow);
        }
        entries.set_totals::<L>(vertex, self.task.column, totals);
        Ok(STEPS_A_WRITE)
    }

    #[inline(always)]
    fn load<L: Lane>(&mut self, entries: &Entries, vertex: u32) -> &Pattern {
        if self.mark(vertex, LOADED) {
            self.totals[vertex as usize] = entries.totals::<L>(vertex, self.task.column);
            self.loaded.push(vertex);
        }
        &self.totals[vertex as usize]
    }

    /// Says whether the mark is new.
    #[inline(always)]
    fn mark(&mut self, vertex: u32, mark: u8) -> bool {
        let marks = &mut self.marks[vertex as usize];
        let is_new = *marks & mark == 0;
        *marks |= mark;
        is_new
    }
}
