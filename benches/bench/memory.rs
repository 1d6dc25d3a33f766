//! Peak memory, measured in a child process so that no other benchmark adds to it.

use std::process::{Command, Stdio};

use hoptable::Generator;

use crate::timing::seconds;

/// Makes this program run [`child`] on the two arguments that follow.
pub const CHILD_FLAG: &str = "--generate-in-child";

/// The seconds that generating a table takes, and the peak resident bytes if the system tells.
pub fn generate_in_child(piece: &str, limit: u32) -> (f64, Option<u64>) {
    in_child(&[CHILD_FLAG, piece, &limit.to_string()])
}

/// Runs this program with these arguments, and reads what [`report_from_child`] prints.
pub fn in_child(arguments: &[&str]) -> (f64, Option<u64>) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", output.status);
    let text = String::from_utf8(output.stdout).unwrap();
    let mut lines = text.lines();
    (lines.next().unwrap().parse().unwrap(), lines.next().map(|bytes| bytes.parse().unwrap()))
}

/// Generates a table, and reports what that took.
pub fn child(piece: &str, limit: &str) {
    let generator = Generator::new().table(piece.parse().unwrap(), limit.parse().unwrap());
    report_from_child(|| generator.generate().unwrap());
}

/// Does the work, then prints the seconds taken and the peak resident bytes, one a line.
pub fn report_from_child<T>(work: impl FnOnce() -> T) {
    println!("{}", seconds(work));
    if let Some(bytes) = peak_resident_bytes() {
        println!("{bytes}");
    }
}

fn peak_resident_bytes() -> Option<u64> {
    status_bytes(std::process::id(), "VmHWM:")
}

/// One of the sizes that Linux reports for a process.
pub fn status_bytes(process: u32, label: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(label))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
