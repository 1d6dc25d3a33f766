//! Telling the ways of writing a piece apart.

use std::str::FromStr;

use super::names::NamedPiece;
use super::piece::{FLIPPED, Piece};
use super::{betza, leaps};
use crate::error::{Error, Result, quoted};

const CHOICES: &str = "give a name from `hoptable pieces`, Betza notation such as WfF, \
                       a leaper such as 1,2, or leaps such as (-1,0) (1,2)";

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        match text.split_at_checked(FLIPPED.len()) {
            Some((word, rest)) if word.replace(['-', '_'], " ").eq_ignore_ascii_case(FLIPPED) => {
                Ok(unflipped(rest.trim_start())?.flipped())
            }
            _ => unflipped(text),
        }
    }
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
    let advice = if let Some(NamedPiece { name, .. }) = mistyped(text) {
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
