//! Running the program and judging what it did.

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The program with all three streams piped.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoptable"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(args: &[&str]) -> Run {
    feed(args, "")
}

pub fn feed(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(args).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The write fails when the program refuses its input part way.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// The output of a run that had nothing to complain of, without its last newline.
    #[track_caller]
    pub fn answer(&self) -> &str {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""));
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }

    /// As `answer`, for a run that may note that an end is on a wall.
    #[track_caller]
    pub fn answer_despite_walls(&self) -> &str {
        self.answer_despite("wall")
    }

    /// As `answer`, for a run that may have notes on this subject.
    #[track_caller]
    pub fn answer_despite(&self, subject: &str) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        let is_expected = |line: &str| line.starts_with("note: ") && line.contains(subject);
        assert!(self.stderr.lines().all(is_expected), "{self:?}");
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }

    #[track_caller]
    pub fn fails(&self, status: i32, message: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.stderr.contains(message), "no {message:?} in {self:?}");
    }
}
