//! A proof that labels give every distance of a graph, in one pass over them.
//!
//! A label ends with its last entry that has a path. Follow a shortest path down the groups until its
//! vertices no longer all go on to the same child. If neighbours never go to different children, one of
//! its vertices ends there. If only hubs end, the path crosses a hub of a group whose region holds all of
//! it. And if the totals to each hub and from it are the least in that region, the least sum is the
//! path's total.
//!
//! They are the least if they satisfy the Bellman equation: a hub is at 0 from itself, and any other
//! vertex at the least, over its moves, of the move's weight plus the total where it lands. With
//! positive weights that has one solution.

use super::lanes::{self, Lane, PATHLESS, PATTERN_BYTES, Pattern, most_in_lane, with_lane};
use super::record::{CHILDREN, Entry, PatternId, Record};
use super::{End, Labels, NO_PATH, Total};

/// The vertex at which the proof fails. Its label is wrong, or a neighbour's is.
pub(crate) type Wrong = usize;

/// The moves that bound a vertex's totals, each as its other end and its weight: for a source those
/// that leave it, and for a target those that enter it.
pub(crate) type Moves<'a> = &'a dyn Fn(End, usize, &mut Vec<(u32, Total)>);

/// What a vertex's label holds for one group.
struct Member<'a> {
    vertex: usize,
    /// Its base and its pattern, on each side.
    sides: [(Total, &'a Pattern); 2],
    /// Unless its label ends here.
    child: Option<usize>,
}

/// Every vertex's moves in turn.
struct MoveList {
    /// Where each vertex's moves start, and where the last one's end.
    starts: Vec<usize>,
    all: Vec<(u32, Total)>,
}

struct Proof<'a> {
    labels: &'a Labels,
    /// Each vertex's, for each end.
    records: &'a [[Record<'a>; 2]],
    ends: &'a [End],
    /// The entries of each label.
    lengths: Vec<usize>,
    /// For each end.
    moves: Vec<MoveList>,
    /// For each vertex, its place among the members of the last group that it was under.
    positions: Vec<usize>,
    is_hub: Vec<bool>,
}

impl Labels {
    /// Says how many stored totals it checked. `records` has each vertex's, for each end.
    pub fn prove(
        &self,
        records: &[[Record<'_>; 2]],
        sides: usize,
        moves: Moves<'_>,
    ) -> Result<u64, Wrong> {
        let (count, ends) = (records.len(), &End::BOTH[..sides]);
        if count > 0 && self.pattern(PatternId::PATHLESS) != Some(&PATHLESS) {
            return Err(0);
        }
        let listed = |&end: &End| {
            let (mut starts, mut all) = (vec![0], Vec::new());
            for vertex in 0..count {
                moves(end, vertex, &mut all);
                starts.push(all.len());
            }
            MoveList { starts, all }
        };
        let length = |vertex: usize| label_length(records[vertex]).ok_or(vertex);
        let mut proof = Proof {
            labels: self,
            records,
            ends,
            lengths: (0..count).map(length).collect::<Result<_, _>>()?,
            moves: ends.iter().map(listed).collect(),
            positions: vec![0; count],
            is_hub: vec![false; count],
        };
        let (mut waiting, mut checked) = (vec![(0, Vec::from_iter(0..count))], 0);
        while let Some((group, vertices)) = waiting.pop() {
            let read = |vertex| proof.member(vertex, group).ok_or(vertex);
            let members = vertices.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
            let hubs =
                with_lane!(self.layout.widths.lane_bytes, L => proof.check_group::<L>(&members))?;
            checked += (members.len() * sides * hubs) as u64;
            for child in 0..CHILDREN {
                let part = members.iter().filter(|member| member.child == Some(child));
                let part = Vec::from_iter(part.map(|member| member.vertex));
                if !part.is_empty() {
                    waiting.push((group + 1, part));
                }
            }
        }
        Ok(checked)
    }
}

/// `None` if no entry has a path.
fn label_length(records: [Record<'_>; 2]) -> Option<usize> {
    let has_path = |entry: Entry| entry.pattern != PatternId::PATHLESS;
    let is_used = |&group: &usize| records.iter().any(|own| own.entry(group).is_some_and(has_path));
    Some((0..records[0].groups()).rfind(is_used)? + 1)
}

impl<'a> Proof<'a> {
    fn member(&self, vertex: usize, group: usize) -> Option<Member<'a>> {
        let read = |record: Record<'_>| {
            let entry = record.entry(group)?;
            Some(((entry.base, self.labels.pattern(entry.pattern)?), record.child(group)?))
        };
        let [source, target] = self.records[vertex];
        let ((source, child), (target, same_child)) = (read(source)?, read(target)?);
        if child != same_child {
            return None;
        }
        let goes_on = group + 1 < self.lengths[vertex];
        Some(Member { vertex, sides: [source, target], child: goes_on.then_some(child) })
    }

    /// Says how many hubs the group has.
    fn check_group<L: Lane>(&mut self, members: &[Member<'_>]) -> Result<usize, Wrong> {
        members.iter().enumerate().for_each(|(at, member)| self.positions[member.vertex] = at);
        let mut found = 0;
        for member in members {
            let mut sides = self.ends.iter().map(|&end| self.check_side::<L>(members, member, end));
            let hubs = sides.next().flatten().ok_or(member.vertex)?;
            let sides_agree = sides.all(|other| other == Some(hubs));
            self.is_hub[member.vertex] |= hubs != 0;
            let ends_too_soon = member.child.is_none() && !self.is_hub[member.vertex];
            if !sides_agree || ends_too_soon || found & hubs != 0 {
                return Err(member.vertex);
            }
            found |= hubs;
        }
        Ok(found.count_ones() as usize)
    }

    /// If the equation holds for one side of an entry, a bit for each hub that its vertex is.
    fn check_side<L: Lane>(
        &self,
        members: &[Member<'_>],
        own: &Member<'_>,
        end: End,
    ) -> Option<u32> {
        let MoveList { starts, all } = &self.moves[end as usize];
        let mut nearest = [NO_PATH; PATTERN_BYTES];
        for &(vertex, weight) in &all[starts[own.vertex]..starts[own.vertex + 1]] {
            let vertex = vertex as usize;
            let other = members.get(self.positions[vertex]).filter(|other| other.vertex == vertex);
            let Some(other) = other else { continue };
            if own.child.zip(other.child).is_some_and(|(a, b)| a != b) {
                return None;
            }
            let (base, pattern) = other.sides[end as usize];
            for (least, lane) in nearest.iter_mut().zip(L::all(pattern)) {
                *least = lane.total().saturating_add(base + weight).min(*least);
            }
        }
        let ((base, pattern), mut hubs) = (own.sides[end as usize], 0);
        for (hub, (lane, least)) in L::all(pattern).zip(nearest).enumerate() {
            match lane.total().saturating_add(base) {
                0 => hubs |= 1 << hub,
                total if total == least => {}
                _ => return None,
            }
        }
        // A query adds two lanes in their own width, and a matrix two totals in theirs.
        let largest = lanes::largest::<L>(pattern);
        let fits =
            largest <= most_in_lane(L::BYTES) && base + largest <= self.labels.layout.most_total();
        fits.then_some(hubs)
    }
}
