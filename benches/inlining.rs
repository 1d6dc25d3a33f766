//! A lookup from another crate, beside one from inside: this program holds its own copy of the
//! crate's first layers, and links to the crate too.

#![allow(unused, missing_docs, reason = "most of the copy is not needed")]

#[path = "../src"]
mod copy {
    pub mod error;
    pub mod model;
    pub mod stop;
    pub mod board {
        pub mod generate;
        pub mod lookup;
    }
    pub mod format {
        pub mod container;
        pub mod grid;
        mod wire;
    }
    pub mod io {
        mod access;
        pub mod publish;
    }
}
#[path = "bench/report.rs"]
mod report;
#[path = "bench/timing.rs"]
mod timing;

use std::hint::black_box;

use self::copy::board::lookup;
use self::copy::{board, error, format, io, model, stop};
use self::report::Target;

/// The same loop over either crate's `Lookup`.
macro_rules! lookups {
    ($name:ident, $lookup:ty) => {
        #[inline(never)]
        fn $name(lookup: &$lookup, queries: &[[u32; 4]]) {
            for &[a, b, c, d] in queries {
                let Ok(distance) = lookup.distance((a, b), (c, d)) else { panic!("off the board") };
                black_box(distance.unwrap_or(u32::MAX));
            }
        }
    };
}
lookups!(from_outside, hoptable::Lookup);
lookups!(from_inside, lookup::bound::Lookup);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let is_chosen =
        words.iter().all(|word| word.starts_with('-')) || words.contains(&"inlining".into());
    if !words.contains(&"--bench".into()) || !is_chosen {
        return Ok(());
    }
    report::heading("inlining");
    let knight = hoptable::Piece::knight();
    let bytes = hoptable::Generator::new().table(knight.clone(), 500).generate()?;
    let file = bytes::Bytes::from(bytes.clone());
    let ours = lookup::table::Table::read(&file, &format::container::open(&file)?[0])?;
    let theirs = hoptable::Tables::from_bytes(bytes)?;
    for side in [8, 64, 500] {
        let outside = theirs.lookup(&knight, hoptable::Board::square(side.into())?)?;
        let inside = lookup::bound::Lookup::new((side, side), ours.clone());
        let mut rng = fastrand::Rng::with_seed(1);
        let queries: Vec<_> = (0..1 << 15).map(|_| [(); 4].map(|()| rng.u32(0..side))).collect();
        let contenders: [&mut dyn FnMut(); 2] =
            [&mut || from_outside(&outside, &queries), &mut || from_inside(&inside, &queries)];
        let [outside, inside] =
            timing::race(100, 4, contenders).map(|time| time / queries.len() as f64);
        // Equal, within what the placement of code and data does to a loop this short.
        report::compare(
            &format!("{side}x{side}, from another crate / from inside"),
            outside,
            inside,
            Target::Within(1.1),
        );
    }
    Ok(())
}
