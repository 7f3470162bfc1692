//! What a file cannot say about itself.

use std::borrow::Cow;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::{ColumnChoice, Outcome, Role, Span, Zone};
use crate::words::{self, text};

/// What a file cannot say about itself. The default suits most files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The zone assumed for timestamps that have no offset.
    pub source_zone: Zone,
    /// When a day begins, for work whose cycle is the day of its submission.
    pub day_starts: DayStart,
    /// The names of the columns, for a file with no header.
    pub columns: Vec<String>,
    /// The columns of a table, by name, where they are not the usual ones.
    pub map: Vec<(Role, String)>,
    /// How to read `03/04/2026`, where the file cannot settle it.
    pub date_order: Option<DateOrder>,
    /// How to read `1,250`, where the file cannot settle it.
    pub decimal_mark: Option<DecimalMark>,
    /// The encoding of text that is neither UTF-8 nor begins with a byte-order mark.
    pub encoding: Option<Encoding>,
    /// The columns that the user has picked. Each choice applies to tables with exactly its header.
    #[doc(hidden)]
    pub choices: Vec<ColumnChoice>,
    /// How many attempts the data set's other files have, since the limit is for all of them together.
    #[doc(hidden)]
    pub attempts_loaded: usize,
    /// What words in a column of statuses mean, in any letter case. These come before the words that Runlens knows.
    #[serde(default)]
    pub statuses: Vec<(String, Outcome)>,
    /// The zone whose clock the schedules follow. The default is to find that from the runs.
    #[serde(default)]
    pub schedule_zone: Option<Zone>,
    /// True if the user has named the source zone, which matters only if they named the default.
    #[doc(hidden)]
    #[serde(default)]
    pub is_source_zone_named: bool,
    /// The settings of single files in an archive, and of single sheets, by their whole names.
    #[doc(hidden)]
    #[serde(default)]
    pub inner_settings: Vec<(String, Settings)>,
}

impl ReadOptions {
    /// The options for the file in an archive, or the sheet, that has this name.
    pub(crate) fn for_inner(&self, name: &str) -> Cow<'_, ReadOptions> {
        let Some((_, settings)) = self.inner_settings.iter().find(|(inner, _)| inner == name) else {
            return Cow::Borrowed(self);
        };
        let mut options = self.clone();
        settings.apply_to(&mut options);
        Cow::Owned(options)
    }

    /// Whether the source zone is the user's choice, and not just the default.
    pub(crate) fn has_source_zone(&self) -> bool {
        self.is_source_zone_named || self.source_zone != Zone::default()
    }
}

/// What the user has said about one file, or about one file in an archive or one sheet.
///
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// A time of day, written `02:00`. The default is midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DayStart(pub(crate) Span);

impl FromStr for DayStart {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<DayStart, Self::Err> {
        let time: chrono::NaiveTime = text.parse().map_err(|_| text!(read_expected_time_of_day))?;
        Ok(DayStart(Span::seconds((time - chrono::NaiveTime::MIN).num_minutes() * 60)))
    }
}

impl std::fmt::Display for DayStart {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&words::clock(self.0))
    }
}

/// A text encoding, by one of its usual names: `windows-1252`, `gb18030`, `utf-16le`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encoding(String);

impl Encoding {
    pub(crate) fn codec(&self) -> Option<&'static encoding_rs::Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(self.0.as_bytes())
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Encoding, Self::Err> {
        let codec = Encoding(label.to_owned()).codec().ok_or_else(|| text!(read_expected_encoding))?;
        Ok(Encoding(codec.name().to_lowercase()))
    }
}

impl std::fmt::Display for Encoding {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
