//! Betza notation, as far as chess variant programs agree on it.
//!
//! A string is a row of terms, and a term is modifiers, an atom and a range: `fmW2`.

mod directions;

use self::directions::{Direction, Symmetry, combine, is_direction};
use crate::error::{Error, Result, quoted};
use crate::model::moves::{Move, Offset, UNLIMITED, all_directions};

const MAX_LEN: usize = 1024;

/// What a string comes to.
#[derive(Default)]
pub(super) struct Reading {
    pub moves: Vec<Move>,
    /// One for each term that was dropped.
    pub notes: Vec<String>,
}

pub(super) fn read(text: &str) -> Result<Reading> {
    if text.len() > MAX_LEN {
        return Err(Error::limit(format!("it is too long: the limit is {MAX_LEN} bytes")));
    }
    let (mut reading, mut start) = (Reading::default(), 0);
    while start < text.len() {
        let term = Term::read(text, start)?;
        if let Some(kind) = term.dropped_as() {
            let (term, position) = (term.text, start + 1);
            reading.notes.push(format!("dropped the {kind} move {term} at position {position}"));
        } else {
            term.add_moves(&mut reading.moves)?;
        }
        start += term.text.len();
    }
    if reading.moves.is_empty() {
        return Err(Error::input("no move is left without the capture-only and initial ones"));
    }
    Ok(reading)
}

/// An atom's steps, up to symmetry, and its range when none is written.
fn atom(letter: char) -> Option<(&'static [Offset], u32)> {
    Some(match letter {
        'W' => (&[(1, 0)], 1),
        'F' => (&[(1, 1)], 1),
        'D' => (&[(2, 0)], 1),
        'N' => (&[(2, 1)], 1),
        'A' => (&[(2, 2)], 1),
        'H' => (&[(3, 0)], 1),
        'C' | 'L' => (&[(3, 1)], 1),
        'Z' | 'J' => (&[(3, 2)], 1),
        'G' => (&[(3, 3)], 1),
        'K' => (&[(1, 0), (1, 1)], 1),
        'R' => (&[(1, 0)], UNLIMITED),
        'B' => (&[(1, 1)], UNLIMITED),
        'Q' => (&[(1, 0), (1, 1)], UNLIMITED),
        _ => return None,
    })
}

struct Term<'a> {
    /// All ASCII, as is everything before it, so bytes count positions.
    text: &'a str,
    start: usize,
    modifiers: &'a str,
    letter: char,
    steps: &'static [Offset],
    own_range: u32,
    doubled: bool,
    digits: &'a str,
}

impl<'a> Term<'a> {
    fn read(whole: &'a str, start: usize) -> Result<Self> {
        let rest = &whole[start..];
        let after = rest.trim_start_matches(|c| is_direction(c) || "mcinpge".contains(c));
        let modifiers = &rest[..rest.len() - after.len()];
        let Some(letter) = after.chars().next() else {
            let advice = format!("modifiers go before an atom, as in {modifiers}W");
            return Err(refusal(start, modifiers, "modifies nothing", &advice));
        };
        let (steps, own_range) =
            atom(letter).ok_or_else(|| unsupported(start + modifiers.len(), letter))?;
        let doubled = after[1..].starts_with(letter);
        let after = &after[1 + usize::from(doubled)..];
        let digits = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
        let text = &rest[..rest.len() - after.len() + digits.len()];
        Ok(Self { text, start, modifiers, letter, steps, own_range, doubled, digits })
    }

