//! Text as UTF-8, from UTF-8 or from UTF-16 with a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input as UTF-8 without a byte-order mark. Bytes that are not UTF-16 pass through unchecked.
///
/// It waits for no more than the first line, whose writer may be waiting for an answer.
pub fn decode(input: impl Read) -> io::Result<impl Read> {
    let mut input = BufReader::new(input);
    let head = input.fill_buf()?;
    if Encoding::for_bom(head).is_none() && starts_as_utf16(head) {
        let message = "it is UTF-16 with no byte-order mark, or binary: save it as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    // A terminal reports its end only once, so it must not be asked again.
    let rest = if head.is_empty() { 0 } else { u64::MAX };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input.take(rest)))
}

/// Whether the first line holds a zero byte, as ASCII and a line's end do in UTF-16.
fn starts_as_utf16(head: &[u8]) -> bool {
    let line = head.iter().take_while(|&&byte| byte != b'\n').count();
    head.iter().take(line + 2).any(|&byte| byte == 0)
}
