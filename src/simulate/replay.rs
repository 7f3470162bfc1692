//! Makes the loaded log's tasks arrive again, each with the run time that it really had.

use foldhash::HashMap;

use super::arrivals::{Arrival, Arrivals, received_task};
use crate::analysis::error::QueryError;
use crate::analysis::stats::Sample;
use crate::model::standard::{Class, DispatchStatus};
use crate::model::{DispatchedTask, JobId, Name, Names, Runs, Span, Window};
use crate::support::limits;
use crate::support::sorting::Sorting;

impl Arrivals {
    /// Takes the dispatch table's tasks or, if there is no such table, the attempts of any log.
    pub fn replayed(runs: &Runs) -> Result<Arrivals, QueryError> {
        let table = &runs.terminal.tasks;
        let count = if table.is_empty() { runs.all_attempts().len() } else { table.len() };
        if count > limits::SIMULATED {
            return Err(QueryError::too_many_to_replay(limits::SIMULATED));
        }
        let mut all = if table.is_empty() { from_attempts(runs) } else { from_dispatch_table(table) };

        // A job is sent to another worker, so it takes along only the names that it uses.
        let mut names = Names::default();
        for arrival in &mut all {
            arrival.task = arrival.task.renamed(&mut |name| names.intern(runs.names.get(name)));
        }
        all.order_by_number(|arrival| arrival.task.received.nanos());
        let (first, last) = all.first().zip(all.last()).ok_or_else(QueryError::nothing_to_replay)?;
        Ok(Arrivals { names, window: Window::new(first.task.received, last.task.received), all })
    }
}

/// A task that never ran is given a typical run time.
fn from_dispatch_table(tasks: &[DispatchedTask]) -> Vec<Arrival> {
    let medians = MedianRunTimes::of(tasks);
    let arrival = |logged: &DispatchedTask| {
        let DispatchedTask { id, priority, module, source, bytes, .. } = *logged;
        let blank = received_task(logged.received, logged.class, logged.content);
        Some(Arrival {
            task: DispatchedTask { id, priority: priority.or(blank.priority), module, source, bytes, ..blank },
            run_time: logged.run_time().or_else(|| medians.for_task(logged))?,
            memory_mb: 0.0,
            needs_gpu: false,
            fails: logged.status == DispatchStatus::Failed,
        })
    };
    tasks.iter().filter_map(arrival).collect()
}

/// Each attempt that has a run time becomes a task of the class `other`, with its path as the content.
fn from_attempts(runs: &Runs) -> Vec<Arrival> {
    let attempts_of = |task| runs.attempts_in(runs.runs_of(task)).iter().map(move |attempt| (task, attempt));
    let numbered = runs.tasks().iter().flat_map(attempts_of).zip(1..);
    let arrivals = numbered.filter_map(|((task, attempt), number)| {
        let blank = received_task(attempt.first_time(), Class::Other, task.path);
        Some(Arrival {
            task: DispatchedTask { id: JobId::number(number), module: task.group, ..blank },
            run_time: attempt.run_time()?,
            memory_mb: 0.0,
            needs_gpu: false,
            fails: attempt.outcome.is_bad(),
        })
    });
    arrivals.collect()
}

struct MedianRunTimes {
    by_content: HashMap<(Class, Name), Span>,
    overall: Option<Span>,
}

impl MedianRunTimes {
    fn of(tasks: &[DispatchedTask]) -> MedianRunTimes {
        let mut run_times = HashMap::<(Class, Name), Vec<Span>>::default();
        for task in tasks {
            if let Some(run_time) = task.run_time() {
                run_times.entry((task.class, task.content)).or_default().push(run_time);
            }
        }
        let median = |run_times: Vec<Span>| Some(Sample::new(run_times)?.quantile(0.5));
        MedianRunTimes {
            by_content: run_times.into_iter().filter_map(|(content, all)| Some((content, median(all)?))).collect(),
            overall: median(tasks.iter().filter_map(DispatchedTask::run_time).collect()),
        }
    }

    /// The median of the task's content or, if no such task ran, of all tasks.
    fn for_task(&self, task: &DispatchedTask) -> Option<Span> {
        self.by_content.get(&(task.class, task.content)).copied().or(self.overall)
    }
}
