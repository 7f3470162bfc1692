//! Values, each in the column of its kind. Like stands by like there, which is what makes them compress.

use std::borrow::Cow;
use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::Damage;
use crate::limits;
use crate::model::{Day, JobId, Name, Names, Span, Time, hostlist};

/// The numbers are part of the format.
#[derive(Clone, Copy)]
pub enum Column {
    Texts = 0,
    Sundry = 1,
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
/// Nanoseconds in a step of each precision, and the bytes that a second's fraction then takes.
const PRECISIONS: [(i64, usize); 4] = [(1_000_000_000, 0), (1_000_000, 2), (1_000, 3), (1, 4)];
const SECOND: i64 = Span::SECOND.0;

fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline(always)]
fn take_number(bytes: &mut &[u8]) -> Result<u64, Damage> {
    match **bytes {
        [small @ ..0x80, ref rest @ ..] => {
            *bytes = rest;
            Ok(small.into())
        }
        _ => take_long_number(bytes),
    }
}

fn take_long_number(bytes: &mut &[u8]) -> Result<u64, Damage> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first().ok_or(Damage::Content)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(Damage::Content)
}

fn take_bytes<'a>(bytes: &mut &'a [u8], length: u64) -> Result<&'a [u8], Damage> {
    bytes.split_off(..usize::try_from(length).unwrap_or(usize::MAX)).ok_or(Damage::Content)
}

pub fn ensure(holds: bool) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(Damage::Content) }
}

#[derive(Default)]
pub struct Writer {
    columns: [Vec<u8>; COLUMNS],
    names: HashMap<String, u64>,
    last_job: u32,
}

impl Writer {
    pub fn number(&mut self, column: Column, number: impl TryInto<u64>) {
        push_number(&mut self.columns[column as usize], number.try_into().unwrap_or(0));
    }

    pub fn signed(&mut self, column: Column, number: i64) {
        self.number(column, ((number << 1) ^ (number >> 63)) as u64);
    }

