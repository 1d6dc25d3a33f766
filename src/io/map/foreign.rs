//! Files that people keep maps in and that are not read, each named with the way out.

use crate::error::Error;

const EXPORT_A_LAYER: &str = "export the layer of walls as CSV, and give that";

/// A ROS map's YAML has seven keys, and perhaps comments.
const YAML_LINES: usize = 40;

fn refusal(format: &str, way_out: &str) -> Error {
    Error::input(format!("this is {format}, which is not read: {way_out}"))
}

/// The error for a file that starts with these bytes, if they are another format's signature.
#[cfg(feature = "bake")]
pub(super) fn by_signature(head: &[u8]) -> Option<Error> {
    const CONVERT: &str = "convert it to PNG or PGM";
    let (format, way_out) = match head {
        [0xff, 0xd8, 0xff, ..] => ("a JPEG image", CONVERT),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ("a GIF image", CONVERT),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => ("a BMP image", CONVERT),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
            ("a TIFF image", "save its values as .npy or ESRI ASCII")
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            ("a WebP image", CONVERT)
        }
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF document", CONVERT),
        [b'P', b'K', 3, 4, ..] => {
            ("a ZIP archive, such as .xlsx or .npz", "save the grid as CSV or .npy")
        }
        [0x1f, 0x8b, ..] => ("a gzip archive", "unpack it"),
        _ => match super::image::netpbm_kind(head)? {
            b'1' | b'4' => ("a PBM image", CONVERT),
            b'3' | b'6' => ("a PPM image", CONVERT),
            _ => return None,
        },
    };
    Some(refusal(format, way_out))
}

/// The error for text that starts so, if it is markup, a JSON object or YAML.
pub(super) fn by_opening(text: &str) -> Option<Error> {
    let after_brace = text.strip_prefix('{').map(str::trim_start);
    if text.starts_with("<svg") {
        Some(refusal("an SVG image", "convert it to PNG, one pixel a square"))
    } else if ["<!doctype html", "<html"]
        .iter()
        .any(|start| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
    {
        Some(refusal("a page of HTML", "download the raw file, not the page that shows it"))
    } else if ["<?xml", "<map ", "<!DOCTYPE"].iter().any(|start| text.starts_with(start)) {
        Some(refusal("XML, such as a Tiled TMX map", EXPORT_A_LAYER))
    } else if after_brace.is_some_and(|rest| rest.is_empty() || rest.starts_with('"')) {
        let way_out = format!("{EXPORT_A_LAYER}, or give a JSON list of rows");
        Some(refusal("a JSON object, such as a Tiled map", &way_out))
    } else if text.lines().take(YAML_LINES).any(|line| line.starts_with("free_thresh:")) {
        Some(Error::input(
            "this is a ROS map's YAML, which names its image: give it as a map, in a file that ends in .yaml",
        ))
    } else {
        None
    }
}
