//! Every form of batch: plain lines, tuples, JSON and CSV. The shortcut agrees with its full parser.

#![no_main]

#[path = "../../src/bin/hoptable/json/read.rs"]
mod json;
#[path = "../../src/bin/hoptable/batch/opening.rs"]
#[allow(dead_code, reason = "only the program answers the held lines")]
mod opening;
#[path = "../../src/bin/hoptable/batch/scenario.rs"]
mod scenario;
#[path = "../../src/bin/hoptable/batch/sheet.rs"]
#[allow(dead_code, reason = "only the program writes sheets")]
mod sheet;
#[path = "../../src/bin/hoptable/batch/tuple.rs"]
mod tuple;

use hoptable::internal::{Catalog, Fields, Line, parse_line, scan_numeric_line};

use opening::{Form, Opening};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((query, len)) = scan_numeric_line(bytes) {
        assert_eq!(bytes.iter().position(|&byte| byte == b'\n'), Some(len - 1));
        assert_eq!(parse_line(&bytes[..len]), Ok(Line::Query(query)));
    }
    read_lines(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        _ = tuple::read(text);
        let mut fields = Fields::default();
        if json::read_query(text, &mut fields).is_ok() {
            let (notation, board) = (Default::default(), hoptable::Board::INFINITE);
            _ = (fields.ends(), fields.aim(notation, board), fields.field(notation, board));
        }
        _ = json::read_batch(text, &mut Fields::default());
    }
});

fn read_lines(bytes: &[u8]) {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut opening = Opening::default();
    let form = lines.find_map(|line| opening.take(line, Default::default()).transpose());
    opening.is_owed_an_answer();
    match form {
        Some(Ok(Form::Sheet(mut sheet))) => {
            let catalog = Catalog::new(Vec::new(), Default::default(), Default::default()).unwrap();
            for line in lines {
                let Ok(is_whole) = sheet.rows.push(line) else { return };
                if is_whole {
                    _ = sheet.fields(&catalog).map(|fields| fields?.ends().ok());
                }
            }
        }
        Some(Ok(Form::Scenarios(mut scenarios))) => {
            lines.for_each(|line| _ = scenarios.read(&String::from_utf8_lossy(line), None));
        }
        _ => lines.for_each(|line| _ = parse_line(line)),
    }
}
