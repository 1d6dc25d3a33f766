//! The pieces that have names.

use super::{Piece, betza, leaps};
use crate::error::Result;
use crate::model::moves::{Move, Offset, all_directions};

/// A piece that has a name.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct NamedPiece {
    /// The name that it is shown by.
    pub name: &'static str,
    /// Its moves in Betza notation or as `A,B`, where either can express them.
    pub notation: Option<&'static str>,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// Its moves in words.
    pub description: &'static str,
}

const fn named(
    name: &'static str,
    notation: &'static str,
    aliases: &'static [&'static str],
    description: &'static str,
) -> NamedPiece {
    NamedPiece { name, notation: Some(notation), aliases, description }
}

/// Every piece that has a name.
pub const NAMED_PIECES: &[NamedPiece] = &[
    named("knight", "N", &[], "the 1,2 leaper"),
    named("bishop", "B", &[], "rides diagonally"),
    named("king", "K", &[], "one step in any of eight directions"),
    NamedPiece {
        name: "king-no-corners",
        notation: None,
        aliases: &[],
        description: "a king that steps diagonally only between two open squares",
    },
    NamedPiece {
        name: "king-no-squeeze",
        notation: None,
        aliases: &[],
        description: "a king that steps diagonally only beside at least one open square",
    },
    named("rook", "R", &[], "rides along rows and columns"),
    named("queen", "Q", &[], "rook and bishop"),
    named("wazir", "W", &[], "one step along a row or column"),
    named(
        "hex",
        "WfrFblF",
        &[],
        "one step to the six neighbours of a hexagon in axial coordinates",
    ),
    named("fers", "F", &["ferz"], "one step diagonally"),
    named("alfil", "A", &[], "the 2,2 leaper"),
    named("dabbaba", "D", &["dabbabah"], "the 0,2 leaper"),
    named("camel", "C", &[], "the 1,3 leaper"),
    named("zebra", "Z", &[], "the 2,3 leaper"),
    named("giraffe", "1,4", &[], "the 1,4 leaper"),
    named("antelope", "3,4", &[], "the 3,4 leaper"),
    named("nightrider", "NN", &["knightrider"], "rides in knight's leaps"),
    named("archbishop", "BN", &["princess", "cardinal"], "bishop and knight"),
    named("chancellor", "RN", &["empress", "marshal"], "rook and knight"),
    named("amazon", "QN", &[], "queen and knight"),
    named("centaur", "KN", &[], "king and knight"),
    named("gold", "WfF", &["gold-general"], "shogi: a wazir that also steps diagonally forward"),
    named("silver", "FfW", &["silver-general"], "shogi: a fers that also steps straight forward"),
    named("lance", "fR", &[], "shogi: rides straight forward"),
    named("shogi-knight", "fN", &[], "shogi: the knight's two most forward leaps"),
    named("shogi-pawn", "fW", &[], "shogi: one step forward"),
    named("dragon", "RF", &["dragon-king"], "shogi: rook and king"),
    named("dragon-horse", "BW", &[], "shogi: bishop and king"),
    named("horse", "nN", &["xiangqi-horse", "mao"], "xiangqi: a knight, blocked at its leg"),
    named("elephant", "nA", &["xiangqi-elephant"], "xiangqi: an alfil, blocked halfway"),
];

impl NamedPiece {
    pub(super) fn find(text: &str) -> Option<&'static Self> {
        let spells = |name| letters(name).eq(letters(text));
        NAMED_PIECES.iter().find(|piece| piece.spellings().any(spells))
    }

    /// The piece whose name is the fewest slips of the hand from `text`, if at most `most`.
    pub(super) fn nearest(text: &str, most: usize) -> Option<&'static Self> {
        const LONGER_THAN_ANY_NAME: usize = 32;
        let typed: Vec<u8> = letters(text).take(LONGER_THAN_ANY_NAME).collect();
        let spellings = |piece: &'static Self| piece.spellings().map(move |name| (name, piece));
        (NAMED_PIECES.iter().flat_map(spellings))
            .map(|(name, piece)| (slips(&typed, &Vec::from_iter(letters(name))), piece))
            .filter(|&(slips, _)| slips <= most)
            .min_by_key(|&(slips, _)| slips)
            .map(|(_, piece)| piece)
    }

    pub(super) fn piece(&self) -> Result<Piece> {
        let moves = match self.notation {
            Some(pair) if pair.contains(',') => leaps::leaper(pair)?.moves().to_vec(),
            Some(text) => betza::read(text)?.moves,
            None if self.name == "king-no-corners" => king(|down, across| vec![[down, across]]),
            None => king(|down, across| vec![[down, None], [across, None]]),
        };
        Piece::new(self.name, moves)
    }

    fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

/// The legs of a move.
type Legs = [Option<Offset>; 2];

/// A king with a move for each set of legs that `ways` makes of the two squares beside a diagonal.
fn king(ways: fn(Option<Offset>, Option<Offset>) -> Vec<Legs>) -> Vec<Move> {
    let mut moves: Vec<Move> =
        all_directions((0, 1)).into_iter().map(|step| Move::new(step, 1)).collect();
    for step in all_directions((1, 1)) {
        let beside = ways(Some((step.0, 0)), Some((0, step.1)));
        moves.extend(beside.into_iter().map(|legs| Move { legs, ..Move::new(step, 1) }));
    }
    moves
}

/// What counts in a name: neither letter case nor what stands between its words.
fn letters(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// How many letters must be added, dropped, changed or swapped to turn one word into the other.
pub(crate) fn slips(a: &[u8], b: &[u8]) -> usize {
    let mut cost: Vec<Vec<usize>> = (0..=a.len()).map(|i| (i..=i + b.len()).collect()).collect();
    for i in 1..=a.len() {
        for j in 1..=b.len() {
            let changed = cost[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            cost[i][j] = changed.min(cost[i - 1][j] + 1).min(cost[i][j - 1] + 1);
            if i > 1 && j > 1 && (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]) {
                cost[i][j] = cost[i][j].min(cost[i - 2][j - 2] + 1);
            }
        }
    }
    cost[a.len()][b.len()]
}
