//! Seeded pieces, most of them without some symmetry.

use fastrand::Rng;

use super::{mirrored, subject};
use crate::named::{halfway, lame, leaps};
use crate::reference::{Point, UNLIMITED, symmetric};
use crate::support::Subject;

const ATOMS: [(char, Point); 9] = [
    ('W', (0, 1)),
    ('F', (1, 1)),
    ('D', (0, 2)),
    ('N', (1, 2)),
    ('A', (2, 2)),
    ('H', (0, 3)),
    ('C', (1, 3)),
    ('Z', (2, 3)),
    ('G', (3, 3)),
];

/// A few leaps of up to three squares, closed under none, one or both of the mirrors.
pub fn leaper(rng: &mut Rng) -> Subject {
    let count = rng.usize(1..=5);
    let steps = std::iter::repeat_with(|| (rng.i64(-3..=3), rng.i64(-3..=3)));
    let mut moves = leaps(&steps.filter(|&step| step != (0, 0)).take(count).collect::<Vec<_>>());
    for signs in [(1, -1), (-1, 1), (-1, -1)] {
        if rng.u32(0..3) == 0 {
            moves.extend(mirrored(&moves, signs));
        }
    }
    super::leaper(moves)
}

/// A compound of up to three atoms, each with its own directions, range or leg.
pub fn betza(rng: &mut Rng) -> Subject {
    let (mut text, mut moves, mut atoms) = (String::new(), Vec::new(), ATOMS);
    rng.shuffle(&mut atoms);
    for &(letter, atom) in &atoms[..rng.usize(1..=3)] {
        let directions: &[&str] = match atom {
            (0, _) => &["", "", "f", "b", "l", "r", "v", "s"],
            (a, b) if a == b => &["", "", "f", "b", "l", "r"],
            _ => &["", "", "f", "b", "l", "r", "v", "s", "fh", "fs"],
        };
        let direction = directions[rng.usize(..directions.len())];
        let (prefix, suffix, all) = match rng.u32(0..8) {
            0 => ("", "0".to_owned(), symmetric(atom, UNLIMITED)),
            1 => ("", letter.to_string(), symmetric(atom, UNLIMITED)),
            2 => {
                let range = rng.choice([2, 3, 4, 12]).unwrap();
                ("", range.to_string(), symmetric(atom, range))
            }
            3..=5 if "NAD".contains(letter) => ("n", String::new(), lame(atom, halfway)),
            _ => ("", String::new(), symmetric(atom, 1)),
        };
        text += &format!("{direction}{prefix}{letter}{suffix}");
        moves.extend(all.into_iter().filter(|way| heads(direction, way.step)));
    }
    subject(&text, moves)
}

fn heads(direction: &str, step @ (rows, cols): Point) -> bool {
    match direction {
        "" => true,
        "v" => rows.abs() >= cols.abs(),
        "s" => cols.abs() >= rows.abs(),
        "f" => rows < 0 && heads("v", step),
        "b" => rows > 0 && heads("v", step),
        "l" => cols < 0 && heads("s", step),
        "r" => cols > 0 && heads("s", step),
        "fh" => rows < 0,
        "fs" => rows < 0 && heads("s", step),
        _ => unreachable!("{direction}"),
    }
}
