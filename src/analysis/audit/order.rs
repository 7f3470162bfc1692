//! Finds the tasks that were assigned ahead of their turn.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Selection;
use super::verdicts::{Principle, Verdict};
use crate::model::standard::{Class, DispatchStatus};
use crate::model::{DispatchedTask, Name, Time};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words;

/// For each assignment, the first in line of so many contents are looked at. The standard names 18.
const MAX_CONTENTS: usize = 64;

type Content = (Class, Name);
/// A task's priority, receipt and index.
type Turn = (u8, Time, usize);

/// At one instant, a wait ends before an assignment is judged, and begins after.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    StopsWaiting,
    IsAssigned,
    StartsWaiting,
}

fn content(task: &DispatchedTask) -> Content {
    (task.class, task.content)
}

/// The waiting tasks, and the first of each content among them.
#[derive(Default)]
struct Line {
    of_content: HashMap<Content, BTreeSet<Turn>>,
    firsts: BTreeSet<Turn>,
}

impl Line {
    fn change(&mut self, content: Content, turn: Turn, waits: bool) {
        let line = self.of_content.entry(content).or_default();
        line.first().map(|first| self.firsts.remove(first));
        let _ = if waits { line.insert(turn) } else { line.remove(&turn) };
        self.firsts.extend(line.first());
    }
}

impl Selection<'_> {
    /// A task was passed over only if the other's server could have run it.
    pub(super) fn order(&self) -> Verdict {
        let assigned = || self.tasks.iter().filter(|task| task.status.was_assigned());
        let has_run: HashSet<(Name, Content)> = assigned().map(|task| (task.server, content(task))).collect();
        let can_run = |server: Name, task: &DispatchedTask| match self
            .servers
            .get(&server)
            .filter(|server| !server.contents.is_empty())
        {
            Some(server) => server.contents.contains(&task.content),
            None => has_run.contains(&(server, content(task))),
        };

        let mut steps = Vec::new();
        for (index, task) in self.tasks.iter().enumerate().filter(|(_, task)| task.priority.is_some()) {
            steps.extend(
                task.assigned.filter(|_| task.status.was_assigned()).map(|time| (time, Step::IsAssigned, index)),
            );
            // The table does not show when a reassigned task was with a server.
            if let Some(until) =
                self.waits_until(task).filter(|&until| until > task.received && task.reassignments == 0)
            {
                steps.extend([(task.received, Step::StartsWaiting, index), (until, Step::StopsWaiting, index)]);
            }
        }
        steps.order();

        let (mut line, mut found, mut judged) = (Line::default(), Vec::new(), 0);
        for (time, step, index) in steps {
            let task = self.tasks[index];
            let turn = (task.priority.unwrap_or(0), task.received, index);
            if step != Step::IsAssigned {
                line.change(content(task), turn, step == Step::StartsWaiting);
                continue;
            }
            judged += 1;
            let mut ahead =
                line.firsts.range(..(turn.0, turn.1, 0)).take(MAX_CONTENTS).map(|&(.., other)| self.tasks[other]);
            found.extend(
                ahead.find(|other| can_run(task.server, other)).map(|other| (time - other.received, task, other)),
            );
        }

        let text = |task: &DispatchedTask, other: &&DispatchedTask| {
            let [own, theirs] = [task, other].map(|task| task.priority.unwrap_or(0));
            let (id, waited) = (other.id.text(self.names), task.assigned.map(|time| time - other.received));
            let name = printable(if id.is_empty() { "a task" } else { &id });
            format!(
                "With priority {own}, it went ahead of {name}, which has priority {theirs} and had waited {}.",
                words::span_or_dash(waited)
            )
        };
        self.verdict(Principle::Order, judged, found, text, |share| match share {
            _ if judged == 0 => "No task has both a priority and an assignment.".to_owned(),
            Some(share) => format!("{share} went ahead of one whose turn it was."),
            None => format!("No task went ahead of its turn, of {}.", words::count(judged)),
        })
    }

    /// `None` if the row does not say.
    pub(super) fn waits_until(&self, task: &DispatchedTask) -> Option<Time> {
        match task.status {
            DispatchStatus::Received => task.assigned.or(task.ended).or(Some(self.window.to)),
            DispatchStatus::AssignFailed => task.assigned.or(task.ended),
            _ => task.assigned,
        }
    }
}
