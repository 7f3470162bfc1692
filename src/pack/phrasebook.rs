//! The phrases behind the English sentences that a snapshot holds, so that its receiver gets them in their own language.
//!
//! A phrase stands in for a sentence only if this release words it in English in just that way. So an entry of the
//! catalogue is free to change or to go: a sentence that was stored with it then stays as it is.

use std::cell::Cell;

use foldhash::HashMap;

use super::SnapshotError;
use super::columns::Column::Misc;
use super::columns::{Reader, Writer};
use super::container::{Section, Tag};
use super::error::ensure;
use crate::model::{Day, Joint, Phrase, Span};
use crate::support::text::printable;

// These limits keep a made-up snapshot from growing into more than there is memory for. A sentence that is past one of
// them stays English.
const MAX_PHRASES: usize = 200;
const MAX_USES: usize = 1_000;
const MAX_DEPTH: usize = 10;
/// This limits both the size of a phrase and the length of its English sentence.
const MAX_PHRASE_BYTES: usize = 4_096;
/// What each part of a phrase counts as, beside its texts. No part takes more to write.
const PART_BYTES: usize = 16;

const TEXT: u8 = 0;
const COUNT: u8 = 1;
const LENGTH: u8 = 2;
const DAYS: u8 = 3;
const ENTRY: u8 = 4;
const JOINED: u8 = 5;
const JOINTS: [Joint; 3] = [Joint::Paragraph, Joint::List, Joint::ListWithAnd];

#[derive(Default)]
pub struct Phrasebook {
    /// Each once, in the order in which they came.
    phrases: Vec<Phrase>,
    index_by_english: HashMap<String, usize>,
    uses: Cell<usize>,
}

impl Phrasebook {
    /// Notes the phrase, and returns the sentence to store in its place.
    pub fn enter(&mut self, phrase: &Phrase) -> String {
        self.note(phrase);
        phrase.in_english()
    }

    fn note(&mut self, phrase: &Phrase) {
        let has_words = !matches!(phrase, Phrase::Text(_));
        if has_words && self.phrases.len() < MAX_PHRASES && size_within_limits(phrase, MAX_DEPTH).is_some() {
            self.index_by_english.entry(phrase.in_english()).or_insert_with(|| {
                self.phrases.push(phrase.clone());
                self.phrases.len() - 1
            });
        }
    }

    /// The phrase behind a stored sentence, or else that sentence as it is.
    pub fn look_up(&self, sentence: &str) -> Phrase {
        let sentence = printable(sentence);
        let Some(&index) = self.index_by_english.get(&*sentence).filter(|_| self.uses.get() < MAX_USES) else {
            return Phrase::text(sentence);
        };
        self.uses.update(|uses| uses + 1);
        self.phrases[index].clone()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.list(Misc, &self.phrases, write_phrase);
        writer.finish().concat()
    }

    /// What cannot be read is left out, since the sentences are whole without it.
    pub fn from_bytes(bytes: &[u8]) -> Phrasebook {
        let mut book = Phrasebook::default();
        if bytes.len() <= (MAX_PHRASES + 1) * MAX_PHRASE_BYTES {
            let _ = Reader::new(bytes).and_then(|mut reader| {
                reader.list(Misc, |reader| read_phrase(reader, MAX_DEPTH).map(|phrase| book.note(&phrase)))
            });
        }
        book
    }

    pub(super) fn section(&self) -> Option<Section> {
        (!self.phrases.is_empty()).then(|| Section { tag: Tag::Phrasebook, blocks: vec![self.to_bytes()] })
    }
}

/// The parts are measured first, so that nothing is put into words whose parts are too large already.
fn size_within_limits(phrase: &Phrase, levels_left: usize) -> Option<usize> {
    let levels_left = levels_left.checked_sub(1)?;
    let size_of = |part| size_within_limits(part, levels_left);
    let size = PART_BYTES
        + match phrase {
            Phrase::Text(text) => text.len(),
            Phrase::Count(_) | Phrase::Length(_) | Phrase::Days(..) => 0,
            Phrase::Entry(id, values) => {
                id.len()
                    + values.iter().map(|(name, value)| Some(name.len() + size_of(value)?)).sum::<Option<usize>>()?
            }
            Phrase::Joined(_, parts) => parts.iter().map(size_of).sum::<Option<usize>>()?,
        };
    (size <= MAX_PHRASE_BYTES && phrase.in_english().len() <= MAX_PHRASE_BYTES).then_some(size)
}

fn write_phrase(writer: &mut Writer, phrase: &Phrase) {
    match phrase {
        Phrase::Text(text) => {
            writer.number(Misc, TEXT);
            writer.text(text);
        }
        Phrase::Count(count) => {
            writer.number(Misc, COUNT);
            writer.number(Misc, *count);
        }
        Phrase::Length(length) => {
            writer.number(Misc, LENGTH);
            writer.signed(Misc, length.0);
        }
        Phrase::Days(first, last) => {
            writer.number(Misc, DAYS);
            [first, last].into_iter().for_each(|day| writer.number(Misc, Day::number(*day)));
        }
        Phrase::Entry(id, values) => {
            writer.number(Misc, ENTRY);
            writer.text(id);
            writer.list(Misc, values, |writer, (name, value)| {
                writer.text(name);
                write_phrase(writer, value);
            });
        }
        Phrase::Joined(joint, parts) => {
            writer.number(Misc, JOINED);
            writer.code(Misc, &JOINTS, *joint);
            writer.list(Misc, parts, write_phrase);
        }
    }
}

fn read_phrase(reader: &mut Reader, levels_left: usize) -> Result<Phrase, SnapshotError> {
    ensure(levels_left > 0)?;
    let read_part = |reader: &mut Reader| read_phrase(reader, levels_left - 1);
    let read_id = |reader: &mut Reader| reader.text().map(|id| id.to_owned().into());
    Ok(match reader.number(Misc)? {
        TEXT => Phrase::text(reader.text()?),
        COUNT => Phrase::Count(reader.number(Misc)?),
        // Wording a length takes its absolute value, which `i64::MIN` lacks.
        LENGTH => Phrase::Length(Span(reader.signed(Misc)?.max(-i64::MAX))),
        DAYS => Phrase::Days(reader.day(Misc, 0)?, reader.day(Misc, 0)?),
        ENTRY => {
            Phrase::Entry(read_id(reader)?, reader.list(Misc, |reader| Ok((read_id(reader)?, read_part(reader)?)))?)
        }
        JOINED => Phrase::Joined(reader.code(Misc, &JOINTS)?, reader.list(Misc, read_part)?),
        _ => return Err(SnapshotError::Content),
    })
}
