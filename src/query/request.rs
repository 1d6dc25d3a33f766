//! The fields of a query: their names, and what each means.

use std::borrow::Cow;

use super::catalog::Catalog;
use super::ground::read_diagonal;
use crate::error::{Error, Result, quoted};
use crate::io::map::costs::max_cost;
use crate::io::map::legend::Legend;
use crate::io::notation::Notation;
use crate::io::number::integer;
use crate::io::square::{WrittenSquare, parse_squares, parse_valued_squares};
use crate::level::{aim::Aim, targets::Targets};
use crate::model::piece::names::slips;
use crate::model::{board::Board, costs::Costs, piece::Piece, square::Square};
use crate::search::field::FieldOptions;

/// A field of a query: a JSON member, a parameter of a query string, or a CSV column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The start, or the squares that a field measures from.
    From,
    /// The target, or the squares that a field measures toward.
    To,
    /// The piece.
    Piece,
    /// The board.
    Board,
    /// Further walls.
    Blocked,
    /// The name of a loaded map.
    Map,
    /// The bound on a field's moves.
    MaxMoves,
    /// The factor for a diagonal step.
    Diagonal,
    /// The cost of entering each square, as a list of rows.
    Costs,
    /// The bound on a field's cost.
    MaxCost,
    /// Whether a path that cannot reach its target gets as close as it can.
    Closest,
}

impl Key {
    /// Every field with its name, in the order of the variants.
    pub const ALL: [(Self, &str); 11] = [
        (Self::From, "from"),
        (Self::To, "to"),
        (Self::Piece, "piece"),
        (Self::Board, "board"),
        (Self::Blocked, "blocked"),
        (Self::Map, "map"),
        (Self::MaxMoves, "max_moves"),
        (Self::Diagonal, "diagonal"),
        (Self::Costs, "costs"),
        (Self::MaxCost, "max_cost"),
        (Self::Closest, "closest"),
    ];

    /// The field of this name, in any letter case.
    #[inline]
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(key, _)| key)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether adding, dropping, changing or swapping one letter of `name` gives this field's.
    fn is_one_slip_from(self, name: &str) -> bool {
        let own = self.name().as_bytes();
        // Nearly every line of a batch may carry an id, so these quick tests come first.
        own.len().abs_diff(name.len()) <= 1
            && name.bytes().any(|letter| own.contains(&letter.to_ascii_lowercase()))
            && slips(own, name.to_ascii_lowercase().as_bytes()) == 1
    }

    /// Whether the text is a value of this field.
    fn reads(self, text: &str, catalog: &Catalog) -> bool {
        match self {
            Self::From | Self::To | Self::Blocked => {
                parse_squares(text).is_ok_and(|squares| !squares.is_empty())
            }
            Self::Piece => text.parse::<Piece>().is_ok(),
            Self::Board => text.parse::<Board>().is_ok(),
            Self::Map => catalog.maps.iter().any(|(name, _)| name == text),
            Self::MaxMoves => max_moves(text).is_ok(),
            Self::Diagonal => read_diagonal(text).is_ok(),
            Self::Costs => read_costs(text).is_ok(),
            Self::MaxCost => max_cost(text).is_ok(),
            Self::Closest => closest(text) == Some(true),
        }
    }
}

/// Members that are no fields, but would change the answer if they were, each with what to do.
const MISPLACED: [(&str, &str); 6] = [
    ("wall", "did you mean 'blocked'?"),
    ("walls", "did you mean 'blocked'?"),
    ("obstacles", "did you mean 'blocked'?"),
    ("flip", "give the piece's leaps as they are meant"),
    ("xy", "write each square as the other queries do"),
    ("one_based", "write each square as the other queries do"),
];

/// The fields of one query, each as text that the command line's option would take.
#[derive(Default)]
pub struct Fields<'a> {
    texts: [Option<Cow<'a, str>>; Key::ALL.len()],
    /// The other members whose name is one slip from a field's: that field, the name and the text.
    suspects: Vec<(Key, String, String)>,
    /// A member of [`MISPLACED`] that asks for something.
    misplaced: Option<&'static (&'static str, &'static str)>,
}

