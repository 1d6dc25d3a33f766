//! Compares every way of answering with plain BFS or Dijkstra, over seeded pieces, boards and costs.
//!
//! `cargo run --release --example differential -- [ANSWERS [SEED]]`

mod bitboards;
mod costs;
mod edits;
mod finite;
mod truth;
mod unbounded;

#[path = "../../tests/it/dijkstra.rs"]
mod dijkstra;
#[path = "../../tests/it/named.rs"]
mod named;
#[path = "../../tests/it/occupancy.rs"]
mod occupancy;
#[path = "../../tests/it/pieces/random.rs"]
mod random;
#[path = "../../tests/it/reference.rs"]
mod reference;
#[path = "../../tests/it/costs/scene.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod scene;
#[path = "../../tests/it/support.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;
#[path = "../../tests/it/level/world.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod world;

use std::collections::BTreeMap;
use std::time::Instant;

use fastrand::Rng;
use hoptable::Method;

use support::{leaper, mirrored, subject};

fn main() {
    let number = |at, default| {
        std::env::args().nth(at).map_or(default, |text| text.parse().expect("ANSWERS and SEED"))
    };
    let (wanted, seed): (u64, u64) = (number(1, 1_000_000_000), number(2, 1));
    let (mut run, named) =
        (Run { rng: Rng::with_seed(seed), tally: Tally::default() }, named::named());
    let (start, mut pieces) = (Instant::now(), 0);
    while run.tally.total() < wanted {
        let subject = match pieces % 3 {
            0 => {
                let (name, moves) = &named[pieces / 3 % named.len()];
                subject(name, moves.clone())
            }
            1 => random::leaper(&mut run.rng),
            _ => random::betza(&mut run.rng),
        };
        run.finite(&subject);
        run.unbounded(&subject);
        run.bitboards(&subject);
        run.costs(&subject);
        run.edits(&subject);
        pieces += 1;
    }
    let Tally { answers, boards, references, refused } = &run.tally;
    for ((call, method), count) in answers {
        println!("{count:>13}  {call} ({method})");
    }
    println!(
        "{:>13}  answers agree with {references} distances from plain search",
        run.tally.total()
    );
    println!("{refused:>13}  searches of an unbounded board were refused");
    println!("seed {seed}, {pieces} pieces, {boards} boards, {:.0?}", start.elapsed());
}

#[derive(Default)]
struct Tally {
    /// By the call that gave them and the method that it used.
    answers: BTreeMap<(&'static str, &'static str), u64>,
    boards: u64,
    references: u64,
    /// Searches that ran into their work limit.
    refused: u64,
}

impl Tally {
    fn add(&mut self, call: &'static str, method: Method, count: usize) {
        *self.answers.entry((call, method.name())).or_default() += count as u64;
    }

    fn total(&self) -> u64 {
        self.answers.values().sum()
    }
}

struct Run {
    rng: Rng,
    tally: Tally,
}
