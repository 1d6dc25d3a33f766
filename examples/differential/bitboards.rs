//! Boards of up to 128 squares, with a new occupancy for each start.

use hoptable::{Bitboard, Board, Method};

use crate::Run;
use crate::occupancy::{occupancy, plain_distance};
use crate::support::Subject;

const BOARDS: usize = 8;
const POSITIONS: usize = 8;

impl Run {
    pub fn bitboards(&mut self, subject: &Subject) {
        for _ in 0..BOARDS {
            let short = self.rng.i64(1..=11);
            let long = self.rng.i64(short..=128 / short);
            let shape @ (rows, cols) = if self.rng.bool() { (short, long) } else { (long, short) };
            let board = Board::new(rows as u64, cols as u64).unwrap();
            let (handle, squares) =
                (Bitboard::new(&subject.piece, board).unwrap(), (rows * cols) as usize);
            for _ in 0..POSITIONS {
                let (from, occupied) = (self.rng.usize(..squares), occupancy(&mut self.rng));
                let most = self.rng.u32(..6);
                let near = handle.within(from, most, occupied).unwrap();
                for to in 0..squares {
                    let expected = plain_distance(subject, shape, occupied, [from, to]);
                    assert_eq!(
                        (handle.distance(from, to, occupied).unwrap(), near >> to & 1 == 1),
                        (expected, expected.is_some_and(|moves| moves <= most)),
                        "{handle:?} from {from} to {to} among {occupied:#x}, within {most}"
                    );
                }
            }
            self.tally.boards += 1;
            self.tally.references += (POSITIONS * squares) as u64;
            for call in ["Bitboard::distance", "Bitboard::within, squares"] {
                self.tally.add(call, Method::Search, POSITIONS * squares);
            }
        }
    }
}
