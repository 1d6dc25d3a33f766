//! Costs, searched and baked, beside the same bake without costs and beside other crates.
//!
//! `cargo bench -- costs=den520d,maze` measures only the maps whose names start so.

pub mod baked;
mod live;
pub mod peers;
pub mod tariff;

use self::tariff::{Kind, Tariff};
use crate::maps::{self, Ground};
use crate::report::Case;

/// The map that has targets. The rest give figures.
const JUDGED: &str = "den520d";

pub fn run() {
    maps::for_each_chosen("costs", |name, text, small| {
        let ground = Ground::new(text);
        for kind in Kind::ALL {
            let case = Case { label: format!("{name}, {}", kind.name()), judged: name == JUDGED };
            if let Some(small) = small {
                baked::measure_growth(&case, kind, [&ground, &Ground::new(small)]);
            } else {
                let tariff = Tariff::new(kind, &ground);
                baked::measure(&case, kind, &ground, &tariff);
                live::measure(&case, &ground, &tariff);
            }
        }
    });
}
