//! The names of a table's columns.

use super::row::{self, Row};
use crate::read::error::ReadError;
use crate::read::options::ReadOptions;
use crate::read::refusal::Doubt;
use crate::words::phrase;

#[derive(Clone)]
pub struct Header {
    pub names: Vec<String>,
    /// The [`column_key`] of each name.
    pub keys: Vec<String>,
}

impl Header {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Header {
        let names = Vec::from_iter(names.into_iter().map(|name| name.trim().to_owned()));
        Header { keys: names.iter().map(|name| column_key(name)).collect(), names }
    }

    /// The header that the user gives for rows that have none. If it does not fit them, the error asks for one.
    pub fn named_by_user(rows: &[Row], options: &ReadOptions) -> Result<Header, ReadError> {
        // An empty last cell may be a column, or only the result of a separator that ends each row.
        let widths = rows.iter().map(|row| row.cells.len() - usize::from(row.cells.iter().next_back() == Some("")));
        let narrowest = widths.clone().min().unwrap_or(0);
        let widest = widths.max().unwrap_or(0);
        let sentence = match options.columns.len() {
            0 => phrase!(read_refusal_no_header, fields = widest),
            named if !(narrowest..=widest + 1).contains(&named) => {
                phrase!(read_refusal_named_columns_differ, fields = widest, named)
            }
            _ => return Ok(Header::new(options.columns.iter().map(String::as_str))),
        };
        Err(ReadError::InDoubt(sentence, Doubt::NoHeader(row::preview(rows))))
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The column with the first of these keys that the header has.
    pub fn find(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|wanted| self.keys.iter().position(|key| key == wanted))
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        self.find(keys).is_some()
    }

    pub fn has_all(&self, keys: &[&str]) -> bool {
        keys.iter().all(|&key| self.has_any(&[key]))
    }

    /// Files that were joined end to end repeat their header, each with its byte-order mark.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        self.names.iter().enumerate().all(|(column, name)| row.cell(column).trim_start_matches('\u{feff}') == name)
    }
}

/// The form in which a column's name is looked up: `Start time (UTC)` is `starttime`, and `JobName%30` is `jobname`.
pub fn column_key(name: &str) -> String {
    let name = name.split(['(', '[', '（', '%']).next().filter(|name| !name.is_empty()).unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