/// What a query says of its piece, board and walls. The catalog supplies what it leaves out.
#[derive(Default)]
pub struct Request<'a> {
    /// The piece, unparsed, since a stream of queries names the same few again and again.
    pub piece: Option<&'a str>,
    /// The board as it was written, which the notation may turn.
    pub board: Option<Board>,
    /// The name of a loaded map. Where maps go by name, a blank one names none of them.
    pub map: Option<&'a str>,
    /// Further walls.
    pub blocked: Vec<WrittenSquare>,
    /// The diagonal's factor.
    pub diagonal: Option<&'a str>,
    /// The cost of entering each square, unparsed, since that may be too slow for the thread.
    pub costs: Option<&'a str>,
}

impl<'a> Fields<'a> {
    /// Gives a field its text. Walls add up; any other field may be given only once.
    #[inline]
    pub fn set(&mut self, key: Key, text: Cow<'a, str>) -> Result<()> {
        match &mut self.texts[key as usize] {
            unset @ None => *unset = Some(text),
            Some(list) if key == Key::Blocked => list.to_mut().extend([" ", &text]),
            Some(_) => return Err(Error::input(format!("'{}' is given twice", key.name()))),
        }
        Ok(())
    }

    /// Takes a member that is no field, such as an id. It is ignored unless it is meant as one.
    pub fn set_other(&mut self, name: &str, text: impl Fn(Key) -> Cow<'a, str>) {
        if let Some(known) = MISPLACED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
            && !asks_nothing(&text(Key::Blocked))
        {
            self.misplaced = Some(known);
        }
        for (key, _) in Key::ALL.into_iter().filter(|(key, _)| key.is_one_slip_from(name)) {
            self.suspects.push((key, name.to_owned(), text(key).into_owned()));
        }
    }

    /// Takes the piece, board and the like that it lacks from those of its batch. The batch's walls and
    /// costs are left to [`Session::share`](super::session::Session::share), which reads them once.
    #[inline]
    pub fn inherit(&mut self, shared: &'a Fields<'_>) {
        for (key, _) in Key::ALL {
            if let Some(text) = shared.get(key)
                && self.get(key).is_none()
                && !matches!(key, Key::Blocked | Key::Costs)
            {
                self.texts[key as usize] = Some(text.into());
            }
        }
    }

    /// Whether it has walls or costs.
    pub fn has_ground(&self) -> bool {
        self.get(Key::Blocked).or(self.get(Key::Costs)).is_some()
    }

    /// Refuses a member whose name is one slip from an absent field's, and whose value reads as
    /// that field, and one such as `walls`. Ignoring it would answer another question.
    #[inline]
    pub fn check_spelling(&self, catalog: &Catalog) -> Result<()> {
        if let Some((name, advice)) = self.misplaced {
            return Err(Error::input(format!("'{name}' is not a field: {advice}")));
        }
        let is_slip = |(key, _, text): &&(Key, _, String)| {
            let is_pair = self.get(Key::From).and(self.get(Key::To)).is_some();
            let matters = !(matches!(key, Key::MaxMoves | Key::MaxCost) && is_pair);
            matters && self.get(*key).is_none() && key.reads(text, catalog)
        };
        self.suspects.iter().find(is_slip).map_or(Ok(()), |(key, name, _)| {
            let (name, meant) = (quoted(name), key.name());
            Err(Error::input(format!("{name} is not a field: did you mean '{meant}'?")))
        })
    }

    /// A field's text. One that is blank counts as absent.
    #[inline]
    pub fn get(&self, key: Key) -> Option<&str> {
        self.texts[key as usize].as_deref().filter(|text| !text.trim_start().is_empty())
    }

