//! The cost options, in every command.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{Run, command};

/// A folder with a swamp, its costs as numbers, and a ring of one-way lanes.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("swamp.txt", "S~~E\n.##.\n....\n");
        folder.write("swamp.csv", "1,2.5,2.5,1\n1,-1,inf,1\n1,1,1,1\n");
        // On 2×2, each square may be left only clockwise. Steps are up, left, right, down.
        let lanes = [[0., 0., 1., 0.], [0., 0., 0., 2.], [0.1, 0., 0., 0.], [0., 4., 0., 0.]];
        folder.write_floats("lanes.npy", "(2, 2, 4)", lanes.as_flattened());
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn write_floats(&self, name: &str, shape: &str, values: &[f32]) {
        let header = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}\n");
        let mut npy =
            [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
        npy.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self.write(name, npy);
    }

    fn run(&self, line: &str) -> Run {
        let args: Vec<_> = line.split(' ').collect();
        let output = command(&args).current_dir(self.0.path()).output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Run {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(self.run(line).answer()).unwrap()
    }
}

#[test]
fn a_legend_and_a_grid_give_the_same_costs() {
    let folder = Folder::new();
    folder.write("tiles.csv", "0,5,5,0\n0,1,1,0\n0,0,0,0\n");
    for ground in [
        "--map swamp.txt --cost ~=2.5",
        "--costs swamp.csv",
        "--map tiles.csv --walls 1 --cost 5=2.5",
    ] {
        let ask = |query: &str| folder.run(&format!("{query} --piece wazir {ground}"));
        assert_eq!(ask("distance 0,0 0,3").answer(), "6");
        assert_eq!(ask("path 0,0 0,2").answer(), "0,0 0,1 0,2");
        assert_eq!(ask("field 0,0 --format csv").answer(), "0,2.5,5,6\n1,-1,-1,6\n2,3,4,5");
        assert_eq!(
            ask("field 0,1 --to --max-cost 3.5 --format csv").answer(),
            "2.5,0,2.5,-1\n3.5,-1,-1,-1\n-1,-1,-1,-1"
        );
        assert!(ask("distance 0,0 1,1").stderr.contains("the target is a wall"));
    }
    assert_eq!(folder.run("distance S E --map swamp.txt --cost ~=4 --piece wazir").answer(), "7");
}

#[test]
fn lanes_cost_one_thing_one_way_and_another_back() {
    let folder = Folder::new();
    assert_eq!(folder.run("distance 0,0 0,1 --piece wazir --costs lanes.npy").answer(), "1");
    assert_eq!(folder.run("distance 0,1 0,0 --piece wazir --costs lanes.npy").answer(), "6.1");
    folder.run("distance 0,1 0,0 --piece king --costs lanes.npy").fails(2, "the king has 8");
}

#[test]
fn every_format_holds_the_cost() {
    let folder = Folder::new();
    let options = "--board 2 --piece king --diagonal sqrt2";
    assert_eq!(
        folder.run(&format!("path 0,0 1,1 {options} --json")).answer(),
        r#"{"distance": 1.41421356, "method": "search", "path": [[0, 0], [1, 1]]}"#
    );
    assert_eq!(
        folder.json(&format!("field 0,0 {options} --json"))["field"],
        "[[0, 1], [1, 1.41421356]]".parse::<Value>().unwrap()
    );
    assert!(
        folder.run(&format!("field 0,0 {options}")).answer().ends_with("1 |          1 1.41421356")
    );
    let picture = folder.run(&format!("field 0,0 {options} --format svg"));
    assert!(
        picture.answer().contains("king: cost from 0,0") && picture.answer().contains(">1.41<")
    );

    folder.run(&format!("field 0,0 {options} -o field.npy")).answer();
    let npy = fs::read(folder.0.path().join("field.npy")).unwrap();
    assert!(String::from_utf8_lossy(&npy).contains("'<f8'"));
    assert!(npy.ends_with(&std::f64::consts::SQRT_2.to_le_bytes()));

    folder.write("trips.csv", "from,to,diagonal\na1,b2,\na1,b2,1.5\n");
    assert_eq!(
        folder.run(&format!("batch trips.csv {options} --format csv")).answer(),
        "from,to,diagonal,distance\na1,b2,,1.41421356\na1,b2,1.5,1.5"
    );
}

