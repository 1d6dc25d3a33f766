//! Every form of batch: plain lines, tuples, JSON and CSV. Each shortcut agrees with its full parser.

#![no_main]

#[path = "../../src/bin/hoptable/fields.rs"]
mod fields;
#[path = "../../src/bin/hoptable/batch/opening.rs"]
mod opening;
#[path = "../../src/bin/hoptable/query.rs"]
#[allow(dead_code, reason = "the program reads what a request holds")]
mod query;
#[path = "../../src/bin/hoptable/serve/scan.rs"]
mod scan;
#[path = "../../src/bin/hoptable/batch/sheet.rs"]
#[allow(dead_code, reason = "only the program writes sheets")]
mod sheet;

use std::collections::HashMap;

use hoptable::internal::{Line, Notation, parse_line, scan_numeric_line};

use fields::{Fields, NAMES};
use opening::{Form, Opening};
use query::Request;
use scan::Scanned;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((query, len)) = scan_numeric_line(bytes) {
        assert_eq!(bytes.iter().position(|&byte| byte == b'\n'), Some(len - 1));
        assert_eq!(parse_line(&bytes[..len]), Ok(Line::Query(query)));
    }
    read_lines(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        _ = Request::from_tuple(text);
        _ = Fields::from_json(text).and_then(|fields| fields.between());
        read_body(text);
    }
});

fn read_lines(bytes: &[u8]) {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut opening = Opening::default();
    let form = lines.find_map(|line| opening.take(line).transpose());
    opening.is_owed_an_answer();
    let Some(Ok(Form::Sheet(mut sheet))) = form else {
        return lines.for_each(|line| _ = parse_line(line));
    };
    let (mut row, mut quoted) = (Vec::new(), false);
    for line in lines {
        row.extend(line);
        quoted = sheet.is_open(line, quoted);
        if !quoted {
            sheet.read(&row);
            _ = sheet.request(Notation::default());
            row.clear();
        }
    }
}

/// Whatever body the service's shortcut takes, serde_json reads the same queries from.
fn read_body(text: &str) {
    let texts = |fields: &Fields<'_>| NAMES.map(|name| fields.get(name).map(str::to_owned));
    let mut found: Vec<[Option<String>; NAMES.len()]> = Vec::new();
    let taken = scan::queries(text, |scanned| {
        found.push(match scanned {
            Scanned::Other(fields) => texts(fields),
            Scanned::Again(ends, object) => {
                let fields = Fields::from_json(object).unwrap();
                let parsed = ["from", "to"].map(|end| fields.get(end).unwrap().parse().unwrap());
                assert_eq!(ends, parsed);
                assert_eq!(texts(&fields)[2..], found.last().unwrap()[2..]);
                texts(&fields)
            }
        });
        Some(())
    });
    if taken.is_some() {
        let body: HashMap<&str, Vec<Fields<'_>>> = serde_json::from_str(text).unwrap();
        assert_eq!(found, body["queries"].iter().map(texts).collect::<Vec<_>>());
    }
}
