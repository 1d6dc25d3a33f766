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

    cycles_of_pieces();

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

/// Far queries on the infinite board, each of which needs its piece's formula.
fn cycles_of_pieces() {
    let files = [60, 70].map(|count| {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let leaps = (1..).flat_map(|long| (0..=long).map(move |short| (short, long)));
        let pieces = leaps.take(count).cycle().take(500_000);
        let lines = pieces.map(|(short, long)| {
            format!("{{\"piece\": \"{short},{long}\", \"from\": [0, 0], \"to\": [900, 700]}}\n")
        });
        file.write_all(lines.collect::<String>().as_bytes()).unwrap();
        file
    });
    let launch = |file: usize| {
        let mut batch = Command::new(PROGRAM);
        batch.args(["batch", "--board", "infinite"]).arg(files[file].path());
        assert!(batch.stdout(Stdio::null()).status().unwrap().success());
    };
    let [sixty, seventy] = race(3, 1, [&mut || launch(0), &mut || launch(1)]);
    report::compare("a cycle of 70 pieces / of 60", seventy, sixty, Target::Within(1.5));
}
