//! The loaded data, with the results that several questions share.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::causes::{Graph, Step, Tracer};
use super::filter::Filter;
use super::findings::{self, Finding};
use super::frame::{Frame, Scope};
use super::history::{History, HistoryQuery};
use super::overview::{Overview, OverviewQuery};
use super::summary::Summary;
use super::tasks::{self, TaskCosts};
use super::timeline::{Rows, RowsQuery, Timeline};
use super::tree::Tree;
use crate::load;
use crate::model::{Day, Lists, Runs, Source, Span, Time, Usual, Zone};

/// A task's index, and a cycle.
type RunPlace = (usize, Day);

/// All that was loaded. It never changes, so results are worked out when they are first needed, and then kept.
pub(crate) struct DataSet {
    pub runs: Runs,
    pub lists: Lists,
    pub summary: Summary,
    usual: Memo<Zone, Vec<Option<Usual>>>,
    costs: Memo<Filter, Vec<TaskCosts>>,
    overview: Memo<OverviewQuery, Option<Overview>>,
    tree: Memo<(Filter, Zone), Tree>,
    frame: Memo<Scope, Option<Frame>>,
    critical_path: Memo<(Option<RunPlace>, Zone), Vec<Step>>,
    graph: OnceCell<Graph>,
    findings: OnceCell<Vec<Finding>>,
}

impl DataSet {
    pub fn new(mut sources: Vec<Source>) -> DataSet {
        sources.iter_mut().for_each(load::remove_stray_times);
        let infos = sources.iter().map(|source| source.info.clone()).collect();
        let lists = sources.iter_mut().map(|source| std::mem::take(&mut source.lists)).collect();
        let (runs, mut problems) = load::assemble(sources);
        let lists = Lists::joined(lists, &mut problems);
        DataSet {
            summary: Summary::of(&runs, &lists, infos, problems),
            runs,
            lists,
            usual: Memo::new(),
            costs: Memo::new(),
            overview: Memo::new(),
            tree: Memo::new(),
            frame: Memo::new(),
            critical_path: Memo::new(),
            graph: OnceCell::new(),
            findings: OnceCell::new(),
        }
    }

    /// Each task's usual times, in the order of the tasks.
    pub fn usual(&self, zone: Zone) -> Rc<Vec<Option<Usual>>> {
        self.usual.get(zone, || self.runs.tasks().iter().map(|task| Usual::of(&self.runs, task, zone)).collect())
    }

    pub fn overview(&self, query: &OverviewQuery) -> Rc<Option<Overview>> {
        self.overview.get(query.clone(), || Overview::of(&self.runs, &self.usual(query.zone), query))
    }

    pub fn costs(&self, filter: &Filter) -> Rc<Vec<TaskCosts>> {
        self.costs.get(filter.clone(), || tasks::costs(&self.runs, filter))
    }

    pub fn frame(&self, scope: &Scope) -> Rc<Option<Frame>> {
        let compute = || Frame::of(&self.runs, &scope.filter.tasks(&self.runs), &self.usual(scope.zone), scope);
        self.frame.get(scope.clone(), compute)
    }

    /// The one cycle that the timeline shows, unless it shows all of them.
    pub fn shown_cycle(&self, scope: &Scope) -> Option<Day> {
        Option::as_ref(&self.frame(scope))?.cycle
    }

    pub fn timeline_rows(&self, query: &RowsQuery) -> Option<Rows> {
        let frame = self.frame(&query.scope);
        let timeline = Timeline {
            runs: &self.runs,
            tree: &self.tree(&query.scope.filter, query.scope.zone),
            frame: Option::as_ref(&frame)?,
            usual: &self.usual(query.scope.zone),
            query,
            critical_path: &self.critical_path(query),
        };
        Some(timeline.rows())
    }

    fn tree(&self, filter: &Filter, zone: Zone) -> Rc<Tree> {
        let runs = &self.runs;
        let usual = self.usual(zone);
        // Rows stand in the order of their usual start, or else of their first attempt.
        let start = |index: usize| -> Span {
            let task = &runs.tasks()[index];
            let run = filter.runs(runs, task).next().expect("the task passes the filter");
            let first = runs.attempts(run)[0].first_time();
            match usual[index] {
                Some(usual) => usual.start,
                None if task.daily => zone.clock(run.cycle, first),
                None => first - Time::ZERO,
            }
        };
        self.tree.get((filter.clone(), zone), || Tree::new(runs, &filter.tasks(runs), start))
    }

    pub fn history(&self, query: &HistoryQuery) -> Option<History> {
        let task = match &query.task {
            Some(key) => key.find(&self.runs)?,
            None => &self.runs.tasks()[tasks::costliest(&self.costs(&query.filter))?],
        };
        Some(History::of(&self.runs, task, self.summary.first_and_last_cycle?, query))
    }

    /// What each task waits for.
    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::of(&self.runs))
    }

    pub fn trace<T>(&self, zone: Zone, follow: impl FnOnce(&Tracer) -> T) -> T {
        follow(&Tracer::new(&self.runs, self.graph(), &self.usual(zone), zone))
    }

    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| self.trace(Zone::UTC, findings::all))
    }

    /// The selected task's run on the timeline's cycle, or else the run that the query names, or else its latest.
    pub fn selected_run(&self, query: &RowsQuery) -> Option<RunPlace> {
        let task = query.selected.as_ref()?.find(&self.runs)?;
        let named = query.run.as_ref().map(|run| run.cycle);
        let latest = self.runs.runs_of(task).last()?.cycle;
        Some((self.runs.index_of(task), self.shown_cycle(&query.scope).or(named).unwrap_or(latest)))
    }

    /// The critical path of the selected run. It is empty if that run waited for nothing.
    pub fn critical_path(&self, query: &RowsQuery) -> Rc<Vec<Step>> {
        let run = self.selected_run(query);
        let zone = query.scope.zone;
        self.critical_path.get((run, zone), || {
            let path = run.map(|(task, cycle)| self.trace(zone, |tracer| Vec::from_iter(tracer.path(task, cycle))));
            path.filter(|path| path.len() > 1).unwrap_or_default()
        })
    }
}

/// Keeps the latest result and what it was for, since panning and scrolling ask for the same again and again.
struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K: PartialEq, V> Memo<K, V> {
    fn new() -> Self {
        Memo(RefCell::new(None))
    }

    fn get(&self, key: K, compute: impl FnOnce() -> V) -> Rc<V> {
        let kept = self.0.take().filter(|(known, _)| *known == key);
        let value = kept.map_or_else(|| Rc::new(compute()), |(_, value)| value);
        self.0.replace(Some((key, value.clone())));
        value
    }
}
