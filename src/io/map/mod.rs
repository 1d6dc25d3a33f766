//! Maps: grids of characters, of numbers and of pixels, and the legend that picks their walls.
//!
//! Reading has two stages. The bytes alone decide the grid, which is a [`file::MapFile`]. Then a
//! [`legend::Legend`] says what each square is, which makes it a [`Map`].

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
mod labels;
pub(crate) mod legend;
mod line;
mod margins;
#[cfg(feature = "bake")]
mod npy;
pub(crate) mod numbers;
#[cfg(feature = "bake")]
pub(crate) mod ros;
mod rows;
#[cfg(feature = "bake")]
pub(crate) mod source;
mod strays;
mod text;
mod titles;
mod walls;

use std::str::FromStr;

use self::legend::Legend;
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
        text::read(text.as_bytes())?.map(&Legend::new(), &[])
    }
}

#[cfg(feature = "bake")]
fn unreadable(cause: std::io::Error) -> Error {
    Error::new(crate::error::ErrorKind::Io, format!("cannot read the map: {cause}"))
        .caused_by(&cause)
}
