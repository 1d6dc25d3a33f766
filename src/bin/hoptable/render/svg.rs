//! A field as an SVG image.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::palette::{PAPER, Rgb};
use super::picture::{Area, Figure, Picture};
use super::{View, png};

/// A board of more cells is an embedded PNG, which keeps the file small and quick to open.
const MOST_RECTANGLES: usize = 64 * 64;
/// From the middle of a line of text down to its baseline.
const BASELINE: usize = 5;

pub fn write(out: &mut impl Write, view: &View) -> io::Result<()> {
    let Picture { width, height, shapes } = Picture::new(view);
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    write!(out, r#"viewBox="0 0 {width} {height}" role="img" font-size="15" "#)?;
    writeln!(out, r#"font-family="system-ui, sans-serif" text-anchor="middle">"#)?;
    writeln!(out, "<title>{}</title>", escape(&view.title))?;
    rectangle(out, Area { x: 0, y: 0, width, height }, PAPER)?;
    for shape in shapes {
        match shape {
            Figure::Box(area, colour) => rectangle(out, area, colour)?,
            Figure::Mosaic { area, cols, colours } => mosaic(out, area, cols, &colours)?,
            Figure::Text { x, y, text, colour, is_centred } => {
                let (y, fill, text) = (y + BASELINE, hex(colour), escape(&text));
                let anchor = if is_centred { "" } else { r#" text-anchor="start""# };
                writeln!(out, r#"<text x="{x}" y="{y}" fill="{fill}"{anchor}>{text}</text>"#)?;
            }
            Figure::Ring { x, y, radius, colour } => {
                write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" "#)?;
                writeln!(out, r#"stroke="{}" stroke-width="2"/>"#, hex(colour))?;
            }
        }
    }
    writeln!(out, "</svg>")
}

fn mosaic(out: &mut impl Write, area: Area, cols: usize, colours: &[Rgb]) -> io::Result<()> {
    if colours.len() > MOST_RECTANGLES {
        let data = BASE64_STANDARD.encode(png::encode(colours, cols)?);
        write!(out, r#"<image {} preserveAspectRatio="none" "#, place(area))?;
        write!(out, r#"style="image-rendering:pixelated" "#)?;
        return writeln!(out, r#"href="data:image/png;base64,{data}"/>"#);
    }
    let (wide, height) = (area.width / cols, area.height / (colours.len() / cols).max(1));
    writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
    for (row, colours) in colours.chunks(cols).enumerate() {
        let (mut x, y) = (area.x, area.y + row * height);
        for run in colours.chunk_by(|a, b| a == b) {
            let width = run.len() * wide;
            rectangle(out, Area { x, y, width, height }, run[0])?;
            x += width;
        }
    }
    writeln!(out, "</g>")
}

fn rectangle(out: &mut impl Write, area: Area, colour: Rgb) -> io::Result<()> {
    writeln!(out, r#"<rect {} fill="{}"/>"#, place(area), hex(colour))
}

fn place(Area { x, y, width, height }: Area) -> String {
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text as the content of an element. XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[test]
fn markup_in_text_stays_text() {
    assert_eq!(escape("<b>&\u{1}</b>"), "&lt;b&gt;&amp; &lt;/b&gt;");
}
