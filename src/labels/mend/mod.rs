//! Labels that follow a graph whose weights change.
//!
//! A label holds totals within its region, so a change touches only the groups over it, and in those only
//! the vertices whose totals change. The cuts are made once, with every link that may ever have a weight.
//! Lanes are wide enough for whole totals, since the hubs of a group can end up far apart. So no record
//! changes its length. The first labelling is a mend too, of labels that have no path.
//!
//! Work is counted in the steps of a search's [`Meter`](crate::search::meter::Meter), never in time.

mod entries;
mod repair;
pub(crate) mod tree;

use std::ops::Range;
use std::sync::Arc;

use self::entries::{Column, Entries};
use self::repair::{Repair, Task};
use self::tree::Tree;
use super::Total;
use super::build::weights::NO_MOVE;
use super::cpu::{Cpu, vectorised};
use super::lanes::{PATTERN_BYTES, most_in_lane};
use super::record::{EntryLayout, Placement};

/// A weight or a total is past the limit. The labels are then of no use, and must be made again wider.
pub(crate) struct Overflow;

/// The links of all vertices. The reverse of each link is as far from the other end of its vertex's list.
#[derive(Clone)]
struct Graph {
    degree: usize,
    links: Vec<u32>,
    /// As in [`Weights`](super::build::weights::Weights). One side's moves out are the other's moves in.
    weights: Vec<Vec<u64>>,
    is_open: Vec<bool>,
    /// The most of any weight, and of any total in a label.
    limit: Total,
}

impl Graph {
    #[inline(always)]
    fn links(&self, vertex: u32, side: usize) -> impl Iterator<Item = (u32, u64)> {
        let own = vertex as usize * self.degree..(vertex as usize + 1) * self.degree;
        self.links[own.clone()].iter().copied().zip(self.weights[side][own].iter().copied())
    }
}

/// Where a tree's groups stand in its records, for totals up to a limit.
#[derive(Clone)]
pub(crate) struct Shape {
    tree: Arc<Tree>,
    limit: Total,
    pub layout: EntryLayout,
    /// Each node's.
    groups: Vec<Range<usize>>,
}

impl Shape {
    /// `None` if the labels would outgrow a record.
    pub fn new(tree: Arc<Tree>, limit: Total, sides: usize) -> Option<Self> {
        let lane_bytes = [2, 4, 8].into_iter().find(|&bytes| limit <= most_in_lane(bytes))?;
        let (mut groups, mut entries) = (Vec::<Range<usize>>::new(), 0);
        for node in &tree.nodes {
            let first = node.parent.map_or(0, |(parent, code)| code.next_group(&groups[parent]));
            let count = (node.hubs as usize).div_ceil(PATTERN_BYTES / lane_bytes);
            groups.push(first..first + count);
            entries += (sides * count) as u64 * node.vertices.len() as u64;
        }
        // Each entry may come to have a pattern of its own.
        let layout = EntryLayout::fitting(lane_bytes as u8, limit, (entries + 1).try_into().ok()?)?;
        Some(Self { tree, limit, layout, groups })
    }

    /// The entries of each vertex's label.
    pub fn lengths(&self) -> impl Iterator<Item = u32> + Clone {
        self.tree.node_of.iter().map(|&node| self.groups[node as usize].end as u32)
    }
}

/// Changes come in rounds: they are all made, and then all mended.
#[derive(Clone)]
pub(crate) struct Mender {
    shape: Shape,
    graph: Graph,
    pub entries: Entries,
    repair: Repair,
    /// The vertices whose moves have changed in this round.
    changed: Vec<u32>,
    is_first_round: bool,
    /// The nodes that the round has yet to mend, and how many columns of the last one it has started.
    waiting: Vec<usize>,
    started: usize,
}

impl Mender {
    /// Every vertex is closed. Each must be [blanked](Mender::blank) before the first round is mended.
    pub fn new(shape: Shape, placement: Placement, degree: usize) -> Self {
        let (vertices, limit) = (shape.tree.positions.len(), shape.limit);
        let links = vec![0; vertices * degree];
        let weights = vec![vec![NO_MOVE; links.len()]; placement.sides];
        let graph = Graph { degree, links, weights, is_open: vec![false; vertices], limit };
        let (changed, waiting, started) = Default::default();
        let (entries, repair) = (Entries::new(placement), Repair::new(vertices));
        Self { shape, graph, entries, repair, changed, is_first_round: true, waiting, started }
    }

