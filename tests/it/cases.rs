//! Answers from outside the project, read from `../shared/cases`.

use std::path::Path;

use hoptable::{Board, Map, Piece};

use crate::reference::{Grid, Point};
use crate::support::solver;

fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases").join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The first index and the terms of a sequence.
fn sequence(oeis: &str) -> (i64, Vec<u64>) {
    let all: Vec<serde_json::Value> = serde_json::from_str(&read("sequences.json")).unwrap();
    let entry = all.iter().find(|entry| entry["oeis"] == oeis).unwrap();
    (entry["first_n"].as_i64().unwrap(), serde_json::from_value(entry["values"].clone()).unwrap())
}

#[test]
#[ignore = "reads ../shared/cases"]
fn worked_examples_give_their_stated_answers() {
    let (text, mut solver) = (read("examples.tsv"), solver());
    assert!(text.lines().count() > 1);
    for line in text.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [piece, board, first, from, to, blocked, expected] = fields[..] else {
            panic!("not seven fields: {line}");
        };
        let square = |text: &str| -> Point {
            let number = |text: &str| text.parse::<i64>().unwrap();
            let (row, col) = text.split_once(',').unwrap();
            (number(row) - number(first), number(col) - number(first))
        };
        let mut map = Map::new(match board {
            "infinite" => Board::INFINITE,
            side => Board::square(side.parse().unwrap()).unwrap(),
        });
        for wall in blocked.split_whitespace() {
            map.block(square(wall)).unwrap();
        }
        let answer = solver.distance(&piece.parse().unwrap(), &map, square(from), square(to));
        let expected = (expected != "-1").then(|| expected.parse().unwrap());
        assert_eq!(answer.unwrap().distance(), expected, "{line}");
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn grasshopper_queries_give_the_judges_answers() {
    let (queries, answers) = (read("grasshopper.in"), read("grasshopper.out"));
    assert!(!queries.is_empty());
    assert_eq!(queries.lines().count(), answers.lines().count());
    let (mut solver, knight) = (solver(), Piece::knight());
    for (line, expected) in queries.lines().zip(answers.lines()) {
        let numbers: Vec<i64> = line.split_whitespace().map(|n| n.parse().unwrap()).collect();
        let [rows, cols, a, b, c, d] = numbers[..] else { panic!("not six numbers: {line}") };
        let map = Map::new(Board::new(rows as u64, cols as u64).unwrap());
        let answer = solver.distance(&knight, &map, (a - 1, b - 1), (c - 1, d - 1)).unwrap();
        let expected = (expected != "impossible").then(|| expected.parse().unwrap());
        assert_eq!(answer.distance(), expected, "{line}");
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn knight_distances_sum_to_a292054() {
    let (first, sums) = sequence("A292054");
    let (mut solver, knight) = (solver(), Piece::knight());
    for (side, expected) in (first..).zip(sums) {
        let (grid, map) = (Grid::new(side, side), Map::new(Board::square(side as u64).unwrap()));
        let mut sum = 0;
        for from in grid.squares() {
            for to in grid.squares().filter(|&to| from < to) {
                sum += solver.distance(&knight, &map, from, to).unwrap().distance().unwrap();
            }
        }
        assert_eq!(sum, expected, "side {side}");
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn squares_at_each_knight_distance_count_to_a018842() {
    let (first, expected) = sequence("A018842");
    let (mut solver, knight, map) = (solver(), Piece::knight(), Map::new(Board::INFINITE));
    let mut counts = vec![0; first as usize + expected.len()];
    let radius = 2 * counts.len() as i64;
    for to in Grid::new(2 * radius + 1, 2 * radius + 1).squares() {
        let moves = solver.distance(&knight, &map, (radius, radius), to).unwrap().distance();
        if let Some(count) = counts.get_mut(moves.unwrap() as usize) {
            *count += 1;
        }
    }
    assert_eq!(counts[first as usize..], expected);
}
