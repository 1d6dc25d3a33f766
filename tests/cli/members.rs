//! The members of a JSON query: mistyped ones are refused, and others are left alone.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{feed, run};

/// The knight's distance from a1 to h8, which each query here asks for.
pub const CORNER_TO_CORNER: u64 = 6;

/// A query with a member that is one slip from an absent field, and whose value would suit it.
pub struct Slip {
    pub query: Value,
    written: &'static str,
    meant: &'static str,
}

impl Slip {
    #[track_caller]
    pub fn assert_suggested_by(&self, error: &Value) {
        let Some(message) = error.as_str() else { panic!("{} was not refused", self.query) };
        assert!(message.contains(self.written), "no {:?} in {message:?}", self.written);
        // A slip may hold the field's name, as `boardd` does, or be held in it, as `blocke` is.
        let mut words = message.split(|c: char| !c.is_alphanumeric() && c != '_');
        assert!(words.any(|word| word == self.meant), "no {:?} in {message:?}", self.meant);
    }
}

pub fn slips() -> Vec<Slip> {
    let slip = |written: &'static str, meant, value: Value| Slip {
        query: json!({"from": "a1", "to": "h8", written: value}),
        written,
        meant,
    };
    vec![
        // Two letters have changed places.
        slip("blocekd", "blocked", json!(["b3", "c2"])),
        slip("peice", "piece", json!("rook")),
        slip("baord", "board", json!([9, 9])),
        // A letter is missing.
        slip("bord", "board", json!(9)),
        slip("blocke", "blocked", json!("b3 c2")),
        slip("iece", "piece", json!("WfF")),
        // A letter is added.
        slip("boardd", "board", json!("9x9")),
        slip("pieces", "piece", json!("rook")),
        // A letter is wrong.
        slip("blocker", "blocked", json!([[5, 1], [6, 2]])),
        slip("piese", "piece", json!("1,3")),
    ]
}

/// Queries whose further members are the caller's own.
pub fn queries_with_other_members() -> Vec<Value> {
    let mut queries = vec![
        json!({"id": 7}),
        json!({"id": "b3", "note": "rook"}),
        json!({"block": true}),
        json!({"walls": [], "flip": false}),
        json!({"meta": {"peice": "rook"}}),
        // The name is one slip from a field, but the value does not read as that field.
        json!({"boards": "many"}),
        json!({"blocker": true}),
        json!({"pieces": "all of them"}),
        // The field is present, after the near name or before it.
        json!({"peice": "rook", "piece": "knight"}),
        json!({"board": 8, "bord": 9}),
        json!({"form": "b3", "top": "c2"}),
    ];
    for query in &mut queries {
        query["from"] = json!("a1");
        query["to"] = json!("h8");
    }
    queries
}

#[test]
fn a_mistyped_member_is_refused_with_a_suggestion() {
    for slip in slips() {
        let run = feed(&["batch", "--json"], format!("{}\na1 h8\n", slip.query));
        run.fails(2, "line 1");
        let lines: Vec<Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
        slip.assert_suggested_by(&lines[0]["error"]);
        assert_eq!(lines[1]["distance"], CORNER_TO_CORNER);
    }
}

#[test]
fn other_members_are_allowed() {
    for query in queries_with_other_members() {
        let run = feed(&["batch"], query.to_string());
        assert_eq!(run.answer(), CORNER_TO_CORNER.to_string(), "{query}");
    }
}

#[test]
fn a_line_may_name_a_map_only_if_one_is_loaded() {
    let dir = TempDir::new().unwrap();
    let [map, baked, empty] = ["level.map", "level.hop", "empty.hop"]
        .map(|name| dir.path().join(name).display().to_string());
    std::fs::write(&map, "....\n###.\n....\n").unwrap();
    run(&["generate", "--map", &map, "--piece", "wazir", "-o", &baked]).answer();
    run(&["generate", "--limit", "8", "--piece", "wazir", "-o", &empty]).answer();
    let lines = "{\"from\": [0, 0], \"to\": [2, 0], \"map\": \"level\"}\n0 0 2 0\n";

    for without_map in [&["batch"][..], &["batch", "--tables", &empty]] {
        let run = feed(without_map, lines);
        run.fails(2, "line 1");
        run.fails(2, "map");
        assert_eq!(run.stdout, "error\n2\n");
    }
    assert_eq!(feed(&["batch", "--tables", &baked], lines).answer(), "8\n8");
    assert_eq!(feed(&["batch", "--map", &map, "--piece", "wazir"], lines).answer(), "8\n8");
}

