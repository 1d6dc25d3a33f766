//! The one error type.

use std::fmt;

/// A result whose error is [`Error`] unless stated.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in a message that names the cause and the place.
///
/// The wording may change in any release: a program should go by [`Error::kind`].
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    remedy: Option<Remedy>,
    os_code: Option<i32>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input makes no sense: a square off the board, an unknown piece.
    Input,
    /// The input is valid but past a stated limit.
    Limit,
    /// A file could not be read or written.
    Io,
    /// A table file is empty, truncated, damaged, foreign or too new.
    Table,
}

/// The setting that would avoid an error. Each front end has its own name for it, or lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Allowing a search.
    AllowSearch,
    /// Counting squares from 1.
    CountFromOne,
    /// Counting squares from 0.
    CountFromZero,
    /// Saying which characters or values of a map are walls.
    GiveLegend,
    /// Giving the map that a query names.
    GiveMap,
    /// Naming a piece.
    GivePiece,
    /// Naming one of the loaded maps.
    LoadedMap,
    /// A bound on a field's cost.
    MaxCost,
    /// A bound on a field's moves.
    MaxMoves,
    /// A higher memory budget.
    MemoryBudget,
    /// Relying on the baked map alone.
    OnlyBakedMap,
    /// A higher work limit.
    WorkLimit,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    #[doc(hidden)]
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), remedy: None, os_code: None }))
    }

    /// The same error with the place where it happened in front: `place: message`.
    #[doc(hidden)]
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.message = format!("{place}: {self}");
        self
    }

    /// The same error, ending in a front end's words for its remedy.
    #[doc(hidden)]
    #[must_use]
    pub fn advised(mut self, words: impl FnOnce(Remedy) -> Option<&'static str>) -> Self {
        if let Some(advice) = self.0.remedy.take().and_then(words) {
            self.0.message = format!("{self}; {advice}");
        }
        self
    }

    /// The same error, with the system's number for the failure behind it.
    #[doc(hidden)]
    #[must_use]
    pub fn caused_by(mut self, cause: &std::io::Error) -> Self {
        self.0.os_code = cause.raw_os_error();
        if cause.kind() == std::io::ErrorKind::InvalidData {
            // The bytes were read, and are at fault themselves.
            self.0.kind = ErrorKind::Input;
        }
        self
    }

    /// The system's number for the failure behind it: on Unix, an errno.
    #[doc(hidden)]
    pub fn os_code(&self) -> Option<i32> {
        self.0.os_code
    }

    /// What would avoid it.
    #[doc(hidden)]
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    pub(crate) fn avoided_by(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    #[doc(hidden)]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    #[doc(hidden)]
    pub fn io(action: &str, path: &std::path::Path, cause: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", path.display()))
            .caused_by(cause)
    }

    pub(crate) fn damaged(what: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Table, format!("the table file is damaged: {what}; generate it again"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

/// A user's text as it should stand in a message: quoted, short, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::from("'");
    for character in text.chars().take(SHOWN) {
        match character {
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + if text.chars().nth(SHOWN).is_some() { "…'" } else { "'" }
}
