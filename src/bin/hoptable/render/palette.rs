//! The colours that all pictures share.

pub type Rgb = [u8; 3];

pub const PAPER: Rgb = [255, 255, 255];
pub const INK: Rgb = [32, 33, 36];
pub const WALL: Rgb = [16, 16, 20];
pub const UNREACHED: Rgb = [217, 217, 217];

/// The darkest part of viridis is left out, so that far squares do not look like walls.
const DARKEST: f64 = 0.12;

/// The colour of a distance: viridis, whose lightness alone gives the order. Near is light.
pub fn shade(length: f64, farthest: f64) -> Rgb {
    let far = if farthest > 0.0 { length / farthest } else { 0.0 };
    colorous::VIRIDIS.eval_continuous(1.0 - far * (1.0 - DARKEST)).into_array()
}

/// A colour for text that can be read on this one.
pub fn ink_on([red, green, blue]: Rgb) -> Rgb {
    let luma = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    if luma > 120_000 { INK } else { PAPER }
}
