//! `hoptable info` on a map.

use serde_json::{Value, json};

use crate::program::feed;

#[test]
fn each_kind_of_square_has_its_count_and_meaning() {
    assert_eq!(
        feed(&["info", "-", "--walls", "x", "--cost", "~=2.5"], "..x\n~..").answer(),
        "grid of characters, 2x3\n'.': 4, open\n'x': 1, wall\n'~': 1, open, cost 2.5"
    );
    let shown = feed(&["info", "-", "--walls", "7", "--json"], "0,7,0\n0,0,0");
    let shown: Value = shown.answer().parse().unwrap();
    assert_eq!(shown["kinds"][1], json!({"kind": 7, "count": 1, "meaning": "wall", "cost": null}));
}

#[test]
fn a_map_that_needs_a_legend_still_shows_its_kinds() {
    let shown = feed(&["info", "-"], "0,7,0\n0,0,0");
    assert!(shown.answer_despite("--walls").ends_with("2x3\n0: 5, unknown\n7: 1, unknown"));
}
