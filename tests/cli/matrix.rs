//! `hoptable matrix`

use std::fs;

use tempfile::TempDir;

use crate::program::{command, run};

const MAZE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/swamp.txt");

/// The matrix that single queries give.
fn by_queries(from: &str, to: &str, options: &[&str]) -> String {
    let entry =
        |from, to| run(&[&["distance", from, to], options].concat()).stdout.trim().to_owned();
    let row = |from| Vec::from_iter(to.split(' ').map(|to| entry(from, to))).join(",") + "\n";
    from.split(' ').map(row).collect()
}

#[test]
fn a_matrix_holds_what_single_queries_give_by_every_method() {
    let dir = TempDir::new().unwrap();
    let baked = dir.path().join("swamp.hop").display().to_string();
    let swamp = ["--map", MAZE, "--cost", "~=2.5", "--piece", "king", "--diagonal", "sqrt2"];
    run(&[&["generate", "-o", &baked], &swamp[..]].concat()).answer();
    let (long, short) = ("0,0 2,7 1,1 0,0 2,3", "2,0 0,5");
    for options in [
        &[][..],
        &["--piece", "gold", "--blocked", "1,1 1,2"],
        &["--piece", "rook", "--board", "5000"],
        &["--board", "infinite", "--blocked", "1,2"],
        &swamp,
        &["--tables", &baked, "--table-only"],
    ] {
        for (from, to) in [(long, short), (short, long)] {
            let matrix = run(&[&["matrix", from, to], options].concat());
            assert_eq!((matrix.status, matrix.stdout), (Some(0), by_queries(from, to, options)));
        }
    }
}

#[test]
fn lists_come_from_files_and_letters_and_may_be_empty() {
    let dir = TempDir::new().unwrap();
    let robots = dir.path().join("robots.csv");
    fs::write(&robots, "id,x,y\n#1,0,7\n#2,1,5\n").unwrap();
    let robots = format!("@{}", robots.display());
    assert_eq!(run(&["matrix", &robots]).answer(), "0,1\n1,0");
    assert_eq!(
        run(&["matrix", "S", "~", "--map", MAZE, "--walls", "#", "--piece", "wazir"]).answer(),
        "2,3,4,3,5,5"
    );
    assert_eq!(run(&["matrix", "a1 b1", "", "--json"]).answer(), r#"{"distances": [[], []]}"#);
    assert_eq!(run(&["matrix", "", "a1", "--json"]).answer(), r#"{"distances": []}"#);
    run(&["matrix", "a1", "a1 a9"]).fails(2, "TO_LIST: square a9 is off");
    run(&["matrix", &robots, "-o", &robots[1..]]).fails(2, "would be lost");

    let walled = run(&["matrix", "a1", "b3 c2", "--blocked", "c2", "--format", "json"]);
    assert_eq!(walled.stdout, "{\"distances\": [[1, null]]}\n");
    assert!(walled.stderr.contains("6,2 is a wall"));
}

#[test]
fn a_large_matrix_is_written_in_blocks_and_a_huge_one_refused() {
    let dir = TempDir::new().unwrap();
    let list = |count: usize| {
        let path = dir.path().join(format!("{count}.txt"));
        fs::write(
            &path,
            String::from_iter((0..count).map(|at| format!("{} {}\n", at / 200, at % 200))),
        )
        .unwrap();
        format!("@{}", path.display())
    };
    let wazir = ["--board", "200", "--piece", "wazir", "--format", "npy"];
    let npy = command(&[&["matrix", &list(40_000), &list(30)], &wazir[..]].concat())
        .output()
        .unwrap()
        .stdout;
    let entries = npy[npy.len() - 4 * 40_000 * 30..]
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| i32::from_le_bytes(bytes));
    let manhattan = |at: i32| at / 30 / 200 + (at / 30 % 200 - at % 30).abs();
    assert!(entries.eq((0..40_000 * 30).map(manhattan)));
    run(&[&["matrix", &list(10_001)], &wazir[..]].concat()).fails(2, "limit of 100000000 entries");
}
