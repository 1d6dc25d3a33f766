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
    // Root numbers of 32 bits are allowed, but these then name no node.
    refused(labels.set("root bits", 32), "impossible node");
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

/// Conversion reads every entry, so it also refuses a possible node that its entries do not suit.
#[test]
fn released_nodes_must_be_possible_and_suit_their_entries() {
    let file = Image::of("labels");
    let (node, nodes, patterns) =
        (file.array("nodes").start, file.get("nodes"), file.get("pattern bytes"));
    let children = |first, count| [word(first), word(count)].concat();
    for (at, bytes) in [
        (0, &word(patterns - 1)[..]),
        (0, &word(usize::MAX)),
        (4, &children(0, 1)),
        (4, &children(nodes, 1)),
        (4, &children(usize::MAX, 2)),
        (12, &[0]),
        (12, &[33]),
        (13, &[0, 0, 0]),
        (13, &[58, 0, 0]),
        (13, &[0, 30, 0]),
        (13, &[57, 29, 28]),
    ] {
        refused(file.put(node + at, bytes), "impossible node");
    }
    // A node with no children ends its labels too soon, which only the deep check can tell.
    assert!(accepted(file.put(node + 4, &children(usize::MAX, 0))).verify().is_err());
}

#[test]
fn labels_must_have_possible_widths_and_a_possible_form() {
    let [moves, sqrt2, lanes] = ["flat-labels", "flat-sqrt2", "flat-lanes"].map(Image::of);
    let widths = |total, pattern| sqrt2.set("total bits", total).set("pattern bits", pattern);
    for (total, pattern) in [(0, 14), (61, 0), (1, 33), (1, 12), (13, 0), (255, 255)] {
        refused(widths(total, pattern), "impossible widths");
    }
    // These are possible, but give records of another length.
    for (total, pattern) in [(1, 13), (14, 0), (60, 32)] {
        refused(widths(total, pattern), "impossible tile");
    }
    for bytes in [0, 3, 16] {
        refused(sqrt2.set("lane bytes", bytes), "impossible widths");
    }
    refused(sqrt2.set("form", 3), "cannot be read");
    for file in [&moves, &sqrt2] {
        refused(file.set("form", 1), "impossible form");
        refused(file.set("rows", 0), "map has an impossible size");
        refused(file.set("side bytes", usize::MAX), "does not match its description");
        refused(file.set("patterns", usize::MAX), "does not match its description");
        refused(file.repeated(2, file.get("length")), "two baked maps");
    }
    refused(lanes.set("form", 0), "does not match its description");
}

#[test]
fn tiles_must_lie_on_the_board_and_their_records_follow_one_another() {
    for file in ["flat-labels", "flat-lanes", "flat-wide"].map(Image::of) {
        for at in file.array("tiles") {
            refused(file.put(at, &[file.bytes[at] ^ 0x80]), "impossible tile");
        }
    }
    // The records keep their places if an open square moves just off the board.
    let file = Image::of("flat-swamp");
    let (rows, cols, last) =
        (file.get("rows") % 4, file.get("cols") % 8, file.array("tiles").end - 16);
    let open = u32::from_le_bytes(*file.bytes[last..].first_chunk().unwrap());
    assert!(rows > 0 && cols > 0 && open > 0);
    for past in [cols, 8 * rows] {
        refused(file.put(last, &(open & (open - 1) | 1 << past).to_le_bytes()), "impossible tile");
    }
}

#[test]
fn released_labels_must_have_a_possible_form() {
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
    for bits in [[58, 0, 0], [0, 30, 0], [0, 29, 29]] {
        refused(sqrt2.put(node + 13, &bits), "impossible node");
    }
}

#[test]
fn costs_must_be_possible() {
    check_costs(["swamp", "lanes"].map(Image::of));
    check_costs(["flat-swamp", "flat-lanes"].map(Image::of));
}

fn check_costs([swamp, lanes]: [Image; 2]) {
    let palette = swamp.array("palette").start;
    accepted(swamp.set("diagonal", 1_000_000_000));
    refused(swamp.set("diagonal", 1_000_000_001), "impossible costs");
    accepted(swamp.set("most units", (1 << 60) - 1));
    // Above the bound stand the costs' decimals beyond three.
    accepted(swamp.set("most units", 9 << 60));
    refused(swamp.set("most units", 10 << 60), "impossible costs");
    accepted(swamp.put(palette, &word(1_000_000_000)));
    refused(swamp.put(palette, &word(1_000_000_001)), "impossible costs");
    // The palette has three costs, and two bits can name a fourth.
    refused(swamp.put(swamp.array("terrain").start, &[3]), "impossible costs");
    refused(swamp.set("steps", 1).set("form", 0), "1 steps");
    refused(lanes.set("range", 2), "range");
}
