//! Each rule of the format, broken on its own under sound checksums.

use hoptable::Tables;

use crate::image::{Image, refusal};

#[track_caller]
fn refused(image: Image, cause: &str) {
    let message = refusal(image.sealed());
    assert!(message.contains("damaged") && message.contains(cause), "no {cause:?} in {message:?}");
}

#[track_caller]
fn accepted(image: Image) -> Tables {
    Tables::from_bytes(image.sealed()).unwrap()
}

fn word(value: usize) -> [u8; 4] {
    (value as u32).to_le_bytes()
}

#[test]
fn the_header_must_be_whole() {
    let file = Image::of("leaper");
    refused(file.set("version", 0), "version 0");
    refused(file.set("file length", file.bytes.len() - 1), "past its stated");
    refused(file.set("header length", file.bytes.len() - 31), "header runs past");
    refused(file.set("header length", file.get("header length") + 1), "left over");
    refused(file.set("header length", file.get("header length") - 1), "cannot be read");
    refused(file.set("rectangles", 2), "cannot be read");
}

#[test]
fn a_file_has_1_to_512_sections_and_one_baked_map_at_most() {
    let (file, baked) = (Image::of("rider"), Image::of("dense"));
    refused(file.repeated(0, 0), "lists 0 sections");
    assert_eq!(accepted(file.repeated(512, file.get("length"))).contents().count(), 512);
    refused(file.repeated(513, file.get("length")), "lists 513 sections");
    refused(baked.repeated(2, baked.get("length")), "two baked maps");
}

#[test]
fn sections_may_neither_overlap_nor_leave_gaps() {
    let file = Image::of("leaper");
    let (offset, length) = (file.get("offset"), file.get("length"));
    for image in [
        file.repeated(2, 0),
        file.repeated(2, length - 64),
        file.repeated(2, length + 64),
        file.set("offset", 0).set("length", offset + length),
        file.set("length", length - 64),
        file.set("length", length + 1),
        file.set("length", usize::MAX),
    ] {
        refused(image, "do not follow one another");
    }
}

#[test]
fn a_piece_must_be_valid() {
    for file in ["leaper", "dense"].map(Image::of) {
        refused(file.set("name", 0x1f), "printable");
        refused(file.set("name", 0x7f), "printable");
        refused(file.set("step", 0), "");
        refused(file.set("step", 1 << 31), "");
        refused(file.set("range", 0), "");
    }
}

#[test]
fn a_table_must_fit_its_description() {
    let file = Image::of("leaper");
    refused(file.set("limit", 0), "the limit 0");
    refused(file.set("limit", 8001), "the limit 8001");
    refused(file.set("limit", 8000), "does not match its description");
    refused(file.set("entries", 0), "does not match its description");
    refused(file.set("width", 0), "0-byte cells");
    refused(file.set("width", 3), "3-byte cells");
}

#[test]
fn spans_must_hold_the_listed_cells() {
    for file in ["leaper", "lopsided", "two-byte"].map(Image::of) {
        let (cells, spans, width) = (file.array("cells"), file.array("spans"), file.get("width"));
        let cols = cells.len() / width / (spans.len() / 8);
        for (row, at) in spans.clone().step_by(8).enumerate() {
            let (first, count) = (usize::from(file.bytes[at]), usize::from(file.bytes[at + 2]));
            refused(file.put(at, &[(cols + 1 - count) as u8]), "span does not hold");
            refused(file.put(at + 4, &[file.bytes[at + 4] ^ 1]), "span does not hold");
            for col in [first.wrapping_sub(1), first + count].into_iter().filter(|&c| c < cols) {
                let flags = cells.start + (row * cols + col + 1) * width - 1;
                refused(file.put(flags, &[0x80]), "span does not hold");
                refused(file.put(flags, &[0x40]), "span does not hold");
            }
        }
        // Two stray flags must not cancel out.
        let bare = (0..)
            .zip(file.bytes[spans].chunks(8))
            .find(|(_, span)| usize::from(span[0] + span[2]) + 2 <= cols);
        if let Some((row, _)) = bare {
            let [a, b] = [1, 2].map(|back| cells.start + ((row + 1) * cols - back + 1) * width - 1);
            refused(file.put(a, &[0x80]).put(b, &[0x80]), "span does not hold");
        }
        // One of the two keeps the section's length.
        let messages = [file.get("heads") - 1, file.get("heads") + 1]
            .map(|heads| refusal(file.set("heads", heads).sealed()));
        assert!(messages.iter().any(|message| message.contains("do not add up")), "{messages:?}");
    }
}

