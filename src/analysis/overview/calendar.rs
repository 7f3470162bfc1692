//! How late each family finished, day by day.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::history::calendar;
use crate::analysis::keys::TaskKey;
use crate::model::{Day, Run, Runs, Span, Usual, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

const MAX_ROWS: usize = 24;
const MAX_DAYS: usize = 62;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    pub days: Vec<Day>,
    /// Each family, with a cell for each day on which any of it ran.
    pub rows: Vec<(String, Vec<Option<Cell>>)>,
    /// How many there are. Those that lost the least time are left out.
    pub families: usize,
    pub earlier_days: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Of its most delayed innermost family: the last end and the last usual end, from the cycle's midnight.
    pub ends: Option<(Span, Span)>,
    pub never_completed: usize,
    pub open: usize,
    /// The task that failed, or else ended last.
    pub task: TaskKey,
}

impl Cell {
    pub fn late(&self) -> Span {
        self.ends.map_or(Span::ZERO, |(end, usual)| end - usual)
    }
}

/// A cell while it is summed up. Of two tasks, the greater is the one to show.
#[derive(Clone, Copy, Default)]
struct Sum {
    end: Option<Span>,
    usual: Option<Span>,
    never_completed: usize,
    open: usize,
    shown: Option<(bool, Option<Span>, usize)>,
}

impl Sum {
    #[inline(never)]
    fn add(&mut self, runs: &Runs, task: usize, run: &Run, usual: Option<&Usual>, zone: Zone) {
        let done = runs.first_completion(run);
        let last = runs.attempts(run).last().filter(|_| done.is_none()).map(|last| last.outcome);
        let end = done.and_then(|done| done.ended).filter(|_| usual.is_some()).map(|end| zone.clock(run.cycle, end));
        let failed = last.is_some_and(|last| last.is_bad());
        (self.end, self.usual) = (self.end.max(end), self.usual.max(end.and(usual).map(|usual| usual.end)));
        self.never_completed += usize::from(failed);
        self.open += usize::from(last.is_some_and(|last| last.is_open()));
        self.shown = self.shown.max(Some((failed, end, task)));
    }

    fn late(&self) -> Option<Span> {
        self.end.zip(self.usual).map(|(end, usual)| end - usual)
    }

    /// A family's last end would hide a delay in one of its earlier parts.
    fn take_worse(&mut self, other: Sum) {
        let rank = |sum: &Sum| (sum.never_completed > 0, sum.late(), sum.shown.is_some());
        let (never_completed, open) = (self.never_completed + other.never_completed, self.open + other.open);
        *self = Sum { never_completed, open, ..if rank(&other) > rank(self) { other } else { *self } };
    }

    fn trouble(&self) -> Span {
        Span::HOUR.scaled(self.never_completed as f64)
            + self.late().map_or(Span::ZERO, |late| (late - Span::seconds(600)).max(Span::ZERO))
    }
}

/// The path up to this depth, but without the task's own name. A task with no family stands for itself.
fn family(runs: &Runs, task: usize, depth: usize) -> &str {
    let (path, group) = (runs.path(&runs.tasks()[task]), runs.names.get(runs.tasks()[task].group));
    match path.strip_prefix('/') {
        Some(path) => memchr::memchr_iter(b'/', path.as_bytes()).take(depth).last().map_or(path, |end| &path[..end]),
        None if group.is_empty() => path,
        None => group,
    }
}

impl Calendar {
    /// `None` if no task has a usual end yet.
    pub(super) fn of(
        runs: &Runs,
        tasks: &[usize],
        usual: &[Option<Usual>],
        filter: &Filter,
        zone: Zone,
    ) -> Option<Calendar> {
        tasks.iter().find(|&&task| usual[task].is_some_and(|usual| usual.is_settled()))?;
        let mut days = Vec::from_iter(calendar(runs.first_and_last_cycle()?, filter));
        let earlier_days = days.drain(..days.len().saturating_sub(MAX_DAYS)).len();
        let first = *days.first()?;
        // Tasks are in order of path, so a family's stand together.
        let count_at = |depth: usize| {
            tasks.chunk_by(|&a, &b| family(runs, a, depth) == family(runs, b, depth)).take(MAX_ROWS + 1).count()
        };
        let depth = (1..8)
            .map(|depth| (depth, count_at(depth)))
            .filter(|&(_, count)| count <= MAX_ROWS)
            .min_by_key(|&(_, count)| Reverse(count))
            .map_or(1, |(depth, _)| depth);

        let mut innermost = BTreeMap::<(&str, &str), Vec<Sum>>::new();
        for &task in tasks {
            let sums = innermost
                .entry((family(runs, task, depth), family(runs, task, usize::MAX)))
                .or_insert_with(|| vec![Sum::default(); days.len()]);
            for run in runs.runs_between(&runs.tasks()[task], Some(first), Some(first.plus(days.len() as i32))) {
                sums[run.cycle.since(first) as usize].add(runs, task, run, usual[task].as_ref(), zone);
            }
        }
        let mut families = BTreeMap::<&str, Vec<Sum>>::new();
        for ((name, _), sums) in innermost {
            let row = families.entry(name).or_insert_with(|| vec![Sum::default(); days.len()]);
            row.iter_mut().zip(sums).for_each(|(cell, sum)| cell.take_worse(sum));
        }
        let (count, mut rows) = (families.len(), Vec::from_iter(families));
        rows.order_by_cached_key(|(_, sums)| Reverse(sums.iter().map(Sum::trouble).sum::<Span>()));
        rows.truncate(MAX_ROWS);
        rows.order_by(|a, b| in_counting_order(a.0, b.0));
        let cell = |Sum { end, usual, never_completed, open, shown }| {
            Some(Cell { ends: end.zip(usual), never_completed, open, task: TaskKey::of(runs, &runs.tasks()[shown?.2]) })
        };
        let rows =
            rows.into_iter().map(|(name, sums)| (name.to_owned(), sums.into_iter().map(cell).collect())).collect();
        Some(Calendar { days, rows, families: count, earlier_days })
    }
}
