//! King tropism: a piece is worth more the fewer moves it needs to reach the enemy king.
//!
//! Engines often count squares instead, which misjudges the knight: one that stands two squares
//! from the king along a diagonal needs four moves. It also misses a rook that is shut in.

use cozy_chess::{Board as Position, Color, Piece, Square};
use hoptable::{Bitboard, Board, Lookup, Result, Tables};

/// Each piece, its name, and centipawns for every move under `FAR` that it needs.
const WEIGHTS: [(Piece, &str, i32); 4] = [
    (Piece::Knight, "knight", 6),
    (Piece::Bishop, "bishop", 2),
    (Piece::Rook, "rook", 3),
    (Piece::Queen, "queen", 5),
];

const FAR: u32 = 5;

struct Attacker {
    piece: Piece,
    weight: i32,
    among_men: Bitboard,
    on_empty_board: Lookup,
}

pub struct Tropism(Vec<Attacker>);

impl Tropism {
    /// Binds each piece to the chessboard, once.
    pub fn new(tables: &Tables) -> Result<Self> {
        let board = Board::square(8)?;
        let bind = |&(piece, name, weight): &(Piece, &str, i32)| {
            let moves = name.parse()?;
            let among_men = Bitboard::new(&moves, board)?;
            Ok(Attacker { piece, weight, among_men, on_empty_board: tables.lookup(&moves, board)? })
        };
        WEIGHTS.iter().map(bind).collect::<Result<_>>().map(Self)
    }

    /// The term from White's side. cozy-chess numbers its squares and bits as a `Bitboard` does.
    pub fn score(&self, position: &Position) -> Result<i32> {
        self.total(position, |attacker, from, king| {
            Ok(attacker.among_men.distance(from as usize, king as usize, position.occupied().0)?)
        })
    }

    /// What the term would be if no man stood in the way, read from the embedded tables.
    pub fn potential(&self, position: &Position) -> Result<i32> {
        let place = |square: Square| (square.rank().flip() as i64, square.file() as i64);
        self.total(position, |attacker, from, king| {
            Ok(attacker.on_empty_board.distance(place(from), place(king))?)
        })
    }

    fn total(
        &self,
        position: &Position,
        distance: impl Fn(&Attacker, Square, Square) -> Result<Option<u32>>,
    ) -> Result<i32> {
        let mut score = 0;
        for (side, sign) in [(Color::White, 1), (Color::Black, -1)] {
            for attacker in &self.0 {
                for square in position.colored_pieces(side, attacker.piece) {
                    // A bishop never reaches a king on the other colour.
                    let moves = distance(attacker, square, position.king(!side))?.unwrap_or(FAR);
                    score += sign * attacker.weight * FAR.saturating_sub(moves) as i32;
                }
            }
        }
        Ok(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The score and the potential.
    fn terms(placement: &str, turn: char) -> (i32, i32) {
        let tropism = Tropism::new(hoptable::include_tables!("chess")).unwrap();
        let position = format!("{placement} {turn} - - 0 1").parse().unwrap();
        (tropism.score(&position).unwrap(), tropism.potential(&position).unwrap())
    }

    #[test]
    fn a_knight_counts_by_its_moves_and_not_by_its_nearness() {
        // One move from the king, then four moves, then the first position with colours reversed.
        assert_eq!(terms("4k3/8/5N2/8/8/8/8/4K3", 'b'), (24, 24));
        assert_eq!(terms("4k3/8/6N1/8/8/8/8/4K3", 'b'), (6, 6));
        assert_eq!(terms("4k3/8/8/8/8/5n2/8/4K3", 'w'), (-24, -24));
    }

    #[test]
    fn a_rook_goes_round_other_men_or_is_shut_in() {
        assert_eq!(terms("4k3/8/8/8/8/8/P7/R2K4", 'w'), (6, 9));
        assert_eq!(terms("4k3/8/8/8/8/8/P7/RK6", 'w'), (0, 9));
    }
}
