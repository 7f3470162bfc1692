//! Reads an ordinary message in one pass, without allocating.
//!
//! Nearly every message is laid out like the one before. So the text between its values is learned once, as a
//! template, and from then on only compared, sixteen bytes at a time. Any order of keys and any spacing can be learned.
//! At an escape, an unusual value or any damage it gives up, and `serde_json` reads that message.

use wide::u8x16;

use super::fields::Fields;

/// How many bytes one vector instruction compares.
pub const LANES: usize = 16;
/// A whole number with more digits may not fit an integer, and `serde_json` would then write it otherwise.
const LONGEST_NUMBER: usize = 18;

/// Where a value goes. The first nine are the members of [`Fields`].
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Kind,
    Time,
    Command,
    Task,
    Cycle,
    Host,
    Port,
    Job,
    Args,
    Unused,
    UnusedList,
}

/// Up to sixteen bytes that must come next, and the value that follows them, if one does.
struct Step {
    text: u8x16,
    length: usize,
    value: Option<Slot>,
}

#[derive(Default)]
pub struct Template {
    steps: Vec<Step>,
    /// If this is false, no message that fits it has a line break.
    pub is_multiline: bool,
}

impl Template {
    /// Fills in the fields of the message at the start of `text`, and says how long it is.
    ///
    /// If the message does not fit, the template is learned anew from it.
    #[inline(always)]
    pub fn scan<'a>(&mut self, text: &'a [u8], fields: &mut Fields<'a>) -> Option<usize> {
        self.follow(text, fields).or_else(|| {
            *self = Template::learn(text)?;
            *fields = Fields::default();
            self.follow(text, fields)
        })
    }

    #[inline(never)]
    fn follow<'a>(&self, text: &'a [u8], fields: &mut Fields<'a>) -> Option<usize> {
        let mut cursor = Cursor { rest: text };
        for step in &self.steps {
            let equal = u8x16::from_array(*cursor.rest.first_chunk()?).simd_eq(step.text).to_bitmask();
            cursor.rest = cursor.rest.get(step.length..).filter(|_| equal.trailing_ones() as usize >= step.length)?;
            if let Some(slot) = step.value {
                let before = cursor.rest;
                cursor.value(slot, fields)?;
                // Only a list can have a line break inside it.
                let is_list = matches!(slot, Slot::Args | Slot::UnusedList);
                if is_list && !self.is_multiline && has_line_break(cursor.passed_since(before)) {
                    return None;
                }
            }
        }
        (!self.steps.is_empty()).then_some(text.len() - cursor.rest.len())
    }

    #[cold]
    fn learn(text: &[u8]) -> Option<Template> {
        let cursor = Cursor { rest: text };
        let mut learner = Learner { steps: Vec::new(), cursor, after_last_value: text, keys_met: Vec::new() };
        learner.object(Level::Record)?;
        learner.add_steps(None);
        Some(Template { is_multiline: has_line_break(learner.cursor.passed_since(text)), steps: learner.steps })
    }
}

/// A fold has no early exit, which is quicker for so short a text.
#[inline(always)]
fn has_line_break(text: &[u8]) -> bool {
    text.iter().fold(false, |found, &byte| found | (byte == b'\n'))
}

/// Which object a key is in.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// The outermost, which is a message or one of Elasticsearch's hits.
    Record,
    /// The message inside a hit.
    Source,
    Data,
}

/// Each of its methods gives `None` for a message that is not ordinary.
struct Learner<'a> {
    steps: Vec<Step>,
    cursor: Cursor<'a>,
    after_last_value: &'a [u8],
    /// The keys outside `data` that have a meaning.
    keys_met: Vec<(Level, &'a [u8])>,
}

impl<'a> Learner<'a> {
    fn object(&mut self, level: Level) -> Option<()> {
        self.cursor.expect(b'{')?;
        loop {
            self.cursor.expect(b'"')?;
            let key = self.cursor.rest_of_string()?;
            self.cursor.expect(b':')?;
            self.member(level, key)?;
            if !self.cursor.eat(b',') {
                return self.cursor.expect(b'}');
            }
        }
    }

    fn member(&mut self, level: Level, key: &'a [u8]) -> Option<()> {
        self.cursor.skip_spaces();
        if let (Level::Record, b"_source") | (Level::Record | Level::Source, b"data" | b"type" | b"time") = (level, key)
        {
            self.meet(level, key)?;
        }
        let slot = match (level, key) {
            (Level::Record, b"_source") => return self.object(Level::Source),
            (Level::Record | Level::Source, b"data") => return self.object(Level::Data),
            (Level::Record | Level::Source, b"type") => Slot::Kind,
            (Level::Record | Level::Source, b"time") => Slot::Time,
            (Level::Data, b"command") => Slot::Command,
            (Level::Data, b"ecf_name") => Slot::Task,
            (Level::Data, b"ecf_date") => Slot::Cycle,
            (Level::Data, b"ecf_host") => Slot::Host,
            (Level::Data, b"ecf_port") => Slot::Port,
            (Level::Data, b"ecf_rid") => Slot::Job,
            (Level::Data, b"args") => Slot::Args,
            // The full parser knows where else a search can put the fields.
            (Level::Record, b"fields") => return None,
            (Level::Record | Level::Source, _) if key.starts_with(b"data.") => return None,
            _ if self.cursor.rest.starts_with(b"[") => Slot::UnusedList,
            _ => Slot::Unused,
        };
        self.add_steps(Some(slot));
        self.cursor.value(slot, &mut Fields::default())?;
        self.after_last_value = self.cursor.rest;
        Some(())
    }

