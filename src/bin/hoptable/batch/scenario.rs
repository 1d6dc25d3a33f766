//! The lines of a MovingAI `.scen` file, and of HOG2's older form, which lacks the map's size.

use hoptable::{Error, Map, Result, Square};

/// The fields of the older form: bucket, map, x, y, x, y, length.
const SHORT_FIELDS: usize = 7;

/// The scenarios of one file.
#[derive(Default)]
pub struct Scenarios {
    /// Whether lines give the map's size, once that is known.
    sized: Option<bool>,
}

impl Scenarios {
    /// The scenarios under this line, if it gives their version.
    pub fn headed_by(line: &str) -> Option<Self> {
        let line = line.to_ascii_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["version", "1" | "1.0"] => Some(Self::default()),
            ["version", "0" | "0.0"] => Some(Self { sized: Some(false) }),
            _ => None,
        }
    }

    /// Whether the line is a scenario of the older form, which needs no version above it.
    pub fn is_short_form(line: &str) -> bool {
        let is_number = line.split_whitespace().map(|word| word.parse::<f64>().is_ok());
        is_number.eq([true, false, true, true, true, true, true]) && !line.contains(['#', ',', ';'])
    }

    /// The name of a scenario's map, and its start and target on this one. Its coordinates are x
    /// then y, from 0, whatever the options say.
    pub fn read(&mut self, line: &str, map: Option<&Map>) -> Result<(String, [Square; 2])> {
        let words: Vec<_> = line.split_whitespace().collect();
        let sized = self.sized.unwrap_or(words.len() != SHORT_FIELDS);
        let (count, size_fields) = if sized { (6, "width, height, ") } else { (4, "") };
        let malformed =
            || Error::input(format!("a scenario is: bucket, map, {size_fields}x, y, x, y, length"));
        // The numbers are counted from the end, because the map's name may hold spaces.
        let [_bucket, middle @ .., _length] = &words[..] else { return Err(malformed()) };
        let (name, numbers) = middle.split_at(middle.len().saturating_sub(count));
        let numbers: Option<Vec<u32>> = numbers.iter().map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == count).unwrap_or_default();
        let [ref size @ .., x, y, to_x, to_y] = numbers[..] else { return Err(malformed()) };
        self.sized = Some(sized);

        let no_map = || Error::input("a scenario needs its map: give --map, or a baked --tables");
        match (size, map.ok_or_else(no_map)?.board().size()) {
            (&[width, height], Some((rows, cols)))
                if (rows, cols) != (height.into(), width.into()) =>
            {
                Err(Error::input(format!(
                    "the scenario is for a map of another size: {width} wide and {height} high, \
                     and this one is {cols} wide and {rows} high"
                )))
            }
            _ => Ok((name.join(" "), [(y, x).into(), (to_y, to_x).into()])),
        }
    }
}
