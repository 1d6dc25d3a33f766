//! Where a command's output goes: to standard output, without the panics of `println!`, or to `-o`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use hoptable::internal::{Inputs, Staged};
use hoptable::{Error, ErrorKind};

use crate::failure::{Failure, Outcome};
use crate::files::{is_open_stream, is_standard_input};
use crate::mapped::Checked;

pub enum Destination<'a> {
    Stdout,
    /// A pipe or a device, which is written directly.
    Stream(&'a Path, File),
    /// A file that is replaced whole or not at all.
    File(&'a Path),
}

impl<'a> Destination<'a> {
    /// Standard output for none or `-`. It is an error to name one of the command's `inputs`.
    pub fn new(
        path: Option<&'a Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Outcome<Self> {
        let Some(path) = path.filter(|&path| !is_standard_input(path)) else {
            return Ok(Self::Stdout);
        };
        protect(inputs, path)?;
        match File::options().append(true).open(path) {
            Ok(old) if !path.is_file() || is_open_stream(path) => Ok(Self::Stream(path, old)),
            Ok(_) => Ok(Self::File(path)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Self::File(path)),
            Err(cause) => Err(unwritable(path, &cause)),
        }
    }

    pub fn extension(&self) -> Option<&'a str> {
        let (Self::Stream(path, _) | Self::File(path)) = self else { return None };
        path.extension()?.to_str()
    }

    /// The format that its extension names.
    pub fn format<F: clap::ValueEnum>(&self) -> Option<F> {
        F::from_str(self.extension()?, true).ok()
    }

    /// Refuses to send bytes that are not text to a terminal.
    pub fn check_takes_binary(&self) -> Outcome {
        if matches!(self, Self::Stdout) && io::stdout().is_terminal() {
            let message = "the output is binary and would garble the terminal: give -o FILE";
            return Err(Error::input(message).into());
        }
        Ok(())
    }

    pub fn write_all(&self, bytes: &[u8]) -> Outcome {
        self.write(|out| out.write_all(bytes))
    }

    /// Sends output of any length.
    pub fn write(
        &self,
        write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    ) -> Outcome {
        let send = |sink: &mut dyn Write| {
            let sink: &mut dyn Write = &mut Checked(sink);
            let mut out = BufWriter::with_capacity(1 << 16, sink);
            write(&mut out).and_then(|()| out.flush())
        };
        let (name, sent) = match self {
            Self::Stdout => (Path::new("standard output"), send(&mut io::stdout().lock())),
            Self::Stream(path, stream) => (*path, send(&mut &*stream)),
            Self::File(path) => {
                let replace =
                    |staged: Staged| send(&mut staged.file()).and_then(|()| staged.commit());
                (*path, Staged::create(path).and_then(replace))
            }
        };
        sent.map_err(|cause| unwritable(name, &cause))
    }
}

/// Refuses a destination that is one of the inputs, where `-` is standard input.
pub fn protect<'a>(inputs: impl IntoIterator<Item = &'a Path>, destination: &Path) -> Outcome {
    let mut read = Inputs::default();
    for input in inputs {
        if is_standard_input(input) {
            read.add_standard_input();
        }
        read.add_with_image(input);
    }
    Ok(read.protect_from(destination)?)
}

/// Prints a line on standard output.
pub fn print_line(text: impl Display) -> Outcome {
    Destination::Stdout.write(|out| writeln!(out, "{text}"))
}

fn unwritable(name: &Path, cause: &io::Error) -> Failure {
    // Output that is worked out as it is written may fail for a reason of its own.
    if let Some(error) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Error>())
        && error.kind() != ErrorKind::Io
    {
        return error.clone().into();
    }
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => {
            Error::new(ErrorKind::Io, format!("cannot write to {}: {cause}", name.display())).into()
        }
    }
}