    /// The piece, board and walls.
    #[inline]
    pub fn request(&self, catalog: &Catalog) -> Result<Request<'_>> {
        self.check_spelling(catalog)?;
        Ok(Request {
            piece: self.get(Key::Piece),
            board: self.get(Key::Board).map(str::parse).transpose()?,
            map: self.texts[Key::Map as usize].as_deref(),
            diagonal: self.get(Key::Diagonal),
            costs: self.get(Key::Costs),
            blocked: self.get(Key::Blocked).map_or(Ok(Vec::new()), parse_squares)?,
        })
    }

    /// The start of a distance or a path, and where it ends: `to` may be a list.
    pub fn aim(&self, notation: Notation, board: Board) -> Result<(Square, Aim)> {
        self.check_unbounded()?;
        let (from, to) = (self.required(Key::From)?.parse()?, self.required(Key::To)?);
        let from = notation.place(from, board)?;
        let aim = match to.parse() {
            Ok(only) => Aim::Square(notation.place(only, board)?),
            Err(_) => Aim::Nearest(notation.place_all(&parse_squares(to)?, board)?),
        };
        Ok((from, aim))
    }

    /// Whether a path is to get as close as it can.
    pub fn closest(&self) -> Result<bool> {
        let closest = self.get(Key::Closest).map_or(Some(false), closest);
        closest.ok_or_else(|| Error::input("'closest' is true or false"))
    }

    /// The start and the one target of a distance.
    #[inline]
    pub fn ends(&self) -> Result<[WrittenSquare; 2]> {
        self.check_unbounded()?;
        self.check_not_closest()?;
        Ok([self.required(Key::From)?.parse()?, self.required(Key::To)?.parse()?])
    }

    /// The sources and the targets of a matrix. Without `to`, the sources are the targets too.
    pub fn lists(&self) -> Result<[Vec<WrittenSquare>; 2]> {
        self.check_unbounded()?;
        self.check_not_closest()?;
        let from = self.required(Key::From)?;
        Ok([parse_squares(from)?, parse_squares(self.get(Key::To).unwrap_or(from))?])
    }

    /// The squares of a field of distances, and how it is measured.
    pub fn field(&self, notation: Notation, board: Board) -> Result<(Targets, FieldOptions)> {
        self.check_not_closest()?;
        let (from, to) = (self.get(Key::From), self.get(Key::To));
        let squares =
            from.xor(to).ok_or_else(|| Error::input("a field takes either 'from' or 'to'"))?;
        let mut options = FieldOptions::new().toward(to.is_some());
        if let Some(text) = self.get(Key::MaxMoves) {
            options = options.max_moves(max_moves(text)?);
        }
        if let Some(text) = self.get(Key::MaxCost) {
            options = options.max_cost(max_cost(text)?);
        }
        let mut sources = Targets::new();
        for (square, start) in parse_valued_squares(squares)? {
            sources.push_written(notation.place(square, board)?, start)?;
        }
        Ok((sources, options))
    }

    /// Refuses what only a path can be asked for.
    #[inline]
    pub fn check_not_closest(&self) -> Result<()> {
        if self.get(Key::Closest).and_then(closest) == Some(true) {
            return Err(Error::input("'closest' is only for a path: leave it out"));
        }
        Ok(())
    }

    /// Refuses the bounds that only a field of distances has.
    #[inline]
    fn check_unbounded(&self) -> Result<()> {
        let bound = [Key::MaxMoves, Key::MaxCost].into_iter().find(|&key| self.get(key).is_some());
        bound.map_or(Ok(()), |key| {
            Err(Error::input(format!("'{}' bounds only a field: leave it out", key.name())))
        })
    }

    #[inline]
    fn required(&self, key: Key) -> Result<&str> {
        self.get(key).ok_or_else(|| Error::input(format!("'{}' is missing", key.name())))
    }
}

/// Whether a member's value is blank, an empty list or a no.
fn asks_nothing(text: &str) -> bool {
    ["", "[]", "0", "false"].iter().any(|nothing| text.trim().eq_ignore_ascii_case(nothing))
}

/// The value of `closest`, if it is a yes or a no.
fn closest(text: &str) -> Option<bool> {
    text.trim().to_ascii_lowercase().parse().ok()
}

/// A bound on moves, written as a square's numbers may be: `2.0` is 2.
fn max_moves(text: &str) -> Result<u32> {
    let moves = integer(text.trim()).ok().and_then(|moves| moves.try_into().ok());
    moves.ok_or_else(|| {
        Error::input(format!("max_moves runs from 0 to {}, in plain digits", u32::MAX))
    })
}

pub(super) fn read_costs(text: &str) -> Result<Costs> {
    if !text.trim_start().starts_with('[') {
        return Err(Error::input("'costs' is a list of rows, such as [[1, 9], [1, 1]]"));
    }
    Legend::new().walls("0").read_costs(text.as_bytes()).map_err(|error| error.at("costs"))
}