    /// A key that comes twice is not ordinary, and neither is a hit that has a message's keys beside its `_source`.
    fn meet(&mut self, level: Level, key: &'a [u8]) -> Option<()> {
        let clashes = |&(other_level, other): &(Level, &[u8])| {
            other_level == level && (other == key || other == b"_source" || key == b"_source")
        };
        if self.keys_met.iter().any(clashes) {
            return None;
        }
        self.keys_met.push((level, key));
        Some(())
    }

    /// Adds the text since the last value, and the value that follows it.
    fn add_steps(&mut self, value: Option<Slot>) {
        for chunk in self.cursor.passed_since(self.after_last_value).chunks(LANES) {
            let text = u8x16::from_array(std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0)));
            self.steps.push(Step { text, length: chunk.len(), value: None });
        }
        if let Some(last) = self.steps.last_mut() {
            last.value = value;
        }
    }
}

struct Cursor<'a> {
    /// What is left to read.
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    /// What has been read since `earlier` was the rest.
    #[inline(always)]
    fn passed_since(&self, earlier: &'a [u8]) -> &'a [u8] {
        &earlier[..earlier.len() - self.rest.len()]
    }

    #[inline(always)]
    fn value(&mut self, slot: Slot, fields: &mut Fields<'a>) -> Option<()> {
        let field = match slot {
            Slot::Kind => &mut fields.kind,
            Slot::Time => &mut fields.time,
            Slot::Command => &mut fields.command,
            Slot::Task => &mut fields.task,
            Slot::Cycle => &mut fields.cycle,
            Slot::Host => &mut fields.host,
            Slot::Port => &mut fields.port,
            Slot::Job => &mut fields.job,
            Slot::Args => {
                fields.args.clear();
                return if self.eat_exactly(b"null") { Some(()) } else { self.list(|arg| fields.args.push(arg)) };
            }
            // A hit's score is the only fraction in an ordinary record.
            Slot::Unused => return if self.eat_exactly(b"1.0") { Some(()) } else { self.scalar().map(drop) },
            Slot::UnusedList => return self.list(|_| {}),
        };
        *field = self.scalar()?;
        Some(())
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    /// Passes over any spaces and then this byte, and says whether it was there.
    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        self.skip_spaces();
        self.eat_exactly(&[byte])
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Option<()> {
        self.eat(byte).then_some(())
    }

    #[inline(always)]
    fn eat_exactly<const N: usize>(&mut self, bytes: &[u8; N]) -> bool {
        match self.rest.split_first_chunk() {
            Some((start, rest)) if start == bytes => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn list(&mut self, mut take_item: impl FnMut(&'a [u8])) -> Option<()> {
        self.expect(b'[')?;
        if self.eat(b']') {
            return Some(());
        }
        loop {
            self.skip_spaces();
            take_item(self.scalar()?);
            if !self.eat(b',') {
                return self.expect(b']');
            }
        }
    }

    /// A string's content, a whole number as it is written, or nothing for `null`.
    #[inline(always)]
    fn scalar(&mut self) -> Option<&'a [u8]> {
        if self.eat_exactly(b"\"") {
            return self.rest_of_string();
        }
        if self.eat_exactly(b"null") {
            return Some(&[]);
        }
        let length = self.rest.iter().take(LONGEST_NUMBER).take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        // JSON allows no zero before other digits.
        matches!(digits, [_] | [b'1'..=b'9', ..]).then_some(digits)
    }

    /// Reads up to the closing quote. `None` if a backslash or a control character comes first.
    #[inline(always)]
    fn rest_of_string(&mut self) -> Option<&'a [u8]> {
        const QUOTES: u8x16 = u8x16::from_array([b'"'; LANES]);
        const BACKSLASHES: u8x16 = u8x16::from_array([b'\\'; LANES]);
        const LAST_CONTROLS: u8x16 = u8x16::from_array([0x1f; LANES]);
        let mut at = 0;
        loop {
            let bytes = u8x16::from_array(*self.rest.get(at..)?.first_chunk()?);
            let is_control = bytes.min(LAST_CONTROLS).simd_eq(bytes);
            let stops = (bytes.simd_eq(QUOTES) | bytes.simd_eq(BACKSLASHES) | is_control).to_bitmask();
            if stops != 0 {
                let (string, rest) = self.rest.split_at(at + stops.trailing_zeros() as usize);
                self.rest = rest;
                return self.eat_exactly(b"\"").then_some(string);
            }
            at += LANES;
        }
    }
}
