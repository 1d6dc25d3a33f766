//! The grey level that each kind of PNG pixel comes to.

use png::{BitDepth, ColorType, Encoder};

use crate::program::{Run, feed};

/// The field of a row of three squares whose last alone is a wall.
const LAST_IS_A_WALL: &str = "0,1,-1";

/// A PNG of three pixels in a row. `chunks` may add a palette or a transparent colour.
fn image(
    (colour, depth): (ColorType, BitDepth),
    samples: &[u8],
    chunks: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    chunks(&mut encoder);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn eight_bits(colour: ColorType, samples: &[u8]) -> Vec<u8> {
    image((colour, BitDepth::Eight), samples, |_| {})
}

fn sixteen_bits(colour: ColorType, samples: &[u16]) -> Vec<u8> {
    let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_be_bytes()).collect();
    image((colour, BitDepth::Sixteen), &bytes, |_| {})
}

/// The palette's first, second and third colours in turn, at two bits a pixel.
fn indexed(palette: [[u8; 3]; 3], alphas: [u8; 3]) -> Vec<u8> {
    image((ColorType::Indexed, BitDepth::Two), &[0b0001_1000], |encoder| {
        encoder.set_palette(palette.concat());
        encoder.set_trns(alphas.to_vec());
    })
}

fn field(image: &[u8], legend: &str) -> Run {
    let command = format!("field 0,0 --format csv --piece wazir --map - {legend}");
    feed(&command.split_whitespace().collect::<Vec<_>>(), image)
}

#[test]
fn black_and_white_needs_no_legend_however_it_is_stored() {
    let (white, black) = ([255; 3], [0; 3]);
    for image in [
        image((ColorType::Grayscale, BitDepth::One), &[0b1100_0000], |_| {}),
        image((ColorType::Grayscale, BitDepth::Four), &[0xff, 0], |_| {}),
        eight_bits(ColorType::GrayscaleAlpha, &[255, 255, 255, 255, 0, 255]),
        eight_bits(ColorType::Rgb, &[white, white, black].concat()),
        eight_bits(ColorType::Rgba, &[[255; 4], [255; 4], [0, 0, 0, 255]].concat()),
        sixteen_bits(ColorType::Grayscale, &[65_535, 65_535, 0]),
        indexed([white, white, black], [255; 3]),
    ] {
        assert_eq!(field(&image, "").answer(), LAST_IS_A_WALL, "{image:?}");
    }
}

#[test]
fn a_colour_counts_as_its_luma() {
    for (colour, level) in [([255, 0, 0], 76), ([0, 255, 0], 150), ([0, 0, 255], 29)] {
        let pixels = [[255; 3], [0; 3], colour];
        let wide = pixels.map(|pixel| pixel.map(|sample| u16::from(sample) * 257));
        for image in [
            eight_bits(ColorType::Rgb, &pixels.concat()),
            sixteen_bits(ColorType::Rgb, &wide.concat()),
            indexed(pixels, [255; 3]),
        ] {
            assert_eq!(field(&image, &format!("--walls {level}")).answer(), LAST_IS_A_WALL);
            field(&image, "").fails(2, "more than black and white");
        }
    }
}

#[test]
fn sixteen_bits_of_grey_give_their_samples() {
    // With its bytes swapped, 0x1234 would be 13330.
    let greys = sixteen_bits(ColorType::Grayscale, &[17 * 257 + 128, 18 * 257 + 129, 0x1234]);
    assert_eq!(field(&greys, "--walls 4660").answer(), LAST_IS_A_WALL);
    let nearly_white = sixteen_bits(ColorType::Grayscale, &[65_535, 65_534, 0]);
    field(&nearly_white, "").fails(2, "more than black and white");
}

#[test]
fn a_pixel_that_is_not_opaque_is_refused_with_its_place() {
    for image in [
        eight_bits(ColorType::GrayscaleAlpha, &[255, 255, 255, 255, 0, 254]),
        eight_bits(ColorType::Rgba, &[[255; 4], [255; 4], [0; 4]].concat()),
        sixteen_bits(ColorType::GrayscaleAlpha, &[0, 65_535, 0, 65_535, 0, 65_534]),
        indexed([[255; 3]; 3], [255, 255, 0]),
        image((ColorType::Grayscale, BitDepth::Eight), &[255, 255, 7], |encoder| {
            encoder.set_trns(vec![0, 7]);
        }),
    ] {
        field(&image, "--walls 0").fails(2, "row 0, column 2 (from 0): the pixel is transparent");
    }
}
