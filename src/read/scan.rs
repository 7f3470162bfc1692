//! Looks at many bytes at once, in text so short that a call of `memchr` would cost more than the search.

use std::borrow::Cow;

use wide::{i8x16, u8x16};

/// How many bytes one vector instruction compares.
const LANES: usize = 16;

/// The position of the first byte that is any of the `wanted`.
#[inline(always)]
pub fn position<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    // The mask has a bit for each byte of the chunk that is wanted.
    let mask_of = |chunk: [u8; LANES]| {
        let mut equal = u8x16::splat(0);
        for byte in wanted {
            equal |= u8x16::from_array(chunk).simd_eq(u8x16::splat(byte));
        }
        equal.to_bitmask()
    };
    let (chunks, tail) = text.as_chunks::<LANES>();
    for (index, &chunk) in chunks.iter().enumerate() {
        if let mask @ 1.. = mask_of(chunk) {
            return Some(LANES * index + mask.trailing_zeros() as usize);
        }
    }
    // The last sixteen bytes cover the tail, and overlap only bytes that are known not to match.
    match text.last_chunk() {
        Some(&last) => {
            let mask = mask_of(last);
            (mask != 0).then(|| text.len() - LANES + mask.trailing_zeros() as usize)
        }
        None => tail.iter().position(|byte| wanted.contains(byte)),
    }
}

/// Visits each position of the `wanted` byte, in order.
#[inline(always)]
pub fn for_each_position(text: &[u8], wanted: u8, mut visit: impl FnMut(usize)) {
    const CHUNKS_PER_MASK: usize = u64::BITS as usize / LANES;
    let Some(&last) = text.last_chunk() else {
        return (0..text.len()).filter(|&position| text[position] == wanted).for_each(visit);
    };
    let mask_of = |chunk: [u8; LANES]| u64::from(u8x16::from_array(chunk).simd_eq(u8x16::splat(wanted)).to_bitmask());
    let mut visit_set_bits = |start: usize, mut mask: u64| {
        while mask != 0 {
            visit(start + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    };
    let (chunks, tail) = text.as_chunks();
    // The processor cannot predict when the loop over a mask ends, so each mask covers as many bytes as it can.
    for (index, group) in chunks.chunks(CHUNKS_PER_MASK).enumerate() {
        let mask = group.iter().rfold(0, |later, &chunk| later << LANES | mask_of(chunk));
        visit_set_bits(CHUNKS_PER_MASK * LANES * index, mask);
    }
    visit_set_bits(text.len() - tail.len(), mask_of(last) >> (LANES - tail.len()));
}

/// The three numbers in `04:51:15`, or in the like with another separator. All eight bytes are read as one integer.
#[inline(always)]
pub fn three_pairs(text: [u8; 8], separator: u8) -> Option<[u32; 3]> {
    // Adding this sets a byte's top bit if it is past 9 where a digit belongs, or past 0 where a separator does.
    const HEADROOM: u64 = u64::from_le_bytes([0x76, 0x76, 0x7f, 0x76, 0x76, 0x7f, 0x76, 0x76]);
    const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    let zeros = [b'0', b'0', separator, b'0', b'0', separator, b'0', b'0'];
    let digits = u64::from_le_bytes(text) ^ u64::from_le_bytes(zeros);
    let is_valid = (digits | digits.wrapping_add(HEADROOM)) & TOP_BITS == 0;
    // Each byte becomes ten times itself plus the next.
    let [first, _, _, second, _, _, third, _] = digits.wrapping_mul(10).wrapping_add(digits >> 8).to_le_bytes();
    is_valid.then_some([first.into(), second.into(), third.into()])
}

/// Whether every byte is ASCII and above the space.
#[inline(always)]
pub fn is_graphic(text: &[u8]) -> bool {
    // As signed numbers, the bytes beyond ASCII are negative, so that one comparison serves for both tests.
    const SPACE: i8 = b' '.cast_signed();
    let Some(last) = text.last_chunk::<LANES>() else { return text.iter().all(|&byte| byte.cast_signed() > SPACE) };
    let signed = |chunk: &[u8; LANES]| i8x16::from_array(chunk.map(u8::cast_signed));
    let (chunks, _) = text.as_chunks();
    let least = chunks.iter().map(signed).fold(signed(last), i8x16::min);
    least.simd_gt(i8x16::splat(SPACE)).all()
}

/// The same as `String::from_utf8_lossy`, and several times faster on valid text.
pub fn utf8_lossy(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_read_as_one_byte_at_a_time() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..20_000 {
            let mut text = *b"00:00:00";
            for digit in [0, 1, 3, 4, 6, 7] {
                text[digit] = random.u8(b'0'..=b'9');
            }
            if let Some(damaged) = text.get_mut(random.usize(..12)) {
                *damaged = random.u8(..);
            }
            let digit = |at: usize| char::from(text[at]).to_digit(10);
            let pair = |at: usize| Some(10 * digit(at)? + digit(at + 1)?);
            let expected = || Some([pair(0)?, pair(3)?, pair(6)?]).filter(|_| [text[2], text[5]] == *b"::");
            assert_eq!(three_pairs(text, b':'), expected(), "{text:?}");
        }
    }

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..5_000 {
            let text = Vec::from_iter((0..random.usize(..150)).map(|_| random.u8(..60)));
            assert_eq!(position(&text, [0, 7]), text.iter().position(|byte| matches!(byte, 0 | 7)), "{text:?}");

            let shifted = Vec::from_iter(text.iter().map(|&byte| if byte == 0 { 200 } else { byte + 31 }));
            assert_eq!(is_graphic(&shifted), shifted.iter().all(u8::is_ascii_graphic), "{shifted:?}");

            let mut positions = Vec::new();
            for_each_position(&text, 7, |position| positions.push(position));
            assert_eq!(positions, Vec::from_iter((0..text.len()).filter(|&at| text[at] == 7)), "{text:?}");
        }
    }
}
