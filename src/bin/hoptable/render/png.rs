//! A field as a PNG image.

use std::io::{self, Write};

use font8x8::legacy::BASIC_LEGACY;

use super::View;
use super::palette::{PAPER, Rgb};
use super::picture::{Area, Figure, LETTER, LINE, Picture};

pub fn write(out: &mut impl Write, view: &View) -> io::Result<()> {
    let Picture { width, height, shapes } = Picture::new(view);
    let mut canvas = Canvas { width, pixels: vec![PAPER; width * height] };
    shapes.iter().for_each(|shape| canvas.draw(shape));
    out.write_all(&encode(&canvas.pixels, width)?)
}

/// The PNG file of these pixels, `width` to a row.
pub(super) fn encode(pixels: &[Rgb], width: usize) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

struct Canvas {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    fn draw(&mut self, shape: &Figure) {
        match *shape {
            Figure::Box(area, colour) => self.paint(area, |_, _, _| colour),
            Figure::Mosaic { area, cols, ref colours } => self.paint(area, |x, y, _| {
                let row = y * (colours.len() / cols) / area.height;
                colours.get(row * cols + x * cols / area.width).copied().unwrap_or(PAPER)
            }),
            Figure::Text { x, y, ref text, colour, is_centred } => {
                let left = if is_centred { x - text.len() * LETTER / 2 } else { x };
                self.text(left, y, text, colour);
            }
            Figure::Ring { x, y, radius, colour } => {
                let reach = radius + 2;
                let area = Area { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
                self.paint(area, |x, y, under| {
                    let [across, down] = [x, y].map(|at| at as f32 + 0.5 - reach as f32);
                    let cover = (1.5 - (across.hypot(down) - radius as f32).abs()).clamp(0.0, 1.0);
                    std::array::from_fn(|i| {
                        (f32::from(colour[i]) * cover + f32::from(under[i]) * (1.0 - cover)) as u8
                    })
                });
            }
        }
    }

    /// The font's 8×8 letters are drawn twice as high.
    fn text(&mut self, left: usize, middle: usize, text: &str, colour: Rgb) {
        for (index, letter) in text.chars().enumerate() {
            let glyph = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY['?' as usize]);
            let (x, y) = (left + index * LETTER + 2, middle + 1 - LINE / 2);
            self.paint(Area { x, y, width: 8, height: LINE }, |x, y, under| {
                if glyph[y * 8 / LINE] >> x & 1 == 1 { colour } else { under }
            });
        }
    }

    /// Gives each pixel a colour from its place in the area and its old colour.
    fn paint(&mut self, area: Area, colour: impl Fn(usize, usize, Rgb) -> Rgb) {
        let rows = self.pixels.chunks_mut(self.width).skip(area.y).take(area.height);
        for (y, row) in rows.enumerate() {
            for (x, pixel) in row.iter_mut().skip(area.x).take(area.width).enumerate() {
                *pixel = colour(x, y, *pixel);
            }
        }
    }
}
