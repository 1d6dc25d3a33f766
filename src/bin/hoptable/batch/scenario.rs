//! A line of a MovingAI `.scen` file.

use hoptable::{Error, Map, Result, Square};

/// The start and target of a scenario on this map. Its coordinates are x then y, from 0,
/// whatever the options say.
pub fn read(line: &str, map: Option<&Map>) -> Result<[Square; 2]> {
    // From the end, because the map's name may hold spaces. The last word is not a move count.
    let words = line.split_whitespace().rev().skip(1).take(6);
    let numbers: Option<Vec<u32>> = words.map(|word| word.parse().ok()).collect();
    let Some(&[to_y, to_x, y, x, height, width]) = numbers.as_deref() else {
        return Err(Error::input("a scenario is: bucket, map, width, height, x, y, x, y, length"));
    };
    let board = map
        .ok_or_else(|| Error::input("a scenario needs its map: give --map, or a baked --tables"))?
        .board();
    match board.size() {
        Some((rows, cols)) if (rows, cols) != (height.into(), width.into()) => {
            Err(Error::input(format!(
                "the scenario is for a map of another size: {width} wide and {height} high, and this \
             one is {cols} wide and {rows} high"
            )))
        }
        _ => Ok([(y, x).into(), (to_y, to_x).into()]),
    }
}
