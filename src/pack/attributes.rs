//! A section for each label and measure that any attempt has.
//!
//! A section holds the attribute's key, and then a value for each attempt, in the order of the core's attempts.

use foldhash::HashMap;

use super::SnapshotError;
use super::anonymiser::Anonymiser;
use super::bytes::{push_number, push_text, take_number, take_text};
use super::container::{Section, Tag};
use super::error::ensure;
use super::measures::{MeasureSection, push_measures};
use crate::model::attribute::{Attribute, Label};
use crate::model::{Attempt, Attributes, Name, Names, Runs};

// Each label begins with one of these codes.
const UNKNOWN: u64 = 0;
/// A text that the section has not had yet follows.
const SPELLED_OUT: u64 = 1;
/// From here on, a code is the index of an earlier text plus this.
const FIRST_SHORT: u64 = 2;

pub fn sections<'a>(
    runs: &'a Runs,
    attempts: impl Iterator<Item = &'a Attempt> + Clone,
    anonymiser: &'a Anonymiser,
) -> impl Iterator<Item = Section> {
    Attribute::all().filter(|_| runs.attributes.rows() > 0).filter_map(move |attribute| {
        let mut bytes = Vec::new();
        push_text(&mut bytes, attribute.key());
        let values_from = bytes.len();
        let rows = attempts.clone().map(|attempt| attempt.attributes);
        let tag = match attribute {
            Attribute::Label(label) => {
                let names = rows.map(|row| runs.attributes.label(row, label));
                push_labels(&mut bytes, names, |name| anonymiser.label(label, runs.names.get(name)).into_owned());
                Tag::Label
            }
            Attribute::Measure(measure) => {
                push_measures(&mut bytes, rows.map(|row| runs.attributes.measure(row, measure)));
                Tag::Measure
            }
        };
        let has_values = bytes[values_from..].iter().any(|&byte| u64::from(byte) != UNKNOWN);
        has_values.then(|| Section { tag, blocks: vec![bytes] })
    })
}

fn push_labels(bytes: &mut Vec<u8>, names: impl Iterator<Item = Name>, text_of: impl Fn(Name) -> String) {
    let mut codes = HashMap::from_iter([(Name::EMPTY, UNKNOWN)]);
    let mut next_code = FIRST_SHORT;
    for name in names {
        if let Some(&code) = codes.get(&name) {
            push_number(bytes, code);
        } else {
            push_number(bytes, SPELLED_OUT);
            push_text(bytes, &text_of(name));
            codes.insert(name, next_code);
            next_code += 1;
        }
    }
}

/// Reads all attributes' sections side by side, one attempt at a time.
#[derive(Default)]
pub struct AttributeReader<'a> {
    labels: Vec<LabelSection<'a>>,
    measures: Vec<MeasureSection<'a>>,
}

struct LabelSection<'a> {
    label: Label,
    rest: &'a [u8],
    /// The texts that it has spelled out so far.
    names: Vec<Name>,
}

impl<'a> AttributeReader<'a> {
    /// Returns false, and adds nothing, if the attribute is not known here.
    pub fn add_section(&mut self, tag: Tag, mut rest: &'a [u8]) -> Result<bool, SnapshotError> {
        match (tag, Attribute::with_key(take_text(&mut rest)?)) {
            (_, None) => return Ok(false),
            (Tag::Label, Some(Attribute::Label(label))) => {
                ensure(self.labels.iter().all(|section| section.label != label))?;
                self.labels.push(LabelSection { label, rest, names: Vec::new() });
            }
            (Tag::Measure, Some(Attribute::Measure(measure))) => {
                ensure(self.measures.iter().all(|section| section.measure != measure))?;
                self.measures.push(MeasureSection::new(measure, rest)?);
            }
            _ => return Err(SnapshotError::Content),
        }
        Ok(true)
    }

    pub fn next_attempt(&mut self, names: &mut Names) -> Result<Attributes, SnapshotError> {
        let mut attributes = Attributes::default();
        for section in &mut self.labels {
            attributes[section.label] = section.take_label(names)?;
        }
        for section in &mut self.measures {
            attributes[section.measure] = section.take_value()?;
        }
        Ok(attributes)
    }

    /// Refuses sections that have more values than there are attempts.
    pub fn finish(self) -> Result<(), SnapshotError> {
        ensure(self.labels.iter().all(|section| section.rest.is_empty()))?;
        ensure(self.measures.iter().all(|section| section.rest.is_empty()))
    }
}

impl LabelSection<'_> {
    fn take_label(&mut self, names: &mut Names) -> Result<Name, SnapshotError> {
        match take_number(&mut self.rest)? {
            UNKNOWN => Ok(Name::EMPTY),
            SPELLED_OUT => {
                let name = names.intern(take_text(&mut self.rest)?);
                self.names.push(name);
                Ok(name)
            }
            code => {
                let index = usize::try_from(code - FIRST_SHORT).ok();
                index.and_then(|index| self.names.get(index).copied()).ok_or(SnapshotError::Content)
            }
        }
    }
}
