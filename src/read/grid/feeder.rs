//! Passes whole rows to a layout, once their spelling is settled.

use super::{Header, Layout, Row, Rows};
use crate::model::ProblemKind;
use crate::read::ReadError;
use crate::read::spelling::is_blank;

/// Rows wait for a later value to settle their meaning, up to about this much memory.
const MAX_HELD_BYTES: usize = 64 << 20;
/// So many rows are seen before any is read, since one `12,5` changes what `1.250` means.
const LEAST_HELD: usize = 500;

pub fn feed(
    header: &Header,
    layout: &mut dyn Layout,
    first_rows: Vec<Row>,
    rest: &mut dyn Rows,
) -> Result<(), ReadError> {
    let spelled = layout.spelled_columns();
    let mut feeder = Feeder { header, layout, spelled, held: Vec::new(), held_bytes: 0, seen: 0, shortest: None };
    first_rows.iter().try_for_each(|row| feeder.offer(row))?;
    let mut row = Row::default();
    while rest.next(&mut row)? {
        feeder.offer(&row)?;
    }
    feeder.release()
}

struct Feeder<'f, 'a> {
    header: &'f Header,
    layout: &'f mut dyn Layout<'a>,
    spelled: Vec<usize>,
    held: Vec<Row>,
    held_bytes: usize,
    seen: usize,
    /// The length of the shortest figure in the last column, and whether it is a date, to tell when the file cuts one off.
    shortest: Option<(usize, bool)>,
}

impl Feeder<'_, '_> {
    #[inline(never)]
    fn offer(&mut self, row: &Row) -> Result<(), ReadError> {
        if row.is_blank() || self.header.is_repeated_by(row) {
            return Ok(());
        }
        let spelling = &mut self.layout.intake().spelling;
        self.spelled.iter().for_each(|&column| spelling.learn(row.cell(column)));
        self.seen += 1;
        if (self.seen < LEAST_HELD || spelling.is_in_doubt()) && self.held_bytes < MAX_HELD_BYTES {
            self.held_bytes += 2 * row.cells.bytes() + 16 * row.cells.len() + 128;
            self.held.push(row.clone());
            return Ok(());
        }
        if !self.held.is_empty() {
            self.release()?;
        }
        self.pass(row)
    }

    fn release(&mut self) -> Result<(), ReadError> {
        self.held_bytes = 0;
        std::mem::take(&mut self.held).iter().try_for_each(|row| self.pass(row))
    }

    fn pass(&mut self, row: &Row) -> Result<(), ReadError> {
        self.layout.intake().line = row.line;
        match self.damage(row) {
            Some((kind, cause)) => self.layout.intake().problem(kind, row.text().as_bytes(), &cause),
            None => self.layout.take(row)?,
        }
        Ok(())
    }

    fn damage(&mut self, row: &Row) -> Option<(ProblemKind, String)> {
        let (width, cells) = (self.header.names.len(), row.cells.len());
        let last = row.cell(width - 1);
        let is_cut = |is_date| {
            row.may_be_cut && self.shortest.is_some_and(|shortest| last.len() < shortest.0 && shortest.1 == is_date)
        };
        let (cuts_date, may_cut_number) = (!is_blank(last) && is_cut(true), !is_blank(last) && is_cut(false));
        if may_cut_number {
            self.layout.intake().remark("Its last line has no line break, and a short last value. It may be cut off.");
        }
        if self.spelled.contains(&(width - 1))
            && !is_blank(last)
            && self.shortest.is_none_or(|shortest| last.len() < shortest.0)
        {
            self.shortest = Some((last.len(), last.contains(['-', '/']) && last.len() > 4));
        }
        if cuts_date || (row.may_be_cut && cells < width) {
            Some((ProblemKind::BadRow, "it stops short".to_owned()))
        } else if (width..cells).any(|column| !row.cell(column).is_empty()) {
            Some((ProblemKind::BadRow, format!("it has {cells} fields, and the header has {width}")))
        } else if row.filled().nth(1).is_none() && !self.layout.takes_lone_fields() {
            Some((ProblemKind::NotARecord, format!("only one of its {width} fields is filled")))
        } else {
            None
        }
    }
}