    pub fn flags<const N: usize>(&mut self, column: Column, flags: [bool; N]) {
        self.number(column, flags.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag)));
    }

    /// Its place in a table of codes.
    pub fn code<T: PartialEq>(&mut self, column: Column, codes: &[T], value: T) {
        self.number(column, codes.iter().position(|code| *code == value).expect("every value has a code"));
    }

    /// With its bytes reversed, a round number is short.
    pub fn amount(&mut self, amount: f64) {
        self.number(Column::Sundry, amount.to_bits().swap_bytes());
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
        self.number(Column::Texts, text.len());
        self.columns[Column::Texts as usize].extend(text.as_bytes());
    }

    /// A text that may come again.
    pub fn name(&mut self, column: Column, text: &str) {
        let code = if text.is_empty() { 0 } else { self.names.get(text).copied().unwrap_or(1) };
        self.number(column, code);
        if code == 1 {
            self.names.insert(text.to_owned(), self.names.len() as u64 + 2);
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

    /// The closer the guess, the shorter it is.
    pub fn time(&mut self, column: Column, time: Time, guess: Time) {
        let fraction = time.nanos() % SECOND;
        let precision = PRECISIONS.iter().position(|(step, _)| fraction % step == 0).unwrap_or(3);
        let (step, width) = PRECISIONS[precision];
        self.signed(column, time.nanos() / SECOND - guess.nanos() / SECOND);
        self.number(Column::Precisions, precision);
        self.columns[Column::Fractions as usize].extend(&(fraction / step).to_le_bytes()[..width]);
    }

    pub fn finish(self, to: &mut impl Write) -> io::Result<()> {
        let mut lengths = Vec::new();
        self.columns.iter().for_each(|column| push_number(&mut lengths, column.len() as u64));
        let [patterned @ .., fractions] = &self.columns;
        [lengths].iter().chain(patterned).try_for_each(|bytes| to.write_all(bytes))?;
        // Fractions of seconds are noise. In the same block of gzip, they would lengthen the codes of all the rest.
        to.flush()?;
        to.write_all(fractions)
    }
}

/// Each method is the inverse of the [`Writer`]'s of its name.
pub struct Reader<'a> {
    columns: [&'a [u8]; COLUMNS],
    names: Names,
    named: Vec<Name>,
    /// Lists of nodes that were checked.
    counted: HashSet<Name>,
    last_job: u32,
}

impl<'a> Reader<'a> {
    pub fn new(mut body: &'a [u8]) -> Result<Reader<'a>, Damage> {
        let lengths: Vec<u64> = (0..COLUMNS).map(|_| take_number(&mut body)).collect::<Result<_, _>>()?;
        let mut columns = [&body[..0]; COLUMNS];
        for (column, length) in columns.iter_mut().zip(lengths) {
            *column = take_bytes(&mut body, length)?;
        }
        ensure(body.is_empty())?;
        Ok(Reader { columns, names: Names::default(), named: Vec::new(), counted: HashSet::default(), last_job: 0 })
    }

    pub fn bytes_left(&self, column: Column) -> usize {
        self.columns[column as usize].len()
    }

    #[inline]
    pub fn number<T: TryFrom<u64>>(&mut self, column: Column) -> Result<T, Damage> {
        take_number(&mut self.columns[column as usize])?.try_into().map_err(|_| Damage::Content)
    }

    pub fn signed(&mut self, column: Column) -> Result<i64, Damage> {
        self.number(column).map(|number: u64| (number >> 1) as i64 ^ -((number & 1) as i64))
    }

    pub fn flags<const N: usize>(&mut self, column: Column) -> Result<[bool; N], Damage> {
        let bits: u64 = self.number(column)?;
        ensure(bits >> N == 0).map(|()| std::array::from_fn(|flag| bits >> flag & 1 == 1))
    }

    pub fn code<T: Copy>(&mut self, column: Column, codes: &[T]) -> Result<T, Damage> {
        codes.get(self.number::<usize>(column)?).copied().ok_or(Damage::Content)
    }

    pub fn day(&mut self, column: Column, after: i32) -> Result<Day, Damage> {
        Day::from_number(i64::from(self.number::<u32>(column)?) + i64::from(after)).ok_or(Damage::Content)
    }

    pub fn amount(&mut self) -> Result<f64, Damage> {
        let amount = f64::from_bits(self.number::<u64>(Column::Sundry)?.swap_bytes());
        ensure((0.0..=1e15).contains(&amount)).map(|()| amount)
    }

    pub fn maybe<T>(
        &mut self,
        column: Column,
        read: impl FnOnce(&mut Self) -> Result<T, Damage>,
    ) -> Result<Option<T>, Damage> {
        let [is_there] = self.flags(column)?;
        is_there.then(|| read(self)).transpose()
    }

    pub fn list<T>(
        &mut self,
        column: Column,
        mut read: impl FnMut(&mut Self) -> Result<T, Damage>,
    ) -> Result<Vec<T>, Damage> {
        let mut items = Vec::new();
        for _ in 0..self.number::<usize>(column)? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub fn text(&mut self) -> Result<&'a str, Damage> {
        let length = self.number(Column::Texts)?;
        str::from_utf8(take_bytes(&mut self.columns[Column::Texts as usize], length)?).map_err(|_| Damage::Content)
    }

    pub fn name(&mut self, column: Column) -> Result<Name, Damage> {
        match self.number::<usize>(column)? {
            0 => Ok(Name::EMPTY),
            1 => {
                let text = self.text()?;
                self.named.push(self.names.intern(text));
                Ok(self.named[self.named.len() - 1])
            }
            code => self.named.get(code - 2).copied().ok_or(Damage::Content),
        }
    }

    /// Whether it is within the limit as a list of nodes.
    pub fn is_short_list(&mut self, name: Name) -> bool {
        !self.counted.insert(name) || hostlist::count(self.names.get(name)) <= Some(limits::LIST_ITEMS as u64)
    }

    pub fn job(&mut self) -> Result<JobId, Damage> {
        if let [false] = self.flags(Column::Jobs)? {
            return self.name(Column::Jobs).map(JobId::named);
        }
        let number = self.signed(Column::Jobs)?.saturating_add(self.last_job.into());
        ensure((0..1_000_000_000).contains(&number))?;
        self.last_job = number as u32;
        Ok(JobId::number(self.last_job))
    }

    pub fn time(&mut self, column: Column, guess: Time) -> Result<Time, Damage> {
        let seconds = self.signed(column)?.saturating_add(guess.nanos() / SECOND);
        let (step, width) = self.code(Column::Precisions, &PRECISIONS)?;
        let fraction = take_bytes(&mut self.columns[Column::Fractions as usize], width as u64)?;
        let fraction = step * fraction.iter().rfold(0, |number, &byte| number << 8 | i64::from(byte));
        Time::from_nanos(seconds.saturating_mul(SECOND).saturating_add(fraction)).ok_or(Damage::Content)
    }

    pub fn finish(self) -> Result<Names, Damage> {
        ensure(self.columns.iter().all(|column| column.is_empty())).map(|()| self.names)
    }
}
