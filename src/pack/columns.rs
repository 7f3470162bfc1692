//! The core section of a snapshot. Each value is appended to the column of its kind, because similar values compress
//! well when they stand together.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::SnapshotError;
use super::bytes::{push_amount, push_number, push_text, take_amount, take_bytes, take_number, take_text};
use super::error::ensure;
use crate::model::{Day, JobId, Name, Names, Span, Time, hostlist};
use crate::support::limits;

/// The numbers are part of the format.
#[derive(Clone, Copy)]
pub enum Column {
    Texts = 0,
    Misc = 1,
    Tasks = 2,
    Runs = 3,
    Attempts = 4,
    Marks = 5,
    Jobs = 6,
    Resources = 7,
    Precisions = 8,
    Waits = 9,
    Firsts = 10,
    Lengths = 11,
    MarkTimes = 12,
    Fractions = 13,
}

const COLUMNS: usize = 14;
/// For each precision, the nanoseconds in its unit, and the bytes that the fraction of a second then takes.
const PRECISIONS: [(i64, usize); 4] = [(1_000_000_000, 0), (1_000_000, 2), (1_000, 3), (1, 4)];
const SECOND: i64 = Span::SECOND.0;

// Each name begins with one of these codes.
const NO_NAME: usize = 0;
/// The name's text follows.
const NEW_NAME: usize = 1;
/// From here on, a code is this plus the index of an earlier name.
const FIRST_NAME: usize = 2;

#[derive(Default)]
pub struct Writer {
    columns: [Vec<u8>; COLUMNS],
    /// The code of each name so far.
    names: HashMap<String, usize>,
    /// The latest job id that is a number. The next is written as its distance from this.
    last_job: u32,
}

impl Writer {
    pub fn number(&mut self, column: Column, number: impl TryInto<u64>) {
        push_number(&mut self.columns[column as usize], number.try_into().unwrap_or(0));
    }

    /// Zigzag encoding makes a number near zero small, whatever its sign.
    pub fn signed(&mut self, column: Column, number: i64) {
        self.number(column, ((number << 1) ^ (number >> 63)) as u64);
    }

    pub fn flags<const N: usize>(&mut self, column: Column, flags: [bool; N]) {
        self.number(column, flags.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag)));
    }

    /// Writes the value's index in a table of codes.
    pub fn code<T: PartialEq>(&mut self, column: Column, codes: &[T], value: T) {
        self.number(column, codes.iter().position(|code| *code == value).expect("every value has a code"));
    }

    pub fn amount(&mut self, amount: f64) {
        push_amount(&mut self.columns[Column::Misc as usize], amount);
    }

    pub fn optional_amounts<const N: usize>(&mut self, amounts: [Option<f64>; N]) {
        amounts.into_iter().for_each(|amount| self.maybe(Column::Misc, amount, Writer::amount));
    }

    pub fn maybe<T>(&mut self, column: Column, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.flags(column, [value.is_some()]);
        if let Some(value) = value {
            write(self, value);
        }
    }

    pub fn list<T>(
        &mut self,
        column: Column,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.number(column, items.len());
        items.for_each(|item| write(self, item));
    }

    pub fn text(&mut self, text: &str) {
        push_text(&mut self.columns[Column::Texts as usize], text);
    }

    /// Writes a text that may come again, which is then only a code.
    pub fn name(&mut self, column: Column, text: &str) {
        let code = if text.is_empty() { NO_NAME } else { self.names.get(text).copied().unwrap_or(NEW_NAME) };
        self.number(column, code);
        if code == NEW_NAME {
            self.names.insert(text.to_owned(), FIRST_NAME + self.names.len());
            self.text(text);
        }
    }

    pub fn job<'t>(&mut self, job: JobId, text: impl FnOnce() -> Cow<'t, str>) {
        self.flags(Column::Jobs, [job.as_number().is_some()]);
        match job.as_number() {
            Some(number) => {
                let last = std::mem::replace(&mut self.last_job, number);
                self.signed(Column::Jobs, i64::from(number) - i64::from(last));
            }
            None => self.name(Column::Jobs, &text()),
        }
    }

    /// Writes a time as its distance from a guess that the reader can make too. A good guess makes it short.
    pub fn time(&mut self, column: Column, time: Time, guess: Time) {
        let fraction = time.nanos() % SECOND;
        let precision = PRECISIONS.iter().position(|(step, _)| fraction % step == 0).unwrap_or(3);
        let (step, width) = PRECISIONS[precision];
        self.signed(column, time.nanos() / SECOND - guess.nanos() / SECOND);
        self.number(Column::Precisions, precision);
        self.columns[Column::Fractions as usize].extend(&(fraction / step).to_le_bytes()[..width]);
    }

    /// Writes a time that may be missing, and that is not before `start`.
    pub fn time_after(&mut self, time: Option<Time>, start: Time) {
        self.maybe(Column::Attempts, time, |writer, time| writer.time(Column::Lengths, time, start));
    }

    /// The section's content, in two blocks.
    ///
    /// Fractions of seconds are noise. In the same block of gzip, they would lengthen the codes of all the rest.
    pub fn finish(self) -> Vec<Vec<u8>> {
        let mut patterned = Vec::new();
        self.columns.iter().for_each(|column| push_number(&mut patterned, column.len() as u64));
        let [others @ .., fractions] = self.columns;
        patterned.reserve_exact(others.iter().map(Vec::len).sum());
        others.into_iter().for_each(|column| patterned.extend(column));
        vec![patterned, fractions]
    }
}

