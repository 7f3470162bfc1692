//! Keeps a table's further columns as tags, if the whole file shows that they have few values.
//!
//! Until then a column costs a byte for each row, and it is dropped as soon as it has a value that rules it out.

use foldhash::HashMap;

use super::tag_rules::{is_fit_name, is_fit_value, tag_key};
use crate::model::attribute::Label;
use crate::model::{AttributeRow, Attributes, Name, tags};
use crate::read::columns::facts::TagColumns;
use crate::read::error::ReadError;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::memory;
use crate::read::reader::TableStart;
use crate::read::values::is_no_name;
use crate::support::sorting::Sorting;
use crate::support::text::excerpt;
use crate::words::{self, phrase};

const MAX_COLUMNS: usize = 32;
/// A value's number must fit a byte.
const MAX_VALUES: usize = 200;
/// With more values than this, a column must have each twice on average, or it is rather an id or a measurement.
const ALWAYS_FEW_VALUES: usize = 10;
/// Each combination of values takes a text of its own.
const MAX_COMBINATIONS: usize = 50_000;
/// The most characters that are quoted of a list of columns.
const QUOTED_CHARS: usize = 400;

struct Candidate {
    column: usize,
    name: String,
    key: String,
    /// The values count from 1, and 0 stands for none.
    numbers: HashMap<Box<str>, u8>,
    /// The number of each record's value.
    of_records: Vec<u8>,
}

impl Candidate {
    /// `None` if the value rules the column out.
    fn number_of(&mut self, value: &str) -> Option<u8> {
        if is_no_name(value) {
            return Some(0);
        }
        self.numbers.get(value).copied().or_else(|| {
            let number =
                (self.numbers.len() < MAX_VALUES && is_fit_value(value)).then(|| self.numbers.len() as u8 + 1)?;
            self.numbers.insert(value.into(), number);
            Some(number)
        })
    }

    fn has_few_values(&self) -> bool {
        let filled = self.of_records.iter().filter(|&&number| number > 0).count();
        self.numbers.len() <= ALWAYS_FEW_VALUES.max(filled / 2)
    }

    /// Each value at the index of its number.
    fn values(&self) -> Vec<&str> {
        let mut values = vec![""; self.numbers.len() + 1];
        self.numbers.iter().for_each(|(value, &number)| values[usize::from(number)] = value);
        values
    }
}

pub struct TagCollector {
    rule: TagColumns,
    candidates: Vec<Candidate>,
    /// The index and the name of each column that has been ruled out.
    left_out: Vec<(usize, String)>,
}

impl TagCollector {
    /// `is_read` says whether a column is read as something else.
    pub fn new(start: &TableStart, rule: TagColumns, is_read: impl Fn(usize) -> bool) -> TagCollector {
        let mut collector = TagCollector { rule, candidates: Vec::new(), left_out: Vec::new() };
        for (column, (name, key)) in start.header.names.iter().zip(&start.header.keys).enumerate() {
            let is_offered = match rule {
                TagColumns::Any => !name.is_empty(),
                TagColumns::Only(keys) => keys.contains(&key.as_str()),
                TagColumns::Written => !tags::is_reserved_key(name),
            };
            if !is_offered || is_read(column) {
                continue;
            }
            let values = start.first_rows.iter().map(|row| row.cell(column));
            let is_fit = || is_fit_name(name, key) && values.filter(|value| !is_no_name(value)).all(is_fit_value);
            if collector.candidates.len() < MAX_COLUMNS && is_fit() {
                let key = tag_key(name, |key| collector.candidates.iter().any(|other| other.key == key));
                let name = name.clone();
                collector.candidates.push(Candidate {
                    column,
                    name,
                    key,
                    numbers: HashMap::default(),
                    of_records: Vec::new(),
                });
            } else {
                collector.left_out.push((column, name.clone()));
            }
        }
        collector
    }

