//! The deadlines that pass a filter, a page at a time, with the history of one of them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{DeadlineHistory, DeadlineRecord, DeadlineRow, DeadlineState, shown_rows};
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Deadline, OwnDeadline, Runs, Span};
use crate::support::sorting::set_of;

pub const DEADLINES_PER_PAGE: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeadlinesQuery {
    pub filter: Filter,
    pub own: Vec<OwnDeadline>,
    /// The deadline whose history is wanted. The default is the first at risk, or else the one with the most misses.
    pub chosen: Option<Deadline>,
    /// The page of the deadlines, counted from 0.
    pub page: usize,
    /// The page of the chosen deadline's misses, counted from 0.
    pub page_of_misses: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deadlines {
    pub listed: Vec<ListedDeadline>,
    /// The page that was asked for, or else the last that there is.
    pub page: usize,
    /// How many pass the filter, on all pages.
    pub total: usize,
    /// How many have no task that passes the filter.
    pub hidden: usize,
    /// How many of the `total` have no record, as those that match no task.
    pub unusable: usize,
    /// Why the first of those has none.
    pub first_error: Option<QueryError>,
    /// Of the open cycles that are at risk, the one that is due first, and how many others there are.
    pub at_risk: Option<(Deadline, Cycle, usize)>,
    /// The cycles on which deadlines were met, and those on which they were met or missed.
    pub met_of_settled: (usize, usize),
    /// The targets whose deadlines came from a file, and which the user has switched off.
    pub switched_off: Vec<String>,
    pub chosen: Option<ListedDeadline>,
    pub history: Option<DeadlineHistory>,
    /// Whether any task has cycles, without which there can be no deadline.
    pub has_cycles: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedDeadline {
    pub deadline: Deadline,
    pub source: DeadlineSource,
    pub tally: Result<Tally, QueryError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DeadlineSource {
    File,
    User,
    /// The user has given another time for a target that a file has too.
    UserOverFile,
}

/// How a deadline has fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub met: usize,
    pub missed: usize,
    /// The cycles that are not yet due.
    pub open: usize,
    pub unknown: usize,
    pub median_margin: Option<Span>,
    /// Where several cycles are open, it is the first that is at risk, or else the next to fall due.
    pub latest: Option<(Cycle, DeadlineState)>,
}

impl Tally {
    pub(crate) fn of(rows: &[DeadlineRow]) -> Tally {
        let count = |state| rows.iter().filter(|row| row.state == state).count();
        let open =
            rows.iter().rev().take_while(|row| matches!(row.state, DeadlineState::Pending | DeadlineState::AtRisk));
        let urgent = open.min_by_key(|row| (row.state != DeadlineState::AtRisk, row.due));
        Tally {
            met: count(DeadlineState::Met),
            missed: count(DeadlineState::Missed),
            open: count(DeadlineState::Pending) + count(DeadlineState::AtRisk),
            unknown: count(DeadlineState::Unknown),
            median_margin: Sample::new(rows.iter().filter_map(DeadlineRow::margin)).map(|margins| margins.median()),
            latest: urgent.or(rows.last()).map(|row| (row.end.cycle, row.state)),
        }
    }

    /// The cycles that count towards the share on time.
    pub fn settled(&self) -> usize {
        self.met + self.missed
    }
}

impl Deadlines {
    pub(crate) fn of(data: &DataSet, query: &DeadlinesQuery) -> Deadlines {
        let runs = &data.runs;
        let records = data.deadlines(&query.own);
        let in_force = Deadline::in_force(&runs.deadlines, &query.own);
        let named = if records.is_empty() { Vec::new() } else { query.filter.named_tasks(runs) };
        let passes = |record: &&Result<DeadlineRecord, _>| record.as_ref().ok().is_none_or(|own| own.has_any(&named));

        let mut all = Vec::new();
        for (deadline, record) in in_force.into_iter().zip(records.iter()).filter(|(_, record)| passes(record)) {
            let tally = record.as_ref().map(|record| Tally::of(record.rows_within(&query.filter)));
            let source = source_of(runs, &query.own, &deadline.target);
            all.push((ListedDeadline { deadline, source, tally: tally.map_err(QueryError::clone) }, record));
        }
        let tallies = || all.iter().filter_map(|(listed, _)| listed.tally.as_ref().ok());
        let misses = |listed: &ListedDeadline| listed.tally.as_ref().ok().map(|tally| tally.missed);
        let at_risk = first_at_risk(&shown_rows(runs, &records, &query.filter, None));
        let find = |deadline: &Deadline| all.iter().find(|(listed, _)| listed.deadline == *deadline);
        let wanted = query.chosen.as_ref().and_then(find).or_else(|| find(&at_risk.as_ref()?.0));
        let chosen = wanted.or_else(|| all.iter().min_by_key(|(listed, _)| Reverse(misses(listed))));
        let page = query.page.min(all.len().saturating_sub(1) / DEADLINES_PER_PAGE);
        let on_page = all.iter().skip(page * DEADLINES_PER_PAGE).take(DEADLINES_PER_PAGE);
        Deadlines {
            listed: on_page.map(|(listed, _)| listed.clone()).collect(),
            page,
            total: all.len(),
            hidden: records.len() - all.len(),
            unusable: all.len() - tallies().count(),
            first_error: all.iter().find_map(|(listed, _)| listed.tally.clone().err()),
            at_risk,
            met_of_settled: (tallies().map(|tally| tally.met).sum(), tallies().map(Tally::settled).sum()),
            switched_off: switched_off(runs, &query.own),
            chosen: chosen.map(|(listed, _)| listed.clone()),
            history: chosen.and_then(|(_, record)| Some(DeadlineHistory::of(data, record.as_ref().ok()?, query))),
            has_cycles: runs.tasks().iter().any(|task| task.is_cyclic()),
        }
    }
}

fn first_at_risk(shown: &[(&DeadlineRecord, &[DeadlineRow])]) -> Option<(Deadline, Cycle, usize)> {
    let rows = shown.iter().flat_map(|(record, rows)| rows.iter().map(|row| (&record.deadline, row)));
    let at_risk = Vec::from_iter(rows.filter(|(_, row)| row.state == DeadlineState::AtRisk));
    let &(deadline, row) = at_risk.iter().min_by_key(|(_, row)| row.due)?;
    Some((deadline.clone(), row.end.cycle, at_risk.len() - 1))
}

fn is_in_files(runs: &Runs, target: &str) -> bool {
    runs.deadlines.binary_search_by(|deadline| deadline.target.as_str().cmp(target)).is_ok()
}

fn source_of(runs: &Runs, own: &[OwnDeadline], target: &str) -> DeadlineSource {
    match (own.iter().any(|own| own.target == target), is_in_files(runs, target)) {
        (false, _) => DeadlineSource::File,
        (true, false) => DeadlineSource::User,
        (true, true) => DeadlineSource::UserOverFile,
    }
}

fn switched_off(runs: &Runs, own: &[OwnDeadline]) -> Vec<String> {
    let still_set = Deadline::in_force(&[], own);
    let is_off = |target: &&String| is_in_files(runs, target) && !still_set.iter().any(|set| set.target == **target);
    set_of(own.iter().map(|own| &own.target)).into_iter().filter(is_off).cloned().collect()
}