/// Each method is the inverse of the [`Writer`]'s of its name.
pub struct Reader<'a> {
    columns: [&'a [u8]; COLUMNS],
    pub names: Names,
    /// The names so far, in the order of their codes.
    named: Vec<Name>,
    /// The lists of nodes that are known to be within the limit.
    checked_lists: HashSet<Name>,
    last_job: u32,
}

impl<'a> Reader<'a> {
    pub fn new(mut body: &'a [u8]) -> Result<Reader<'a>, SnapshotError> {
        let lengths: Vec<u64> = (0..COLUMNS).map(|_| take_number(&mut body)).collect::<Result<_, _>>()?;
        let mut columns = [&body[..0]; COLUMNS];
        for (column, length) in columns.iter_mut().zip(lengths) {
            *column = take_bytes(&mut body, length)?;
        }
        ensure(body.is_empty())?;
        Ok(Reader {
            columns,
            names: Names::default(),
            named: Vec::new(),
            checked_lists: HashSet::default(),
            last_job: 0,
        })
    }

    pub fn bytes_left(&self, column: Column) -> usize {
        self.columns[column as usize].len()
    }

    #[inline]
    pub fn number<T: TryFrom<u64>>(&mut self, column: Column) -> Result<T, SnapshotError> {
        take_number(&mut self.columns[column as usize])?.try_into().map_err(|_| SnapshotError::Content)
    }

    pub fn signed(&mut self, column: Column) -> Result<i64, SnapshotError> {
        self.number(column).map(|number: u64| (number >> 1) as i64 ^ -((number & 1) as i64))
    }

    pub fn flags<const N: usize>(&mut self, column: Column) -> Result<[bool; N], SnapshotError> {
        let bits: u64 = self.number(column)?;
        ensure(bits >> N == 0).map(|()| std::array::from_fn(|flag| bits >> flag & 1 == 1))
    }

    pub fn code<T: Copy>(&mut self, column: Column, codes: &[T]) -> Result<T, SnapshotError> {
        codes.get(self.number::<usize>(column)?).copied().ok_or(SnapshotError::Content)
    }

    /// Reads a day that was written as a count of days after the day with the number `after`.
    pub fn day(&mut self, column: Column, after: i32) -> Result<Day, SnapshotError> {
        Day::from_number(i64::from(self.number::<u32>(column)?) + i64::from(after)).ok_or(SnapshotError::Content)
    }

    pub fn amount(&mut self) -> Result<f64, SnapshotError> {
        take_amount(&mut self.columns[Column::Misc as usize])
    }

    pub fn optional_amounts<const N: usize>(&mut self) -> Result<[Option<f64>; N], SnapshotError> {
        let mut amounts = [None; N];
        for amount in &mut amounts {
            *amount = self.maybe(Column::Misc, Reader::amount)?;
        }
        Ok(amounts)
    }

    pub fn maybe<T>(
        &mut self,
        column: Column,
        read: impl FnOnce(&mut Self) -> Result<T, SnapshotError>,
    ) -> Result<Option<T>, SnapshotError> {
        let [is_there] = self.flags(column)?;
        is_there.then(|| read(self)).transpose()
    }

    pub fn list<T>(
        &mut self,
        column: Column,
        mut read: impl FnMut(&mut Self) -> Result<T, SnapshotError>,
    ) -> Result<Vec<T>, SnapshotError> {
        let mut items = Vec::new();
        for _ in 0..self.number::<usize>(column)? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub fn text(&mut self) -> Result<&'a str, SnapshotError> {
        take_text(&mut self.columns[Column::Texts as usize])
    }

    pub fn name(&mut self, column: Column) -> Result<Name, SnapshotError> {
        match self.number::<usize>(column)? {
            NO_NAME => Ok(Name::EMPTY),
            NEW_NAME => {
                let text = self.text()?;
                self.named.push(self.names.intern(text));
                Ok(self.named[self.named.len() - 1])
            }
            code => self.named.get(code - FIRST_NAME).copied().ok_or(SnapshotError::Content),
        }
    }

    /// Whether the name, as a list of nodes, has no more of them than a file may list.
    pub fn is_within_node_limit(&mut self, name: Name) -> bool {
        !self.checked_lists.insert(name) || hostlist::count(self.names.get(name)) <= Some(limits::LIST_ITEMS as u64)
    }

    pub fn job(&mut self) -> Result<JobId, SnapshotError> {
        if let [false] = self.flags(Column::Jobs)? {
            return self.name(Column::Jobs).map(JobId::named);
        }
        let number = self.signed(Column::Jobs)?.saturating_add(self.last_job.into());
        ensure((0..1_000_000_000).contains(&number))?;
        self.last_job = number as u32;
        Ok(JobId::number(self.last_job))
    }

    pub fn time(&mut self, column: Column, guess: Time) -> Result<Time, SnapshotError> {
        let seconds = self.signed(column)?.saturating_add(guess.nanos() / SECOND);
        let (step, width) = self.code(Column::Precisions, &PRECISIONS)?;
        let fraction = take_bytes(&mut self.columns[Column::Fractions as usize], width as u64)?;
        let fraction = step * fraction.iter().rfold(0, |number, &byte| number << 8 | i64::from(byte));
        Time::from_nanos(seconds.saturating_mul(SECOND).saturating_add(fraction)).ok_or(SnapshotError::Content)
    }

    pub fn time_after(&mut self, start: Time) -> Result<Option<Time>, SnapshotError> {
        let time = self.maybe(Column::Attempts, |reader| reader.time(Column::Lengths, start))?;
        ensure(time.is_none_or(|time| time >= start)).map(|()| time)
    }

    /// Refuses columns that have bytes left over.
    pub fn finish(self) -> Result<Names, SnapshotError> {
        ensure(self.columns.iter().all(|column| column.is_empty())).map(|()| self.names)
    }
}
