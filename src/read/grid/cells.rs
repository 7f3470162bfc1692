//! The cells of one row, without the spaces around each.

use std::ops::Range;

use crate::read::scan;

#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: String,
    ranges: Vec<Range<usize>>,
}

impl Cells {
    pub fn clear(&mut self) {
        self.text.clear();
        self.ranges.clear();
    }

    pub fn push(&mut self, cell: &str) {
        let start = self.text.len();
        self.text.push_str(cell.trim());
        self.ranges.push(start..self.text.len());
    }

    /// Makes them those of a line in which nothing is quoted. The separator is ASCII.
    pub fn split(&mut self, line: &str, separator: u8) {
        self.clear();
        self.text.push_str(line);
        let (ranges, mut start) = (&mut self.ranges, 0);
        scan::for_each(line.as_bytes(), separator, |end| ranges.push(std::mem::replace(&mut start, end + 1)..end));
        ranges.push(start..line.len());
        // Looking at the whole line at once is quicker than at the ends of each cell.
        if !scan::is_graphic(line.as_bytes()) {
            for range in ranges {
                let cell = line[range.clone()].trim_start();
                *range = range.end - cell.len()..range.end - cell.len() + cell.trim_end().len();
            }
        }
    }

    #[inline]
    pub fn get(&self, column: usize) -> Option<&str> {
        self.text.get(self.ranges.get(column)?.clone())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.ranges.iter().map(|range| &self.text[range.clone()])
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}
