//! The program from start to exit, beside `hoptable --version`, and loading a table beside mapping it.

use std::path::Path;
use std::process::{Command, Stdio};

use hoptable::{Baker, Board, Generator, Map, Piece, Tables};

use crate::report::{self, Target};
use crate::timing::race;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hoptable");

/// The board, the far corner, and the knight's distance to it.
const QUERIES: [[&str; 3]; 2] = [["8", "7,7", "6"], ["500", "499,499", "334"]];

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("knight.hop");
    Generator::new().table(Piece::knight(), 500).write(&path).unwrap();

    for [board, corner, expected] in QUERIES {
        let built_in = ["distance", "0,0", corner, "--board", board];
        let from_file = [&built_in[..], &["--tables", path.to_str().unwrap()]].concat();
        for (source, arguments) in [("built in", &built_in[..]), ("--tables", &from_file)] {
            let output = Command::new(PROGRAM).args(arguments).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), expected, "{output:?}");

            let [ours, version] =
                race(200, 1, [&mut || launch(arguments), &mut || launch(&["--version"])]);
            let what = format!("distance on {board}x{board}, {source} / --version");
            report::compare(&what, ours, version, Target::Within(2.0));
        }
    }
    load_against_map(&folder.path().join("large.hop"));
}

fn load_against_map(path: &Path) {
    let map = Map::new(Board::square(550).unwrap());
    Baker::new(&"wazir".parse().unwrap(), &map).write(path).unwrap();
    let [loaded, mapped] = race(
        20,
        1,
        [
            &mut || drop(Tables::load(path).unwrap()),
            // SAFETY: nothing else knows of the file.
            &mut || drop(unsafe { Tables::map(path) }.unwrap()),
        ],
    );
    let what = format!("loading {} MiB / mapping it", path.metadata().unwrap().len() >> 20);
    report::compare(&what, loaded, mapped, Target::Within(4.0));
}

fn launch(arguments: &[&str]) {
    let status = Command::new(PROGRAM).args(arguments).stdout(Stdio::null()).status().unwrap();
    assert!(status.success(), "hoptable {arguments:?}: {status}");
}
