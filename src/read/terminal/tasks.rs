//! A row of the dispatch table.

use super::{Field, Tables};
use crate::model::standard::{Class, Content, DispatchStatus};
use crate::model::{DispatchedTask, JobId, ProblemKind, Time};
use crate::read::grid::Row;
use crate::read::{RecordError, intake};
use crate::support::text::printable;
use crate::words;

pub(super) const TIMES: [Field; 4] = [Field::Received, Field::Assigned, Field::Responded, Field::Ended];

impl Tables<'_> {
    pub(super) fn add_task(&mut self, row: &Row) -> Result<(), RecordError> {
        let content = self.text(row, Field::Content).unwrap_or("");
        let known = Content::named(content);
        let class = match self
            .term(row, Field::Class, Class::named, Class::NAMES)?
            .or(known.map(|content| content.class))
        {
            None if !content.is_empty() => {
                let advice = ", which the standard does not name, and there is no class";
                return Err(RecordError::found(ProblemKind::MissingField, self.title(Field::Content), content, advice));
            }
            class => self.needed(Field::Class, class)?,
        };
        let priority =
            self.number(row, Field::Priority, |priority| [1.0, 2.0, 3.0, 4.0, 5.0].contains(&priority), "from 1 to 5")?;
        let [received, assigned, responded, ended] = self.times(row)?;
        let status = self.term(row, Field::Status, DispatchStatus::named, DispatchStatus::NAMES)?.unwrap_or(
            match (assigned, responded, ended) {
                (None, None, Some(_)) => DispatchStatus::AssignFailed,
                (.., Some(_)) => DispatchStatus::Complete,
                (_, Some(_), _) => DispatchStatus::Running,
                (Some(_), ..) => DispatchStatus::Assigned,
                _ => DispatchStatus::Received,
            },
        );
        if self.text(row, Field::Status).is_none() {
            self.intake.remark(
                "Where a row has no status, its times say how far it came, and one that ended counts as complete.",
            );
        }
        let task = DispatchedTask {
            received: self.needed(Field::Received, received)?,
            bytes: self.count(row, Field::Bytes)?,
            reassignments: self.amount(row, Field::Reassignments)?.unwrap_or(0.0) as u8,
            id: self.text(row, Field::Id).map_or(Ok(JobId::NONE), |id| self.claim(Field::Id, id))?,
            class,
            content: self.intake.name(known.map_or(content, |content| content.name)),
            priority: priority.map(|priority| priority as u8).or(known.map(|content| content.priority)),
            module: self.name(row, Field::Module),
            source: self.name(row, Field::Source),
            server: self.name(row, Field::Server),
            assigned,
            responded,
            ended,
            status,
        };
        self.intake.count_rows(self.intake.source.terminal.tasks.len() + 1)?;
        Ok(intake::push(&mut self.intake.source.terminal.tasks, task)?)
    }

    fn times(&mut self, row: &Row) -> Result<[Option<Time>; 4], RecordError> {
        let (mut times, mut latest) = ([None; 4], None);
        for (time, field) in times.iter_mut().zip(TIMES) {
            let Some([early, late]) = self.time(row, field)? else { continue };
            // In the hour that autumn repeats, the order of the rows and of their times says which is meant.
            let found = match latest {
                None => self.sequence.next([early, late]),
                Some((_, before)) if early >= before => early,
                Some((_, before)) if late >= before => late,
                Some((earlier, before)) => {
                    let cause = format!(
                        "{} is {} before {}",
                        self.title(field),
                        words::span(before - late),
                        self.title(earlier)
                    );
                    return Err(RecordError::Skip(ProblemKind::OutOfOrder, printable(&cause).into_owned()));
                }
            };
            (*time, latest) = (Some(found), Some((field, found)));
        }
        Ok(times)
    }
}
