//! The loaded data, with the results that several questions share.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::causes::{Graph, Step, Tracer};
use super::coverage::{Capacity, Coverage};
use super::deadlines::DeadlineRecord;
use super::error::{ErrorLanguage, QueryError};
use super::family::{Family, RollUp};
use super::filter::Filter;
use super::findings::{self, Finding};
use super::forecast::Forecast;
use super::frame::{Frame, Scope, has_row, shown_runs};
use super::history::{History, HistoryQuery};
use super::judge::{Judge, Norms};
use super::keys::RunKey;
use super::now::Ahead;
use super::overview::{Overview, OverviewQuery};
use super::partitions;
use super::speed_up::{self, Rank, TargetModel};
use super::stats::shown_offset;
use super::summary::Summary;
use super::tasks::{self, TaskCosts};
use super::timeline::{Rows, RowsQuery, Timeline};
use super::tree::Tree;
use super::usage::{Figures, Jobs};
use crate::load;
use crate::model::{Cycle, Deadline, FullData, Lists, Name, OwnDeadline, Runs, Source, Span, Time, Zone};
use crate::read::warn_of_repeated_names;

/// A task's index, and a cycle.
type RunPlace = (usize, Cycle);

/// All that was loaded. It never changes, so results are worked out when they are first needed, and then kept.
pub(crate) struct DataSet {
    pub runs: Runs,
    pub lists: Lists,
    pub summary: Summary,
    norms: Norms,
    costs: Memo<Filter, Vec<TaskCosts>>,
    overview: Memo<OverviewQuery, Option<Overview>>,
    tree: Memo<(Filter, Option<Cycle>), Tree>,
    frame: Memo<Scope, Option<Frame>>,
    critical_path: Memo<Option<RunPlace>, Vec<Step>>,
    target_model: Memo<String, Result<Rc<TargetModel>, QueryError>>,
    ranks: Memo<(String, Filter), Vec<Rank>>,
    jobs: Memo<Filter, Jobs>,
    totals: Memo<Filter, Figures>,
    deadlines: Memo<Vec<OwnDeadline>, Vec<Result<DeadlineRecord, QueryError>>>,
    missed_deadlines: Memo<Vec<OwnDeadline>, Vec<Finding>>,
    coverage: OnceCell<Coverage>,
    partition_cores: OnceCell<HashMap<Name, u32>>,
    graph: Rc<OnceCell<Graph>>,
    findings: OnceCell<Vec<Finding>>,
    forecast: OnceCell<Forecast>,
    ahead: OnceCell<Ahead>,
    as_of: Memo<Time, DataSet>,
}

impl DataSet {
    pub fn new(mut sources: Vec<Source>) -> DataSet {
        sources.iter_mut().for_each(load::remove_stray_times);
        warn_of_repeated_names(&mut sources);
        let infos = sources.iter().map(|source| source.info.clone()).collect();
        let lists = sources.iter_mut().map(|source| std::mem::take(&mut source.lists)).collect();
        let (runs, mut problems) = load::assemble(sources);
        let lists = Lists::joined(lists, &mut problems);
        let summary = Summary::of(&runs, &lists, infos, problems);
        DataSet::of(runs, lists, summary, Rc::default())
    }

    fn of(runs: Runs, lists: Lists, summary: Summary, graph: Rc<OnceCell<Graph>>) -> DataSet {
        DataSet {
            summary,
            norms: Norms::new(&runs),
            runs,
            lists,
            costs: Memo::new(),
            overview: Memo::new(),
            tree: Memo::new(),
            frame: Memo::new(),
            critical_path: Memo::new(),
            target_model: Memo::new(),
            ranks: Memo::new(),
            jobs: Memo::new(),
            totals: Memo::new(),
            deadlines: Memo::new(),
            missed_deadlines: Memo::new(),
            coverage: OnceCell::new(),
            partition_cores: OnceCell::new(),
            graph,
            findings: OnceCell::new(),
            forecast: OnceCell::new(),
            ahead: OnceCell::new(),
            as_of: Memo::new(),
        }
    }

    /// The data [as it was known](Runs::as_of) at a moment, of which any question can be asked. Its tasks have other indexes.
    pub fn as_of(&self, now: Time) -> Rc<DataSet> {
        self.as_of.get(now, || self.cut_at(now))
    }

    /// Like [`DataSet::as_of`], for a caller who keeps the result.
    pub fn cut_at(&self, now: Time) -> DataSet {
        let runs = self.runs.as_of(now);
        let summary = Summary::of(&runs, &self.lists, self.summary.sources.clone(), self.summary.problems.clone());
        // While a source is followed, the clock moves on far more often than the runs change.
        let graph = if self.runs.log_end <= Some(now) { self.graph.clone() } else { Rc::default() };
        DataSet::of(runs, self.lists.clone(), summary, graph)
    }

