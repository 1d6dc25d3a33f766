//! Whole numbers.

use crate::error::{Error, Result, quoted};

/// Undoes a typographic minus, `3.0` and numpy's exponent. `1.000` stays, since it may mean a thousand.
fn plain(text: &str) -> std::borrow::Cow<'_, str> {
    if let Some(number) = unrounded(text) {
        return number.to_string().into();
    }
    let text = text.strip_suffix(".0").or_else(|| text.strip_suffix(".00")).unwrap_or(text);
    text.strip_prefix(['−', '–']).map_or(text.into(), |digits| format!("-{digits}").into())
}

/// The whole number in `1.200000000000000000e+01`, as numpy.savetxt writes 12. With 17 digits or
/// more, a double was written without loss.
fn unrounded(text: &str) -> Option<i64> {
    if text.len() < "1.0000000000000000e0".len() {
        return None;
    }
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (units, decimals) =
        mantissa.split_once('.').filter(|(_, decimals)| decimals.len() >= 16)?;
    let (whole, fraction) = decimals.split_at_checked(exponent.parse().ok()?)?;
    let number: i64 = format!("{units}{whole}").parse().ok()?;
    // Past 2^53, a double may itself be a rounded integer.
    let is_exact = fraction.bytes().all(|digit| digit == b'0') && number.unsigned_abs() < 1 << 53;
    (is_exact && is_integer(units)).then_some(number)
}

/// Whether the text is digits, with or without a sign.
pub(super) fn is_integer(text: &str) -> bool {
    let text = plain(text);
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn integer(text: &str) -> Result<i64> {
    plain(text).parse().map_err(|_| {
        if is_integer(text) {
            Error::limit(format!("the number {} is too large: the limit is 10^15", quoted(text)))
        } else {
            let other = || Error::input(format!("{} is not a whole number", quoted(text)));
            scientific(text).unwrap_or_else(other)
        }
    })
}

/// The error for a number such as `1.23E+05`, which is how a spreadsheet may round 123456.
pub(super) fn scientific(text: &str) -> Option<Error> {
    (text.contains(['e', 'E']) && text.parse::<f64>().is_ok()).then(|| {
        let text = quoted(text);
        Error::input(format!("{text} has an exponent, and may have lost digits: write them all"))
    })
}

/// The value and the count of the digits that start these bytes, if there are one to seven.
///
/// It works on all eight bytes at once, because a loop over digits mispredicts on every number.
#[inline]
pub(super) fn leading_digits(bytes: [u8; 8]) -> Option<(i64, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(bytes) ^ (EACH * b'0' as u64);
    // Adding 0x76 sets the top bit of a value over 9. A carry only spoils bytes after such a one.
    let others = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
    let count = others.trailing_zeros() as usize / 8;
    if !(1..8).contains(&count) {
        return None;
    }
    let ones = values << (64 - 8 * count);
    // Each step joins neighbouring lanes. What overflows belongs to a lane that is dropped.
    let pairs = ones.wrapping_mul(10).wrapping_add(ones >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16) & 0x0000_ffff_0000_ffff;
    Some((i64::from(fours.wrapping_mul(10_000).wrapping_add(fours >> 32) as u32), count))
}