    /// Gives a vertex its first label, which has no path, and says how many entries that has.
    pub fn blank(&mut self, vertex: u32, children: &mut Vec<u8>) -> usize {
        let Shape { tree, groups, .. } = &self.shape;
        children.clear();
        children.resize(groups[tree.node_of[vertex as usize] as usize].end, 0);
        for (parent, code) in tree.over(vertex).filter_map(|node| tree.nodes[node].parent) {
            for (nth, at) in code.entries(&groups[parent]).enumerate() {
                children[at] = code.child(nth);
            }
        }
        self.entries.blank(vertex, children);
        children.len()
    }

    /// Whether a round has begun to be mended. Nothing may change until it is done.
    pub fn is_mending(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn set_open(&mut self, vertex: u32, is_open: bool) {
        if std::mem::replace(&mut self.graph.is_open[vertex as usize], is_open) != is_open {
            self.note([vertex]);
        }
    }

    /// Gives a vertex's link its other end and its weight, or with `None` takes the move away.
    pub fn set_move(
        &mut self,
        from: u32,
        link: usize,
        to: Option<(u32, u128)>,
    ) -> Result<(), Overflow> {
        let Graph { degree, links, weights, limit, .. } = &mut self.graph;
        let (there, away) = (from as usize * *degree + link, weights.len() - 1);
        let (to, weight) = match to {
            Some((_, weight)) if weight > u128::from(*limit) => return Err(Overflow),
            Some((to, weight)) => (to, weight as u64),
            None => (links[there], NO_MOVE),
        };
        if weights[away][there] != weight {
            let back = to as usize * *degree + (*degree - 1 - link);
            (links[there], links[back]) = (to, from);
            weights[away][there] = weight;
            weights[0][back] = weight;
            self.note([from, to]);
        }
        Ok(())
    }

    fn note<const N: usize>(&mut self, vertices: [u32; N]) {
        if !self.is_first_round {
            self.changed.extend(vertices);
        }
    }

    /// Mends until the round is done or the credit is spent, and says whether it is done.
    pub fn advance(&mut self, credit: &mut i64) -> Result<bool, Overflow> {
        if !self.is_mending() {
            self.begin_round();
        }
        loop {
            let Self { graph, entries, repair, .. } = self;
            let (cpu, credit) = (Cpu::new(), &mut *credit);
            let is_done = match self.shape.layout.widths.lane_bytes {
                2 => vectorised!(cpu, _simd => repair.advance::<u16>(graph, entries, credit)),
                4 => vectorised!(cpu, _simd => repair.advance::<u32>(graph, entries, credit)),
                _ => repair.advance::<u64>(graph, entries, credit),
            }?;
            if !is_done || !self.start_next_task() {
                return Ok(is_done);
            }
        }
    }

    fn begin_round(&mut self) {
        self.changed.sort_unstable();
        self.changed.dedup();
        let tree = &self.shape.tree;
        if self.is_first_round {
            self.waiting.extend(0..tree.nodes.len());
        }
        let mut previous = None;
        for &vertex in &self.changed {
            // In this order, a node that holds an earlier vertex holds the previous one.
            let is_new =
                |&node: &usize| previous.is_none_or(|it| !tree.nodes[node].vertices.contains(&it));
            self.waiting.extend(tree.over(vertex).take_while(is_new));
            previous = Some(vertex);
        }
        // The largest regions go first, since they are the ones that overflow.
        self.waiting.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// False if the round has no more.
    fn start_next_task(&mut self) -> bool {
        let (sides, lanes) = (self.graph.weights.len(), self.shape.layout.lanes() as u32);
        while let Some(&place) = self.waiting.last() {
            let (node, groups) = (&self.shape.tree.nodes[place], &self.shape.groups[place]);
            let (nth, side) = (self.started / sides, self.started % sides);
            if nth == groups.len() {
                self.waiting.pop();
                self.started = 0;
                continue;
            }
            self.started += 1;
            let (region, first) = (node.vertices.clone(), node.vertices.start + nth as u32 * lanes);
            let hubs = first..(first + lanes).min(region.start + node.hubs);
            let [start, end] =
                [region.start, region.end].map(|at| self.changed.partition_point(|&it| it < at));
            let first_time = hubs.clone().filter(|_| self.is_first_round);
            let task = Task { column: Column { group: groups.start + nth, side }, region, hubs };
            self.repair.start(task, first_time.chain(self.changed[start..end].iter().copied()));
            return true;
        }
        self.changed.clear();
        self.is_first_round = false;
        false
    }

    /// The bytes that it holds, but for labels that are lent.
    pub fn memory_usage(&self) -> usize {
        let Graph { links, weights, .. } = &self.graph;
        let tree = &self.shape.tree;
        let tree = size_of_val(&tree.nodes[..]) + 12 * tree.positions.len();
        let graph = links.len() * (4 + 8 * weights.len());
        tree + graph + self.entries.memory_usage() + self.repair.memory_usage()
    }
}
