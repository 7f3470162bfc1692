//! The dispatch table, which has a row for each task that the terminal's dispatcher received.

use super::field::Field;
use super::table::Table;
use crate::model::standard::{Class, Content, DispatchStatus};
use crate::model::{DispatchedTask, JobId, ProblemKind, Span, Time};
use crate::read::error::{Flaw, RecordError};
use crate::read::formats::requirement::Requirement;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::memory::try_push;
use crate::words::phrase;

/// A task's times, in the order in which they must lie.
pub const TIMES: [Field; 4] = [Field::Received, Field::Assigned, Field::Responded, Field::Ended];

pub fn recognise(header: &Header) -> bool {
    let telling = [Field::Assigned, Field::Responded, Field::Class, Field::Content];
    Field::Received.is_in(header) && telling.iter().any(|field| field.is_in(header))
}

pub fn add_task(table: &mut Table, row: &Row) -> Result<(), RecordError> {
    let content = table.text(row, Field::Content).unwrap_or("");
    // A content that the standard names has a class and a priority, which stand in for any that the row lacks.
    let standard_content = Content::named(content);
    let stated_class = table.term(row, Field::Class, Class::named, Class::NAMES)?;
    let Some(class) = stated_class.or(standard_content.map(|content| content.class)) else {
        return Err(missing_class(table, content).into());
    };
    let stated_priority = table.number(row, Field::Priority, Requirement::ONE_TO_FIVE)?.map(|priority| priority as u8);
    let [received, assigned, responded, ended] = times(table, row)?;
    let status = match table.term(row, Field::Status, DispatchStatus::named, DispatchStatus::NAMES)? {
        Some(status) => status,
        None => {
            table.intake.remark(phrase!(read_remark_status_from_times));
            status_from_times(assigned, responded, ended)
        }
    };
    let task = DispatchedTask {
        received: table.needed(Field::Received, received)?,
        bytes: table.count(row, Field::Bytes)?,
        reassignments: table.number(row, Field::Reassignments, Requirement::AMOUNT)?.unwrap_or(0.0) as u8,
        id: table.text(row, Field::Id).map_or(Ok(JobId::NONE), |id| table.unique_key(Field::Id, id))?,
        class,
        content: table.intake.name(standard_content.map_or(content, |content| content.name)),
        priority: stated_priority.or(standard_content.map(|content| content.priority)),
        module: table.name(row, Field::Module),
        source: table.name(row, Field::Source),
        server: table.name(row, Field::Server),
        assigned,
        responded,
        ended,
        status,
    };
    table.intake.count_rows(table.intake.source.terminal.tasks.len() + 1)?;
    Ok(try_push(&mut table.intake.source.terminal.tasks, task)?)
}

fn missing_class(table: &Table, content: &str) -> Flaw {
    if content.is_empty() {
        return Flaw::missing(table.title(Field::Class));
    }
    let wording = |field: &str, value: &str| phrase!(read_cause_unknown_content, field, value);
    Flaw::of_value(ProblemKind::MissingField, table.title(Field::Content), content, wording)
}

fn status_from_times(assigned: Option<Time>, responded: Option<Time>, ended: Option<Time>) -> DispatchStatus {
    match (assigned, responded, ended) {
        (None, None, Some(_)) => DispatchStatus::AssignFailed,
        (_, _, Some(_)) => DispatchStatus::Complete,
        (_, Some(_), None) => DispatchStatus::Running,
        (Some(_), None, None) => DispatchStatus::Assigned,
        (None, None, None) => DispatchStatus::Received,
    }
}

/// Each of [`TIMES`]. In the hour that autumn repeats, the order of the rows and of their times says which is meant.
fn times(table: &mut Table, row: &Row) -> Result<[Option<Time>; 4], RecordError> {
    let mut times = [None; TIMES.len()];
    let mut previous = None;
    for (slot, field) in times.iter_mut().zip(TIMES) {
        let Some(instants) = table.time(row, field)? else { continue };
        let time = match previous {
            None => table.sequence.next(instants),
            Some((_, previous_time)) if instants.earlier >= previous_time => instants.earlier,
            Some((_, previous_time)) if instants.later >= previous_time => instants.later,
            Some((previous_field, previous_time)) => {
                return Err(out_of_order(table, field, previous_field, previous_time - instants.later).into());
            }
        };
        *slot = Some(time);
        previous = Some((field, time));
    }
    Ok(times)
}

/// The time in `field` lies `length` before that in `previous_field`.
fn out_of_order(table: &Table, field: Field, previous_field: Field, length: Span) -> Flaw {
    let field = table.title(field).to_owned();
    let previous_field = table.title(previous_field).to_owned();
    Flaw::new(ProblemKind::OutOfOrder, move || phrase!(read_cause_time_out_of_order, field, length, previous_field))
}
