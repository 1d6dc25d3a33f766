//! Baking a map, and answering from the baked file alone.

use std::fs;

use tempfile::TempDir;

use crate::program::{Run, feed, run};

const HOOK: &str = "....\n###.\n....\n";

/// A map file, and the place of its baked file.
struct Level {
    _dir: TempDir,
    map: String,
    baked: String,
}

impl Level {
    fn new(text: &str) -> Self {
        let dir = TempDir::new().unwrap();
        let [map, baked] =
            ["level.map", "level.hop"].map(|name| dir.path().join(name).display().to_string());
        fs::write(&map, text).unwrap();
        Self { _dir: dir, map, baked }
    }

    fn baked(text: &str, options: &str) -> Self {
        let level = Self::new(text);
        assert_eq!(level.generate(options).answer(), "");
        level
    }

    fn generate(&self, options: &str) -> Run {
        run(&words(options, &["generate", "--map", &self.map, "-o", &self.baked]))
    }

    fn ask(&self, command: &str) -> Run {
        self.feed(command, "")
    }

    fn feed(&self, command: &str, input: &str) -> Run {
        let (command, rest) = command.split_once(' ').unwrap_or((command, ""));
        feed(&words(rest, &[command, "--tables", &self.baked]), input)
    }
}

fn words<'a>(rest: &'a str, first: &[&'a str]) -> Vec<&'a str> {
    first.iter().copied().chain(rest.split_whitespace()).collect()
}

/// 1,561 open squares, too many for a dense table, with one door in the wall across the middle.
fn two_halls() -> String {
    let hall = format!("{}\n", ".".repeat(40));
    format!("{}{}.\n{}", hall.repeat(20), "#".repeat(39), hall.repeat(19))
}

#[test]
fn every_command_works_from_the_baked_file_alone() {
    let level = Level::baked(HOOK, "--piece wazir");
    fs::remove_file(&level.map).unwrap();
    assert_eq!(
        level.ask("distance 0,0 2,0 --json").answer(),
        r#"{"distance": 8, "method": "table"}"#
    );
    assert_eq!(level.ask("distance 0,0 1,0 --table-only").answer_despite_walls(), "-1");
    assert_eq!(level.ask("path c3 c1 --table-only").answer(), "c3 d3 d2 d1 c1");
    assert_eq!(level.ask("field 0,0 --format csv").answer(), "0,1,2,3\n-1,-1,-1,4\n8,7,6,5");
    assert_eq!(level.feed("batch --table-only", "0 0 2 0\n((0, 0), (0, 3))\n").answer(), "8\n3");
    let scenario = "version 1\n0\tlevel.map\t4\t3\t3\t0\t0\t2\t5.0\n";
    assert_eq!(level.feed("batch --table-only", scenario).answer(), "5");
    let export = ["export", "--format", "c"];
    let searched = format!("--piece wazir --map {}", level.map);
    fs::write(&level.map, HOOK).unwrap();
    assert_eq!(level.ask(&export.join(" ")).answer(), run(&words(&searched, &export)).answer());
}

#[test]
fn info_and_verify_describe_a_baked_file() {
    for (text, summary, open, layout) in [
        (HOOK.to_owned(), "wazir: baked 3x4 map, 9 open squares, 3 walls", 9, "dense"),
        (two_halls(), "wazir: baked 40x40 map, 1561 open squares, 39 walls", 1561, "labels"),
    ] {
        let level = Level::baked(&text, "--piece wazir");
        assert!(run(&["info", &level.baked]).answer().contains(summary));
        let info: serde_json::Value =
            serde_json::from_str(run(&["info", &level.baked, "--json"]).answer()).unwrap();
        assert_eq!(info["baked"]["open_squares"], open);
        assert_eq!(info["baked"]["layout"], layout);
        let deep = run(&["verify", &level.baked, "--deep", "--json"]);
        let deep: serde_json::Value = serde_json::from_str(deep.answer()).unwrap();
        assert!(deep["answers_compared"].as_u64().unwrap() >= open);

        let mut bytes = fs::read(&level.baked).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(&level.baked, bytes).unwrap();
        run(&["verify", &level.baked]).fails(1, "damaged");
        level.ask("distance 0,0 0,1").fails(1, "damaged");
    }
}

#[test]
fn extra_walls_and_other_pieces_are_searched_on_the_baked_walls() {
    let level = Level::baked(&two_halls(), "--piece wazir");
    let searched = |moves| format!(r#"{{"distance": {moves}, "method": "search"}}"#);
    assert_eq!(level.ask("distance 0,0 0,2 --blocked 0,1 --json").answer(), searched(4));
    assert_eq!(level.ask("distance 19,0 21,0 --piece rook --json").answer(), searched(3));
    level.ask("distance 0,0 0,2 --blocked 0,1 --table-only").fails(2, "search");
    let lines = "(40, (19, 0), (21, 0), [(20, 39)])\n19 0 21 0\n";
    let batch = level.feed("batch --json", lines);
    let [shut, open] = batch.answer().lines().collect::<Vec<_>>()[..] else { panic!("{batch:?}") };
    assert!(shut.contains("null"));
    assert_eq!(open, r#"{"distance": 80, "method": "table"}"#);
}

#[test]
fn a_map_or_board_must_agree_with_the_baked_one() {
    let level = Level::baked(HOOK, "--piece wazir");
    let with_map = |text| {
        fs::write(&level.map, text).unwrap();
        run(&words(
            "0,0 2,0 --table-only",
            &["distance", "--map", &level.map, "--tables", &level.baked],
        ))
    };
    assert_eq!(with_map(HOOK).answer(), "8");
    with_map("...\n##.\n...\n").fails(2, "it is 3x3, and the baked one is 3x4");
    with_map("....\n####\n....\n").fails(2, "a wall at row 1, column 3");
    with_map("....\n#.#.\n....\n").fails(2, "no wall at row 1, column 1");
    assert_eq!(level.ask("distance 0,0 2,0 --board 3x4 --table-only").answer(), "8");
    assert_eq!(level.ask("distance 0,0 0,2 --board 4x3 --xy").answer(), "8");
    level.ask("distance 0,0 2,0 --board 8").fails(2, "disagrees");
    level.feed("batch", "8 0 0 2 0\n").fails(2, "disagrees");
}

#[test]
fn blocked_squares_and_a_flipped_piece_are_baked_in() {
    for wall in ["1,3", "d2", "4,2 --xy --one-based"] {
        let level = Level::baked(HOOK, &format!("--piece wazir --blocked {wall}"));
        assert_eq!(level.ask("distance 0,0 2,0 --table-only").answer(), "-1");
    }
    let level = Level::baked(HOOK, "--piece lance --flip");
    assert_eq!(level.feed("batch --table-only", "0 3 2 3\n2 3 0 3\n").answer(), "1\n-1");
    assert_eq!(level.ask("distance 0,3 2,3 --piece lance --flip --table-only").answer(), "1");
}

#[test]
fn generate_refuses_what_it_cannot_bake_and_writes_nothing() {
    let level = Level::new(&two_halls());
    level.generate("").fails(2, "king-no-corners");
    level.generate("--piece wazir --piece king").fails(2, "one piece");
    level.generate("--piece wazir --limit 9").fails(2, "--limit");
    level.generate("--piece wazir --blocked 50,0").fails(2, "--blocked");
    level.generate("--piece wazir --memory-mib 0").fails(2, "memory");
    for options in ["--threads 2", "--memory-mib 9", "--blocked a1", "--blocked a1 --limit 9"] {
        run(&words(options, &["generate", "-o", &level.baked])).fails(2, "error");
    }
    assert!(!fs::exists(&level.baked).unwrap());
    assert_eq!(fs::read_to_string(&level.map).unwrap(), two_halls());
}

#[test]
#[ignore = "reads ../shared/cases"]
fn baked_maps_give_the_known_step_counts() {
    let maps = format!("{}/../shared/cases/maps", env!("CARGO_MANIFEST_DIR"));
    for name in
        ["Berlin_1_256", "den520d", "random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"]
    {
        let [map, scenarios, steps] = ["map", "scen", "steps.tsv"]
            .map(|kind| fs::read_to_string(format!("{maps}/{name}.{kind}")).unwrap());
        let rows: Vec<Vec<&str>> = steps.lines().map(|line| line.split('\t').collect()).collect();
        for (column, piece) in rows[0].iter().enumerate() {
            let level = Level::baked(&map, &format!("--piece {piece}"));
            let batch = level.feed("batch --table-only", &scenarios);
            let expected: Vec<_> = rows[1..].iter().map(|row| row[column]).collect();
            let found: Vec<_> = batch.answer_despite("--diagonal sqrt2").lines().collect();
            assert_eq!(found, expected, "{piece} on {name}");
        }
    }
}
