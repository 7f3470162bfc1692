//! A row of cells, and a header.

use super::cells::Cells;
use crate::read::lossy;
use crate::read::spelling::could_be_time;
use crate::support::text::excerpt;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    pub cells: Cells,
    /// Whether missing cells are damage, as when the file ends in it with no line break.
    pub may_be_cut: bool,
}

impl Row {
    pub fn start(&mut self, line: u64) {
        self.cells.clear();
        (self.line, self.may_be_cut) = (line, false);
    }

    pub fn push(&mut self, cell: &[u8]) {
        self.cells.push(&lossy(cell));
    }

    /// Makes it a line in which nothing is quoted.
    pub fn split(&mut self, line: &[u8], separator: u8) {
        self.cells.split(&lossy(line), separator);
    }

    /// Empty if there is no such column.
    #[inline]
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).unwrap_or("")
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it is empty, or only a rule between rows.
    pub fn is_blank(&self) -> bool {
        let is_rule = |byte| matches!(byte, b'-' | b'+' | b'=' | b':' | b'|' | b' ' | b'\x1a');
        self.cells.iter().all(|cell| cell.bytes().all(is_rule))
    }

    /// How many of its cells could be a date or a time.
    pub fn times(&self) -> usize {
        self.filled().filter(|cell| could_be_time(cell)).count()
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.cells.iter().take(100)).join(" | ")
    }

    pub fn preview(&self) -> Vec<String> {
        self.cells.iter().take(Header::MAX_SHOWN).map(|cell| excerpt(cell.as_bytes(), 60)).collect()
    }
}

#[derive(Clone)]
pub struct Header {
    pub names: Vec<String>,
    /// Each name as it is looked up.
    pub keys: Vec<String>,
}

impl Header {
    const MAX_SHOWN: usize = 500;

    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Header {
        let names: Vec<String> = names.into_iter().map(|name| name.trim().to_owned()).collect();
        Header { keys: names.iter().map(|name| key(name)).collect(), names }
    }

    /// The column with the first of these keys that the header has.
    pub fn find(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|wanted| self.keys.iter().position(|key| key == wanted))
    }

    pub fn has_all(&self, keys: &[&str]) -> bool {
        keys.iter().all(|&key| self.find(&[key]).is_some())
    }

    /// Joined files repeat their header.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        self.names.iter().enumerate().all(|(column, name)| row.cell(column).trim_start_matches('\u{feff}') == name)
    }

    pub fn listed(&self) -> String {
        excerpt(self.names.join(", ").as_bytes(), 300)
    }
}

/// `Start time (UTC)` is `starttime`, and sacct's `JobName%30` is `jobname`.
pub fn key(name: &str) -> String {
    let name = name.split(['(', '[', '（', '%']).next().filter(|name| !name.is_empty()).unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
