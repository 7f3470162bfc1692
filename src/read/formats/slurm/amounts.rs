//! Counts, sizes and lengths of time, as sacct's text writes them. They are on every row, so none of this allocates.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::model::bytes_equal;
use crate::read::scan::three_pairs;
use crate::read::values::is_blank;

pub const MEBIBYTE: f64 = (1 << 20) as f64;
/// A value with more digits than this is no real amount.
const MOST_DIGITS: usize = 18;
/// Slurm once marked memory for each core by this bit of the mebibytes, and a later sacct prints it as part of them.
const PER_CORE_FLAG: f64 = (1u64 << 31) as f64 * MEBIBYTE;

/// Whether sacct writes this for a value that it does not know, or has cut it short to fit a column.
pub fn is_unknown(text: &str) -> bool {
    let is_word = |word: &&str| word.eq_ignore_ascii_case(text);
    is_blank(text) || text.ends_with(['?', '+']) || ["UNLIMITED", "Partition_Limit", "INVALID"].iter().any(is_word)
}

/// The whole number at the start of `text`, and what follows it.
#[inline]
fn leading_digits(text: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = || digits.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'));
    (1..=MOST_DIGITS).contains(&digits.len()).then(|| (number(), rest))
}

/// Like [`leading_digits`], for a number that may have a decimal point.
#[inline]
fn leading_number(text: &[u8]) -> Option<(f64, &[u8])> {
    let (whole, rest) = leading_digits(text)?;
    let Some(decimals) = rest.strip_prefix(b".") else { return Some((whole as f64, rest)) };
    let (fraction, rest) = leading_digits(decimals)?;
    let scale = 10_u64.pow((decimals.len() - rest.len()) as u32) as f64;
    Some(((whole as f64 * scale + fraction as f64) / scale, rest))
}

/// Reads `62.50G` as bytes, or `2K` as a count of 2,048. A number with no letter counts units of `bare_unit` each.
#[inline]
pub fn scaled(text: &str, bare_unit: f64) -> Option<f64> {
    let (number, unit) = match leading_number(text.as_bytes())? {
        (number, []) => (number, bare_unit),
        (number, [letter]) => (number, (1_u64 << (10 + 10 * b"KMGTP".iter().position(|own| own == letter)?)) as f64),
        _ => return None,
    };
    Some((number * unit + 0.5) as u64 as f64)
}

/// The seconds in `1-12:00:00`, `00:05:00` or `01:07.402`.
#[inline]
pub fn seconds(text: &str) -> Option<f64> {
    let clock = |text: &[u8]| {
        let [hours, minutes, seconds] = three_pairs(text.try_into().ok()?, b':')?;
        Some(f64::from(3_600 * hours + 60 * minutes + seconds))
    };
    clock(text.as_bytes()).or_else(|| match leading_digits(text.as_bytes())? {
        (days, [b'-', rest @ ..]) => Some(86_400.0 * days as f64 + clock(rest)?),
        (minutes, [b':', rest @ ..]) => {
            let (seconds, _) = leading_number(rest).filter(|(_, rest)| rest.is_empty())?;
            Some(to_milliseconds(60.0 * minutes as f64 + seconds))
        }
        _ => None,
    })
}

/// A sum of fractions would otherwise show as 67.40199999.
#[inline]
pub fn to_milliseconds(seconds: f64) -> f64 {
    (1_000.0 * seconds + 0.5) as u64 as f64 / 1_000.0
}

/// The bytes that a job asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemoryRequest {
    Total(f64),
    PerNode(f64),
    PerCore(f64),
}

impl MemoryRequest {
    #[inline]
    pub fn parse(text: &str) -> Option<MemoryRequest> {
        let size = |text| scaled(text, MEBIBYTE);
        Some(match (text.strip_suffix('n').map(size), text.strip_suffix('c')) {
            (Some(Some(bytes)), _) if bytes >= PER_CORE_FLAG => {
                // In a larger unit than mebibytes, the rounding has lost the size beside the flag.
                MemoryRequest::PerCore(if text.ends_with("Mn") { bytes - PER_CORE_FLAG } else { 0.0 })
            }
            (Some(bytes), _) => MemoryRequest::PerNode(bytes?),
            (_, Some(text)) => MemoryRequest::PerCore(size(text)?),
            _ => MemoryRequest::Total(size(text)?),
        })
    }
}

/// What a list of trackable resources holds, such as `billing=12,cpu=12,gres/gpu=2,mem=31000M,node=1`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tres {
    pub cores: Option<f64>,
    pub nodes: Option<f64>,
    /// It is 0 if a whole list names none.
    pub gpus: Option<f64>,
    pub memory_bytes: Option<f64>,
}

impl Tres {
    pub fn parse(text: &str) -> Option<Tres> {
        let mut tres = Tres::default();
        let mut gpus_by_type = 0.0;
        let is_cut = text.ends_with('+');
        for pair in text.rsplit(',').skip(usize::from(is_cut)) {
            let (key, value) = pair.split_once('=')?;
            match key {
                "cpu" => tres.cores = Some(scaled(value, 1.0)?),
                "node" => tres.nodes = Some(scaled(value, 1.0)?),
                "mem" => tres.memory_bytes = Some(scaled(value, MEBIBYTE)?),
                "gres/gpu" => tres.gpus = Some(scaled(value, 1.0)?),
                _ if key.starts_with("gres/gpu:") => gpus_by_type += scaled(value, 1.0)?,
                _ => {}
            }
        }
        // The types repeat the total, unless a site tracks only them.
        tres.gpus = tres.gpus.or((!is_cut).then_some(gpus_by_type));
        Some(tres)
    }
}

/// The lists that were read lately. A few of them make up most of an export.
#[derive(Default)]
pub struct TresCache(Vec<(String, Option<Tres>)>);

impl TresCache {
    const SLOTS: usize = 1 << 10;

    /// Gives the same as [`Tres::parse`].
    pub fn parse(&mut self, text: &str) -> Option<Tres> {
        if self.0.is_empty() {
            self.0.resize(Self::SLOTS, (String::new(), None));
        }
        let (known, tres) = &mut self.0[FixedState::default().hash_one(text) as usize % Self::SLOTS];
        if !bytes_equal(known.as_bytes(), text.as_bytes()) {
            text.clone_into(known);
            *tres = Tres::parse(text);
        }
        *tres
    }
}

/// The text of the memory in a step's use, such as `cpu=00:00:05,mem=14920K,vmem=20628K`. It is empty if there is none.
#[inline]
pub fn memory_in_usage(text: &str) -> &str {
    let bytes = text.as_bytes();
    let is_key = |&at: &usize| bytes[at..].starts_with(b"mem=") && (at == 0 || bytes[at - 1] == b',');
    let Some(at) = memchr::memchr_iter(b'm', bytes).find(is_key) else { return "" };
    let value = &text[at + "mem=".len()..];
    &value[..value.bytes().position(|byte| byte == b',').unwrap_or(value.len())]
}
