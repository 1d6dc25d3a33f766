//! A part of a graph. Its vertices have positions, which serve only as keys for cutting.

use crate::model::moves::Offset;

pub(super) const UNSEEN: u32 = u32::MAX;

/// Vertices keep their order in every part of a region.
#[derive(Clone)]
pub(crate) struct Region {
    pub positions: Vec<Offset>,
    /// `degree` for each square. A move that it lacks leads back to itself, so that every loop
    /// over neighbours has the same length.
    neighbours: Vec<u32>,
    degree: usize,
    /// Each square's number in the whole graph. Only a [`Region::numbered`] one has them.
    vertices: Vec<u32>,
}

/// A BFS's distances, and the squares in the order that it reached them.
pub(crate) struct Flood {
    pub distances: Vec<u32>,
    pub order: Vec<u32>,
}

impl Region {
    /// Any undirected graph whose vertices have positions.
    pub fn new(positions: Vec<Offset>, neighbours: Vec<u32>, degree: usize) -> Self {
        Self { positions, neighbours, degree, vertices: Vec::new() }
    }

    /// The same, with parts that know each vertex's number in the whole. A link keeps its place among
    /// those of its vertex in every part, so its weight can be looked up.
    pub fn numbered(self) -> Self {
        Self { vertices: (0..self.len() as u32).collect(), ..self }
    }

    #[inline(always)]
    pub fn vertex(&self, square: u32) -> usize {
        self.vertices[square as usize] as usize
    }

    /// The bytes at the peak of cutting a map with this many squares, and open squares: a number
    /// for each square, and a region with its parts and theirs.
    pub fn memory_usage(degree: usize, area: u64, open: u64) -> u64 {
        // An open square has its place, its neighbours and the number of its part.
        let a_square = size_of::<Offset>() + (degree + 1) * size_of::<u32>();
        area * size_of::<u32>() as u64 + 3 * open * a_square as u64
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline(always)]
    pub fn neighbours(&self, square: u32) -> &[u32] {
        &self.neighbours[square as usize * self.degree..][..self.degree]
    }

    /// The links beyond those of a tree, in a connected region.
    pub fn cycles(&self) -> usize {
        let links = |vertex| self.neighbours(vertex).iter().filter(|&&to| to != vertex).count();
        ((0..self.len() as u32).map(links).sum::<usize>() / 2 + 1).saturating_sub(self.len())
    }

    pub fn flood(&self, sources: &[u32]) -> Flood {
        let mut flood =
            Flood { distances: vec![UNSEEN; self.len()], order: vec![0; self.len() + 1] };
        sources.iter().for_each(|&source| flood.distances[source as usize] = 0);
        flood.order[..sources.len()].copy_from_slice(sources);
        let reached = self.spread(&mut flood.distances, &mut flood.order, sources.len(), 1);
        flood.order.truncate(reached);
        flood
    }

    /// Gives each unseen square that the queued ones lead to its predecessor's value plus `gain`,
    /// and says how long the queue got.
    fn spread(&self, values: &mut [u32], queue: &mut [u32], mut queued: usize, gain: u32) -> usize {
        let mut done = 0;
        while done < queued {
            let next = values[queue[done] as usize] + gain;
            for &to in self.neighbours(queue[done]) {
                // Without a branch: whether a square is new cannot be predicted.
                let value = &mut values[to as usize];
                let is_new = *value == UNSEEN;
                *value = if is_new { next } else { *value };
                queue[queued] = to;
                queued += usize::from(is_new);
            }
            done += 1;
        }
        queued
    }

    /// The connected parts that remain without some squares, and each square's part. The squares
    /// left out get the number of parts.
    pub fn split(&self, without: &[u32]) -> (Vec<Self>, Vec<u32>) {
        const LEFT_OUT: u32 = UNSEEN - 1;
        let (mut part_of, mut queue) = (vec![UNSEEN; self.len()], vec![0; self.len() + 1]);
        without.iter().for_each(|&square| part_of[square as usize] = LEFT_OUT);
        let mut parts = Vec::new();
        for first in 0..self.len() {
            if part_of[first] == UNSEEN {
                (part_of[first], queue[0]) = (parts.len() as u32, first as u32);
                let (size, degree) = (self.spread(&mut part_of, &mut queue, 1, 0), self.degree);
                let positions = Vec::with_capacity(size);
                let neighbours = Vec::with_capacity(size * degree);
                let vertices = Vec::with_capacity(size.min(self.vertices.len()));
                parts.push(Self { positions, neighbours, degree, vertices });
            }
        }
        without.iter().for_each(|&square| part_of[square as usize] = parts.len() as u32);

        let mut renumbered = queue;
        for (square, &part) in part_of.iter().enumerate() {
            renumbered[square] = parts.get_mut(part as usize).map_or(UNSEEN, |part| {
                part.positions.push(self.positions[square]);
                part.vertices.extend(self.vertices.get(square));
                part.len() as u32 - 1
            });
        }
        for (square, &part) in (0..).zip(&part_of) {
            if let Some(part) = parts.get_mut(part as usize) {
                let own = renumbered[square as usize];
                let kept = |&to: &u32| {
                    Some(renumbered[to as usize]).filter(|&to| to != UNSEEN).unwrap_or(own)
                };
                part.neighbours.extend(self.neighbours(square).iter().map(kept));
            }
        }
        (parts, part_of)
    }
}
