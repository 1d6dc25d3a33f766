//! PNG and PGM images, as one level a square: a grey sample, or else a brightness from 0 to 255.

use std::io::{Cursor, Read};

use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError, Limits};

use super::grid::{GreyImage, Levels};
use super::unreadable;
use super::walls::{check_size, no_squares};
use crate::error::{Error, Result};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// Where a PNG's first chunk has the width and the height.
const PNG_SIDES: std::ops::Range<usize> = 16..24;
/// Where it has the bit depth, and then the colour type.
const PNG_DEPTH: usize = PNG_SIDES.end;

/// Above the 512 MiB that the largest image takes with no compression.
const LARGEST_FILE_MIB: u64 = 600;
/// What the PNG decoder may take beside the pixels, for rows and compressed metadata.
const DECODER_MEMORY: u64 = 64 << 20;

/// Thousandths of red, green and blue in a grey level, by ITU-R BT.601.
const LUMA: [u32; 3] = [299, 587, 114];

pub(super) fn is_image(head: &[u8]) -> bool {
    head.starts_with(PNG_SIGNATURE) || matches!(netpbm_kind(head), Some(b'2' | b'5'))
}

/// The digit of a Netpbm signature, if a width follows it. A text map may start with `P2` too.
pub(super) fn netpbm_kind(head: &[u8]) -> Option<u8> {
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = head else { return None };
    let lines = rest.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let first = lines.filter_map(<[u8]>::first).find(|&&first| first != b'#')?;
    (rest[0].is_ascii_whitespace() && first.is_ascii_digit()).then_some(*kind)
}

/// The rows and columns that a PNG or a PGM declares, found without decoding a pixel.
pub fn declared_image_size(bytes: &[u8]) -> Option<(u64, u64)> {
    let (width, height) = if bytes.starts_with(PNG_SIGNATURE) {
        let ([width, height], _) = bytes.get(PNG_SIDES)?.as_chunks::<4>() else { return None };
        let is_header = bytes[..PNG_SIDES.start].ends_with(b"IHDR");
        is_header.then_some((u32::from_be_bytes(*width), u32::from_be_bytes(*height)))?
    } else if is_image(bytes) {
        PnmDecoder::new(bytes).ok()?.dimensions()
    } else {
        return None;
    };
    Some((height.into(), width.into()))
}

pub(super) fn read(input: impl Read) -> Result<GreyImage> {
    read_noting(input, |row, col| {
        Err(Error::input(format!(
            "row {row}, column {col} (from 0): the pixel is transparent, so its grey level depends \
             on the background: flatten the image onto one"
        )))
    })
}

/// Reads an image, and gives `transparent` the row and column of each pixel that is not opaque.
pub(super) fn read_noting(
    input: impl Read,
    transparent: impl FnMut(usize, usize) -> Result<()>,
) -> Result<GreyImage> {
    let mut bytes = Vec::new();
    input.take((LARGEST_FILE_MIB << 20) + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > LARGEST_FILE_MIB << 20 {
        return Err(Error::limit(format!("the image is over the limit of {LARGEST_FILE_MIB} MiB")));
    }
    if bytes.starts_with(PNG_SIGNATURE) {
        // The decoder's own refusal of a huge image would not name the limit.
        if let Some((rows, cols)) = declared_image_size(&bytes) {
            check_size(rows as usize, cols as usize)?;
        }
        let mut limits = Limits::default();
        limits.max_alloc = Some(DECODER_MEMORY);
        let is_grey = matches!(bytes.get(PNG_DEPTH..PNG_DEPTH + 2), Some([8 | 16, 0 | 4]));
        let kind = if is_grey { Levels::Samples } else { Levels::Brightness };
        let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(damaged)?;
        return decode(decoder, kind, None, transparent);
    }
    if !is_image(&bytes) {
        return Err(Error::input("the image is neither PNG nor PGM: convert it to one of them"));
    }
    read_pgm(&bytes)
}

fn read_pgm(bytes: &[u8]) -> Result<GreyImage> {
    let (raster, header) = PnmDecoder::new(bytes).map_err(damaged)?.into_inner();
    let uncommented: Vec<u8>;
    let mut rest = raster;
    if bytes.starts_with(b"P2") && raster.contains(&b'#') {
        let lines = raster.split(|byte| b"\r\n".contains(byte));
        let lines = lines.map(|line| line.iter().take_while(|&&byte| byte != b'#').chain(b"\n"));
        uncommented = lines.flatten().copied().collect();
        rest = &uncommented;
    }
    // The decoder scales samples to fill 8 or 16 bits, unless the header says that they do already.
    let white = header.maximal_sample() as u16;
    if white == 0 {
        return Err(Error::input("the image's maximum is 0, but must be 1 or more"));
    }
    let full = if white > u8::MAX.into() { u16::MAX } else { u8::MAX.into() };
    let unscaled = format!("P{} {} {} {full}\n", bytes[1] as char, header.width(), header.height());
    let decoder = PnmDecoder::new(unscaled.as_bytes().chain(&mut rest)).map_err(damaged)?;
    let image = decode(decoder, Levels::Samples, Some(white), |_, _| Ok(()))?;
    if !rest.trim_ascii().is_empty() {
        return Err(Error::input("more follows the pixels that the image's header promises"));
    }
    if let Some(sample) = image.levels.iter().find(|&&sample| sample > white) {
        return Err(Error::input(format!("the sample {sample} is over the maximum of {white}")));
    }
    Ok(image)
}

/// The decoder has already looked up any palette, and widened samples of under 8 bits.
fn decode(
    decoder: impl ImageDecoder,
    kind: Levels,
    declared_white: Option<u16>,
    mut transparent: impl FnMut(usize, usize) -> Result<()>,
) -> Result<GreyImage> {
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    let (rows, cols) = (height as usize, width as usize);
    check_size(rows, cols)?;
    if rows * cols == 0 {
        return Err(no_squares());
    }
    let pixel_bytes = usize::from(colour.bytes_per_pixel());
    let sample_bytes = pixel_bytes / usize::from(colour.channel_count());
    let mut samples = vec![0; rows * cols * pixel_bytes];
    decoder.read_image(&mut samples).map_err(damaged)?;

    let full = if sample_bytes == 1 { u8::MAX.into() } else { u16::MAX };
    let brightest = declared_white.unwrap_or(full);
    let white = if kind == Levels::Samples { brightest } else { u8::MAX.into() };
    let thousandths_a_level = 1000 * u32::from(brightest / white);
    let (mut levels, mut is_black_and_white) = (Vec::with_capacity(rows * cols), true);
    for (at, pixel) in samples.chunks_exact(pixel_bytes).enumerate() {
        let sample = |channel: usize| match sample_bytes {
            1 => u32::from(pixel[channel]),
            _ => u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]).into(),
        };
        if colour.has_alpha() && sample(usize::from(colour.channel_count()) - 1) != u32::from(full)
        {
            transparent(at / cols, at % cols)?;
        }
        let thousandths: u32 = if colour.has_color() {
            LUMA.iter().enumerate().map(|(channel, share)| share * sample(channel)).sum()
        } else {
            1000 * sample(0)
        };
        is_black_and_white &= thousandths == 0 || thousandths == 1000 * u32::from(brightest);
        levels.push(((thousandths + thousandths_a_level / 2) / thousandths_a_level) as u16);
    }
    Ok(GreyImage { cols, levels, white, open: is_black_and_white.then_some(white), kind })
}

fn damaged(cause: ImageError) -> Error {
    Error::input(format!("the image cannot be decoded: {cause}"))
}
