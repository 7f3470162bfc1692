//! Searches that end within a line's length, where a call of `memchr` would cost more than the search.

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
    let (chunks, tail) = text.as_chunks::<16>();
    for (nth, &chunk) in chunks.iter().enumerate() {
        let mut places = u8x16::from_array(chunk).simd_eq(u8x16::splat(wanted)).to_bitmask();
        while places != 0 {
            visit(16 * nth + places.trailing_zeros() as usize);
            places &= places - 1;
        }
    }
    (text.len() - tail.len()..text.len()).filter(|&place| text[place] == wanted).for_each(visit);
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
    fn it_finds_what_a_plain_search_finds() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..5_000 {
            let text = Vec::from_iter((0..random.usize(..70)).map(|_| random.u8(..60)));
            assert_eq!(position(&text, [0, 7]), text.iter().position(|byte| matches!(byte, 0 | 7)), "{text:?}");
            let wider = Vec::from_iter(text.iter().map(|&byte| if byte == 0 { 200 } else { byte + 31 }));
            assert_eq!(is_graphic(&wider), wider.iter().all(u8::is_ascii_graphic), "{wider:?}");
            let mut places = Vec::new();
            for_each(&text, 7, |place| places.push(place));
            assert_eq!(places, Vec::from_iter((0..text.len()).filter(|&place| text[place] == 7)), "{text:?}");
        }
    }
}
