//! Telling the ways of writing a piece apart.

use std::str::FromStr;

use super::names::NamedPiece;
use super::{Piece, betza, leaps};
use crate::error::{Error, Result, quoted};

const CHOICES: &str = "give a name from `hoptable pieces`, Betza notation such as WfF, \
                       a leaper such as 1,2, leaps such as (-1,0) (1,2), or several of these joined by +";

/// Stands before a piece that is turned around.
const FLIPPED: &str = "flipped ";

/// The most pieces that may be joined.
const MAX_PARTS: usize = 256;

/// Names whose rules go beyond a set of moves, each with the spelling that comes nearest.
const WITHOUT_A_NAME: [(&[&str], &str); 3] = [
    (&["pawn"], "write fW for its one step forward, without captures, a double step or promotion"),
    (&["cannon"], "write rook, which is how it moves when it does not capture"),
    (&["advisor", "adviser"], "write fers, and block the squares outside the palace"),
];

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut pieces = Vec::new();
        for part in parts(text) {
            if part.is_empty() && text.contains('+') {
                let fault = "has no piece on one side of a +: write it as knight+wazir";
                return Err(Error::input(format!("piece {} {fault}", quoted(text.trim()))));
            }
            pieces.push(single(part)?);
            if pieces.len() > MAX_PARTS {
                return Err(Error::limit(format!("over {MAX_PARTS} pieces are joined by +")));
            }
        }
        if pieces.len() == 1 {
            return Ok(pieces.remove(0));
        }
        let name = pieces.iter().map(Piece::to_string).collect::<Vec<_>>().join("+");
        let moves = pieces.iter().flat_map(|piece| piece.moves()).copied().collect();
        let notes = pieces.iter().flat_map(|piece| piece.notes()).cloned().collect();
        let joined = Piece::new(&name, moves);
        Ok(joined
            .map_err(|error| error.at(format_args!("piece {}", quoted(&name))))?
            .with_notes(notes))
    }
}

/// The pieces that `+` joins. One that starts a number, as in `(+1,+2)` or `flipped +1,2`, is its sign.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let first_piece = text.len() - after_flipped(text).unwrap_or(text).len();
    let (mut previous, mut read) = (None, 0);
    let is_join = move |c: char| {
        let follows_a_piece =
            read > first_piece && previous.is_some_and(|previous| !",([".contains(previous));
        previous = if c.is_whitespace() { previous } else { Some(c) };
        read += c.len_utf8();
        c == '+' && follows_a_piece
    };
    text.split(is_join).map(str::trim)
}

/// The name of the piece with this one, turned around.
pub(super) fn flipped_name(name: &str) -> String {
    let flip = |part: &str| part.strip_prefix(FLIPPED).map_or([FLIPPED, part].concat(), From::from);
    parts(name).map(flip).collect::<Vec<_>>().join("+")
}

fn single(text: &str) -> Result<Piece> {
    match after_flipped(text) {
        Some(rest) => Ok(unflipped(rest)?.flipped()),
        None => unflipped(text),
    }
}

/// The rest of a text that starts with [`FLIPPED`].
fn after_flipped(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked(FLIPPED.len())?;
    word.replace(['-', '_'], " ").eq_ignore_ascii_case(FLIPPED).then(|| rest.trim_start())
}

fn unflipped(text: &str) -> Result<Piece> {
    let in_piece = |error: Error| error.at(format_args!("piece {}", quoted(text)));
    // Names come first: `DABBABA` is Betza notation too, but nobody means it so.
    if let Some(named) = NamedPiece::find(text) {
        named.piece()
    } else if leaps::opens(text) {
        leaps::list(text).map_err(in_piece)
    } else if text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') {
        leaps::leaper(text).map_err(in_piece)
    } else {
        let mut reading = betza::read(text).map_err(|error| refusal(text, error))?;
        if let Some(NamedPiece { name, .. }) = mistyped(text) {
            reading.notes.push(format!("read as Betza notation; did you mean {name}?"));
        }
        Ok(Piece::new(text, reading.moves).map_err(in_piece)?.with_notes(reading.notes))
    }
}

/// The named piece that `text` was probably meant for.
fn mistyped(text: &str) -> Option<&'static NamedPiece> {
    match text.len() {
        ..3 => None,
        3 if !is_word(text) => None,
        3..6 => NamedPiece::nearest(text, 1),
        _ => NamedPiece::nearest(text, 2),
    }
}

/// Whether it looks like a name. Betza notation ends each term with a capital.
fn is_word(text: &str) -> bool {
    let inner_capital = |word: &str| word.chars().skip(1).any(|c| c.is_ascii_uppercase());
    !text.contains(|c: char| c.is_ascii_uppercase())
        || text.len() > 3
            && !text.contains(|c: char| c.is_ascii_digit())
            && !text.split([' ', '-', '_']).any(inner_capital)
}

/// Why text that is no name and no Betza notation is refused, in the terms that its author used.
fn refusal(text: &str, as_betza: Error) -> Error {
    let unknown = format!("unknown piece {}", quoted(text));
    let capitals = text.to_ascii_uppercase();
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    let advice =
        if let Some((_, spelling)) = WITHOUT_A_NAME.iter().find(|(names, _)| is_among(names)) {
            (*spelling).to_owned()
        } else if let Some(NamedPiece { name, .. }) = mistyped(text) {
            format!("did you mean {name}?")
        } else if !is_word(text) {
            let shouted = text.len() > 3 && text.bytes().all(|byte| byte.is_ascii_uppercase());
            return as_betza.at(match shouted {
                true => format!("{unknown}, and as Betza notation"),
                false => format!("piece {}", quoted(text)),
            });
        } else if text.len() <= 3 && betza::read(&capitals).is_ok() {
            format!("did you mean {capitals}? Betza atoms are capitals")
        } else {
            CHOICES.to_owned()
        };
    Error::input(format!("{unknown}: {advice}"))
}
