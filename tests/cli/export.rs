//! `hoptable export`: each format is compiled or loaded, and every entry compared.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::program::run;

/// Options, rows, columns, leaps, walls and the bits of an entry.
type Case = (&'static str, i32, i32, &'static [(i32, i32)], &'static [(i32, i32)], usize);

const KNIGHT: &[(i32, i32)] =
    &[(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
const CASES: [Case; 5] = [
    ("--board 8", 8, 8, KNIGHT, &[], 8),
    ("--board 1", 1, 1, KNIGHT, &[], 8),
    ("--board 4x5 --piece fWrW --blocked 1,2 --origin a1", 4, 5, &[(-1, 0), (0, 1)], &[(1, 2)], 8),
    ("--board 1x128 --piece wazir", 1, 128, &[(0, 1), (0, -1)], &[], 8),
    ("--board 1x129 --piece wazir", 1, 129, &[(0, 1), (0, -1)], &[], 16),
];

/// Every entry, by plain breadth-first search.
fn expected((options, rows, cols, leaps, walls, _): Case) -> Vec<i16> {
    let flip = |row| if options.contains("a1") { rows - 1 - row } else { row };
    let squares: Vec<_> = (0..rows * cols).map(|at| (flip(at / cols), at % cols)).collect();
    let mut entries = Vec::new();
    for &from in &squares {
        let mut moves = vec![-1; squares.len()];
        let mut queue = std::collections::VecDeque::from([(from, 0)]);
        while let Some((square, count)) = queue.pop_front() {
            let Some(at) = squares.iter().position(|&s| s == square) else { continue };
            if moves[at] < 0 && !walls.contains(&square) {
                moves[at] = count;
                queue.extend(leaps.iter().map(|l| ((square.0 + l.0, square.1 + l.1), count + 1)));
            }
        }
        entries.extend(moves);
    }
    entries
}

fn export(options: &str, file: &Path) {
    let mut args = vec!["export", "--name", "hops", "-o", file.to_str().unwrap()];
    args.extend(options.split(' '));
    assert_eq!(run(&args).answer(), "");
}

fn compiles_to_the_right_entries(table: &str, (file, source): (&str, &str), compiler: &str) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join(file), source).unwrap();
    for case in CASES {
        export(case.0, &folder.join(table));
        let words: Vec<_> = compiler.split(' ').chain([file, "-o", "print"]).collect();
        let built = Command::new(words[0]).args(&words[1..]).current_dir(folder).output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        let printed = Command::new(folder.join("print")).output().unwrap().stdout;
        let entries: Vec<i16> =
            str::from_utf8(&printed).unwrap().lines().map(|n| n.parse().unwrap()).collect();
        assert_eq!(entries, expected(case), "{}", case.0);
    }
}

#[test]
fn rust_compiles_without_warnings_to_the_right_entries() {
    let main = r#"include!("t.rs");
        fn main() { hops.iter().flatten().for_each(|moves| println!("{moves}")) }"#;
    compiles_to_the_right_entries("t.rs", ("main.rs", main), "rustc --edition 2024 -D warnings");
}

#[test]
fn a_header_compiles_without_warnings_as_c_and_cpp_to_the_right_entries() {
    let main = r#"#include "t.h"
        #include "t.h"
        #include <stdio.h>
        int main(void) {
            size_t n = sizeof hops / sizeof hops[0];
            for (size_t at = 0; at < n * n; at++) printf("%d\n", hops[at / n][at % n]);
        }"#;
    for (file, compiler) in [("main.c", "cc -std=c99"), ("main.cpp", "c++ -std=c++11")] {
        let compiler = format!("{compiler} -Wall -Wextra -pedantic -Werror");
        compiles_to_the_right_entries("t.h", (file, main), &compiler);
    }
}

#[test]
fn npy_holds_the_right_entries_in_the_narrowest_type() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("t.NPY");
    for case @ (options, rows, cols, .., bits) in CASES {
        export(options, &file);
        let bytes = fs::read(&file).unwrap();
        assert!(bytes.starts_with(b"\x93NUMPY\x01\x00"));
        let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
        let (header, n) = (str::from_utf8(&bytes[10..start]).unwrap(), rows * cols);
        assert!(header.contains(&format!("'<i{}'", bits / 8)), "{header}");
        assert!(header.contains(&format!("({n},{n},)")) && start % 64 == 0, "{header}");
        let entry = |bytes: &[u8]| match *bytes {
            [low, high] => i16::from_le_bytes([low, high]),
            _ => i16::from(bytes[0] as i8),
        };
        assert_eq!(bytes[start..].chunks(bits / 8).map(entry).collect::<Vec<_>>(), expected(case));
    }
}

#[test]
fn names_that_would_not_compile_are_refused() {
    let named = |format, name| run(&["export", "--format", format, "--name", name]);
    for name in ["", "2x", "a-b", "a;\nb", "é"] {
        named("c", name).fails(2, "not an identifier");
    }
    for name in ["int", "class", "int8_t", "INT8_MAX", "_Bool"] {
        named("c", name).fails(2, "reserved in C");
    }
    named("rust", "fn").fails(2, "reserved in Rust");
    assert!(named("rust", "class").answer().contains("pub static class: [[i8; 64]; 64]"));
}

#[test]
fn boards_past_the_limit_and_unknown_formats_are_refused() {
    for board in ["65", "64x65", "1000000000000000", "infinite"] {
        run(&["export", "--format", "c", "--board", board]).fails(2, "64x64");
    }
    run(&["export"]).fails(2, "--format");
    run(&["export", "--format", "c", "--json"]).fails(2, "not JSON");
}
