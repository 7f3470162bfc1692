//! The part of a terminal's tables that an audit looks at.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::AuditQuery;
use crate::model::standard::{Class, DispatchStatus};
use crate::model::{DispatchedTask, Name, Names, Server, ServerSample, Span, Terminal, Time, Window};

/// The tasks and samples that pass the filter. Each part of the audit adds its methods to this.
pub(super) struct Selection<'a> {
    pub names: &'a Names,
    /// The tasks are in order of receipt.
    pub tasks: Vec<&'a DispatchedTask>,
    /// The table of servers, which may be empty.
    pub servers: HashMap<Name, &'a Server>,
    /// The samples are in order of time.
    pub samples: Vec<&'a ServerSample>,
    pub window: Window,
    pub most_listed: usize,
    /// The last time in any row, whether or not that row passes the filter.
    log_end: Time,
    /// Whether any row has a response. In a table that records none, an empty one says nothing.
    records_responses: bool,
}

/// A task that a breach or an alarm names. A text that its row lacks is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedTask {
    pub id: String,
    pub class: Class,
    pub content: String,
    pub received: Time,
}

impl<'a> Selection<'a> {
    /// Gives `None` if no task passes. Samples alone are enough only if the terminal has no tasks at all.
    pub fn of(terminal: &'a Terminal, names: &'a Names, query: &AuditQuery) -> Option<Selection<'a>> {
        let AuditQuery { filter, zone, most_listed, .. } = query;
        let [from, to] = [filter.from, filter.to].map(|day| zone.time_at(day?, Span::ZERO));
        let is_in_dates = |time: Time| from.is_none_or(|from| from <= time) && to.is_none_or(|to| time < to);

        // The filter sees a task as the other views do: named by its content, in the group of its class.
        let task_name = |task: &DispatchedTask| match names.get(task.content) {
            "" => task.class.name(),
            content => content,
        };
        let pattern = filter.pattern(terminal.tasks.iter().map(task_name));
        let name_matches = |name, class| pattern.matches_path(name) || pattern.matches_group(class);
        let mut known_matches = HashMap::default();
        let passes = |task: &&DispatchedTask| {
            is_in_dates(task.received)
                && filter.admits_outcome(task.attempt().outcome)
                // A dispatched task has no attributes, so it meets no condition on them.
                && filter.conditions.is_empty()
                && *known_matches
                    .entry((task.class, task.content))
                    .or_insert_with(|| name_matches(task_name(task), task.class.name()))
        };
        let tasks = Vec::from_iter(terminal.tasks.iter().filter(passes));
        let samples = Vec::from_iter(terminal.samples.iter().filter(|sample| is_in_dates(sample.time)));

        let window = if terminal.tasks.is_empty() {
            Window::new(samples.first()?.time, samples.last()?.time)
        } else {
            tasks.iter().map(|task| Window::new(task.received, task.last_time())).reduce(Window::union)?
        };
        let servers = terminal.servers.iter().map(|server| (server.name, server)).collect();
        let log_end = terminal.tasks.iter().map(DispatchedTask::last_time).fold(window.to, Time::max);
        let records_responses = terminal.tasks.iter().any(|task| task.responded.is_some());
        Some(Selection {
            names,
            tasks,
            servers,
            samples,
            window,
            most_listed: *most_listed,
            log_end,
            records_responses,
        })
    }

    /// How long the task waited in vain for its server's response, if that is past its limit. The wait lasted until
    /// the task was given up, or else until the log ended.
    pub fn unanswered_for(&self, task: &DispatchedTask) -> Option<Span> {
        let assigned = task.assigned.filter(|_| task.responded.is_none())?;
        let end = match task.status {
            DispatchStatus::Assigned => task.ended.unwrap_or(self.log_end),
            DispatchStatus::AssignFailed | DispatchStatus::Failed if self.records_responses => task.ended?,
            _ => return None,
        };
        Some(end - assigned).filter(|&waited| waited > task.class.response_limit())
    }

    /// Whether its response came late, or never. Every figure, chart and verdict goes by this.
    pub fn is_over_limit(&self, task: &DispatchedTask) -> bool {
        task.has_late_response() || self.unanswered_for(task).is_some()
    }

    pub fn listed(&self, task: &DispatchedTask) -> ListedTask {
        ListedTask {
            id: task.id.text(self.names).into_owned(),
            class: task.class,
            content: self.names.get(task.content).to_owned(),
            received: task.received,
        }
    }

    /// When the task stopped waiting for a server, or `None` if its row does not say. A task that was only received
    /// waits until the log ends.
    pub fn end_of_wait(&self, task: &DispatchedTask) -> Option<Time> {
        match task.status {
            DispatchStatus::Received => task.assigned.or(task.ended).or(Some(self.window.to)),
            DispatchStatus::AssignFailed => task.assigned.or(task.ended),
            _ => task.assigned,
        }
    }
}
