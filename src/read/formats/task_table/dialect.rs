//! The rules in which one tool's table of attempts may differ from another's.

use std::borrow::Cow;

use super::fact_columns::BareUnits;
use crate::model::{Attempt, Attributes, Cycle, Name, Names, Outcome, Role, Time};
use crate::read::columns::facts::{FactKeys, TagColumns};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::error::RecordError;
use crate::read::grid::continued::Continuation;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::repeated_hour::{Instants, Milestones};

/// Each default is the usual rule. A value of the type holds the columns that only this dialect has.
pub trait Dialect: Sized + 'static {
    const VOCABULARY: Vocabulary = Vocabulary::USUAL;
    /// The unit of a duration that is a bare number, unless its column's name has one.
    const DURATION_UNIT_SECONDS: f64 = 1.0;
    /// If true, whatever the duration lacks of the time from start to end is time that the job was suspended.
    const DURATION_LEAVES_OUT_PAUSES: bool = false;
    /// True if a person chose the columns. The table may then lack a status, and may have estimates to plan with.
    const HAS_FREE_COLUMNS: bool = false;
    /// If true, a cycle that is no date is no damage, and the row is read as if it had none.
    const CYCLE_MAY_BE_NAME: bool = false;
    /// If true, a cycle is an instant even if that is no whole minute.
    const CYCLE_MAY_HAVE_SECONDS: bool = false;
    /// If true, a row with no time is one of a task that has not run, whatever its status.
    const HAS_ROWS_WITHOUT_TIMES: bool = false;
    /// The columns that give labels and measures.
    const FACTS: FactKeys = &[];
    const BARE_UNITS: BareUnits = BareUnits { seconds: None, bytes: None };
    const TAGS: TagColumns = TagColumns::Only(&[]);

    fn recognise(header: &Header) -> bool;

    fn new(header: &Header) -> Self;

    /// Set if a row can go on over several lines.
    fn continuation(_header: &Header) -> Option<Continuation> {
        None
    }

    /// The column that has this role in this one row, if that is not the usual column.
    fn column_in_row(&self, _role: Role, _row: &Row) -> Option<usize> {
        None
    }

    /// The row's cycle, given the one in its column for that, and the id of its job or run.
    fn cycle(stated: Option<Cycle>, _id: &str) -> Option<Cycle> {
        stated
    }

    /// Takes out the times that are left over from another try. The outcome is the one that the row states.
    fn times_of_this_try(times: Milestones<Option<Time>>, _outcome: Option<Outcome>) -> Milestones<Option<Time>> {
        times
    }

    /// Adds the labels and measures that have no column of their own.
    fn complete_attributes(_attributes: &mut Attributes, _attempt: &Attempt, _group: Name, _names: &Names) {}

    /// Adds the remarks that only the whole table can show.
    fn finish(_intake: &mut Intake) {}

    /// Undoes what the tool did to a cell's text when it wrote it.
    fn unescape(cell: &str) -> &str {
        cell
    }

    /// `task` is not empty, and `group` is not blank.
    fn task_name<'r>(&self, task: &'r str, group: Option<&'r str>, _row: &Row) -> TaskName<'r> {
        TaskName { task: task.into(), group: group.unwrap_or("") }
    }

    /// Whether the tool writes this for a time that has not come. The usual blanks need not be named.
    fn is_no_time(_text: &str) -> bool {
        false
    }

    /// Reads a time in a form of the tool's own. With `None`, it is read as any table's is.
    fn own_time(_field: &str, _text: &str, _intake: &Intake) -> Result<Option<Instants>, RecordError> {
        Ok(None)
    }

    /// The column with the time from submit to end, which gives the end of a row that has none.
    fn turnaround_column(&self) -> Option<usize> {
        None
    }

    /// Rewrites what an attempt ran on in Slurm's notation, such as `n[1-4],gpu7`.
    fn node_list(text: &str) -> String {
        text.replace(';', ",")
    }

    /// The server under which the task stands, given the one that the row names and what the attempt ran on.
    fn server(named: Name, _resources: Name) -> Name {
        named
    }
}

pub struct TaskName<'r> {
    pub task: Cow<'r, str>,
    /// The user or process under which a task with no path is shown. It may be empty.
    pub group: &'r str,
}
