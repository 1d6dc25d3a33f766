//! A map from bytes in any form: tells the formats apart by how they start.

use std::io::{BufReader, Cursor, Read};

use super::file::{MapFile, named};
use super::grid::Grid;
use super::legend::Legend;
use super::text;
use super::{foreign, image, json, npy, unreadable};
use crate::error::Result;
use crate::io::decode::decode;
use crate::model::map::Map;
use crate::model::square::Square;

/// How many bytes are looked at to tell the format.
const HEAD: u64 = 4096;

impl Legend {
    /// Reads a map: a grid of characters or numbers, a JSON list of rows, `.npy`, PNG or PGM.
    ///
    /// ```
    /// let map = hoptable::Legend::new().walls("1").read("0,1,0\n0,0,0".as_bytes())?;
    /// assert!(map.is_blocked((0, 1)));
    /// # Ok::<(), hoptable::Error>(())
    /// ```
    pub fn read(&self, input: impl Read) -> Result<Map> {
        MapFile::read(input, None)?.map(self, &[])
    }

    /// Reads a map, and finds the square that holds each of these characters. Each must occur
    /// exactly once, and is open whatever the legend says.
    ///
    /// ```
    /// use hoptable::{Legend, Square};
    ///
    /// let maze = "A# \n  B".as_bytes();
    /// let (map, [from, to]) = Legend::new().walls("#").read_and_find(maze, ['A', 'B'])?;
    /// assert_eq!((map.wall_count(), from, to), (1, Square::new(0, 0), Square::new(1, 2)));
    /// # Ok::<(), hoptable::Error>(())
    /// ```
    pub fn read_and_find<const N: usize>(
        &self,
        input: impl Read,
        characters: [char; N],
    ) -> Result<(Map, [Square; N])> {
        let file = MapFile::read(input, None)?;
        let mut squares = [Square::new(0, 0); N];
        for (square, character) in squares.iter_mut().zip(characters) {
            *square = file.find_one(character)?;
        }
        Ok((file.map(self, &characters)?, squares))
    }
}

impl MapFile {
    /// Parses bytes in any form. Errors, now and later, start with the `name`.
    pub fn read(mut input: impl Read, name: Option<&str>) -> Result<Self> {
        let grid = parse(&mut input).map_err(|error| named(error, name))?;
        Ok(Self { grid, name: name.map(str::to_owned) })
    }
}

fn parse(input: &mut dyn Read) -> Result<Grid> {
    let (head, input) = peek(input)?;
    if head.starts_with(npy::SIGNATURE) {
        return npy::read(input).map(Grid::Numbers);
    }
    if image::is_image(&head) {
        return image::read(input).map(Grid::Pixels);
    }
    if let Some(error) = foreign::by_signature(&head) {
        return Err(error);
    }
    let (head, input) = peek(decode(input).map_err(unreadable)?)?;
    let input = BufReader::with_capacity(1 << 16, input);
    let head = String::from_utf8_lossy(&head);
    // Such files are often one line, which may be longer than the line of a grid can be.
    if let Some(error) = foreign::by_opening(head.trim_start()) {
        return Err(error);
    }
    if json::is_list_of_rows(&head) {
        return json::read(input);
    }
    text::read(input)
}

/// The first bytes, and the whole input with them still in it.
fn peek(mut input: impl Read) -> Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD).read_to_end(&mut head).map_err(unreadable)?;
    // A terminal reports its end only once, so it must not be asked again.
    let rest = input.take(if (head.len() as u64) < HEAD { 0 } else { u64::MAX });
    Ok((head.clone(), Cursor::new(head).chain(rest)))
}
