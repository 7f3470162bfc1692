//! Writes a table as the page shows it, for a spreadsheet.

use std::io;

use super::write::guard_formula;
use super::{BYTE_ORDER_MARK, Cell, Row, Style, Table};
use crate::model::{Phrase, Span, Unit, Zone};
use crate::words::{Language, phrase};

impl Table {
    /// The page's headings and cells, and then each column of durations once more in seconds, to calculate with.
    ///
    /// The first line is the header, which is English in every language so that a formula or a script can rely on it.
    /// Its translation, the caption and the `provenance` stand under the rows.
    pub fn to_csv_as_shown(&self, provenance: &str) -> io::Result<Vec<u8>> {
        let zone = self.caption.scope.zone;
        let all = 0..self.columns.len();
        let shown = Vec::from_iter(all.clone().filter(|&index| self.columns[index].style != Style::Sparkline));
        let seconds_in = |row: &Row, index: usize| row.cells.get(index).and_then(seconds);
        let timed = Vec::from_iter(all.filter(|&index| self.rows.iter().any(|row| seconds_in(row, index).is_some())));

        let mut csv = csv::Writer::from_writer(BYTE_ORDER_MARK.to_vec());
        let mut write = |texts: Vec<String>, numbers: Vec<String>| {
            let texts = texts.into_iter().map(|text| guard_formula(text.into()).into_owned());
            let padded = texts.chain(numbers).chain(std::iter::repeat(String::new()));
            csv.write_record(padded.take(shown.len() + timed.len()))
        };
        let label = |&index: &usize| self.columns[index].label.clone();
        let labels_in_seconds = timed.iter().map(|index| phrase!(export_column_in_seconds, column = label(index)));
        let headings = Vec::from_iter(shown.iter().map(label).chain(labels_in_seconds));
        write(headings.iter().map(Phrase::in_english).collect(), Vec::new())?;
        for row in &self.rows {
            let text =
                |&index: &usize| row.cells.get(index).map(|cell| for_spreadsheet(cell, zone)).unwrap_or_default();
            let number = |&index: &usize| seconds_in(row, index).map(|value| value.to_string()).unwrap_or_default();
            write(shown.iter().map(text).collect(), timed.iter().map(number).collect())?;
        }
        write(Vec::new(), Vec::new())?;
        if Language::current() != Language::English {
            write(headings.iter().map(Phrase::to_string).collect(), Vec::new())?;
        }
        for line in std::iter::once(self.caption.full_title()).chain(self.caption.export_notes(provenance)) {
            write(vec![line], Vec::new())?;
        }
        csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A spreadsheet would take "+14 min" for a formula, and a duration says the same without its plus.
fn for_spreadsheet(cell: &Cell, zone: Zone) -> String {
    let text = cell.as_shown(zone);
    if seconds(cell).is_some() { text.trim_start_matches('+').to_owned() } else { text }
}

/// It is `None` unless the cell holds a duration.
fn seconds(cell: &Cell) -> Option<f64> {
    match cell {
        Cell::Seconds(span) | Cell::Change(span) => span.map(Span::secs_f64),
        Cell::Measure(seconds, Unit::Seconds | Unit::Offset) => Some(Span::from_secs_f64(*seconds).secs_f64()),
        Cell::WithAside(value, _) => seconds(value),
        _ => None,
    }
}
