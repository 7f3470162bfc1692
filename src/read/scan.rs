//! Searches that end within a line's length, where a call of `memchr` would cost more than the search.

use wide::u8x16;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..5_000 {
            let text = Vec::from_iter((0..random.usize(..70)).map(|_| random.u8(..60)));
            assert_eq!(position(&text, [0, 7]), text.iter().position(|byte| matches!(byte, 0 | 7)), "{text:?}");
        }
    }
}
