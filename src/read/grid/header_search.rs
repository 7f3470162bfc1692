//! Finds the header among a table's first rows, below any title.

use super::row::Row;
use crate::read::values::ValueParser;
use crate::read::values::error::ValueError;

/// How many of the rows that are not blank are searched.
pub const SEARCHED_ROWS: usize = 50;
/// A row with so many known names is a header, whatever the rows below it hold.
const LEAST_KNOWN_NAMES: usize = 2;
/// Two times, or a time and a length, make a row of data.
const LEAST_FIGURES_OF_DATA: usize = 2;
/// A row of data has a task beside those two.
const LEAST_CELLS_OF_DATA: usize = 3;

/// Where a table begins. Of two readings of one text, the greater is the likelier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableTop {
    known_names: usize,
    /// How many cells from this row on hold a time, a length or a number.
    figures: usize,
    pub width: usize,
    /// The index of the header or, if there is none, of the first row of data.
    pub row: usize,
    pub is_header: bool,
}

/// `None` if the rows are no table. `named_columns` is how many columns the user has named, for a table with no header.
pub fn find(rows: &[Row], named_columns: usize, is_known_name: &dyn Fn(&str) -> bool) -> Option<TableTop> {
    let figures = rows.iter().map(|row| row.filled().filter(|cell| is_figure(cell)).count()).collect();
    let search = Search { rows, figures };
    search.header_with_known_names(is_known_name).or_else(|| {
        let Some(data) = search.first_whole_row(named_columns) else { return search.header_of_list(is_known_name) };
        Some(search.header_above(data).unwrap_or_else(|| search.top_without_header(data)))
    })
}

/// Whether it is a time, a length or a number.
fn is_figure(cell: &str) -> bool {
    let parser = ValueParser::default();
    parser.time(cell) != Err(ValueError::NotATime) || parser.length(cell, 1.0).is_ok()
}

struct Search<'r> {
    rows: &'r [Row],
    /// How many figures each row has.
    figures: Vec<usize>,
}

impl Search<'_> {
    fn top_at(&self, row: usize, is_header: bool) -> TableTop {
        let figures = self.figures[row..].iter().sum();
        TableTop { known_names: 0, figures, width: self.rows[row].cells.len(), row, is_header }
    }

    /// The first of the rows with the most known names, among those that do not look like data.
    fn header_with_known_names(&self, is_known_name: &dyn Fn(&str) -> bool) -> Option<TableTop> {
        let candidates = self.rows.iter().enumerate().rev().filter_map(|(index, row)| {
            let known_names = row.filled().filter(|name| is_known_name(name)).count();
            let is_header = known_names >= LEAST_KNOWN_NAMES
                && self.figures[index] <= known_names
                && row.count_times() < LEAST_FIGURES_OF_DATA;
            is_header.then(|| TableTop { known_names, ..self.top_at(index, true) })
        });
        candidates.max_by_key(|top| top.known_names)
    }

    /// A list may have a single figure in each row. Its header then shows by one known name, just above such a figure.
    fn header_of_list(&self, is_known_name: &dyn Fn(&str) -> bool) -> Option<TableTop> {
        let is_header = |(index, pair): &(usize, &[Row])| {
            let mut columns = pair[0].cells.iter().zip(pair[1].cells.iter());
            self.figures[*index] == 0
                && pair[0].filled().count() > 1
                && pair[0].cells.len() == pair[1].cells.len()
                && columns.any(|(name, below)| is_known_name(name) && is_figure(below))
        };
        let (row, _) = self.rows.windows(2).enumerate().find(is_header)?;
        Some(self.top_at(row, true))
    }

    /// The index of the first row that is surely data.
    fn first_whole_row(&self, named_columns: usize) -> Option<usize> {
        let width = |row: usize| self.rows[row].cells.len();
        let by_figures = self.figures.iter().position(|&count| count >= LEAST_FIGURES_OF_DATA);
        let by_named_width = || (0..self.rows.len()).find(|&row| self.figures[row] > 0 && width(row) == named_columns);
        by_figures.filter(|&row| width(row) >= LEAST_CELLS_OF_DATA).or_else(by_named_width)
    }

    /// The fullest row above the data that has no figures, and at least two thirds as many filled cells as the data.
    fn header_above(&self, data: usize) -> Option<TableTop> {
        let filled = |row: usize| self.rows[row].filled().count();
        let filled_in_data = filled(data).max(LEAST_CELLS_OF_DATA);
        let candidates = (0..data).rev().filter(|&row| self.figures[row] == 0 && 3 * filled(row) >= 2 * filled_in_data);
        candidates.max_by_key(|&row| filled(row)).map(|row| self.top_at(row, true))
    }

    /// Rows just above the first whole one can be data too, of attempts that have not ended.
    fn top_without_header(&self, data: usize) -> TableTop {
        let is_data = |row: &&Row| row.cells.len() == self.rows[data].cells.len() && row.count_times() > 0;
        let rows_above = self.rows[..data].iter().rev().take_while(is_data).count();
        self.top_at(data - rows_above, false)
    }
}
