//! A map in any form is refused, or is the same map when drawn and read again.

#![no_main]

use hoptable::internal::MapFile;
use hoptable::{Legend, Map};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let new = Legend::new;
    for legend in [new(), new().walls("#"), new().walls("1"), new().open("-1..0.5")] {
        // Judging rows as they arrive must agree with judging them afterwards.
        let kept = MapFile::read(bytes, None).and_then(|file| file.map(&legend, &[]));
        let map = legend.read(bytes).ok();
        assert_eq!(map, kept.ok());
        map.into_iter().for_each(redraw);
    }
});

fn redraw(map: Map) {
    let (rows, cols) = map.board().size().unwrap();
    let mut drawn = vec![vec![b'.'; cols as usize]; rows as usize];
    for wall in map.walls() {
        drawn[wall.row as usize][wall.col as usize] = b'@';
    }
    assert_eq!(map.walls().count(), map.wall_count());
    let text = String::from_utf8(drawn.join(&b'\n')).unwrap();
    assert_eq!(text.parse::<Map>(), Ok(map));
}
