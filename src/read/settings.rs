//! What the user has said about one file, or about one file in an archive or one sheet.

use serde::{Deserialize, Serialize};

use super::options::{DateOrder, DecimalMark, Encoding, ReadOptions};
use crate::model::{ColumnChoice, Outcome, Zone};

/// Browsers store this as JSON, so its fields keep their names. `docs/snapshot-format.md` has the form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// It takes the place of the data set's source zone.
    pub zone: Option<Zone>,
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
    pub encoding: Option<Encoding>,
    /// The names of the columns, for a file with no header.
    pub column_names: Vec<String>,
    pub columns: Option<ColumnChoice>,
    pub statuses: Vec<(String, Outcome)>,
}

impl Settings {
    pub fn set_status(&mut self, word: &str, meaning: Option<Outcome>) {
        self.statuses.retain(|(other, _)| other != word);
        self.statuses.extend(meaning.map(|meaning| (word.to_owned(), meaning)));
    }

    pub(crate) fn apply_to(&self, options: &mut ReadOptions) {
        if let Some(zone) = self.zone {
            options.source_zone = zone;
            options.is_source_zone_named = true;
        }
        options.date_order = self.date_order;
        options.decimal_mark = self.decimal_mark;
        options.encoding.clone_from(&self.encoding);
        options.columns.clone_from(&self.column_names);
        options.statuses.clone_from(&self.statuses);
        options.choices.splice(..0, self.columns.clone());
    }
}
