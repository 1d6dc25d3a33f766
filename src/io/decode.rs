//! Text as UTF-8, however it was saved.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The most bytes that are looked at to tell the encoding.
const HEAD: usize = 4096;

/// The input as UTF-8 without a byte-order mark. Bytes that are not UTF-16 pass through unchecked.
///
/// It waits for no more than the first line, whose writer may be waiting for an answer.
pub fn decoded(input: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    Ok(Box::new(Decoded::new(input)?))
}

/// What [`decoded`] gives, for an input that may be borrowed or bound to its thread.
pub(crate) enum Decoded<R> {
    Utf8(Rejoined<R>),
    Utf16(DecodeReaderBytes<Rejoined<R>, Vec<u8>>),
}

/// The bytes that were looked at, and the rest of the input.
type Rejoined<R> = io::Chain<Cursor<Vec<u8>>, io::Take<R>>;

impl<R: Read> Decoded<R> {
    pub fn new(mut input: R) -> io::Result<Self> {
        let mut head = read_head(&mut input)?;
        let (encoding, mark) = Encoding::for_bom(&head).unwrap_or_else(|| (guess(&head), 0));
        // A terminal reports its end only once, so it must not be asked again.
        let ended = head.len() < HEAD && !head.contains(&b'\n');
        head.drain(..mark);
        let bytes = Cursor::new(head).chain(input.take(if ended { 0 } else { u64::MAX }));
        Ok(if encoding == UTF_8 {
            Self::Utf8(bytes)
        } else {
            Self::Utf16(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
        })
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Utf8(text) => text.read(buffer),
            Self::Utf16(text) => text.read(buffer),
        }
    }
}

/// Reads until it has a line feed, [`HEAD`] bytes or the whole input.
fn read_head(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut len) = (vec![0; HEAD], 0);
    while len < HEAD && !head[..len].contains(&b'\n') {
        match input.read(&mut head[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(len);
    Ok(head)
}

/// Our inputs are mostly ASCII, which in UTF-16 has a zero in every other byte.
fn guess(head: &[u8]) -> &'static Encoding {
    let units = head.as_chunks::<2>().0;
    let mostly_text = |value: fn([u8; 2]) -> u16| {
        let is_text = |&&unit: &&[u8; 2]| matches!(value(unit), 9..=13 | 32..=126);
        2 * units.iter().filter(is_text).count() > units.len()
    };
    if mostly_text(u16::from_le_bytes) {
        UTF_16LE
    } else if mostly_text(u16::from_be_bytes) {
        UTF_16BE
    } else {
        UTF_8
    }
}
