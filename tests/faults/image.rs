//! A file of one section, taken apart by docs/format.md alone.

use std::ops::Range;

use hoptable::{ErrorKind, Tables};

use crate::golden;

const FRAME: &[(&str, usize)] = &[
    ("magic", 8),
    ("version", 4),
    ("header length", 4),
    ("file length", 8),
    ("checksums", 8),
    ("sections", 8),
    ("kind", 4),
    ("offset", 8),
    ("length", 8),
    ("description length", 8),
    ("name length", 8),
    ("name", 1),
];
const GRID: &[(&str, usize)] =
    &[("limit", 4), ("rectangles", 1), ("folded", 2), ("width", 1), ("heads", 4), ("entries", 4)];
const BAKED: &[(&str, usize)] = &[
    ("rows", 4),
    ("cols", 4),
    ("open", 4),
    ("width", 1),
    ("record bytes", 4),
    ("root bits", 1),
    ("nodes", 4),
    ("pattern bytes", 4),
];
const WEIGHTED: &[(&str, usize)] = &[("form", 4), ("lane bytes", 1), ("has costs", 1)];
const LABELS: &[(&str, usize)] = &[
    ("rows", 4),
    ("cols", 4),
    ("form", 4),
    ("lane bytes", 1),
    ("total bits", 1),
    ("pattern bits", 1),
    ("side bytes", 8),
    ("patterns", 4),
    ("has costs", 1),
];
const COSTS: &[(&str, usize)] = &[("diagonal", 4), ("most units", 8), ("palette", 4), ("steps", 4)];

#[derive(Clone)]
pub struct Image {
    pub bytes: Vec<u8>,
    /// Where the sound file had its fields and arrays.
    pub fields: Vec<(&'static str, Range<usize>)>,
    pub arrays: Vec<(&'static str, Range<usize>)>,
    pub header_end: usize,
}

impl Image {
    pub fn of(name: &str) -> Self {
        Self::new(golden::bytes(name), golden::has_costs(name))
    }

    pub fn new(bytes: Vec<u8>, has_costs: bool) -> Self {
        let mut image = Self { bytes, fields: Vec::new(), arrays: Vec::new(), header_end: 0 };
        image.add_fields(0, FRAME);
        let moves = image.field("name").start + image.get("name length");
        image.add_fields(moves, &[("moves", 8), ("step", 8), ("range", 4)]);
        image.header_end = 32 + image.get("header length");
        let costs = if has_costs { COSTS } else { &[] };
        let tail = match image.get("kind") {
            1 => GRID.to_vec(),
            2 => BAKED.to_vec(),
            3 => [BAKED, WEIGHTED, costs].concat(),
            _ => [LABELS, costs].concat(),
        };
        image.add_fields(image.header_end - tail.iter().map(|f| f.1).sum::<usize>(), &tail);
        let mut at = image.get("offset");
        for (name, length) in image.array_lengths() {
            image.arrays.push((name, at..at + length));
            at = (at + length + 32).next_multiple_of(64);
        }
        assert_eq!(at, image.bytes.len(), "the arrays do not fill the file");
        image
    }

    fn add_fields(&mut self, mut at: usize, fields: &[(&'static str, usize)]) {
        for &(name, length) in fields {
            self.fields.push((name, at..at + length));
            at += length;
        }
    }

    fn array_lengths(&self) -> Vec<(&'static str, usize)> {
        let get = |name| self.get(name);
        if get("kind") >= 2 {
            return self.baked_array_lengths();
        }
        let places = |folded| if folded == 1 { get("limit") } else { 2 * get("limit") - 1 };
        let (rows, cols) = (places(get("folded") & 1), places(get("folded") >> 8));
        vec![
            ("cells", rows * cols * get("width")),
            ("spans", rows * 8),
            ("heads", get("heads") * 4),
            ("overhangs", get("entries") * 8),
            ("extras", get("entries") * 2),
        ]
    }

    fn baked_array_lengths(&self) -> Vec<(&'static str, usize)> {
        let get = |name| self.get(name);
        let (area, kind) = (get("rows") * get("cols"), get("kind"));
        let sides = if kind > 2 && get("form") == 2 { 2 } else { 1 };
        let mut arrays = if kind == 4 {
            vec![
                ("tiles", get("rows").div_ceil(4) * get("cols").div_ceil(8) * 16),
                ("records", sides * get("side bytes") + 64),
                ("patterns", get("patterns") * 32),
            ]
        } else {
            vec![
                ("squares", area.div_ceil(32) * 8),
                ("records", sides * get("open") * get("record bytes")),
                ("nodes", sides * get("nodes") * 16),
                ("patterns", get("pattern bytes")),
            ]
        };
        if kind > 2 && get("has costs") == 1 && get("palette") > 0 {
            let bits = get("palette").next_power_of_two().ilog2().max(1) as usize;
            let terrain = (area * get("steps").max(1) * bits).div_ceil(8);
            arrays.extend([("palette", 4 * get("palette")), ("terrain", terrain)]);
        } else if kind > 2 {
            arrays.extend([("palette", 0), ("terrain", 0)]);
        }
        arrays
    }

    pub fn field(&self, name: &str) -> Range<usize> {
        self.fields.iter().find(|field| field.0 == name).unwrap().1.clone()
    }

    pub fn array(&self, name: &str) -> Range<usize> {
        self.arrays.iter().find(|array| array.0 == name).unwrap().1.clone()
    }

    pub fn get(&self, field: &str) -> usize {
        self.bytes[self.field(field)].iter().rfold(0, |value, &b| value << 8 | usize::from(b))
    }

    /// A copy with one field changed.
    pub fn set(&self, field: &str, value: usize) -> Self {
        let field = self.field(field);
        self.put(field.start, &(value as u64).to_le_bytes()[..field.len()])
    }

    /// A copy with these bytes changed.
    pub fn put(&self, at: usize, bytes: &[u8]) -> Self {
        let mut image = self.clone();
        image.bytes[at..][..bytes.len()].copy_from_slice(bytes);
        image
    }

    /// A file that lists a copy of the section `count` times, each `stride` after the last.
    pub fn repeated(&self, count: usize, stride: usize) -> Self {
        let listing = &self.bytes[self.field("kind").start..self.header_end];
        let header = 8 + count * listing.len();
        let first = (32 + header).next_multiple_of(64);
        let mut image = self.set("sections", count).set("header length", header);
        image.bytes.truncate(self.field("kind").start);
        for offset in (0..count).map(|index| (first + index * stride) as u64) {
            image.bytes.extend([&listing[..4], &offset.to_le_bytes(), &listing[12..]].concat());
        }
        image.bytes.resize(first, 0);
        for index in 0..count {
            image.bytes.resize(first + index * stride, 0);
            image.bytes.extend(&self.bytes[self.get("offset")..]);
        }
        image.set("file length", image.bytes.len())
    }

    /// The bytes, with both checksums repaired.
    pub fn sealed(self) -> Vec<u8> {
        let mut bytes = self.bytes;
        let body = crc32fast::hash(&bytes[32..]);
        bytes[24..28].copy_from_slice(&body.to_le_bytes());
        let preamble = crc32fast::hash(&bytes[..28]);
        bytes[28..32].copy_from_slice(&preamble.to_le_bytes());
        bytes
    }
}

/// The message with which these bytes are refused.
#[track_caller]
pub fn refusal(bytes: Vec<u8>) -> String {
    let error = Tables::from_bytes(bytes).expect_err("bad bytes were accepted");
    assert_eq!(error.kind(), ErrorKind::Table, "{error}");
    error.to_string()
}
