//! Answers from outside the project, read from ../shared/cases.

use crate::program::{feed, run};

fn read(name: &str) -> String {
    let path = format!("{}/../shared/cases/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|cause| panic!("cannot read {path}: {cause}"))
}

#[test]
#[ignore = "reads ../shared/cases"]
fn every_worked_example_gives_its_distance() {
    let examples = read("examples.tsv");
    assert!(examples.lines().count() > 1);
    for line in examples.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [piece, board, first, from, to, blocked, distance] = fields[..] else {
            panic!("not an example: {line}");
        };
        let mut args = vec!["distance", from, to, "--piece", piece, "--board", board];
        args.extend(["--blocked", blocked]);
        args.extend((first == "1").then_some("--one-based"));
        assert_eq!(run(&args).answer_despite_walls(), distance, "{line}");
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn the_grasshopper_queries_give_the_judges_answers() {
    let run = feed(&["batch", "--one-based"], read("grasshopper.in"));
    let expected = read("grasshopper.out").replace("impossible", "-1");
    assert_eq!(run.answer().lines().count(), expected.lines().count());
    for (index, (found, expected)) in run.answer().lines().zip(expected.lines()).enumerate() {
        assert_eq!(found, expected, "query {}", index + 1);
    }
}
