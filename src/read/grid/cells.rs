//! The cells of one row, without the spaces around each. They share one buffer, which the next row reuses.

use crate::read::scan;

#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// All the cells, each followed by a separator of one byte.
    text: String,
    /// The position of each separator.
    ends: Vec<usize>,
    /// True if some cell may have spaces around it, which are then removed when it is asked for.
    needs_trimming: bool,
}

impl Cells {
    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
        self.needs_trimming = false;
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell.trim());
        self.ends.push(self.text.len());
        self.text.push('|');
    }

    /// Replaces them by the cells of a line in which nothing is quoted. The separator must be ASCII.
    pub fn split(&mut self, line: &str, separator: u8) {
        self.clear();
        self.text.push_str(line);
        self.text.push(separator.into());
        scan::for_each_position(line.as_bytes(), separator, |end| self.ends.push(end));
        self.ends.push(line.len());
        // One look at the whole line is quicker than a look at both ends of each cell.
        self.needs_trimming = !scan::is_graphic(line.as_bytes());
    }

    #[inline]
    pub fn get(&self, column: usize) -> Option<&str> {
        self.untrimmed(column).map(|cell| if self.needs_trimming { trimmed(cell) } else { cell })
    }

    /// A cell of a line that was split still has the spaces around it here.
    #[inline]
    pub fn untrimmed(&self, column: usize) -> Option<&str> {
        let end = *self.ends.get(column)?;
        let start = column.checked_sub(1).map_or(0, |previous| self.ends[previous] + 1);
        self.text.get(start..end)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.len()).map(|column| self.get(column).unwrap_or_default())
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The length of all the cells together, with a separator for each.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}

#[inline(never)]
fn trimmed(cell: &str) -> &str {
    if matches!(cell.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']) { cell } else { cell.trim() }
}
