//! A table as one value, which the page shows and which can be written as text, CSV or JSON.

mod as_shown;
mod cell;
mod sorts;
mod write;

use std::borrow::Cow;

use super::Caption;
use crate::model::Phrase;
pub use cell::{Badge, Cell, Target};
pub use sorts::Sorts;
pub use write::{BYTE_ORDER_MARK, Lead, Output, write_json_array};

/// Rows of typed cells under a caption.
///
/// A table for the page holds its rows. One that may have millions has an iterator, and is streamed.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<Rows = Vec<Row<'static>>> {
    pub caption: Caption,
    pub columns: Vec<Column>,
    pub rows: Rows,
}

impl<Rows> Table<Rows> {
    pub fn new(caption: Caption, columns: impl IntoIterator<Item = Column>, rows: Rows) -> Table<Rows> {
        Table { caption, columns: columns.into_iter().collect(), rows }
    }
}

impl Table {
    /// It does nothing if there is no column with this key.
    pub(super) fn remove_column(&mut self, key: &str) {
        let Some(index) = self.columns.iter().position(|column| column.key == key) else { return };
        self.columns.remove(index);
        self.rows.iter_mut().filter(|row| index < row.cells.len()).for_each(|row| drop(row.cells.remove(index)));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its name in CSV, JSON and the terminal. It is never translated, and never changes once it is released.
    pub key: Cow<'static, str>,
    /// Its heading on the page, and in English in the file of a table as it is shown.
    pub label: Phrase,
    pub style: Style,
    /// Set if a click on the heading sorts the table.
    pub sorts: Option<Sorts>,
}

impl Column {
    pub fn new(key: impl Into<Cow<'static, str>>, label: Phrase, style: Style) -> Column {
        Column { key: key.into(), label, style, sorts: None }
    }

    /// A column of a table that only scripts and the terminal get, and which so needs no heading of its own.
    pub fn field(key: impl Into<Cow<'static, str>>) -> Column {
        let key = key.into();
        Column::new(key.clone(), Phrase::text(key), Style::Plain)
    }

    /// Lets a click on its heading sort the rows. `default_key` is that of the column by which they are sorted at first.
    pub fn sortable(self, default_key: &str) -> Column {
        Column { sorts: Some(Sorts::Rows { is_default: self.key == default_key }), ..self }
    }
}

/// How the page sets a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// Aligned to the right.
    Number,
    /// A number that only supports another.
    MinorNumber,
    /// Cut at its end if it is too long.
    Name,
    /// Cut at its start if it is too long, since paths differ at their end.
    Path,
    /// Wrapped if it is too long.
    Prose,
    Sparkline,
}

/// A cell for each column. The first names the row.
#[derive(Clone, Debug, PartialEq)]
pub struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    pub role: RowRole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowRole {
    Data,
    /// The row that the rest of the view is about.
    Selected,
    /// Its one cell is the heading of the rows that follow.
    Heading,
    /// It sums up the rows before it.
    Total,
}

impl<'a> Row<'a> {
    pub fn new(cells: impl IntoIterator<Item = Cell<'a>>) -> Row<'a> {
        Row { cells: cells.into_iter().collect(), role: RowRole::Data }
    }

    pub fn with_role(self, role: RowRole) -> Row<'a> {
        Row { role, ..self }
    }

    pub fn selected_if(self, is_selected: bool) -> Row<'a> {
        if is_selected { self.with_role(RowRole::Selected) } else { self }
    }
}
