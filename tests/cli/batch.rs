//! Streams of queries.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::program::{command, feed, run};

#[test]
fn every_plain_form_is_read() {
    let lines = "0 0 7 7\na1 h8\n4 0 0 3 3\n2 9 0 0 1 1\n0,0;1\t2\n  0, 0, 1, 2,  # note\n";
    assert_eq!(feed(&["batch"], lines).answer(), "6\n6\n2\n-1\n1\n1");
    assert_eq!(feed(&["batch", "--board", "infinite"], "0 0 -1 -1\n").answer(), "2");
    assert_eq!(feed(&["batch", "--one-based"], "4 1 1 4 4\n").answer(), "2");
}

#[test]
fn a_file_as_editors_save_it_gives_the_same_answers() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{feff}2\r\n# two\r\n0 0 7 7\r\n\r\n,,,\r\n0 0 1 2").unwrap();
    assert_eq!(run(&["batch", file.path().to_str().unwrap()]).answer(), "6\n1");
}

#[test]
fn a_wrong_count_is_only_a_warning() {
    let run = feed(&["batch"], "3\n0 0 7 7\n");
    assert_eq!((run.status, &*run.stdout), (Some(0), "6\n"));
    assert!(run.stderr.contains("count on the first line is 3"), "{run:?}");
}

#[test]
fn a_bad_line_keeps_its_place_and_is_named() {
    for (line, cause) in [
        (&b"1 2 3"[..], "a line of 3 numbers"),
        (b"1 2 3 4 5 6 7", "a line of 7 numbers"),
        (b"5", "5 is not a query"),
        (b"0 0 9 9", "square 9,9 is off"),
        (b"0 0 0 0 0", "a 0x0 board"),
        (b"0 0 x 1", "'x' is not"),
        (b"8,,0,7,7", "'8,,0,7,7' has an empty field"),
        (b"0 0 1 99999999999999999999", "the number"),
        (b"0 0 \xff 1", "the line is not UTF-8"),
    ] {
        let run = feed(&["batch"], [b"0 0 7 7\n\n", line, b"\n0 0 1 2\n"].concat());
        run.fails(2, &format!("line 3: {cause}"));
        assert_eq!(run.stdout, "6\nerror\n1\n");
    }
}

#[test]
fn json_output_is_json_on_bad_lines_too() {
    let run = feed(&["batch", "--json"], "0 0 7 7\n\"\\\n");
    let lines: Vec<serde_json::Value> = run.stdout.lines().map(|l| l.parse().unwrap()).collect();
    assert_eq!(lines[0]["distance"], 6);
    assert!(lines[1]["error"].as_str().unwrap().starts_with("line 2: '\"\\'"));
}

#[test]
fn walls_are_placed_on_each_lines_own_board() {
    let run = feed(&["batch", "--blocked", "9,9"], "10 0 0 9 9\n0 0 1 2\n10 0 0 1 2\n");
    run.fails(2, "line 2: --blocked: square 9,9");
    assert_eq!(run.stdout, "-1\nerror\n1\n");
}

#[test]
fn lines_that_straddle_reads_are_whole() {
    let run = feed(&["batch"], "0 0 7 7\n10 0 0 1 2\r\na1 a1\n".repeat(20_000));
    assert!(run.stdout == "6\n1\n0\n".repeat(20_000), "{}", run.stderr);
}

#[test]
fn an_endless_line_or_a_binary_file_is_refused() {
    let run = feed(&["batch"], format!("0 0 7 7\n{}", "1".repeat(2 << 20)));
    run.fails(2, "line 2: the line is too long");
    assert_eq!(run.stdout, "6\nerror\n");
    feed(&["batch"], b"\x7fELF\0\0\n\0\n").fails(2, "binary");
}

#[test]
fn a_missing_file_exits_with_1() {
    run(&["batch", "no-such-queries.txt"]).fails(1, "no-such-queries.txt");
}

#[test]
fn a_program_that_writes_a_line_and_waits_gets_its_answer() {
    let mut child = command(&["batch"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (text, answer) in [("0 0 7 7\n0 0", "6"), (" 1 2\n", "1")] {
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(&["batch"]).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"0 0 7 7\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn tuples_json_and_csv_are_read() {
    let lines = "(8, (0, 0), (7, 7), [(1, 2), (2, 1)])\n{\"from\": [0, 0], \"to\": \"h1\"}\n";
    assert_eq!(feed(&["batch"], lines).answer(), "-1\n6");
    let run = feed(&["batch", "--format", "csv"], "Title\nFrom;To;n\na1;h8;\"=1\n2\"\n");
    assert_eq!(run.answer(), "From;To;n;distance\na1;h8;\"'=1\n2\";6");
}

#[test]
#[ignore = "reads ../shared/cases"]
fn scenarios_give_the_step_counts_beside_them() {
    for name in
        ["Berlin_1_256", "den520d", "random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"]
    {
        let file =
            |end| format!("{}/../shared/cases/maps/{name}.{end}", env!("CARGO_MANIFEST_DIR"));
        let steps = std::fs::read_to_string(file("steps.tsv")).unwrap();
        for column in 0..3 {
            let cells: Vec<_> =
                steps.lines().map(|line| line.split('\t').nth(column).unwrap()).collect();
            let run = run(&["batch", &file("scen"), "--map", &file("map"), "--piece", cells[0]]);
            assert_eq!(run.answer_despite("--diagonal sqrt2"), cells[1..].join("\n"), "{name}");
        }
    }
}

#[test]
fn a_map_is_baked_on_the_way_and_no_distance_changes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cell = |at: usize| if at % 7 == 3 { '#' } else { '.' };
    let row = |row: usize| String::from_iter((0..30).map(|col| cell(30 * row + col))) + "\n";
    std::fs::write(&file, String::from_iter((0..30).map(row))).unwrap();
    let map = ["--map", file.path().to_str().unwrap(), "--piece", "wazir"];
    let open = (0..900).filter(|&at| cell(at) == '.');
    let open = Vec::from_iter(open.map(|at| format!("{},{}", at / 30, at % 30)));
    let query = |at: usize| format!("{} {}\n", open[at % 700], open[at * at % 701]);
    let (queries, squares) = (String::from_iter((0..5000).map(query)), open.join(" "));
    let ask = |command: &[&str], cache| {
        let args = [command, &map, &["--cache-mib", cache]].concat();
        feed(&args, &queries).answer().to_owned()
    };

    fn distances(lines: &str) -> impl Iterator<Item = &str> {
        lines.lines().map(|line| line.split_once("method").unwrap().0)
    }
    let [searched, baked] = ["0", "256"].map(|cache| ask(&["batch", "--json"], cache));
    assert!(!searched.contains("table") && baked.lines().last().unwrap().contains("table"));
    assert!(distances(&baked).eq(distances(&searched)));
    assert!(ask(&["matrix", &squares], "0") == ask(&["matrix", &squares], "256"));
}
