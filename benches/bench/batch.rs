//! Ten million batch lines, beside `wc -w`.

use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use crate::memory;
use crate::report::{self, Amount, Target};
use crate::timing::race;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hoptable");

pub fn run() {
    let text = |program, args: &[&str]| {
        Command::new(program)
            .args(args)
            .output()
            .map(|out| String::from_utf8_lossy(&out.stdout).into_owned())
            .unwrap_or_default()
    };
    let (version, locale) = (text("wc", &["--version"]), text("locale", &[]));
    println!(
        "{}, {}",
        version.lines().next().unwrap_or("unknown wc"),
        locale.lines().find(|line| line.starts_with("LC_CTYPE")).unwrap_or("unknown locale")
    );
    let files = [500, 4].map(|least| {
        let (file, mut random) =
            (tempfile::NamedTempFile::new().unwrap(), fastrand::Rng::with_seed(1));
        let mut out = BufWriter::new(file.reopen().unwrap());
        for _ in 0..10_000_000 {
            let side = random.u32(least..=500);
            let [a, b, c, d] = [(); 4].map(|()| random.u32(..side));
            writeln!(out, "{side} {a} {b} {c} {d}").unwrap();
        }
        out.flush().unwrap();
        file
    });
    let launch = |program, verb, file: usize| {
        assert!(
            Command::new(program)
                .arg(verb)
                .arg(files[file].path())
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    };
    let [one, many, wc] = race(
        3,
        1,
        [&mut || launch(PROGRAM, "batch", 0), &mut || launch(PROGRAM, "batch", 1), &mut || {
            launch("wc", "-w", 0)
        }],
    );
    report::compare("10 million lines / wc -w", one, wc, Target::Within(1.0));
    report::compare("another board on every line / one board", many, one, Target::Within(2.0));

    // The open pipe keeps the program alive while its peak is read.
    let mut child = Command::new(PROGRAM)
        .arg("batch")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    std::io::copy(&mut files[0].reopen().unwrap(), child.stdin.as_mut().unwrap()).unwrap();
    let peak = memory::status_bytes(child.id(), "VmHWM:");
    child.wait().unwrap();
    match peak {
        Some(peak) => report::figure("peak memory", Amount::Bytes(peak)),
        None => report::skipped("peak memory", "the system does not tell"),
    }
}
