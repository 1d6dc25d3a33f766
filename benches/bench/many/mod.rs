//! Matrices, paths, slices and goals on baked maps.
//!
//! `cargo bench -- many=matrix,paths` runs only those parts, and `map=den520d` picks their maps.

mod goals;
mod matrix;
mod paths;
// A link to the embedded example's file, so that the packaged crate has it too.
mod pibt;
mod straight;

/// Each part measures one map, given its name and text.
type Part = fn(&str, &str);

const PARTS: &[(&str, Part)] =
    &[("matrix", matrix::measure), ("paths", paths::measure), ("straight", straight::measure)];

/// The map that has targets. The rest give figures.
pub const JUDGED: &str = "den520d";

pub fn run() {
    crate::maps::for_each_chosen("map", |name, text, small| {
        let parts = PARTS.iter().filter(|(part, _)| is_chosen(part) && small.is_none());
        parts.for_each(|(_, measure)| measure(name, text));
    });
    if is_chosen("goals") {
        goals::measure();
    }
}

fn is_chosen(part: &str) -> bool {
    let choice = std::env::args().find_map(|word| word.strip_prefix("many=").map(str::to_owned));
    choice.is_none_or(|parts| parts.split(',').any(|chosen| chosen == part))
}
