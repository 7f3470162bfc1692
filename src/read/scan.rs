//! Looks at many bytes at once, in text so short that a call of `memchr` would cost more than the search.

use wide::{i8x16, u8x16};

/// Where the first of any of the `wanted` bytes is.
#[inline(always)]
pub fn position<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks::<16>();
    let found = |chunk: [u8; 16]| {
        let mut equal = u8x16::splat(0);
        for byte in wanted {
            equal |= u8x16::from_array(chunk).simd_eq(u8x16::splat(byte));
        }
        equal.to_bitmask()
    };
    for (nth, &chunk) in chunks.iter().enumerate() {
        if let places @ 1.. = found(chunk) {
            return Some(16 * nth + places.trailing_zeros() as usize);
        }
    }
    match text.last_chunk() {
        Some(&last) => (found(last) != 0).then(|| text.len() - 16 + found(last).trailing_zeros() as usize),
        None => tail.iter().position(|byte| wanted.contains(byte)),
    }
}

/// Visits each place of the `wanted` byte.
#[inline(always)]
pub fn for_each(text: &[u8], wanted: u8, mut visit: impl FnMut(usize)) {
    let Some(&last) = text.last_chunk() else {
        return (0..text.len()).filter(|&place| text[place] == wanted).for_each(visit);
    };
    let found = |chunk: [u8; 16]| u64::from(u8x16::from_array(chunk).simd_eq(u8x16::splat(wanted)).to_bitmask());
    let mut visit_all = |start: usize, mut places: u64| {
        while places != 0 {
            visit(start + places.trailing_zeros() as usize);
            places &= places - 1;
        }
    };
    let (chunks, tail) = text.as_chunks();
    // The end of each round of visits is a branch that cannot be foreseen, so the rounds are long.
    for (nth, four) in chunks.chunks(4).enumerate() {
        visit_all(64 * nth, four.iter().rfold(0, |later, &chunk| later << 16 | found(chunk)));
    }
    visit_all(text.len() - tail.len(), found(last) >> (16 - tail.len()));
}

/// The numbers in `04:51:15`, or in the like with another separator.
#[inline(always)]
pub fn three_pairs(text: [u8; 8], separator: u8) -> Option<[u32; 3]> {
    // Each byte's top bit is set by adding this, if it is past 9 or, for a separator, past 0.
    const ROOM: u64 = u64::from_le_bytes([0x76, 0x76, 0x7f, 0x76, 0x76, 0x7f, 0x76, 0x76]);
    let zeros = [b'0', b'0', separator, b'0', b'0', separator, b'0', b'0'];
    let digits = u64::from_le_bytes(text) ^ u64::from_le_bytes(zeros);
    let is_sound = (digits | digits.wrapping_add(ROOM)) & u64::from_le_bytes([0x80; 8]) == 0;
    let [first, _, _, second, _, _, third, _] = digits.wrapping_mul(10).wrapping_add(digits >> 8).to_le_bytes();
    is_sound.then_some([first.into(), second.into(), third.into()])
}

/// Whether it is all ASCII above the space.
#[inline(always)]
pub fn is_graphic(text: &[u8]) -> bool {
    let Some(last) = text.last_chunk::<16>() else { return text.iter().all(|&byte| byte.cast_signed() > 32) };
    let signed = |chunk: &[u8; 16]| i8x16::from_array(chunk.map(u8::cast_signed));
    text.as_chunks().0.iter().map(signed).fold(signed(last), i8x16::min).simd_gt(i8x16::splat(32)).all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_read_as_one_byte_at_a_time() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..20_000 {
            let mut text = *b"00:00:00";
            [0, 1, 3, 4, 6, 7].into_iter().for_each(|at| text[at] = random.u8(b'0'..=b'9'));
            text.get_mut(random.usize(..12)).into_iter().for_each(|byte| *byte = random.u8(..));
            let pair =
                |at: usize| Some(10 * char::from(text[at]).to_digit(10)? + char::from(text[at + 1]).to_digit(10)?);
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
            let wider = Vec::from_iter(text.iter().map(|&byte| if byte == 0 { 200 } else { byte + 31 }));
            assert_eq!(is_graphic(&wider), wider.iter().all(u8::is_ascii_graphic), "{wider:?}");
            let mut places = Vec::new();
            for_each(&text, 7, |place| places.push(place));
            assert_eq!(places, Vec::from_iter((0..text.len()).filter(|&place| text[place] == 7)), "{text:?}");
        }
    }
}
