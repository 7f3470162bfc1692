//! The values of all attempts' labels and measures.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Name;
use super::attribute::{Label, LabelMerge, Measure};

const LABELS: usize = Label::ALL.len();
const MEASURES: usize = Measure::ALL.len();

/// One attempt's labels and measures. A label that is not known is [`Name::EMPTY`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attributes {
    labels: [Name; LABELS],
    measures: [Option<f64>; MEASURES],
}

impl Index<Label> for Attributes {
    type Output = Name;

    fn index(&self, label: Label) -> &Name {
        &self.labels[label as usize]
    }
}

impl IndexMut<Label> for Attributes {
    fn index_mut(&mut self, label: Label) -> &mut Name {
        &mut self.labels[label as usize]
    }
}

impl Index<Measure> for Attributes {
    type Output = Option<f64>;

    fn index(&self, measure: Measure) -> &Option<f64> {
        &self.measures[measure as usize]
    }
}

impl IndexMut<Measure> for Attributes {
    fn index_mut(&mut self, measure: Measure) -> &mut Option<f64> {
        &mut self.measures[measure as usize]
    }
}

impl Attributes {
    /// Combines these with what a less trusted source says of the same attempt, each by its declared rule.
    pub fn merged(mut self, other: &Attributes, takes_other_outcome: bool) -> Attributes {
        for &label in Label::ALL {
            let prefers_other = takes_other_outcome && label.declaration().merge == LabelMerge::WithOutcome;
            self[label] = if prefers_other { other[label].or(self[label]) } else { self[label].or(other[label]) };
        }
        for &measure in Measure::ALL {
            self[measure] = self[measure].into_iter().chain(other[measure]).reduce(measure.declaration().merge);
        }
        self
    }
}

/// Where an attempt's values are in an [`AttributeTable`]. Rows count from 1, and the default is no row at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttributeRow(u32);

impl AttributeRow {
    pub const NONE: AttributeRow = AttributeRow(0);

    /// The same row, once its table has been appended to one with so many rows.
    pub fn after(self, rows: u32) -> AttributeRow {
        if self == AttributeRow::NONE { self } else { AttributeRow(self.0 + rows) }
    }

    /// The inverse of [`AttributeRow::after`]. `None` if the row is among those first ones.
    pub fn beyond(self, rows: u32) -> Option<AttributeRow> {
        (self.0 > rows).then(|| AttributeRow(self.0 - rows))
    }

    /// Past the end of every column if there is no row.
    fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }
}

/// A column for each attribute. A column ends at its last known value, so one that no source has takes no memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AttributeTable {
    rows: u32,
    labels: [Vec<Name>; LABELS],
    /// NaN stands for a value that is not known.
    measures: [Vec<f64>; MEASURES],
}

impl AttributeTable {
    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub fn label(&self, row: AttributeRow, label: Label) -> Name {
        self.labels[label as usize].get(row.index()).copied().unwrap_or_default()
    }

    pub fn measure(&self, row: AttributeRow, measure: Measure) -> Option<f64> {
        self.measures[measure as usize].get(row.index()).copied().filter(|value| !value.is_nan())
    }

    /// The label's whole column, which is empty if no row has it.
    pub fn labels(&self, label: Label) -> &[Name] {
        &self.labels[label as usize]
    }

    /// The measure's whole column, with NaN where it is not known.
    pub fn measures(&self, measure: Measure) -> &[f64] {
        &self.measures[measure as usize]
    }

    pub fn has(&self, measure: Measure) -> bool {
        !self.measures[measure as usize].is_empty()
    }

    pub fn get(&self, row: AttributeRow) -> Attributes {
        Attributes {
            labels: std::array::from_fn(|index| self.label(row, Label::ALL[index])),
            measures: std::array::from_fn(|index| self.measure(row, Measure::ALL[index])),
        }
    }

    /// Adds a row, unless there is nothing to put in it.
    pub fn push(&mut self, attributes: &Attributes) -> AttributeRow {
        let row = self.rows as usize;
        let mut has_value = false;
        for (column, &name) in self.labels.iter_mut().zip(&attributes.labels) {
            if name != Name::EMPTY {
                column.resize(row, Name::EMPTY);
                column.push(name);
                has_value = true;
            }
        }
        for (column, &measure) in self.measures.iter_mut().zip(Measure::ALL) {
            if let Some(value) = attributes[measure].filter(|&value| value <= measure.largest()) {
                column.resize(row, f64::NAN);
                column.push(value);
                has_value = true;
            }
        }
        self.rows += u32::from(has_value);
        if has_value { AttributeRow(self.rows) } else { AttributeRow::NONE }
    }

    pub fn set(&mut self, row: AttributeRow, measure: Measure, value: f64) {
        let value = if value <= measure.largest() { value } else { f64::NAN };
        set_in(&mut self.measures[measure as usize], row, value, f64::NAN);
    }

    pub fn set_label(&mut self, row: AttributeRow, label: Label, name: Name) {
        set_in(&mut self.labels[label as usize], row, name, Name::EMPTY);
    }

    /// Adds the rows of another table, and returns how many stand before them. `rename` says what its names are called here.
    pub fn append(&mut self, other: AttributeTable, rename: &impl Fn(Name) -> Name) -> u32 {
        let before = self.rows;
        for (column, more) in self.labels.iter_mut().zip(other.labels).filter(|(_, more)| !more.is_empty()) {
            column.resize(before as usize, Name::EMPTY);
            column.extend(more.into_iter().map(rename));
        }
        for (column, more) in self.measures.iter_mut().zip(other.measures).filter(|(_, more)| !more.is_empty()) {
            column.resize(before as usize, f64::NAN);
            column.extend(more);
        }
        self.rows += other.rows;
        before
    }
}

/// It does nothing if there is no row.
fn set_in<T: Copy>(column: &mut Vec<T>, row: AttributeRow, value: T, unknown: T) {
    if row != AttributeRow::NONE {
        column.resize(column.len().max(row.index() + 1), unknown);
        column[row.index()] = value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_attributes(random: &mut fastrand::Rng) -> Attributes {
        Attributes {
            labels: std::array::from_fn(|_| Name::from_bits(random.u32(0..2) * random.u32(0..9))),
            measures: std::array::from_fn(|_| random.bool().then(|| f64::from(random.u32(0..9)))),
        }
    }

    #[test]
    fn every_row_comes_back_also_after_its_table_is_appended_to_another() {
        let mut random = fastrand::Rng::with_seed(15);
        for _ in 0..200 {
            let mut whole = AttributeTable::default();
            let mut expected = Vec::new();
            for _ in 0..3 {
                let mut part = AttributeTable::default();
                let values = Vec::from_iter((0..random.usize(0..5)).map(|_| random_attributes(&mut random)));
                let rows = Vec::from_iter(values.iter().map(|values| part.push(values)));
                let before = whole.append(part, &|name| name);
                expected.extend(rows.into_iter().map(|row| row.after(before)).zip(values));
            }
            assert!(expected.iter().all(|(row, values)| whole.get(*row) == *values));
        }
    }

    #[test]
    fn an_attribute_that_no_row_has_takes_no_memory() {
        let mut table = AttributeTable::default();
        let mut attributes = Attributes::default();
        attributes[Measure::Cores] = Some(4.0);
        table.push(&attributes);
        assert!(table.labels.iter().all(|column| column.capacity() == 0));
    }
}
