//! Numbers, amounts and texts as bytes. Each `take_` undoes the `push_` of its name, and moves the slice on.

use super::SnapshotError;
use super::error::ensure;

/// No amount in real data comes near this, and sums of amounts below it stay finite.
const MAX_AMOUNT: f64 = 1e15;

/// Unsigned LEB128: seven bits to a byte, the lowest first, with the top bit set in all bytes but the last.
pub fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline(always)]
pub fn take_number(bytes: &mut &[u8]) -> Result<u64, SnapshotError> {
    match **bytes {
        [small @ ..0x80, ref rest @ ..] => {
            *bytes = rest;
            Ok(small.into())
        }
        _ => take_long_number(bytes),
    }
}

fn take_long_number(bytes: &mut &[u8]) -> Result<u64, SnapshotError> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first().ok_or(SnapshotError::Content)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(SnapshotError::Content)
}

/// A float's bytes are reversed, which makes a round one a small number.
pub fn push_amount(bytes: &mut Vec<u8>, amount: f64) {
    push_number(bytes, amount.to_bits().swap_bytes());
}

pub fn take_amount(bytes: &mut &[u8]) -> Result<f64, SnapshotError> {
    take_amount_up_to(bytes, MAX_AMOUNT)
}

pub fn take_amount_up_to(bytes: &mut &[u8], largest: f64) -> Result<f64, SnapshotError> {
    let amount = f64::from_bits(take_number(bytes)?.swap_bytes());
    ensure((0.0..=largest).contains(&amount)).map(|()| amount)
}

pub fn push_text(bytes: &mut Vec<u8>, text: &str) {
    push_number(bytes, text.len() as u64);
    bytes.extend(text.as_bytes());
}

pub fn take_text<'a>(bytes: &mut &'a [u8]) -> Result<&'a str, SnapshotError> {
    let length = take_number(bytes)?;
    str::from_utf8(take_bytes(bytes, length)?).map_err(|_| SnapshotError::Content)
}

pub fn take_bytes<'a>(bytes: &mut &'a [u8], length: u64) -> Result<&'a [u8], SnapshotError> {
    bytes.split_off(..usize::try_from(length).unwrap_or(usize::MAX)).ok_or(SnapshotError::Content)
}
