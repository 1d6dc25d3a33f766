//! The files in tests/inputs, each with its right result in expected.tsv.

use crate::program::{Run, command};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs");
const SUBJECTS: &[&str] =
    &["safe", "maps", "query layer", "costs", "planners", "engines", "reader"];

/// For each remark that asks something of standard error: part of it, and the words to find there.
const MESSAGES: &[(&str, &[&str])] = &[
    ("another file of the same size", &["walled.map", "open.map"]),
    ("the wrong type", &["'diagonal'", "not true"]),
    ("the lanes belong", &["each step of the wazir", "fers"]),
    ("need --diagonal sqrt2", &["note", "--diagonal sqrt2"]),
    ("suggest --map and --walls", &["--map", "--walls"]),
    ("suggest --walls or --open", &["--walls", "--open"]),
    ("export the layer as CSV", &["Tiled", "CSV"]),
    ("more follows", &["more follows the 3 rows"]),
    ("the target is a wall", &["note", "target", "wall"]),
    ("spaces as floor", &["spaces", "--walls"]),
    ("as wide as the rows", &["line 1", "'A' is not a square"]),
    ("closing quote", &["line ", "quote"]),
    ("an end on a wall", &["note", "1 query", "wall"]),
    ("list what it holds", &["matches no square", "'w'"]),
    ("pandas' labels", &["labels", "or squares"]),
    ("inside the grid", &["line 2", "empty"]),
    ("a margin", &["margin", "missing"]),
    ("Name both options", &["--walls", "--open"]),
    ("no grid", &["no grid"]),
    ("different maps", &["map"]),
    ("suggest blocked", &["blocked"]),
];

#[test]
fn every_input_gives_its_expected_result() {
    let table = std::fs::read_to_string(format!("{FOLDER}/expected.tsv")).unwrap();
    let (mut remark, mut faults) = ("", Vec::new());
    for line in table.lines() {
        let cells: Vec<_> = line.split('\t').collect();
        if !SUBJECTS.contains(&cells[0]) {
            continue;
        }
        remark = if cells[3] == "the same" { remark } else { cells[3] };
        let args: Vec<_> = cells[1]
            .split('\'')
            .enumerate()
            .flat_map(
                |(at, part)| {
                    if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                },
            )
            .collect();
        let output = command(&args).current_dir(FOLDER).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        let run = Run { status: output.status.code(), stdout, stderr };
        let is_right = match cells[2] {
            "refused" => run.status == Some(2) && !run.stderr.contains("ragged"),
            answer => run.status == Some(0) && run.stdout.split_whitespace().eq(answer.split(' ')),
        };
        let says_enough = match MESSAGES.iter().find(|(asked, _)| remark.contains(asked)) {
            Some((_, words)) => words.iter().all(|word| run.stderr.contains(word)),
            None => run.stderr.is_empty(),
        };
        if !(is_right && says_enough) {
            faults.push(format!("{line}\n{run:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