    fn dropped_as(&self) -> Option<&'static str> {
        let has = |letter| self.modifiers.contains(letter);
        if has('i') { Some("initial") } else { (has('c') && !has('m')).then_some("capture-only") }
    }

    fn add_moves(&self, moves: &mut Vec<Move>) -> Result<()> {
        if let Some((at, letter)) = self.modifiers.char_indices().find(|m| "pge".contains(m.1)) {
            return Err(unsupported(self.start + at, letter));
        }
        match self.letter {
            'L' => return Err(self.disputed("write C for the 1,3 leaper, the camel")),
            'J' => return Err(self.disputed("write Z for the 2,3 leaper, the zebra")),
            _ => {}
        }
        let (lame, range, directions) = (self.is_lame()?, self.range()?, self.directions()?);
        for step in self.steps.iter().flat_map(|&step| all_directions(step)) {
            if directions.is_empty() || directions.iter().any(|direction| direction.keeps(step)) {
                moves.push(Move { step, range, legs: if lame { legs(step) } else { [None; 2] } });
            }
        }
        Ok(())
    }

    fn range(&self) -> Result<u32> {
        let Self { modifiers, letter, digits, .. } = *self;
        match digits {
            "" if self.doubled => Ok(UNLIMITED),
            "" => Ok(self.own_range),
            _ if self.doubled => Err(self.disputed(&format!(
                "write {modifiers}{letter}{digits} for that range, \
                 or {modifiers}{letter}{letter} for any"
            ))),
            "0" => Ok(UNLIMITED),
            _ if digits.starts_with('0') => Err(self.disputed(&format!(
                "write {modifiers}{letter}{}",
                digits.trim_start_matches('0').max("0")
            ))),
            _ => digits.parse().ok().filter(|&range| range != UNLIMITED).ok_or_else(|| {
                Error::limit(format!(
                    "the range at position {} is too large: the limit is {}; write {letter}0 for any",
                    self.start + modifiers.len() + 2,
                    UNLIMITED - 1
                ))
            }),
        }
    }

    fn is_lame(&self) -> Result<bool> {
        if !self.modifiers.contains('n') {
            return Ok(false);
        }
        let Self { modifiers, letter, .. } = *self;
        let plain = self.text.replace('n', "");
        let advice = match letter {
            'N' | 'A' | 'D' | 'Z' if !self.doubled && self.digits.is_empty() => return Ok(true),
            'N' | 'A' | 'D' | 'Z' => {
                format!("write {plain} for the rider, or {modifiers}{letter} for one lame leap")
            }
            'H' => format!("write {plain} for the leap, or W3 to slide up to three squares"),
            'G' => format!("write {plain} for the leap, or F3 to slide up to three squares"),
            'C' => format!("write {plain} for the leap; only nN, nA, nD and nZ can be lame"),
            _ => {
                let advice = format!("write {plain}");
                return Err(refusal(self.start, self.text, "has no leg to block", &advice));
            }
        };
        Err(self.disputed(&advice))
    }

    fn directions(&self) -> Result<Vec<Direction>> {
        let symmetry = match *self.steps {
            [(_, 0)] => Symmetry::Orthogonal,
            [(rows, cols)] if rows == cols => Symmetry::Diagonal,
            [_] => Symmetry::Oblique,
            _ => Symmetry::Mixed,
        };
        let mut directions = Vec::new();
        let mut letters = self.modifiers.chars().peekable();
        while let Some(first) = letters.find(|&letter| is_direction(letter)) {
            let second = letters.next_if(|&second| combine(first, second)).unwrap_or(first);
            let direction = Direction(first, second);
            if !direction.is_agreed(symmetry) {
                return Err(self.disputed(&self.respelling(direction, symmetry)));
            }
            directions.push(direction);
        }
        Ok(directions)
    }

    /// What to write in place of a direction that programs disagree on.
    fn respelling(&self, Direction(first, second): Direction, symmetry: Symmetry) -> String {
        let atom = &self.text[self.modifiers.len()..];
        let has_half = first == 'h' || second == 'h';
        let side = [first, second].into_iter().find(|&c| "fblr".contains(c)).unwrap_or('f');
        if symmetry == Symmetry::Mixed {
            let (straight, slant) =
                if self.letter == 'K' && !self.doubled { ('W', 'F') } else { ('R', 'B') };
            let across = if "fb".contains(side) { 's' } else { 'v' };
            let pair = if has_half { [side, across] } else { [first, second] };
            let (pair, range) = (String::from_iter(pair), self.digits);
            format!(
                "give each atom its own directions, as in {pair}{straight}{range}{side}{slant}{range}"
            )
        } else if has_half {
            format!("write {side}h{atom} for that half of the moves")
        } else if Direction(second, first).is_agreed(symmetry) {
            format!(
                "write {second}{first}{atom} for the moves that are both, \
                 or {first}{atom}{second}{atom} for those that are either"
            )
        } else {
            format!("write {side}{atom}, or {first}{atom}{second}{atom} for both sets of moves")
        }
    }

    fn disputed(&self, advice: &str) -> Error {
        refusal(self.start, self.text, "means different things to different programs", advice)
    }
}

/// The squares that a lame leap passes: straight along its longer side first, then diagonally.
fn legs((rows, cols): Offset) -> [Option<Offset>; 2] {
    let short_of = |end: i32, by: i32| end.signum() * (end.abs() - by).max(0);
    let length = rows.abs().max(cols.abs());
    [1, 2].map(|by| (by < length).then(|| (short_of(rows, by), short_of(cols, by))))
}

fn unsupported(at: usize, letter: char) -> Error {
    let text = letter.to_string();
    let feature = match letter {
        'p' => "a hopper (cannon move)",
        'g' => "a grasshopper (a hopper that lands just past its hurdle)",
        'j' => "a leap that must jump a piece",
        'e' => "en passant",
        'a' | 'y' | 't' | '-' => "a move in several legs",
        'o' => "a cylindrical move",
        'q' => "a circular rider",
        'z' => "a crooked rider",
        'k' => "a king capture",
        'd' => "a capture of one's own piece",
        'u' => "an unloading move",
        'x' => "a relayed move",
        'O' => "castling",
        'U' => "the universal leaper",
        '@' => "a drop",
        '(' | ')' | '[' | ']' => "a bracketed move",
        _ => {
            let advice = "the atoms are W F D N A H C Z G K R B Q";
            return refusal(at, &text, "is neither an atom nor a modifier", advice);
        }
    };
    let advice = "only leapers, lame leapers and riders are";
    refusal(at, &text, &format!("is {feature}, which is not supported"), advice)
}

fn refusal(at: usize, text: &str, fault: &str, advice: &str) -> Error {
    Error::input(format!("{} at position {} {fault}: {advice}", quoted(text), at + 1))
}