    /// What is unfinished at the log's end, which is the moment of a data set that comes from [`DataSet::as_of`].
    pub fn forecast(&self) -> &Forecast {
        self.forecast.get_or_init(|| Forecast::of(self.judge(), || self.graph()))
    }

    /// Whether the views may show its forecast. Most extracts lack the history, or the tasks that are waited for.
    pub fn can_forecast(&self) -> bool {
        let has_history = |full_data: FullData| full_data.forecast.is_some_and(|forecast| forecast.has_history);
        self.summary.cyclic && !self.summary.is_plan() && self.runs.full_data.is_none_or(has_history)
    }

    pub fn ahead(&self) -> &Ahead {
        self.ahead.get_or_init(|| Ahead::of(self))
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.runs, &self.norms)
    }

    pub fn overview(&self, query: &OverviewQuery) -> Rc<Option<Overview>> {
        self.overview.get(query.clone(), || Overview::of(self.judge(), query))
    }

    pub fn costs(&self, filter: &Filter) -> Rc<Vec<TaskCosts>> {
        self.costs.get(filter.clone(), || tasks::costs(self.judge(), filter))
    }

    /// The attempts that pass the filter, and ran within its dates.
    pub fn jobs(&self, filter: &Filter) -> Rc<Jobs> {
        self.jobs.get(filter.clone(), || Jobs::of(&self.runs, filter))
    }

    pub fn totals(&self, filter: &Filter) -> Rc<Figures> {
        self.totals.get(filter.clone(), || Figures::of(self.jobs(filter).all.iter()))
    }

    pub fn frame(&self, scope: &Scope) -> Rc<Option<Frame>> {
        let compute = || {
            let deadlines = self.deadlines(&scope.deadlines);
            Frame::of(self.judge(), self.ahead(), &scope.filter.tasks(&self.runs), scope, &deadlines)
        };
        self.frame.get(scope.clone(), compute)
    }

    /// The one cycle that the timeline shows, unless it shows all of them.
    pub fn shown_cycle(&self, scope: &Scope) -> Option<Cycle> {
        Option::as_ref(&self.frame(scope))?.cycle
    }

    pub fn timeline_rows(&self, query: &RowsQuery) -> Option<Rows> {
        let frame = self.frame(&query.scope);
        let timeline = Timeline {
            runs: &self.runs,
            tree: &self.tree(&query.scope.filter, self.shown_cycle(&query.scope)),
            frame: Option::as_ref(&frame)?,
            judge: self.judge(),
            ahead: self.ahead(),
            query,
            critical_path: &self.critical_path(query),
            deadlines: &self.deadlines(&query.scope.deadlines),
        };
        Some(timeline.rows())
    }

    /// It rests only on what the cycle shows, so that a link with just that has the same rows, counts and order.
    fn tree(&self, filter: &Filter, cycle: Option<Cycle>) -> Rc<Tree> {
        let runs = &self.runs;
        let judge = self.judge();
        // Rows stand in the order of their usual start, or else of their first attempt.
        let start = |index: usize| -> Span {
            let task = &runs.tasks()[index];
            let shown = shown_runs(runs, task, filter, cycle).next();
            let run = shown.or_else(|| filter.runs(runs, task).next()).expect("the task passes the filter");
            let first = runs.attempts(run)[0].first_time();
            let Some(rhythm) = task.rhythm else { return first - Time::ZERO };
            let offset = judge.usual_times(index).map_or(rhythm.offset(run.cycle, first), |usual| usual.overall.start);
            shown_offset(rhythm, run.cycle, offset, Zone::UTC)
        };
        self.tree.get((filter.clone(), cycle), || {
            let mut tasks = filter.tasks(runs);
            tasks.retain(|&task| {
                has_row(judge, task, filter, cycle) || self.ahead().shown(task, filter, cycle).next().is_some()
            });
            Tree::new(runs, &tasks, start)
        })
    }

    pub fn history(&self, query: &HistoryQuery) -> Option<History> {
        let task = match &query.task {
            Some(key) => key.find(&self.runs),
            None => Some(&self.runs.tasks()[tasks::costliest(&self.costs(&query.filter))?]),
        };
        if let Some(task) = task {
            // Only a task with cycles can have held up others, so no other needs all findings.
            let findings = if task.is_cyclic() { self.findings() } else { &[] };
            return Some(History::of_task(self.judge(), task, findings, query));
        }
        let family = Family::find(&self.runs, query.task.as_ref()?)?;
        Some(History::of_family(&RollUp::of(self.judge(), family)?, query))
    }

    pub fn coverage(&self) -> Coverage {
        *self.coverage.get_or_init(|| Coverage::of(&self.runs))
    }

    /// The cores that the filter's jobs could run on: those of its partitions where they are known, or else the cluster's.
    ///
    /// `typed` is the number that the user has given.
    pub fn capacity(&self, typed: Option<u32>, filter: &Filter) -> Option<Capacity> {
        let of_partitions = filter.partitions(&self.runs).and_then(|partitions| {
            partitions.iter().map(|partition| self.partition_cores().get(partition).copied()).sum::<Option<u32>>()
        });
        Capacity::of(
            typed,
            of_partitions.filter(|&cores| cores > 0).or(self.runs.inventory.capacity()),
            self.coverage(),
        )
    }

    /// It is empty unless the size of every partition is known.
    pub fn partition_cores(&self) -> &HashMap<Name, u32> {
        self.partition_cores.get_or_init(|| partitions::listed_cores(&self.runs))
    }

    /// What each task waits for.
    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::of(&self.runs))
    }

    pub fn trace<T>(&self, follow: impl FnOnce(&Tracer) -> T) -> T {
        follow(&Tracer::new(self.judge(), self.graph()))
    }

    /// It is kept from one what-if to the next.
    pub fn target_model(&self, target: &str) -> Result<Rc<TargetModel>, QueryError> {
        let build = || self.trace(|tracer| TargetModel::of(tracer, target)).map(Rc::new);
        Result::clone(&self.target_model.get(target.to_owned(), build))
    }

    /// Only the filter's dates count.
    pub fn ranks(&self, model: &TargetModel, filter: &Filter) -> Rc<Vec<Rank>> {
        let dates = Filter { from: filter.from, to: filter.to, instants: filter.instants, ..Filter::default() };
        self.ranks.get((model.text.clone(), dates), || speed_up::ranks(model, filter))
    }

    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| self.trace(findings::all))
    }

    /// The findings of kind `deadline`. They stand apart from the others, because the user can change them.
    pub fn missed_deadlines(&self, own: &[OwnDeadline]) -> Rc<Vec<Finding>> {
        let find = |tracer: &Tracer| {
            self.deadlines(own).iter().flatten().flat_map(|record| findings::missed_deadlines(tracer, record)).collect()
        };
        self.missed_deadlines.get(own.to_vec(), || self.trace(find))
    }

    /// The record of each deadline in force at the end of the log, or else why it has none. Every view, finding and
    /// report of deadlines asks here, so this is where a forecast marks the pending rows that are at risk.
    pub fn deadlines(&self, own: &[OwnDeadline]) -> Rc<Vec<Result<DeadlineRecord, QueryError>>> {
        let in_force = || Deadline::in_force(&self.runs.deadlines, own);
        self.deadlines.get(own.to_vec(), || {
            let mut records = DeadlineRecord::all(self.judge(), in_force(), None);
            let rows = records.iter_mut().flatten().flat_map(|record| &mut record.rows);
            rows.filter(|row| !row.end.unfinished.is_empty()).for_each(|row| row.look_ahead(self.forecast()));
            records
        })
    }

    /// The deadlines in force that have no record, each with the cause.
    pub fn unusable_deadlines(&self, own: &[OwnDeadline]) -> Vec<(Deadline, QueryError)> {
        let records = self.deadlines(own);
        let in_force = Deadline::in_force(&self.runs.deadlines, own).into_iter().zip(records.iter());
        in_force.filter_map(|(deadline, record)| Some((deadline, record.as_ref().err()?.clone()))).collect()
    }

    /// The selected task's run on the timeline's cycle, or else the run that the query names, or else its latest.
    pub fn selected_run(&self, query: &RowsQuery) -> Option<RunPlace> {
        let task = query.selected.as_ref()?.find(&self.runs)?;
        let shown = self.shown_cycle(&query.scope);
        let is_shown = |key: &RunKey| shown.is_none_or(|shown| shown.includes(key.cycle));
        let key = query.run.clone().filter(is_shown).or(shown.map(RunKey::on));
        let run = key.map_or(self.runs.runs_of(task).last(), |key| key.find(&self.runs, task));
        Some((self.runs.index_of(task), run?.cycle))
    }

    /// The critical path of the selected run. It is empty if that run waited for nothing.
    pub fn critical_path(&self, query: &RowsQuery) -> Rc<Vec<Step>> {
        let run = self.selected_run(query);
        self.critical_path.get(run, || {
            let path = run.map(|(task, cycle)| self.trace(|tracer| Vec::from_iter(tracer.path(task, cycle))));
            path.filter(|path| path.len() > 1).unwrap_or_default()
        })
    }
}

/// Keeps the latest result and what it was for, since panning and scrolling ask for the same again and again.
struct Memo<K, V>(RefCell<Option<(Key<K>, Rc<V>)>>);

type Key<K> = (K, ErrorLanguage);

impl<K: PartialEq, V> Memo<K, V> {
    fn new() -> Self {
        Memo(RefCell::new(None))
    }

    fn get(&self, key: K, compute: impl FnOnce() -> V) -> Rc<V> {
        let key = (key, ErrorLanguage::current());
        let kept = self.0.take().filter(|(known, _)| *known == key);
        let value = kept.map_or_else(|| Rc::new(compute()), |(_, value)| value);
        self.0.replace(Some((key, value.clone())));
        value
    }
}
