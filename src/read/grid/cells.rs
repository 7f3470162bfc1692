//! The cells of one row, without the spaces around each.

use crate::read::scan;

#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// A separator of one byte follows each cell.
    text: String,
    /// Where those are.
    ends: Vec<usize>,
    has_spaces: bool,
}

impl Cells {
    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
        self.has_spaces = false;
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell.trim());
        self.ends.push(self.text.len());
        self.text.push('|');
    }

    /// Makes them those of a line in which nothing is quoted. The separator is ASCII.
    pub fn split(&mut self, line: &str, separator: u8) {
        self.clear();
        self.text.push_str(line);
        self.text.push(separator.into());
        scan::for_each(line.as_bytes(), separator, |end| self.ends.push(end));
        self.ends.push(line.len());
        // Looking at the whole line at once is quicker than at the ends of each cell.
        self.has_spaces = !scan::is_graphic(line.as_bytes());
    }

    #[inline]
    pub fn get(&self, column: usize) -> Option<&str> {
        let (end, start) = (*self.ends.get(column)?, column.checked_sub(1).map_or(0, |before| self.ends[before] + 1));
        self.text.get(start..end).map(|cell| if self.has_spaces { trimmed(cell) } else { cell })
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.len()).map(|column| self.get(column).unwrap_or_default())
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// With a separator for each cell.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}

#[inline(never)]
fn trimmed(cell: &str) -> &str {
    if matches!(cell.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']) { cell } else { cell.trim() }
}
