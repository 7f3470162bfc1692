//! When the deadlines' targets and the top families of the open cycles are expected to end.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::data_set::DataSet;
use crate::analysis::deadlines::DeadlineState;
use crate::analysis::forecast::Unfinished;
use crate::model::{Cycle, Expected, OwnDeadline, Runs, Time};
use crate::support::sorting::{Sorting, set_of};

/// Only so many deadlines are named, and as many families.
const MAX_NAMED: usize = 4;

/// The ends that most need a look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ends {
    pub named: Vec<End>,
    /// How many more there are.
    pub more: usize,
}

/// When the last of some tasks is expected to end on one cycle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    /// A deadline's target or a family's path. It is empty for the tasks that have no family.
    pub name: String,
    pub cycle: Cycle,
    /// It is `None` if one of the tasks has too little history, and may be if the end `is_partly_open`.
    pub expected: Option<Expected>,
    /// Whether the forecast does not expect one of the tasks, such as one of a suite that has not begun the cycle.
    pub is_partly_open: bool,
    pub of: EndOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EndOf {
    Deadline { due: Time, state: DeadlineState },
    Family { usual_end: Option<Time> },
}

impl End {
    /// How many minutes it is expected after it is due, or after its usual end.
    fn minutes_late(&self) -> i64 {
        let mark = match self.of {
            EndOf::Deadline { due, .. } => Some(due),
            EndOf::Family { usual_end } => usual_end,
        };
        // An end that may yet be as usual is not late.
        let late = self.expected.zip(mark).filter(|(expected, mark)| expected.earliest_end > *mark);
        late.map_or(0, |(expected, mark)| (expected.end - mark).secs_f64() as i64 / 60)
    }
}

impl Ends {
    /// Those that are missed, at risk or held up come first, then the late ones, and then the soonest.
    fn of(mut all: Vec<End>) -> Ends {
        all.order_by_key(|end| {
            let is_safe =
                !matches!(end.of, EndOf::Deadline { state: DeadlineState::Missed | DeadlineState::AtRisk, .. });
            let is_free = end.expected.is_none_or(|expected| expected.assumes.is_none());
            let time = end.expected.map(|expected| expected.end);
            (is_safe, is_free, -end.minutes_late(), time.is_none(), time)
        });
        let more = all.len().saturating_sub(MAX_NAMED);
        all.truncate(MAX_NAMED);
        Ends { named: all, more }
    }
}

/// The deadlines that wait for one of the `open` tasks, which are in order of task and cycle.
pub(super) fn of_deadlines(data: &DataSet, open: &[&Unfinished], own: &[OwnDeadline]) -> Ends {
    let is_open =
        |task: usize, cycle| open.binary_search_by_key(&(task, cycle), |item| (item.task, item.cycle)).is_ok();
    let mut all = Vec::new();
    for record in data.deadlines(own).iter().flatten() {
        for row in &record.rows {
            let (tasks, cycle) = (&row.end.unfinished, row.end.cycle);
            if tasks.iter().any(|&task| is_open(task, cycle)) {
                all.push(End {
                    name: record.deadline.target.clone(),
                    cycle,
                    expected: row.expected,
                    is_partly_open: !data.forecast().has_all(tasks, cycle),
                    of: EndOf::Deadline { due: row.due, state: row.state },
                });
            }
        }
    }
    Ends::of(all)
}

/// The families just below the one that all the `named` tasks share, on each cycle on which one of theirs is `open`.
pub(super) fn of_families(data: &DataSet, named: &[usize], open: &[&Unfinished]) -> Ends {
    let (runs, judge) = (&data.runs, data.judge());
    let cyclic = Vec::from_iter(named.iter().copied().filter(|&task| runs.tasks()[task].is_cyclic()));
    let shared = shared_family(runs, &cyclic);
    let family_of = |task: usize| {
        let path = runs.path(&runs.tasks()[task]);
        let below = path.strip_prefix(shared).and_then(|rest| rest.strip_prefix('/'));
        below.and_then(|below| below.find('/')).map_or(shared, |slash| &path[..shared.len() + 1 + slash])
    };
    let mut members = BTreeMap::<&str, Vec<usize>>::new();
    cyclic.iter().for_each(|&task| members.entry(family_of(task)).or_default().push(task));

    let end = |(family, cycle): (&str, Cycle)| {
        let tasks = members.get(family)?.iter().copied();
        let takes_part = |&task: &usize| {
            runs.run_of_cycle(&runs.tasks()[task], cycle).is_some() || data.forecast().find(task, cycle).is_some()
        };
        let usual_ends = tasks.clone().filter(takes_part).filter_map(|task| Some(judge.usual_slot(task, cycle)?.to));
        let of = EndOf::Family { usual_end: usual_ends.max() };
        let expected = data.forecast().last_end(tasks, cycle);
        Some(End { name: family.to_owned(), cycle, expected, is_partly_open: false, of })
    };
    Ends::of(set_of(open.iter().map(|item| (family_of(item.task), item.cycle))).into_iter().filter_map(end).collect())
}

/// The innermost family that holds all these tasks, which are in order. It is empty if none does.
fn shared_family<'a>(runs: &'a Runs, tasks: &[usize]) -> &'a str {
    let path = |task: Option<&usize>| task.map_or("", |&task| runs.path(&runs.tasks()[task]));
    let (first, last) = (path(tasks.first()), path(tasks.last()));
    let is_shared = |&(slash, _): &(usize, &str)| first.starts_with('/') && last.starts_with(&first[..=slash]);
    first.rmatch_indices('/').find(is_shared).map_or("", |(slash, _)| &first[..slash])
}
