//! Maps: grids of characters, of numbers and of pixels, and the legend that picks their walls.
//!
//! Reading has two steps. Parsing finds the grid, which is a [`file::MapFile`]. Judging turns it
//! into a [`Map`] by a [`legend::Legend`]. Text with no legend is judged as each row arrives, so it
//! takes one bit a square.

mod characters;
#[cfg(feature = "bake")]
pub(crate) mod costs;
pub(crate) mod file;
mod foreign;
mod grid;
mod header;
#[cfg(feature = "bake")]
pub(crate) mod image;
#[cfg(feature = "bake")]
mod json;
pub(crate) mod legend;
#[cfg(feature = "bake")]
mod npy;
pub(crate) mod numbers;
#[cfg(feature = "bake")]
pub(crate) mod ros;
mod rows;
#[cfg(feature = "bake")]
pub(crate) mod source;
mod text;
mod walls;

use std::io::BufRead;
use std::str::FromStr;

use self::legend::Legend;
use self::text::Keep;
use crate::error::{Error, Result};
use crate::model::map::Map;

/// Reads a MovingAI `.map` or a plain grid. `.`, `E`, `G` and `S` are open; `#`, `@`, `O`, `T` and
/// `W` are walls. `Legend` reads other characters, numbers and images.
///
/// ```
/// let map: hoptable::Map = "..#\n...".parse()?;
/// assert!(map.is_blocked((0, 2)));
/// # Ok::<(), hoptable::Error>(())
/// ```
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_map(text.as_bytes())
    }
}

/// Reads a map as [`Map::from_str`] does, from UTF-8 that need not fit in memory.
fn read_map(input: impl BufRead) -> Result<Map> {
    let legend = Legend::new();
    text::read(input, &legend, Keep::Walls)?.map(&legend, &[])
}

#[cfg(feature = "bake")]
fn unreadable(cause: std::io::Error) -> Error {
    Error::new(crate::error::ErrorKind::Io, format!("cannot read the map: {cause}"))
        .caused_by(&cause)
}
