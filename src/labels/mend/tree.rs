//! Cuts that stay as they are while weights change. They are made a region at a time.

use std::ops::Range;

use crate::labels::build::cut;
use crate::labels::build::hubs::{Spread, grouped};
use crate::labels::build::region::Region;
use crate::labels::code::Code;
use crate::model::moves::Offset;

/// Hubs may drift any distance apart, so groups only start out close together.
const SPREAD: Spread = Spread { hubs: 16, radius: u32::MAX };

/// The work of cutting a region, for each link of its vertices.
pub(crate) const STEPS_A_LINK: u64 = 5;

/// A region and its cut.
#[derive(Clone)]
pub(super) struct Node {
    /// Its hubs come first, and then its parts in turn.
    pub vertices: Range<u32>,
    pub hubs: u32,
    /// The region that it is a part of, and the children that lead from there to it.
    pub parent: Option<(usize, Code)>,
}

/// It numbers the vertices so that every region is a range.
#[derive(Clone)]
pub(crate) struct Tree {
    /// Each comes after its parent. The first is the whole graph, which has no hubs.
    pub(super) nodes: Vec<Node>,
    /// For each vertex, its position and the node that it is a hub of.
    pub positions: Vec<Offset>,
    pub(super) node_of: Vec<u32>,
    uncut: Vec<(usize, Region)>,
}

impl Tree {
    /// The tree of a graph with these connected parts, none of them cut yet.
    pub fn new(parts: Vec<Region>) -> Self {
        let vertices: usize = parts.iter().map(Region::len).sum();
        let mut tree = Self {
            nodes: vec![Node { vertices: 0..vertices as u32, hubs: 0, parent: None }],
            positions: vec![(0, 0); vertices],
            node_of: vec![0; vertices],
            uncut: Vec::new(),
        };
        tree.add_parts(0, parts);
        tree
    }

    /// Cuts one region and gives the work that it took, or `None` if all are cut.
    pub fn cut_next(&mut self) -> Option<u64> {
        let (node, region) = self.uncut.pop()?;
        let hubs = cut::hubs(&region);
        let is_leaf = hubs.len() == region.len();
        let hubs = if is_leaf { hubs } else { grouped(&region, &hubs, SPREAD).concat() };
        for (vertex, &hub) in (self.nodes[node].vertices.start as usize..).zip(&hubs) {
            self.positions[vertex] = region.positions[hub as usize];
            self.node_of[vertex] = node as u32;
        }
        self.nodes[node].hubs = hubs.len() as u32;
        if !is_leaf {
            self.add_parts(node, region.split(&hubs).0);
        }
        Some(STEPS_A_LINK * (region.len() * region.neighbours(0).len()) as u64)
    }

    fn add_parts(&mut self, parent: usize, parts: Vec<Region>) {
        let codes = Code::of_parts(&Vec::from_iter(parts.iter().map(Region::len)));
        let mut start = self.nodes[parent].vertices.start + self.nodes[parent].hubs;
        for (part, code) in parts.into_iter().zip(codes) {
            let vertices = start..start + part.len() as u32;
            start = vertices.end;
            self.uncut.push((self.nodes.len(), part));
            self.nodes.push(Node { vertices, hubs: 0, parent: Some((parent, code)) });
        }
    }

    /// The nodes whose regions hold a vertex, the smallest first.
    pub(super) fn over(&self, vertex: u32) -> impl Iterator<Item = usize> {
        let own = self.node_of[vertex as usize] as usize;
        std::iter::successors(Some(own), |&node| Some(self.nodes[node].parent?.0))
    }
}
