//! Gives each role its column: as `--map` says, as the user has picked, or by the column's name.

use std::collections::BTreeMap;

use super::names::{unit_in_name, without_zone};
use super::status::{Status, parse_status};
use super::vocabulary::Vocabulary;
use super::work_order::{count_columns, has_estimates};
use crate::model::{ColumnChoice, Phrase, Preview, Role};
use crate::read::error::ReadError;
use crate::read::grid::header::{Header, column_key};
use crate::read::grid::row::{self, Row};
use crate::read::intake::Intake;
use crate::read::options::ReadOptions;
use crate::read::refusal::Doubt;
use crate::read::values::error::ValueError;
use crate::read::values::{ValueParser, could_be_time, is_blank};
use crate::support::text::excerpt;
use crate::words::phrase;

/// The most characters that are quoted of a header.
const QUOTED_HEADER_CHARS: usize = 300;

impl ColumnChoice {
    /// What must yet be chosen before the table can be read, such as "the task, and the start".
    pub fn lacks(&self) -> Option<Phrase> {
        // A table with costs and no times is a list of work, which needs only its names.
        let has_times = self.has(Role::Start) || self.has(Role::End);
        if !has_times && has_estimates(&Header::new(self.header.iter().map(String::as_str))) {
            return (!self.has(Role::Task)).then(|| phrase!(read_lacking_task));
        }
        let lacking = [
            (!self.has(Role::Task)).then(|| phrase!(read_lacking_task)),
            (!self.gives_start()).then(|| phrase!(read_lacking_start)),
            (!self.gives_end()).then(|| phrase!(read_lacking_end)),
        ];
        (!self.is_complete()).then(|| Phrase::list_with_and(lacking.into_iter().flatten()))
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.has(Role::Task) && self.gives_start() && self.gives_end()
    }

    pub(crate) fn column(&self, role: Role) -> Option<usize> {
        self.columns.get(&role).copied()
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.columns.contains_key(&role)
    }

    fn gives_start(&self) -> bool {
        self.has(Role::Start) || (self.has(Role::Duration) && (self.has(Role::End) || self.has(Role::Submit)))
    }

    fn gives_end(&self) -> bool {
        self.has(Role::End) || self.has(Role::Duration)
    }
}

/// The columns that a table would be read by, which may not be enough.
pub struct ColumnGuess<'o> {
    pub choice: ColumnChoice,
    /// The last pair of `--map` whose role has none of its mapped columns in the table.
    unmatched: Option<&'o (Role, String)>,
}

impl<'o> ColumnGuess<'o> {
    pub fn new(header: &Header, first_rows: &[Row], vocabulary: &Vocabulary, options: &'o ReadOptions) -> Self {
        let mut choice = match options.choices.iter().find(|picked| picked.header == header.names) {
            Some(picked) => picked.clone(),
            None => {
                let columns = guess_columns(header, first_rows, vocabulary);
                ColumnChoice { header: header.names.clone(), columns, ..ColumnChoice::default() }
            }
        };
        for columns in [&mut choice.columns, &mut choice.dates] {
            columns.retain(|_, column| *column < header.width());
        }

        let is_matched =
            |role: Role| options.map.iter().any(|(other, name)| *other == role && find_mapped(header, name).is_some());
        let mut unmatched = None;
        // The first pair for a role wins, so that one `--map` can serve tables with different names.
        for pair @ (role, name) in options.map.iter().rev() {
            let column = find_mapped(header, name);
            // An empty name takes the role away.
            if column.is_some() || name.is_empty() {
                choice.set(*role, column);
            } else if !is_matched(*role) {
                unmatched.get_or_insert(pair);
            }
        }
        ColumnGuess { choice, unmatched }
    }