#[test]
fn a_baked_file_brings_its_costs_and_refuses_others() {
    let folder = Folder::new();
    let costs = "--map swamp.txt --cost ~=2.5 --diagonal sqrt2";
    folder.run(&format!("generate -o swamp.hop --piece king {costs}")).answer();
    let ask =
        |options: &str| folder.run(&format!("distance 0,0 0,3 --json --tables swamp.hop{options}"));
    for agreeing in ["", " --diagonal sqrt2", " --costs swamp.csv", &format!(" {costs}")] {
        assert_eq!(ask(agreeing).answer(), r#"{"distance": 5.82842712, "method": "table"}"#);
    }
    assert_eq!(ask(" --blocked 2,1").answer(), r#"{"distance": 6, "method": "search"}"#);
    ask(" --diagonal 1").fails(2, "its diagonal costs sqrt2");
    ask(" --map swamp.txt --cost ~=3").fails(2, "its squares cost something else");
    // A wall that only the query's costs have is a difference too.
    folder.write("walled.csv", "1,2.5,2.5,1\n1,-1,-1,1\n1,-1,1,1\n");
    ask(" --costs walled.csv").fails(2, "its squares cost something else");

    let described = json!({"terrain": "entering", "diagonal": "sqrt2"});
    assert_eq!(folder.json("info swamp.hop --json")["baked"]["costs"], described);
    assert!(folder.run("verify swamp.hop --deep").answer().contains("Dijkstra"));
    folder.run("export --tables swamp.hop --format c").fails(2, "counts moves");
}

#[test]
fn a_bad_cost_is_refused_with_its_place() {
    let folder = Folder::new();
    folder.write("nan.csv", "1,1,1\n1,1,nan\n");
    folder.write("gap.csv", "n/a,9,1\n1,1,1\n1,1,1\n");
    folder.write("labelled.csv", "a,b\n1.5,2\n");
    folder.write("long.csv", "0.3333,900000,1\n1,1,1\n");
    folder.write("small.csv", "1,1,1\n1,1,1\n");
    folder.write("open.txt", "....\n....\n");
    for (options, words) in [
        ("--costs nan.csv", "nan.csv: row 1, column 2 (from 0): the cost is NaN"),
        ("--costs long.csv", "row 0, column 1 (from 0): the range of the costs is too wide"),
        (
            "--costs small.csv --map open.txt",
            "small.csv: the costs are for a 2x3 board, but the map is 2x4",
        ),
        ("--costs gap.csv", "line 1"),
        ("--costs labelled.csv", "line 1: 'a' is not a number"),
        ("--costs open.txt", "'.' is no cost"),
        ("--map swamp.txt --cost ~=0", "positive number"),
        ("--map swamp.txt --cost ~=mud", "positive number"),
        ("--map swamp.txt --cost ~=2 --cost ~=3", "'~' is given two costs"),
        ("--map swamp.txt --cost ~=1000001", "the cost of '~'"),
        ("--diagonal 1.41421", "write sqrt2"),
        ("--diagonal -1", "positive number"),
        ("--diagonal 2 --board infinite", "fits a grid"),
    ] {
        folder.run(&format!("distance 0,0 0,1 --piece king {options}")).fails(2, words);
    }
    folder.run("distance a1 h8 --piece rook --diagonal 2").fails(2, "rides");
    folder.run("distance 0,0 0,1 --costs small.csv").fails(2, "needs a piece");
    folder.run("field a1 --max-cost 3").fails(2, "no costs");
    folder.run("field a1 --diagonal 2 --max-moves 3").fails(2, "bounded by its cost");
    folder.run("generate -o x.hop --piece king --diagonal 2").fails(2, "--map");
}

#[test]
#[ignore = "reads ../shared/cases"]
fn a_baked_scenario_prints_its_official_lengths() {
    let (folder, map) =
        (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/maps/den520d"));
    let scenario = fs::read_to_string(format!("{map}.scen")).unwrap();
    folder.write("den.scen", &scenario);
    folder.write("den.map", fs::read(format!("{map}.map")).unwrap());
    folder
        .run("generate --map den.map --piece king-no-corners --diagonal sqrt2 -o den.hop")
        .answer();
    let run = folder.run("batch den.scen --tables den.hop --table-only");
    let official =
        scenario.lines().skip(1).filter_map(|line| line.split('\t').next_back()?.parse().ok());
    let official: Vec<f64> = official.collect();
    assert_eq!(run.answer().lines().count(), official.len());
    for (printed, official) in run.answer().lines().zip(official) {
        assert!(
            (printed.parse::<f64>().unwrap() - official).abs() < 1e-6,
            "{printed} for {official}"
        );
    }
}

#[test]
fn a_large_float32_is_the_number_that_was_written() {
    let folder = Folder::new();
    let written = ["8192.001", "16384.01", "40000.1", "123456.7", "999999.9", "1000000"];
    for cost in written {
        folder.write_floats("dear.npy", "(1, 2)", &[1.0, cost.parse().unwrap()]);
        assert_eq!(folder.run("distance 0,0 0,1 --piece wazir --costs dear.npy").answer(), cost);
    }
}

#[test]
fn a_large_bound_admits_the_cost_that_equals_it_and_no_more() {
    let folder = Folder::new();
    folder.write("road.csv", format!("1,{}0.001,0.001,0.001,0.001\n", "1000000,".repeat(1000)));
    for (most, beyond) in [("1000000000.001", 3), ("1000000000.002", 2), ("1000000000.003", 1)] {
        let field = folder.run(&format!(
            "field 0,0 --piece wazir --costs road.csv --format csv --max-cost {most}"
        ));
        assert!(field.answer().ends_with(&format!("{most}{}", ",-1".repeat(beyond))), "{most}");
    }
}

#[test]
fn a_field_says_whether_it_was_read_or_searched() {
    let folder = Folder::new();
    folder.run("generate -o swamp.hop --piece king --costs swamp.csv").answer();
    let query = "field 0,0 --tables swamp.hop --json";
    assert_eq!(folder.json(query)["method"], "search");
    assert_eq!(folder.json(&format!("{query} --table-only"))["method"], "table");
}

#[test]
fn baked_lanes_are_not_lent_to_other_steps() {
    let folder = Folder::new();
    folder.run("generate -o ring.hop --piece wazir --costs lanes.npy").answer();
    let query = "distance 0,0 1,1 --tables ring.hop";
    assert_eq!(folder.run(&format!("{query} --flip")).answer(), "3");
    folder.run(&format!("{query} --piece fers")).fails(2, "the fers has other steps");

    folder.write("trips.csv", "from,to,piece\na2,b1,fers\na2,b1,fers\na2,b1,W\n");
    let batch = folder.run("batch trips.csv --tables ring.hop");
    assert_eq!(batch.stdout, "error\nerror\n3\n");
    assert!(batch.stderr.contains("the fers has other steps"));
}

#[test]
fn the_walls_of_costs_show_on_a_map_that_was_baked_without_them() {
    let folder = Folder::new();
    folder.write("open.txt", "....\n....\n....\n");
    folder.run("generate -o open.hop --piece wazir --map open.txt").answer();
    let options = "--costs swamp.csv --piece wazir";
    assert_eq!(
        folder.run(&format!("field 0,0 {options} --tables open.hop")).answer(),
        folder.run(&format!("field 0,0 {options}")).answer()
    );
    let on_wall = folder.run(&format!("field 1,1 {options} --tables open.hop"));
    assert!(on_wall.stderr.contains("1,1 is a wall"));
}