#[test]
fn lists_must_start_and_end_among_the_entries() {
    let file = Image::of("leaper");
    let (head, overhangs) = (file.array("heads").start, file.array("overhangs"));
    accepted(file.put(head, &word(file.get("entries") - 1)));
    refused(file.put(head, &word(file.get("entries"))), "past the last entry");
    refused(file.put(overhangs.end - 8, &[1]), "has no end");
    accepted(file.put(overhangs.start, &[file.get("limit") as u8 - 1]));
    refused(file.put(overhangs.start, &[file.get("limit") as u8]), "larger than the limit");
}

#[test]
fn a_baked_map_must_fit_its_description() {
    let (dense, labels) = (Image::of("dense"), Image::of("labels"));
    refused(dense.set("rows", 0), "map has an impossible size");
    refused(dense.set("rows", 1 << 31).set("cols", 1 << 31), "map has an impossible size");
    refused(dense.set("nodes", 100), "does not match its description");
    refused(dense.set("width", 2), "records have an impossible size");
    refused(dense.set("width", 3), "records have an impossible size");
    accepted(labels.set("root bits", 32));
    refused(labels.set("root bits", 33), "records have an impossible size");
}

#[test]
fn open_squares_must_be_counted_right() {
    for file in ["dense", "labels"].map(Image::of) {
        for at in file.array("squares") {
            refused(file.put(at, &[file.bytes[at] ^ 0x80]), "miscounted");
        }
    }
    // The count stays right if an open square moves just past the board's end.
    for file in ["dense", "labels"].map(Image::of) {
        let (at, past) = (file.array("squares").end - 8, file.get("rows") * file.get("cols") % 32);
        let open = u32::from_le_bytes(*file.bytes[at..].first_chunk().unwrap());
        assert!(past > 0 && open > 0);
        refused(file.put(at, &(open & (open - 1) | 1 << past).to_le_bytes()), "miscounted");
    }
}

#[test]
fn nodes_must_be_possible() {
    let file = Image::of("labels");
    let (node, nodes, patterns) =
        (file.array("nodes").start, file.get("nodes"), file.get("pattern bytes"));
    let children = |first, count| [word(first), word(count)].concat();
    for (at, just_inside, just_outside) in [
        (0, &word(patterns - 1)[..], &word(patterns)[..]),
        (4, &children(1, 1), &children(0, 1)),
        (4, &children(1, nodes - 1), &children(1, nodes)),
        (4, &children(usize::MAX, 0), &children(usize::MAX, 2)),
        (12, &[1], &[0]),
        (12, &[32], &[33]),
        (13, &[29, 0, 0], &[30, 0, 0]),
        (13, &[0, 29, 0], &[0, 30, 0]),
        (13, &[20, 20, 17], &[20, 20, 18]),
    ] {
        accepted(file.put(node + at, just_inside));
        refused(file.put(node + at, just_outside), "impossible node");
    }
}

#[test]
fn weighted_labels_must_have_a_possible_form() {
    let [sqrt2, lanes, one_way] = ["sqrt2", "lanes", "one-way"].map(Image::of);
    refused(sqrt2.set("form", 3), "cannot be read");
    refused(sqrt2.set("form", 1), "impossible form");
    refused(lanes.set("form", 0), "does not match its description");
    refused(one_way.set("width", 1), "records have an impossible size");
    refused(one_way.repeated(2, one_way.get("length")), "two baked maps");
    for bytes in [0, 3, 16] {
        refused(sqrt2.set("lane bytes", bytes), "impossible form");
    }
    // Both sides of a node must have as many hubs and the same children.
    let second = lanes.array("nodes").start + 16;
    for at in [4, 8, 12].map(|field| second + field) {
        refused(lanes.put(at, &[lanes.bytes[at] ^ 1]), "impossible node");
    }
    let node = sqrt2.array("nodes").start;
    refused(sqrt2.put(node + 12, &[32 / sqrt2.get("lane bytes") as u8 + 1]), "impossible node");
    accepted(sqrt2.put(node + 13, &[57, 29, 28]));
    for bits in [[58, 0, 0], [0, 30, 0], [0, 29, 29]] {
        refused(sqrt2.put(node + 13, &bits), "impossible node");
    }
}

#[test]
fn costs_must_be_possible() {
    let [swamp, lanes] = ["swamp", "lanes"].map(Image::of);
    let palette = swamp.array("palette").start;
    accepted(swamp.set("diagonal", 1_000_000_000));
    refused(swamp.set("diagonal", 1_000_000_001), "impossible costs");
    accepted(swamp.set("most units", (1 << 60) - 1));
    refused(swamp.set("most units", 1 << 60), "impossible costs");
    accepted(swamp.put(palette, &word(1_000_000_000)));
    refused(swamp.put(palette, &word(1_000_000_001)), "impossible costs");
    // The palette has three costs, and two bits can name a fourth.
    refused(swamp.put(swamp.array("terrain").start, &[3]), "impossible costs");
    refused(swamp.set("steps", 1).set("form", 0), "1 steps");
    refused(lanes.set("range", 2), "range");
}
