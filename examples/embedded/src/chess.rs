//! King tropism: a piece is worth more the fewer moves it needs to reach the enemy king.
//!
//! Engines often count squares instead, which misjudges the knight: one that stands two squares
//! from the king along a diagonal needs four moves.

use std::error::Error;

use hoptable::{Board, Lookup, Square, Tables};

/// Each piece's letter, name, and centipawns for every move under `FAR` that it needs.
const WEIGHTS: [(char, &str, i32); 4] =
    [('n', "knight", 6), ('b', "bishop", 2), ('r', "rook", 3), ('q', "queen", 5)];

const FAR: u32 = 5;

pub struct Tropism(Vec<(char, Lookup, i32)>);

impl Tropism {
    /// Binds each piece to the chessboard, once.
    pub fn new(tables: &Tables) -> hoptable::Result<Self> {
        let bind = |&(letter, name, weight): &(char, &str, i32)| {
            Ok((letter, tables.lookup(&name.parse()?, Board::square(8)?)?, weight))
        };
        WEIGHTS.iter().map(bind).collect::<hoptable::Result<_>>().map(Self)
    }

    /// The term for the first field of a FEN record, from White's side.
    pub fn score(&self, placement: &str) -> Result<i32, Box<dyn Error>> {
        let men = men(placement);
        let mut score = 0;
        for &(man, square) in &men {
            let kind = self.0.iter().find(|(letter, ..)| man.eq_ignore_ascii_case(letter));
            let Some((_, lookup, weight)) = kind else { continue };
            let (enemy, sign) = if man.is_uppercase() { ('k', 1) } else { ('K', -1) };
            let (_, king) = men.iter().find(|(man, _)| *man == enemy).ok_or("a king is missing")?;
            // A bishop never reaches a king on the other colour.
            let moves = lookup.distance(square, *king)?.unwrap_or(FAR);
            score += sign * weight * FAR.saturating_sub(moves) as i32;
        }
        Ok(score)
    }
}

fn men(placement: &str) -> Vec<(char, Square)> {
    let mut men = Vec::new();
    for (row, rank) in (0..).zip(placement.split('/')) {
        let mut col = 0;
        for sign in rank.chars() {
            if sign.is_alphabetic() {
                men.push((sign, Square::new(row, col)));
            }
            col += sign.to_digit(10).map_or(1, i64::from);
        }
    }
    men
}

#[test]
fn a_knight_counts_by_its_moves_and_not_by_its_nearness() {
    let tropism = Tropism::new(hoptable::include_tables!("chess")).unwrap();
    // One move from the king, then four moves, then the first position with colours reversed.
    assert_eq!(tropism.score("4k3/8/5N2/8/8/8/8/4K3").unwrap(), 24);
    assert_eq!(tropism.score("4k3/8/6N1/8/8/8/8/4K3").unwrap(), 6);
    assert_eq!(tropism.score("4k3/8/8/8/8/5n2/8/4K3").unwrap(), -24);
}