#[test]
fn a_mistyped_field_that_would_have_no_effect_is_left_alone() {
    assert_eq!(feed(&["batch"], r#"{"from": "a1", "to": "h8", "max_move": 2}"#).answer(), "6");
}

#[test]
fn a_mistyped_column_is_refused_and_a_commented_row_is_not() {
    feed(&["batch"], "from,to,blocekd\na1,h8,b3 c2\n").fails(2, "did you mean 'blocked'");
    assert_eq!(feed(&["batch"], "board,from,to\n#note,a1,h8\n8,a1,h8\n").answer(), "6");
}

#[test]
fn a_member_that_would_change_the_answer_is_never_dropped() {
    for (member, cause) in [
        (r#""walls": ["b3"], "blocked": ["c2"]"#, "did you mean 'blocked'"),
        (r#""wall": "b3""#, "'wall' is not a field: did you mean 'blocked'"),
        (r#""Obstacles": [[5, 1]]"#, "did you mean 'blocked'"),
        (r#""flip": true"#, "'flip' is not a field"),
        (r#""xy": true"#, "'xy' is not a field"),
        (r#""one_based": 1"#, "'one_based' is not a field"),
        (r#""max_moves": 2"#, "'max_moves' bounds only a field"),
        (r#""max_cost": 2"#, "'max_cost' bounds only a field"),
        (r#""diagonal": false"#, "not false"),
        (r#""costs": 3"#, "'costs' is a list of rows"),
        (r#""board": []"#, "'board' is a side"),
        (r#""map": ["level"]"#, "'map' is a name, not a list"),
        (r#""map": true"#, "'map' is a name, not true"),
        (r#""blocked": {"b3": true}"#, "not an object"),
    ] {
        feed(&["batch"], format!(r#"{{"from": "a1", "to": "h8", {member}}}"#)).fails(2, cause);
    }
    feed(&["batch"], "from,to,Walls\na1,h8,b3\n").fails(2, "did you mean 'blocked'");
    feed(&["batch"], "from,to,max_moves\na1,h8,2\n").fails(2, "bounds only a field");
}

#[test]
fn lanes_serve_no_other_piece_even_after_a_line_with_its_own_costs() {
    let lanes = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/lanes.npy");
    let args = ["--costs", lanes, "--piece", "wazir"];
    let field = run(&[&["field", "0,0", "--format", "csv"], &args[..]].concat());
    let twos: Vec<_> = field.answer().lines().map(|row| vec![2; row.split(',').count()]).collect();
    let other = json!({"from": [2, 2], "to": [1, 1], "piece": "fers"});
    let mut own = other.clone();
    own["costs"] = json!(twos);
    let run = feed(&[&["batch"], &args[..]].concat(), format!("{own}\n{other}\n"));
    run.fails(2, "line 2: the map has a cost for each step of the wazir");
    assert_eq!(run.stdout, "2\nerror\n");
}

#[test]
fn a_line_that_names_another_map_is_refused_in_every_form() {
    let dir = TempDir::new().unwrap();
    let [map, baked, costs] =
        ["level.map", "any.hop", "any.csv"].map(|name| dir.path().join(name).display().to_string());
    std::fs::write(&map, "...\n...\n").unwrap();
    std::fs::write(&costs, "1,1,1\n1,1,1\n").unwrap();
    run(&["generate", "--map", &map, "--piece", "wazir", "-o", &baked]).answer();
    for (header, line) in [
        ("", r#"{"from": "a1", "to": "c1", "map": "NAME"}"#),
        ("map,from,to\n", "NAME,a1,c1"),
        ("version 1\n", "0 NAME 3 2 0 0 2 0 2"),
    ] {
        let batch = |option: &str, file: &str, names: &[&str]| {
            let lines: String =
                names.iter().map(|name| line.replace("NAME", name) + "\n").collect();
            feed(&["batch", "--piece", "wazir", option, file], format!("{header}{lines}"))
        };
        let names = ["other.map", "maps/level.map", r"C:\\maps\\level.map", "level", "level.png"];
        let run = batch("--map", &map, &names);
        run.fails(2, "names the map 'other.map', but the one given is 'level.map'");
        assert_eq!(run.stdout, "error\n2\n2\n2\nerror\n");
        for (option, file) in [("--tables", &baked), ("--costs", &costs)] {
            let run = batch(option, file, &["level.map", "other.map", "maps/level.map"]);
            run.fails(2, "an earlier one names 'level.map'");
            assert_eq!(run.stdout, "2\nerror\n2\n");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_map_from_a_stream_takes_any_one_name() {
    let lines = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/two-maps.csv");
    for stream in ["-", "/dev/stdin"] {
        let run = feed(&["batch", lines, "--piece", "wazir", "--map", stream], "...\n...\n...\n");
        run.fails(2, "an earlier one names 'open.map'");
        assert_eq!(run.stdout, "2\nerror\n");
    }
}
