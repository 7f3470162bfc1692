//! Asks for memory in ways that can fail, so that too large a file is refused and does not end the program.

use super::error::ReadError;

/// Up to this many items, memory is plentiful.
const FEW_ITEMS: usize = 1 << 20;
const SMALLEST_CAPACITY: usize = 64;
/// About what `load` needs for each attempt that came as a row.
const LOAD_BYTES_PER_ROW: usize = 300;

/// Like `Vec::push`, except that a long vector grows by only an eighth.
#[inline]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), ReadError> {
    if items.len() == items.capacity() {
        let more = if items.len() < FEW_ITEMS { items.len().max(SMALLEST_CAPACITY) } else { items.len() / 8 };
        items.try_reserve_exact(more)?;
    }
    items.push(item);
    Ok(())
}

/// `load` cannot recover from a lack of memory, so this tries beforehand whether there is enough for so many rows.
pub fn check_room_to_load(rows: usize) -> Result<(), ReadError> {
    if rows > FEW_ITEMS {
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact(rows.saturating_mul(LOAD_BYTES_PER_ROW))?;
        std::hint::black_box(&trial);
    }
    Ok(())
}
