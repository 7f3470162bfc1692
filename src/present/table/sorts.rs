//! What a click on a column's heading does to the view.

use crate::analysis::order::Order;
use crate::analysis::tasks::{Sort, SortBy};
use crate::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sorts {
    Tasks(SortBy),
    /// It sets the view's [`Order`] to the column's key. One column of a table is the order by default.
    Rows {
        is_default: bool,
    },
}

impl Sorts {
    /// It is `None` if the view is sorted by another column.
    fn is_reversed(self, key: &str, view: &View) -> Option<bool> {
        match (self, &view.order) {
            (Sorts::Tasks(by), _) => (view.sort.by == by).then_some(view.sort.reversed),
            (Sorts::Rows { .. }, Some(order)) => (order.column == key).then_some(order.reversed),
            (Sorts::Rows { is_default }, None) => is_default.then_some(false),
        }
    }

    /// It is `None` if the view is sorted by another column.
    pub fn is_ascending(self, key: &str, is_number: bool, view: &View) -> Option<bool> {
        let reversed = self.is_reversed(key, view)?;
        Some(if let Sorts::Tasks(_) = self { view.sort.is_ascending() } else { is_number == reversed })
    }

    /// Sorts by the column with this key, or reverses the order if it is sorted so already.
    pub fn apply(self, key: &str, view: &mut View) {
        let reversed = self.is_reversed(key, view) == Some(false);
        match self {
            Sorts::Tasks(by) => view.sort = Sort { by, reversed },
            Sorts::Rows { .. } => view.order = Some(Order { column: key.to_owned(), reversed }),
        }
        view.table_page = 0;
        view.lane_page = 0;
    }
}
