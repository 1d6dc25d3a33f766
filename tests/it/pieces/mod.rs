//! Every named piece and seeded random ones, on every kind of board.

mod bitboards;
mod boards;
mod costs;
mod formula;
mod random;
mod riders;

use hoptable::{Generator, Piece, Tables};

use crate::named::named;
use crate::support::{Subject, leaper, mirrored, subject};

fn named_subjects() -> Vec<Subject> {
    named().into_iter().map(|(name, moves)| subject(name, moves)).collect()
}

/// The named pieces, then this many random leapers and as many random Betza strings.
fn subjects(count: usize, seed: u64) -> Vec<Subject> {
    let (mut all, mut rng) = (named_subjects(), fastrand::Rng::with_seed(seed));
    all.extend((0..count).flat_map(|_| [random::leaper(&mut rng), random::betza(&mut rng)]));
    all
}

/// The other player's piece: forward and back change places, and so do left and right.
fn flipped(Subject { piece, moves }: &Subject) -> Subject {
    Subject { piece: piece.flipped(), moves: mirrored(moves, (-1, -1)) }
}

fn only_leaps(subject: &Subject) -> bool {
    subject.moves.iter().all(|way| way.range == 1)
}

fn table(piece: &Piece, limit: u32) -> Tables {
    Tables::from_bytes(Generator::new().table(piece.clone(), limit).generate().unwrap()).unwrap()
}