    /// It must be given each row that has become a record.
    #[inline]
    pub fn add(&mut self, row: &Row, unescape: impl Fn(&str) -> &str) -> Result<(), ReadError> {
        for index in (0..self.candidates.len()).rev() {
            let candidate = &mut self.candidates[index];
            match candidate.number_of(unescape(row.cell(candidate.column))) {
                Some(number) => memory::try_push(&mut candidate.of_records, number)?,
                None => self.rule_out(index),
            }
        }
        Ok(())
    }

    fn rule_out(&mut self, index: usize) {
        let Candidate { column, name, .. } = self.candidates.remove(index);
        self.left_out.push((column, name));
    }

    /// Gives the records their tags, and tells the user which columns those are.
    pub fn finish(mut self, intake: &mut Intake) {
        self.candidates.retain(|candidate| !candidate.numbers.is_empty());
        if !self.candidates.is_empty() {
            let combinations = self.choose_columns(intake.source.records.len());
            self.label_records(&combinations, intake);
        }
        let list = |names: Vec<&str>| excerpt(words::list(names).as_bytes(), QUOTED_CHARS);
        if !self.candidates.is_empty() {
            let keys = list(self.candidates.iter().map(|candidate| candidate.key.as_str()).collect());
            intake.remark(phrase!(read_remark_tags_kept, count = self.candidates.len(), keys));
        }
        if !self.left_out.is_empty() && !matches!(self.rule, TagColumns::Only(_)) {
            self.left_out.order();
            let columns = list(self.left_out.iter().map(|(_, name)| name.as_str()).collect());
            intake.remark(phrase!(read_remark_columns_not_kept, count = self.left_out.len(), columns));
        }
    }

    /// Takes the columns with the fewest values first. It numbers each record's combination, in the order of first use.
    fn choose_columns(&mut self, records: usize) -> Vec<u32> {
        self.candidates.order_by_key(|candidate| (candidate.numbers.len(), candidate.column));
        let mut combinations = vec![0; records];
        let mut index = 0;
        while let Some(candidate) = self.candidates.get(index) {
            let is_label = self.rule == TagColumns::Written || candidate.has_few_values();
            match is_label.then(|| combined(&combinations, &candidate.of_records)).flatten() {
                Some(finer) => {
                    combinations = finer;
                    index += 1;
                }
                None => self.rule_out(index),
            }
        }
        self.candidates.order_by_key(|candidate| candidate.column);
        combinations
    }

    fn label_records(&self, combinations: &[u32], intake: &mut Intake) {
        let source = &mut intake.source;
        let values = Vec::from_iter(self.candidates.iter().map(Candidate::values));
        let mut texts: Vec<Name> = Vec::new();
        for (index, (record, &combination)) in source.records.iter_mut().zip(combinations).enumerate() {
            if combination as usize == texts.len() {
                let columns = self.candidates.iter().zip(&values);
                let own = columns.map(|(column, values)| (&column.key, values[usize::from(column.of_records[index])]));
                texts.push(source.names.intern(tags::join(own)));
            }
            let text = texts[combination as usize];
            if record.attempt.attributes == AttributeRow::NONE {
                let mut attributes = Attributes::default();
                attributes[Label::Tags] = text;
                record.attempt.attributes = source.attributes.push(&attributes);
            } else if text != Name::EMPTY {
                source.attributes.set_label(record.attempt.attributes, Label::Tags, text);
            }
        }
    }
}

/// The combinations with one more column. `None` if they are too many.
fn combined(combinations: &[u32], values: &[u8]) -> Option<Vec<u32>> {
    let mut numbers = HashMap::default();
    let number = |pair: (&u32, &u8)| {
        let next = numbers.len();
        (next <= MAX_COMBINATIONS).then(|| *numbers.entry((*pair.0, *pair.1)).or_insert(next as u32))
    };
    combinations.iter().zip(values).map(number).collect()
}
