//! Answers from outside the project, read from `../shared/cases`.

use std::ops::RangeInclusive;
use std::path::Path;

use hoptable::{Board, Map, Piece};

use crate::reference::{Grid, Point};
use crate::support::solver;

pub fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases").join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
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
fn sums_and_counts_of_distances_give_the_published_sequences() {
    let all: Vec<serde_json::Value> = serde_json::from_str(&read("sequences.json")).unwrap();
    assert!(!all.is_empty());
    for entry in all {
        let piece: Piece = entry["piece"].as_str().unwrap().parse().unwrap();
        let terms: Vec<u64> = serde_json::from_value(entry["values"].clone()).unwrap();
        for (n, expected) in (entry["first_n"].as_u64().unwrap()..).zip(terms) {
            let term = match entry["what"].as_str().unwrap() {
                "sum of distances over all unordered pairs of squares on n x n" => sum(&piece, n),
                "squares of the infinite board at exactly n moves" => count(&piece, n..=n),
                "squares of the infinite board within n moves" => count(&piece, 0..=n),
                other => panic!("an unknown kind of sequence: {other}"),
            };
            assert_eq!(term, expected, "{} at {n}", entry["oeis"]);
        }
    }
}

fn sum(piece: &Piece, side: u64) -> u64 {
    let (grid, mut solver) = (Grid::new(side as i64, side as i64), solver());
    let map = Map::new(Board::square(side).unwrap());
    let pairs = grid.squares().flat_map(|a| grid.squares().map(move |b| (a, b)));
    let moves = |(a, b)| solver.distance(piece, &map, a, b).unwrap().distance().unwrap();
    pairs.filter(|(a, b)| a < b).map(moves).sum()
}

/// The squares of the infinite board at these distances, for leaps of up to three squares.
fn count(piece: &Piece, moves: RangeInclusive<u64>) -> u64 {
    let (mut solver, map, radius) = (solver(), Map::new(Board::INFINITE), 3 * *moves.end() as i64);
    let distance = |to| solver.distance(piece, &map, (radius, radius), to).unwrap().distance();
    let window = Grid::new(2 * radius + 1, 2 * radius + 1);
    window.squares().filter_map(distance).filter(|found| moves.contains(found)).count() as u64
}
