//! Boards with walls.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use hoptable::{Board, Map};

use crate::arguments::{create, given, hoptable_square, utf8};
use crate::status::status;

/// A board and its walls. Queries share it, and a change waits for those that are under way.
pub struct hoptable_map(RwLock<Map>);

impl hoptable_map {
    pub(crate) fn new(map: Map) -> Self {
        Self(RwLock::new(map))
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Map> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes a board with no walls. Each side runs from 1 to 10^15.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_map_new(
    rows: u64,
    cols: u64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_map>>>>,
) -> i32 {
    create(out, || Ok(hoptable_map::new(Map::new(Board::new(rows, cols)?))))
}

/// Makes the infinite board, with no walls. Its rows and columns may be negative.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_map_infinite(
    out: Option<&mut MaybeUninit<Option<Box<hoptable_map>>>>,
) -> i32 {
    create(out, || Ok(hoptable_map::new(Map::new(Board::INFINITE))))
}

/// Reads the text of a map file: lines of '.' and '#', or the Moving AI format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_map_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_map>>>>,
) -> i32 {
    // SAFETY: the header's pointer rules.
    create(out, || Ok(hoptable_map::new(unsafe { utf8(text, "text") }?.parse()?)))
}

/// Gives the board's size, which is 0 by 0 for the infinite one.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_map_size(
    map: Option<&hoptable_map>,
    rows: Option<&mut MaybeUninit<u64>>,
    cols: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    status(|| {
        let size = given(map, "map")?.read().board().size().unwrap_or_default();
        given(rows, "rows")?.write(size.0);
        given(cols, "cols")?.write(size.1);
        Ok(())
    })
}

/// Puts a wall on a square or takes it off, in O(1), or O(log walls) on an infinite or huge board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_map_set_wall(
    map: *mut hoptable_map,
    square: hoptable_square,
    wall: bool,
) -> i32 {
    status(|| {
        // SAFETY: the header's pointer rules. Other threads may hold it, so it is never `&mut`.
        let map = unsafe { map.as_ref() };
        let mut map = given(map, "map")?.0.write().unwrap_or_else(PoisonError::into_inner);
        if wall { map.block(square) } else { map.unblock(square) }?;
        Ok(())
    })
}

/// Tells whether a square has a wall. One that is off the board has none.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_map_has_wall(
    map: Option<&hoptable_map>,
    square: hoptable_square,
    wall: Option<&mut MaybeUninit<bool>>,
) -> i32 {
    status(|| {
        given(wall, "wall")?.write(given(map, "map")?.read().is_blocked(square));
        Ok(())
    })
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_map_free(map: Option<Box<hoptable_map>>) {
    drop(map);
}
