//! Standard output, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::{Error, ErrorKind};

use crate::failure::{Failure, Outcome};
use crate::mapped::Checked;

/// Prints a line on standard output.
pub fn line(text: impl Display) -> Outcome {
    write_stdout(format!("{text}\n").as_bytes())
}

pub fn write_stdout(bytes: &[u8]) -> Outcome {
    let mut stdout = Checked(io::stdout().lock());
    written(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// The outcome of a write to standard output.
pub fn written(result: io::Result<()>) -> Outcome {
    result.map_err(|cause| unwritable("standard output", &cause))
}

pub fn unwritable(name: impl Display, cause: &io::Error) -> Failure {
    // Output that is worked out as it is written may fail for a reason of its own.
    if let Some(error) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Error>())
        && error.kind() != ErrorKind::Io
    {
        return error.clone().into();
    }
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Error::new(ErrorKind::Io, format!("cannot write to {name}: {cause}")).into(),
    }
}
