//! Finds the header among a table's first rows, below any title.

use super::Row;
use super::row::key;
use crate::read::messages::kibana;
use crate::read::spelling::{ValueError, ValueParser};
use crate::read::{ReadOptions, lists, slurm, tasks, terminal};

/// How many rows that are not empty are looked at.
pub const ROWS: usize = 50;

/// Ordered by how sure a find it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Top {
    /// How many of its names are known.
    known: usize,
    /// How many cells of the rows below hold a time or a number.
    figures: usize,
    pub width: usize,
    /// Which row is the header or, if there is none, the first of the data.
    pub row: usize,
    pub is_header: bool,
}

fn is_known(name: &str, options: &ReadOptions) -> bool {
    let key = key(name);
    tasks::knows(&key)
        || tasks::unit(name).is_some_and(|(_, stem)| tasks::knows(&stem))
        || lists::knows(&key)
        || terminal::knows(&key)
        || slurm::knows(&key)
        || kibana::field(&key).is_some()
        || options.map.iter().any(|(_, mapped)| mapped == name)
}

/// A time, a length or a number.
fn is_figure(cell: &str) -> bool {
    let spelling = ValueParser::default();
    spelling.time(cell) != Err(ValueError::Time) || spelling.length(cell, 1.0).is_ok()
}

pub fn find(rows: &[Row], options: &ReadOptions) -> Option<Top> {
    let figures: Vec<usize> = rows.iter().map(|row| row.filled().filter(|cell| is_figure(cell)).count()).collect();
    // A time and a length, or two times, make a row of data.
    let first_data = figures.iter().position(|&count| count >= 2);
    let top = |row: usize, known, is_header| Top {
        known,
        figures: figures[row..].iter().sum(),
        width: rows[row].cells.len(),
        row,
        is_header,
    };

    let known = |row: &Row| row.filled().filter(|name| is_known(name, options)).count();
    let named = (0..rows.len())
        .rev()
        .map(|row| (row, known(&rows[row])))
        .filter(|&(row, known)| known >= 2 && figures[row] <= known && rows[row].times() < 2);
    if let Some((row, known)) = named.max_by_key(|&(_, known)| known) {
        return Some(top(row, known, true));
    }
    let as_named = || (0..rows.len()).find(|&row| figures[row] > 0 && rows[row].cells.len() == options.columns.len());
    let data = first_data.filter(|&row| rows[row].cells.len() >= 3).or_else(as_named)?;
    let is_header =
        |row: &usize| figures[*row] == 0 && 3 * rows[*row].filled().count() >= 2 * rows[data].filled().count().max(3);
    let header = (0..data).rev().filter(is_header).max_by_key(|&row| rows[row].filled().count());
    Some(header.map_or_else(|| top(first_of_data(rows, data), 0, false), |row| top(row, 0, true)))
}

/// The first rows of a table with no header may lack their end.
fn first_of_data(rows: &[Row], whole: usize) -> usize {
    whole
        - rows[..whole]
            .iter()
            .rev()
            .take_while(|row| row.cells.len() == rows[whole].cells.len() && row.times() > 0)
            .count()
}
