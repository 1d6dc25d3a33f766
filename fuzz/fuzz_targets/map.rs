//! A MovingAI map or a text grid is refused, or is the same map when drawn and read again.

#![no_main]

use hoptable::Map;
use hoptable::internal::read_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(map) = read_map(bytes) else { return };
    let (rows, cols) = map.board().size().unwrap();
    let mut drawn = vec![vec![b'.'; cols as usize]; rows as usize];
    for wall in map.walls() {
        drawn[wall.row as usize][wall.col as usize] = b'@';
    }
    assert_eq!(map.walls().count(), map.wall_count());
    let text = String::from_utf8(drawn.join(&b'\n')).unwrap();
    assert_eq!(text.parse::<Map>(), Ok(map));
});
