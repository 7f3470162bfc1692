//! A headline figure.

use super::table::{Cell, Column, Row, Style};
use super::{Caption, Table};
use crate::analysis::frame::Scope;
use crate::words::{phrase, text};

/// One of the figures at the top of a view, such as "Runs", "962", "of 34 tasks".
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub name: String,
    pub value: String,
    /// The small print under the value. It may be empty.
    pub note: String,
    /// How the value is defined, in a sentence or two.
    pub definition: &'static str,
}

impl Tile {
    pub fn new(name: &str, value: impl Into<String>, note: impl Into<String>, definition: &'static str) -> Tile {
        Tile { name: name.to_owned(), value: value.into(), note: note.into(), definition }
    }

    /// The caption of a view's tiles, unless they are about one thing and so have their own.
    pub fn caption(scope: &Scope) -> Caption {
        Caption::new(text!(export_headline), scope)
    }

    /// A row for each of the tiles.
    pub fn table(tiles: &[Tile], caption: Caption) -> Table {
        let columns = [
            Column::new("figure", phrase!(export_column_figure), Style::Plain),
            Column::new("value", phrase!(export_column_value), Style::Number),
            Column::new("note", phrase!(export_column_note), Style::Prose),
        ];
        // A spreadsheet would take a value with a plus for a formula.
        let row = |Tile { name, value, note, .. }: &Tile| {
            Row::new([name, value.trim_start_matches('+'), note].map(|text| Cell::text(text.to_owned())))
        };
        Table::new(caption, columns, tiles.iter().map(row).collect())
    }
}
