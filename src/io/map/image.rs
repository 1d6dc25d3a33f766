//! PNG and PGM images, as one grey level a square.

use std::io::{Cursor, Read};

use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError, Limits};

use super::grid::{GreyImage, no_squares};
use super::unreadable;
use super::walls::check_size;
use crate::error::{Error, Result};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// Where a PNG's first chunk has the width and the height.
const PNG_SIDES: std::ops::Range<usize> = 16..24;

/// Above the 512 MiB that the largest image takes with no compression.
const LARGEST_FILE_MIB: u64 = 600;
/// What the PNG decoder may take beside the pixels, for rows and compressed metadata.
const DECODER_MEMORY: u64 = 64 << 20;

/// Thousandths of red, green and blue in a grey level, by ITU-R BT.601.
const LUMA: [u32; 3] = [299, 587, 114];
const WHITE: u32 = u16::MAX as u32;
/// The 16-bit samples to one 8-bit level.
const LEVEL: u32 = WHITE / u8::MAX as u32;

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
        return decode(PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(damaged)?);
    }
    let mut rest = bytes.as_slice();
    let image = decode(PnmDecoder::new(&mut rest).map_err(damaged)?)?;
    if !rest.trim_ascii().is_empty() {
        return Err(Error::input("more follows the pixels that the image's header promises"));
    }
    Ok(image)
}

/// The decoders have already looked up palettes, and scaled samples to fill 8 or 16 bits.
fn decode(decoder: impl ImageDecoder) -> Result<GreyImage> {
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

    let (mut levels, mut is_black_and_white) = (Vec::with_capacity(rows * cols), true);
    for (at, pixel) in samples.chunks_exact(pixel_bytes).enumerate() {
        let sample = |channel: usize| match sample_bytes {
            1 => u32::from(pixel[channel]) * LEVEL,
            _ => u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]).into(),
        };
        if colour.has_alpha() && sample(usize::from(colour.channel_count()) - 1) != WHITE {
            return Err(Error::input(format!(
                "row {}, column {} (from 0): the pixel is transparent, so its grey level depends \
                 on the background: flatten the image onto one",
                at / cols,
                at % cols
            )));
        }
        let thousandths: u32 = if colour.has_color() {
            LUMA.iter().enumerate().map(|(channel, share)| share * sample(channel)).sum()
        } else {
            1000 * sample(0)
        };
        is_black_and_white &= thousandths == 0 || thousandths == 1000 * WHITE;
        levels.push(((thousandths + 500 * LEVEL) / (1000 * LEVEL)) as u8);
    }
    Ok(GreyImage { cols, levels, is_black_and_white })
}

fn damaged(cause: ImageError) -> Error {
    Error::input(format!("the image cannot be decoded: {cause}"))
}
