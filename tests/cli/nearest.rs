//! The nearest of several targets, the closest square, and start values.

use crate::program::{Run, feed, run};

const KEYS: &str = include_str!("../inputs/nearest.txt");
const SHUT_IN: &str = include_str!("../inputs/shut-in.txt");

fn on(map: &str, args: &[&str]) -> Run {
    feed(&[args, &["--map", "-", "--piece", "wazir"]].concat(), map)
}

#[test]
fn a_list_or_a_character_gives_the_nearest_and_names_it() {
    assert_eq!(on(KEYS, &["distance", "S", "k"]).answer(), "2");
    assert_eq!(on(KEYS, &["path", "S", "k"]).answer(), "0,0 1,0 2,0");
    assert_eq!(run(&["distance", "a1", "h8 b3"]).answer(), "1");
    let json = |to| run(&["distance", "a1", to, "--json"]).answer().to_owned();
    assert_eq!(json("h8 b3 c2"), r#"{"distance": 1, "method": "table", "to": [5, 1]}"#);
    assert_eq!(json("c2 b3"), r#"{"distance": 1, "method": "table", "to": [6, 2]}"#);
    assert_eq!(json("b3"), r#"{"distance": 1, "method": "table"}"#);
    let turned = on(KEYS, &["path", "S", "k", "--json", "--xy", "--one-based"]);
    assert!(turned.answer().ends_with(r#""to": [1, 3], "path": [[1, 1], [1, 2], [1, 3]]}"#));
    let none = on(SHUT_IN, &["path", "S", "0,3 1,3", "--json"]);
    assert!(none.answer().ends_with(r#""to": null, "path": null}"#), "{none:?}");
}

#[test]
fn a_path_gets_as_close_as_it_can() {
    assert_eq!(on(SHUT_IN, &["path", "S", "E", "--closest"]).answer(), "0,0 0,1");
    let json = on(SHUT_IN, &["path", "S", "0,2", "--closest", "--json"]);
    assert!(json.answer().ends_with(r#""to": [0, 1], "path": [[0, 0], [0, 1]]}"#), "{json:?}");
    assert_eq!(on(SHUT_IN, &["path", "0,2", "E", "--closest"]).answer_despite_walls(), "-1");
}

#[test]
fn a_source_starts_at_its_value() {
    let field = |first| on(".=..x", &["field", first, "0,4=0", "--format", "csv", "--open", ".=x"]);
    assert_eq!(field("0,0=10").answer(), "4,3,2,1,0");
    assert_eq!(field("0,0=1").answer(), "1,2,2,1,0");
    assert_eq!(field("==0.5").answer(), "1.5,0.5,1.5,1,0");
    assert_eq!(field("=").answer(), "1,0,1,1,0");
}

#[test]
fn bad_targets_and_values_are_refused() {
    run(&["distance", "a1", "[]"]).fails(2, "the list of targets is empty");
    run(&["path", "a1", ""]).fails(2, "the list of targets is empty");
    run(&["distance", "a1", "b3 9,9"]).fails(2, "square 9,9 is off");
    run(&["path", "a1", "b3 c2", "--closest"]).fails(2, "one target");
    on(KEYS, &["distance", "k", "S"]).fails(2, "'k' is in 3 squares");
    on(KEYS, &["count", "S", "k"]).fails(2, "'k' is in 3 squares");
    for value in ["-1", "", "nan", "inf", "1000001", "0.0001"] {
        run(&["field", &format!("a1={value}")]).fails(2, "is no start value");
    }
}
