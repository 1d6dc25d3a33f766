//! The named pieces in the reference's terms, from the rules of their games. Forward is toward
//! row 0. The benchmark shares this file.

use crate::reference::{Move, Point, UNLIMITED, symmetric};

pub fn leaps(steps: &[Point]) -> Vec<Move> {
    steps.iter().map(|&step| Move { step, range: 1, via: Vec::new() }).collect()
}

/// A leap in all directions that needs the squares which `legs` gives for it to be open.
pub fn lame(atom: Point, legs: fn(Point) -> Vec<Point>) -> Vec<Move> {
    symmetric(atom, 1).into_iter().map(|leap| Move { via: legs(leap.step), ..leap }).collect()
}

/// The middle of an alfil's or dabbaba's leap, and the orthogonal first step of a knight's.
pub fn halfway((rows, cols): Point) -> Vec<Point> {
    vec![(rows / 2, cols / 2)]
}

pub fn named() -> Vec<(&'static str, Vec<Move>)> {
    let (leap, ride) = (|atom| symmetric(atom, 1), |atom| symmetric(atom, UNLIMITED));
    let (wazir, fers, knight) = (|| leap((0, 1)), || leap((1, 1)), || leap((1, 2)));
    let (rook, bishop) = (|| ride((0, 1)), || ride((1, 1)));
    let both_sides = |(rows, cols)| vec![(rows, 0), (0, cols)];
    vec![
        ("knight", knight()),
        ("bishop", bishop()),
        ("king", [wazir(), fers()].concat()),
        ("king-no-corners", [wazir(), lame((1, 1), both_sides)].concat()),
        (
            "king-no-squeeze",
            [
                wazir(),
                lame((1, 1), |(row, _)| vec![(row, 0)]),
                lame((1, 1), |(_, col)| vec![(0, col)]),
            ]
            .concat(),
        ),
        ("rook", rook()),
        ("queen", [rook(), bishop()].concat()),
        ("wazir", wazir()),
        ("hex", [wazir(), leaps(&[(-1, 1), (1, -1)])].concat()),
        ("fers", fers()),
        ("alfil", leap((2, 2))),
        ("dabbaba", leap((0, 2))),
        ("camel", leap((1, 3))),
        ("zebra", leap((2, 3))),
        ("giraffe", leap((1, 4))),
        ("antelope", leap((3, 4))),
        ("nightrider", ride((1, 2))),
        ("archbishop", [bishop(), knight()].concat()),
        ("chancellor", [rook(), knight()].concat()),
        ("amazon", [rook(), bishop(), knight()].concat()),
        ("centaur", [wazir(), fers(), knight()].concat()),
        ("gold", [wazir(), leaps(&[(-1, -1), (-1, 1)])].concat()),
        ("silver", [fers(), leaps(&[(-1, 0)])].concat()),
        ("lance", vec![Move { step: (-1, 0), range: UNLIMITED, via: Vec::new() }]),
        ("shogi-knight", leaps(&[(-2, -1), (-2, 1)])),
        ("shogi-pawn", leaps(&[(-1, 0)])),
        ("dragon", [rook(), fers()].concat()),
        ("dragon-horse", [bishop(), wazir()].concat()),
        ("horse", lame((1, 2), halfway)),
        ("elephant", lame((2, 2), halfway)),
    ]
}
