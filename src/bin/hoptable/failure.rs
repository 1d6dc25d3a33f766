//! How a command ends early, and with what exit status.

use std::process::ExitCode;

use hoptable::internal::Remedy;
use hoptable::{Error, ErrorKind};

use crate::{mapped, notes};

const BAD_INPUT: u8 = 2;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    Error(Error),
    /// Some lines of a batch were bad, and each has had its message.
    BadLines,
    /// Whoever read the answers has had enough.
    ClosedPipe,
}

impl Failure {
    /// Prints what is still to be said, and gives the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Error(error) => {
                // A table that changed meanwhile may be the cause of any error.
                let error = mapped::check().err().unwrap_or_else(|| advised(error));
                notes::note(format_args!("error: {error}"));
                if is_bad_input(&error) { BAD_INPUT.into() } else { ExitCode::FAILURE }
            }
            Self::BadLines => BAD_INPUT.into(),
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// The error, with the option that avoids it.
pub fn advised(error: Error) -> Error {
    error.advised(|remedy| {
        Some(match remedy {
            Remedy::AllowSearch => "leave out --table-only",
            Remedy::CountFromOne => "if you count from 1, add --one-based",
            Remedy::CountFromZero => "if you count from 0, leave out --one-based",
            Remedy::GiveLegend => "list the walls with --walls, or the open squares with --open",
            Remedy::GiveMap => "give --map, or a baked --tables",
            Remedy::GivePiece => "give one with --piece",
            Remedy::LoadedMap => return None,
            Remedy::OnlyBakedMap => "leave out --map, or generate the file again",
            Remedy::MaxCost => "--max-cost bounds the cost",
            Remedy::MaxMoves => "--max-moves bounds the moves",
            Remedy::MemoryBudget => "--memory-mib raises it",
            Remedy::WorkLimit => "--work-limit raises it",
        })
    })
}

/// Whether the fault is in what was asked, rather than in a table file or the system.
pub fn is_bad_input(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit)
}
