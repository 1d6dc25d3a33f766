//! However a map is saved, it is read as the same map or refused.

use fastrand::Rng;
use hoptable::{Legend, Map};

/// The text, and whether it was saved in an ordinary way.
fn saved(walls: &[Vec<bool>], [open, wall]: [&str; 2], rng: &mut Rng) -> (String, bool) {
    let separator = rng.choice(["", " ", ",", ", ", ";", "\t"]).unwrap();
    let row = |row: &Vec<bool>| {
        Vec::from_iter(row.iter().map(|&w| if w { wall } else { open })).join(separator)
    };
    let mut lines: Vec<String> = walls.iter().map(row).collect();
    let oddity = rng.usize(..10);
    match oddity {
        0 => lines.push("Drawn by hand".into()),
        1 => lines.insert(1, String::new()),
        2 => lines.insert(
            0,
            Vec::from_iter((0..walls[0].len()).map(|col| col.to_string())).join(separator),
        ),
        3 => lines
            .iter_mut()
            .enumerate()
            .for_each(|(at, line)| *line = format!("{at}{separator}{line}")),
        _ => {}
    }
    if rng.bool() {
        lines.insert(0, "The first level of the game".into());
    }
    let indent = rng.choice(["", "    "]).unwrap();
    let end = rng.choice(["\n", "\r\n", "\r"]).unwrap();
    let lines =
        lines.iter().map(|line| format!("{indent}{line}{}{end}", " ".repeat(rng.usize(..3))));
    (lines.collect(), oddity > 3)
}

#[test]
fn a_saved_map_is_the_same_map_or_refused() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let (rows, cols) = (rng.usize(3..9), rng.usize(3..9));
        let mut walls =
            Vec::from_iter((0..rows).map(|_| Vec::from_iter((0..cols).map(|_| rng.bool()))));
        (walls[1][0], walls[1][1]) = (true, false);
        let plain =
            |row: &Vec<bool>| String::from_iter(row.iter().map(|&w| if w { '#' } else { '.' }));
        let drawn: Map = Vec::from_iter(walls.iter().map(plain)).join("\n").parse().unwrap();
        let kinds = rng.choice([[".", "#"], [".", "x"], ["0", "1"]]).unwrap();
        let (text, is_ordinary) = saved(&walls, kinds, &mut rng);
        let listed = Legend::new().walls(kinds[1]);
        for (legend, suffices) in [(listed, true), (Legend::new(), kinds[1] == "#")] {
            match legend.read(text.as_bytes()) {
                Ok(map) => assert!(map == drawn, "misread: {text:?}"),
                Err(error) => assert!(!(is_ordinary && suffices), "{text:?}: {error}"),
            }
        }
    }
}