    /// The choice with the table's first rows, or else an error that asks the user to choose.
    pub fn accept(&self, header: &Header, first_rows: &[Row], intake: &mut Intake) -> Result<Preview, ReadError> {
        let preview = Preview { choice: self.choice.clone(), rows: row::preview(first_rows) };
        let is_mapped = intake.options.map.iter().any(|(_, name)| find_mapped(header, name).is_some());
        let unmatched =
            self.unmatched.map(|(role, column)| phrase!(read_refusal_no_mapped_column, column, role = role.name()));
        let objection = match (unmatched, self.choice.lacks()) {
            (None, None) => return Ok(preview),
            // A table that has none of the mapped columns, and needs none, is not the one that `--map` is meant for.
            (Some(unmatched), None) if !is_mapped => {
                intake.remark(Phrase::paragraph([unmatched, phrase!(read_remark_usual_names)]));
                return Ok(preview);
            }
            (Some(unmatched), _) => unmatched,
            (None, Some(lacking)) => phrase!(read_refusal_unknown_columns, lacking),
        };
        let columns = excerpt(header.names.join(", ").as_bytes(), QUOTED_HEADER_CHARS);
        let sentences = Phrase::paragraph([objection, phrase!(read_refusal_its_columns, columns)]);
        Err(ReadError::InDoubt(sentences, Doubt::WhichColumns(Box::new(preview))))
    }
}

/// The column that a name in `--map` means. An exact match comes before one of keys.
fn find_mapped(header: &Header, name: &str) -> Option<usize> {
    if name.is_empty() {
        return None;
    }
    header.names.iter().position(|own| own == name).or_else(|| header.find(&[&column_key(name)]))
}

/// Goes by the columns' names, as far as the first rows bear them out.
fn guess_columns(header: &Header, first_rows: &[Row], vocabulary: &Vocabulary) -> BTreeMap<Role, usize> {
    let values = |column: usize| first_rows.iter().map(move |row| row.cell(column)).filter(|text| !is_blank(text));
    let mut columns = columns_by_name(header, vocabulary, |column| {
        values(column).next().is_some() && values(column).all(|text| text.parse::<f64>().is_ok())
    });

    let starts_are_times = columns.get(&Role::Start).is_some_and(|&start| values(start).any(could_be_time));
    columns.retain(|role, &mut column| match role {
        _ if values(column).next().is_none() => true,
        Role::Submit if vocabulary.submit_may_be_length && starts_are_times => values(column).any(could_be_time),
        // "Day" can be a weekday.
        Role::Cycle => values(column).any(|text| ValueParser::default().day(text) != Err(ValueError::NotATime)),
        _ => true,
    });

    // A column of statuses shows by its values, whatever its name.
    let is_mostly_statuses = |column: usize| {
        let known = values(column).filter(|text| !matches!(parse_status(text, "", vocabulary), Status::Unrecognised));
        2 * known.count() > values(column).count()
    };
    if !columns.contains_key(&Role::Status)
        && let Some(column) =
            (0..header.width()).find(|&column| is_free(&columns, column) && is_mostly_statuses(column))
    {
        columns.insert(Role::Status, column);
    }
    columns
}

fn is_free(columns: &BTreeMap<Role, usize>, column: usize) -> bool {
    columns.values().all(|&taken| taken != column)
}

/// The roles choose in their order, and each takes the likeliest of its names that is still free.
fn columns_by_name(
    header: &Header,
    vocabulary: &Vocabulary,
    has_numbers: impl Fn(usize) -> bool,
) -> BTreeMap<Role, usize> {
    let is_work_order = count_columns(header).is_some();
    let has_key = |column: usize, key: &str| match key {
        // A work order's "resources" is a count, and not what it ran on.
        "resources" if is_work_order => false,
        // Numbers under "nodes" say how many, and not which.
        "nodes" if header.keys[column] == key && has_numbers(column) => false,
        // `cpu_s` is a length of time.
        "cpus" if unit_in_name(&header.names[column]).is_some() => false,
        // "Run" is a length only if it has a unit.
        _ if without_zone(&header.keys[column]) == key && key != "run" => true,
        _ => unit_in_name(&header.names[column]).is_some_and(|unit| unit.key_without_unit == key),
    };
    let mut columns = BTreeMap::new();
    for (role, _) in Role::ALL {
        let available = (0..header.width()).filter(|&column| vocabulary.shares_columns || is_free(&columns, column));
        let found = vocabulary.keys_for(role).iter().find_map(|key| available.clone().find(|&at| has_key(at, key)));
        if let Some(column) = found {
            columns.insert(role, column);
        }
    }
    columns
}
