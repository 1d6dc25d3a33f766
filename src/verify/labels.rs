//! A proof that a baked map's labels give every distance, in one pass over them.
//!
//! Follow a shortest path down the nodes until its squares no longer all go on to the same child.
//! If neighbours never go to different children, one of its squares stops there. If only hubs stop,
//! the path crosses a hub of a node whose region holds all of it. And if the distances to each hub
//! are those of a BFS in that region, the least sum is the path's length.

use crate::error::{Error, Result};
use crate::lookup::baked::{Baked, Entry};
use crate::model::map::Map;
use crate::model::square::Square;

/// An open square and its number.
type Member = (Square, usize);

struct Proof<'a> {
    baked: &'a Baked,
    map: &'a Map,
    /// For each open square, its place among the members of the last node that it was under.
    places: Vec<usize>,
    is_hub: Vec<bool>,
}

/// Says how many stored distances it checked.
pub(super) fn verify(baked: &Baked, map: &Map, open: impl Iterator<Item = Square>) -> Result<u64> {
    if !baked.piece().is_reversible() {
        return Err(Error::damaged("it has labels for a piece whose moves are not symmetric"));
    }
    let count = baked.open_squares();
    let mut proof = Proof { baked, map, places: vec![0; count], is_hub: vec![false; count] };
    let mut rooted = Vec::with_capacity(count);
    for (number, square) in open.enumerate() {
        let root = baked.root(number).ok_or_else(|| wrong(square))?;
        if proof.neighbours(square).any(|(_, other)| baked.root(other) != Some(root)) {
            return Err(wrong(square));
        }
        rooted.push((root, (square, number)));
    }
    let (mut waiting, mut checked) = (Vec::new(), 0);
    schedule(&mut waiting, rooted, baked.root_bits());
    while let Some((node, bit, members)) = waiting.pop() {
        let entries = members
            .iter()
            .map(|&(square, number)| baked.entry(number, node, bit).ok_or_else(|| wrong(square)));
        let entries = entries.collect::<Result<Vec<Entry<'_>>>>()?;
        proof.check_node(&members, &entries)?;
        checked += (members.len() * entries[0].pattern.len()) as u64;
        let onward =
            entries.iter().zip(members).filter_map(|(entry, member)| Some((entry.child?, member)));
        schedule(&mut waiting, onward.collect(), entries[0].next_bit);
    }
    Ok(checked)
}

/// Sorts squares by their next node.
fn schedule(
    waiting: &mut Vec<(u32, usize, Vec<Member>)>,
    mut squares: Vec<(u32, Member)>,
    bit: usize,
) {
    squares.sort_by_key(|&(node, _)| node);
    for same in squares.chunk_by(|a, b| a.0 == b.0) {
        waiting.push((same[0].0, bit, same.iter().map(|&(_, member)| member).collect()));
    }
}

impl Proof<'_> {
    fn neighbours(&self, from: Square) -> impl Iterator<Item = Member> {
        let ways = self.baked.piece().moves().iter();
        let landings = ways.flat_map(move |way| way.landings(from, |at| self.map.is_open(at)));
        landings.filter_map(|to| Some((to, self.baked.number(to)?)))
    }

    fn check_node(&mut self, members: &[Member], entries: &[Entry<'_>]) -> Result<()> {
        members.iter().enumerate().for_each(|(place, &(_, number))| self.places[number] = place);
        let hubs = entries[0].pattern.len();
        let (mut found, mut nearest) = (vec![false; hubs], vec![0; hubs]);
        for (&(square, number), entry) in members.iter().zip(entries) {
            let mut is_sound = true;
            nearest.fill(u32::MAX);
            for other in self.neighbours(square) {
                let place = self.places[other.1];
                if members.get(place) == Some(&other) {
                    let other = &entries[place];
                    is_sound &= entry.child.zip(other.child).is_none_or(|(a, b)| a == b);
                    for (least, &extra) in nearest.iter_mut().zip(other.pattern) {
                        *least = (*least).min(other.base + u32::from(extra));
                    }
                }
            }
            for (hub, &extra) in entry.pattern.iter().enumerate() {
                // A query adds two of these in a byte.
                is_sound &= extra <= u8::MAX / 2;
                is_sound &= match entry.base + u32::from(extra) {
                    0 => {
                        self.is_hub[number] = true;
                        !std::mem::replace(&mut found[hub], true)
                    }
                    moves => nearest[hub] == moves - 1,
                };
            }
            if !is_sound || entry.child.is_none() && !self.is_hub[number] {
                return Err(wrong(square));
            }
        }
        Ok(())
    }
}

fn wrong(square: Square) -> Error {
    Error::damaged(format_args!("the label of square {square}, or of a neighbour, is wrong"))
}
