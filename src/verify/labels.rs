//! A proof that a baked map's labels give every distance, in one pass over them.
//!
//! Follow a shortest path down the nodes until its squares no longer all go on to the same child.
//! If neighbours never go to different children, one of its squares stops there. If only hubs stop,
//! the path crosses a hub of a node whose region holds all of it. And if the distances to each hub
//! and from it are the least in that region, the least sum is the path's length.
//!
//! They are the least if they satisfy the Bellman equation: a hub is at 0 from itself, and any other
//! square at the least, over its moves, of the move's weight plus the distance where it lands. With
//! positive weights that has one solution.

use std::ops::Deref;

use crate::error::{Error, Result};
use crate::lookup::baked::Baked;
use crate::model::square::Square;

/// An open square and its number.
type Member = (Square, usize);

/// Where a node's entry starts in the record toward the hubs, and in the one from them.
pub(super) type Bits = [usize; 2];

/// One kind of labels, and its Bellman equation.
pub(super) trait Equation {
    /// What a square's label holds for one node.
    type Entry;
    /// What joins a square to a neighbour.
    type Link;

    /// The first node of the open square with this number.
    fn root(&self, number: usize) -> Option<u32>;

    fn entry(&self, number: usize, node: u32, bits: Bits) -> Option<Self::Entry>;

    /// The node that the square is under next.
    fn child(entry: &Self::Entry) -> Option<u32>;

    /// The distances that each entry of this one's node stores, and where the next entry starts.
    fn extent(&self, entry: &Self::Entry) -> (usize, Bits);

    /// At least every square that a move from this one lands on.
    fn neighbours(&self, square: Square) -> impl Iterator<Item = (Square, Self::Link)>;

    /// If the equation holds at a square with these neighbours in the region, a bit for each hub
    /// that the square is.
    fn check(
        &self,
        entry: &Self::Entry,
        neighbours: impl Iterator<Item = (impl Deref<Target = Self::Entry>, Self::Link)>,
    ) -> Option<u32>;
}

struct Proof<'a, E> {
    baked: &'a Baked,
    equation: &'a E,
    /// For each open square, its place among the members of the last node that it was under.
    places: Vec<usize>,
    is_hub: Vec<bool>,
}

/// Says how many stored distances it checked.
pub(super) fn prove<E: Equation>(
    baked: &Baked,
    equation: &E,
    open: impl Iterator<Item = Square>,
) -> Result<u64> {
    let count = baked.open_squares();
    let mut proof = Proof { baked, equation, places: vec![0; count], is_hub: vec![false; count] };
    let mut rooted = Vec::with_capacity(count);
    for (number, square) in open.enumerate() {
        let root = equation.root(number).ok_or_else(|| wrong(square))?;
        let root_of = |other| equation.root(baked.number(other)?);
        if equation.neighbours(square).any(|(other, _)| root_of(other) != Some(root)) {
            return Err(wrong(square));
        }
        rooted.push((root, (square, number)));
    }
    let (mut waiting, mut checked) = (Vec::new(), 0);
    schedule(&mut waiting, rooted, [baked.root_bits(); 2]);
    while let Some((node, bits, members)) = waiting.pop() {
        let entries = members.iter().map(|&(square, number)| {
            equation.entry(number, node, bits).ok_or_else(|| wrong(square))
        });
        let entries = entries.collect::<Result<Vec<E::Entry>>>()?;
        proof.check_node(&members, &entries)?;
        let (stored, next_bits) = equation.extent(&entries[0]);
        checked += (members.len() * stored) as u64;
        let onward = entries
            .iter()
            .zip(members)
            .filter_map(|(entry, member)| Some((E::child(entry)?, member)));
        schedule(&mut waiting, onward.collect(), next_bits);
    }
    Ok(checked)
}

/// Sorts squares by their next node.
fn schedule(
    waiting: &mut Vec<(u32, Bits, Vec<Member>)>,
    mut squares: Vec<(u32, Member)>,
    bits: Bits,
) {
    squares.sort_by_key(|&(node, _)| node);
    for same in squares.chunk_by(|a, b| a.0 == b.0) {
        waiting.push((same[0].0, bits, same.iter().map(|&(_, member)| member).collect()));
    }
}

impl<E: Equation> Proof<'_, E> {
    fn check_node(&mut self, members: &[Member], entries: &[E::Entry]) -> Result<()> {
        members.iter().enumerate().for_each(|(place, &(_, number))| self.places[number] = place);
        let mut found = 0;
        for (&(square, number), entry) in members.iter().zip(entries) {
            let mut crosses_the_cut = false;
            let in_region = self.equation.neighbours(square).filter_map(|(other, link)| {
                let number = self.baked.number(other)?;
                let place = self.places[number];
                let other = (members.get(place)?.1 == number).then(|| &entries[place])?;
                crosses_the_cut |=
                    E::child(entry).zip(E::child(other)).is_some_and(|(a, b)| a != b);
                Some((other, link))
            });
            let hubs = self.equation.check(entry, in_region).ok_or_else(|| wrong(square))?;
            self.is_hub[number] |= hubs != 0;
            let stops_too_soon = E::child(entry).is_none() && !self.is_hub[number];
            if crosses_the_cut || stops_too_soon || found & hubs != 0 {
                return Err(wrong(square));
            }
            found |= hubs;
        }
        Ok(())
    }
}

fn wrong(square: Square) -> Error {
    Error::damaged(format_args!("the label of square {square}, or of a neighbour, is wrong"))
}
