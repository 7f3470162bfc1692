//! sacct quotes nothing, so a value that holds the delimiter is split into several cells. This puts it together again.

use super::columns::Columns;
use crate::model::hostlist;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;

/// The columns that hold whatever a user typed.
const FREE_TEXT_KEYS: [&str; 8] =
    ["jobname", "comment", "admincomment", "systemcomment", "submitline", "workdir", "constraints", "extra"];
/// The columns that hold plain lists, with commas between the items.
const LIST_KEYS: [&str; 5] = ["nodelist", "partition", "flags", "licenses", "qosreq"];

/// How a column's value shows that it goes on after a comma.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    /// `n[1,3]` or `500_[4,9]`
    Brackets,
    /// `cpu=4,mem=8G`
    Pairs,
    None,
}

pub struct Rejoiner {
    delimiter: String,
    columns: Columns,
    node_count: Option<usize>,
    /// It has an entry for each column.
    syntaxes: Vec<Syntax>,
    pub free_text_columns: Vec<usize>,
    /// The columns that can hold the delimiter with nothing to show it, in their order.
    open_columns: Vec<usize>,
}

impl Rejoiner {
    pub fn new(header: &Header, delimiter: &str) -> Rejoiner {
        let columns = Columns::of(header);
        let is_comma = delimiter == ",";
        let syntax = |(column, key): (usize, &String)| match () {
            _ if is_comma && [columns.id, columns.nodes].contains(&Some(column)) => Syntax::Brackets,
            _ if is_comma && key.contains("tres") => Syntax::Pairs,
            _ => Syntax::None,
        };
        let is_among = |column: usize, keys: &[&str]| keys.contains(&header.keys[column].as_str());
        let is_open = |&column: &usize| is_among(column, &FREE_TEXT_KEYS) || (is_comma && is_among(column, &LIST_KEYS));
        Rejoiner {
            delimiter: delimiter.to_owned(),
            node_count: header.find(&["nnodes", "allocnodes"]),
            syntaxes: header.keys.iter().enumerate().map(syntax).collect(),
            free_text_columns: (0..header.width()).filter(|&column| is_among(column, &FREE_TEXT_KEYS)).collect(),
            open_columns: (0..header.width()).filter(is_open).collect(),
            columns,
        }
    }

    /// Makes a row of more pieces than there are columns, by giving the extra ones to one column.
    ///
    /// `None` if no such reading fits the columns, or if two fit that differ in a column that is read. Where a name
    /// follows the list of nodes, what looks like a node is taken for one.
    pub fn rejoin(&self, pieces: &[&str], line: u64) -> Option<Row> {
        let reading = |open_column| self.reading(pieces, Some(open_column)).map(|row| Row { line, ..row });
        if let Some(row) = self.by_syntax(pieces, line) {
            return Some(row);
        }
        let mut readings = self.open_columns.iter().filter_map(|&column| Some((column, reading(column)?)));
        let (first_column, first) = readings.next()?;
        let agrees = |(column, other): (usize, Row)| {
            let follows_nodes = Some(first_column) == self.columns.nodes && column == first_column + 1;
            follows_nodes || self.columns.all().all(|column| other.cell(column) == first.cell(column))
        };
        readings.all(agrees).then_some(first)
    }

    /// Like [`Rejoiner::rejoin`], if brackets and lists of pairs account for all the extra pieces.
    pub fn by_syntax(&self, pieces: &[&str], line: u64) -> Option<Row> {
        self.reading(pieces, None).map(|row| Row { line, ..row })
    }

    /// The row in which `open_column` takes all the pieces that no syntax accounts for, if that fits.
    fn reading(&self, pieces: &[&str], open_column: Option<usize>) -> Option<Row> {
        let mut row = Row::default();
        let mut rest = pieces;
        for (column, &syntax) in self.syntaxes.iter().enumerate() {
            let count = if Some(column) == open_column {
                rest.len().checked_sub(self.pieces_at_end(rest, column + 1)?).filter(|&count| count > 1)?
            } else {
                pieces_of_first_value(rest, syntax)
            };
            let (value, after) = rest.split_at_checked(count)?;
            row.push(value.join(&self.delimiter).as_bytes());
            rest = after;
        }
        let has_sound_nodes = open_column.is_none() || self.has_sound_nodes(&row, open_column == self.columns.nodes);
        (rest.is_empty() && has_sound_nodes && self.columns.fit(&row)).then_some(row)
    }

    /// How many of the last pieces belong to the columns from `first_column` on.
    fn pieces_at_end(&self, pieces: &[&str], first_column: usize) -> Option<usize> {
        let mut rest = pieces;
        for &syntax in self.syntaxes[first_column..].iter().rev() {
            rest = &rest[..rest.len().checked_sub(pieces_of_last_value(rest, syntax))?];
        }
        Some(pieces.len() - rest.len())
    }

    /// `is_rejoined` says whether the list of nodes took the extra pieces, each of which must then look like a node.
    fn has_sound_nodes(&self, row: &Row, is_rejoined: bool) -> bool {
        let list = row.cell(self.columns.nodes);
        let Some(count) = hostlist::count(list) else { return !is_rejoined };
        let is_host = |item: &str| {
            item.contains(|character: char| character.is_ascii_digit())
                && item.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.[]".contains(&byte))
        };
        let stated =
            row.cell(self.node_count).parse::<u64>().ok().filter(|_| !list.is_empty() && !list.starts_with("None"));
        stated.is_none_or(|stated| stated == count) && (!is_rejoined || list.split(',').all(is_host))
    }
}

fn pieces_of_first_value(pieces: &[&str], syntax: Syntax) -> usize {
    match syntax {
        Syntax::Brackets => up_to_balance(pieces.iter().copied(), 1),
        Syntax::Pairs => distinct_pairs(pieces.iter().copied()),
        Syntax::None => 1,
    }
}

fn pieces_of_last_value(pieces: &[&str], syntax: Syntax) -> usize {
    match syntax {
        Syntax::Brackets => up_to_balance(pieces.iter().rev().copied(), -1),
        Syntax::Pairs => distinct_pairs(pieces.iter().rev().copied()),
        Syntax::None => 1,
    }
}

/// How many pieces it takes until no bracket is open. `direction` is -1 if they come from the end.
fn up_to_balance<'p>(mut pieces: impl Iterator<Item = &'p str>, direction: isize) -> usize {
    let mut open = 0;
    let closes = |piece: &str| {
        open += direction * (piece.matches('[').count() as isize - piece.matches(']').count() as isize);
        open <= 0
    };
    pieces.position(closes).map_or(1, |last| last + 1)
}

/// How many pieces are of the form `key=value`, until a key comes again in the next such column. It is at least 1.
fn distinct_pairs<'p>(pieces: impl Iterator<Item = &'p str>) -> usize {
    let mut keys = foldhash::HashSet::default();
    pieces.map_while(|piece| piece.split_once('=')).take_while(|(key, _)| keys.insert(*key)).count().max(1)
}
