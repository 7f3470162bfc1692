//! Holds the data, and answers questions about it.

use std::cell::{OnceCell, RefCell};
use std::io::Write;
use std::rc::Rc;

use crate::analysis::audit::Audit;
use crate::analysis::balance::BalanceAnswer;
use crate::analysis::causes::{Graph, Step, Tracer};
use crate::analysis::compare::Compared;
use crate::analysis::detail::Detail;
use crate::analysis::filter::Filter;
use crate::analysis::findings::{self, Finding, Findings};
use crate::analysis::frame::{Cycles, Frame, Scope};
use crate::analysis::history::{History, HistoryQuery};
use crate::analysis::overview::{Overview, OverviewQuery};
use crate::analysis::pilots::Pilots;
use crate::analysis::stats::Costs;
use crate::analysis::summary::Summary;
use crate::analysis::tasks::{self, TaskPage};
use crate::analysis::timeline::{Rows, RowsQuery, Timeline};
use crate::analysis::tree::Tree;
use crate::job::{Job, Order};
use crate::load;
use crate::model::{Day, Lists, Runs, Source, Time, Usual, Zone};
use crate::pack::Link;
use crate::plan::{self, Sheet};
use crate::query::{Answer, Query};
use crate::report::{self, Output, Report, ReportError, Reported};
use crate::simulate::{self, Scenario, Timeouts};
use crate::view::{Page, View};

/// A task's index, and a cycle.
type RunPlace = (usize, Day);

/// One data set.
pub struct Engine {
    pub(crate) runs: Runs,
    pub(crate) lists: Lists,
    summary: Summary,
    usual: Memo<Zone, Vec<Option<Usual>>>,
    costs: Memo<Filter, Vec<(usize, Costs)>>,
    overview: Memo<OverviewQuery, Option<Overview>>,
    tree: Memo<(Filter, Zone), Tree>,
    frame: Memo<Scope, Option<Frame>>,
    path: Memo<(Option<RunPlace>, Zone), Vec<Step>>,
    graph: OnceCell<Graph>,
    findings: OnceCell<Vec<Finding>>,
}

impl Engine {
    /// Puts files together, in any order. What two of them both hold counts once.
    pub fn new(mut sources: Vec<Source>) -> Engine {
        let infos = sources.iter().map(|source| source.info.clone()).collect();
        let each = sources.iter_mut().map(|source| std::mem::take(&mut source.lists)).collect();
        let (runs, mut problems) = load::assemble(sources);
        let lists = Lists::joined(each, &mut problems);
        let summary = Summary::of(&runs, &lists, infos, problems);
        Engine {
            runs,
            lists,
            summary,
            usual: Memo::new(),
            costs: Memo::new(),
            overview: Memo::new(),
            tree: Memo::new(),
            frame: Memo::new(),
            path: Memo::new(),
            graph: OnceCell::new(),
            findings: OnceCell::new(),
        }
    }

    /// Writes what the command of the same name prints.
    pub fn report(
        &self,
        report: Report,
        filter: &Filter,
        zone: Zone,
        output: Output,
        to: &mut dyn Write,
    ) -> Result<Reported, ReportError> {
        let scope = Scope { filter: filter.clone(), cycles: Cycles::All, zone };
        report::write(self, report, scope, output, to)
    }

    #[doc(hidden)]
    pub fn job(&self, order: &Order) -> Job {
        match order {
            Order::Plan(query) => Job::Plan(Box::new(plan::Job::gather(&self.runs, &self.lists, query))),
            Order::Simulation(query) => Job::Simulation(Box::new(simulate::Job::gather(&self.runs, query))),
        }
    }

    #[doc(hidden)]
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Works out what the view will need first, for a caller who has time before the first question.
    #[doc(hidden)]
    pub fn prepare(&self, view: &View) {
        self.usual(view.zone);
        match view.page {
            Page::Overview => drop(self.overview(&view.overview_query())),
            Page::Timeline => drop(self.rows(&view.rows_query())),
            Page::Task => drop(self.costs(&view.filter)),
            _ => {}
        }
    }

    #[doc(hidden)]
    pub fn answer(&self, query: &Query) -> Answer {
        match query {
            Query::Overview(query) => Answer::Overview(Box::new((*self.overview(query)).clone())),
            Query::Findings(query) => Answer::Findings(Box::new(Findings::of(&self.runs, self.findings(), query))),
            Query::Compare(query) => {
                Answer::Compare(Box::new(Compared::of(&self.runs, &self.usual(query.zone), query)))
            }
            Query::Frame(scope) => Answer::Frame(Box::new((*self.frame(scope)).clone())),
            Query::Rows(query) => Answer::Rows(Box::new(self.rows(query).unwrap_or_default())),
            Query::Detail(query) => {
                Answer::Detail(Box::new(self.trace(query.zone, |tracer| Detail::of(tracer, query))))
            }
            Query::History(query) => Answer::History(Box::new(self.history(query))),
            Query::Balance(query) => Answer::Balance(Box::new(BalanceAnswer::of(&self.runs, query))),
            Query::Audit(query) => Answer::Audit(Box::new(Audit::of(&self.runs.terminal, &self.runs.names, query))),
            Query::Scenario(_) => Answer::Scenario(Box::new(Scenario::first(&self.runs, &self.lists))),
            Query::Pilots(query) => Answer::Pilots(Box::new(Pilots::of(&self.runs.pilots, query))),
            Query::Timeouts(query) => Answer::Timeouts(Box::new(Timeouts::of(&self.runs.pilots, query))),
            Query::Link(options) => Answer::Link(Box::new(Link::of(self, options))),
            Query::Sheet(of) => Answer::Sheet(Box::new(Sheet::of(&self.lists, **of))),
            Query::Tasks(query) => Answer::Tasks(Box::new(TaskPage::of(&self.runs, &self.costs(&query.filter), query))),
        }
    }

    pub(crate) fn usual(&self, zone: Zone) -> Rc<Vec<Option<Usual>>> {
        self.usual.get(zone, || self.runs.tasks().iter().map(|task| Usual::of(&self.runs, task, zone)).collect())
    }

    fn overview(&self, query: &OverviewQuery) -> Rc<Option<Overview>> {
        self.overview.get(query.clone(), || Overview::of(&self.runs, &self.usual(query.zone), query))
    }

    fn costs(&self, filter: &Filter) -> Rc<Vec<(usize, Costs)>> {
        self.costs.get(filter.clone(), || tasks::costs(&self.runs, filter))
    }

    pub(crate) fn frame(&self, scope: &Scope) -> Rc<Option<Frame>> {
        self.frame.get(scope.clone(), || {
            Frame::of(&self.runs, &scope.filter.tasks(&self.runs), &self.usual(scope.zone), scope)
        })
    }

    fn rows(&self, query: &RowsQuery) -> Option<Rows> {
        let (runs, Scope { filter, zone, .. }) = (&self.runs, &query.scope);
        let (frame, usual) = (self.frame(&query.scope), self.usual(*zone));
        let start = |index: usize| {
            let task = &runs.tasks()[index];
            let run = &filter.runs(runs, task)[0];
            match (usual[index], runs.attempts(run)[0].first_time()) {
                (Some(usual), _) => usual.start,
                (None, first) if task.daily => zone.clock(run.cycle, first),
                (None, first) => first - Time::ZERO,
            }
        };
        let tree = self.tree.get((filter.clone(), *zone), || Tree::new(runs, &filter.tasks(runs), start));
        Some(
            Timeline {
                runs,
                tree: &tree,
                frame: (*frame).as_ref()?,
                usual: &usual,
                query,
                path: &self.critical_path(query),
            }
            .rows(),
        )
    }

    pub(crate) fn history(&self, query: &HistoryQuery) -> Option<History> {
        let task = match &query.task {
            Some(key) => key.find(&self.runs)?,
            None => &self.runs.tasks()[tasks::worth_a_look(&self.costs(&query.filter))?],
        };
        Some(History::of(&self.runs, task, self.summary.first_and_last_cycle?, query))
    }

    pub(crate) fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::of(&self.runs))
    }

    pub(crate) fn trace<T>(&self, zone: Zone, follow: impl FnOnce(&Tracer) -> T) -> T {
        follow(&Tracer::new(&self.runs, self.graph(), &self.usual(zone), zone))
    }

    pub(crate) fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| self.trace(Zone::UTC, findings::all))
    }

    /// On the timeline's cycle, or else the one that is named, or else the task's latest.
    pub(crate) fn selected_run(&self, query: &RowsQuery) -> Option<RunPlace> {
        let task = query.selected.as_ref()?.find(&self.runs)?;
        let shown = self.frame(&query.scope).as_ref().as_ref().and_then(|frame| frame.cycle);
        let named = query.run.as_ref().map(|run| run.cycle);
        Some((self.runs.index_of(task), shown.or(named).unwrap_or(self.runs.runs_of(task).last()?.cycle)))
    }

    /// Of the selected run, if it has anything before it.
    pub(crate) fn critical_path(&self, query: &RowsQuery) -> Rc<Vec<Step>> {
        let run = self.selected_run(query);
        self.path.get((run, query.scope.zone), || {
            let path = run
                .map(|(task, cycle)| self.trace(query.scope.zone, |tracer| Vec::from_iter(tracer.path(task, cycle))));
            path.filter(|path| path.len() > 1).unwrap_or_default()
        })
    }
}

/// The latest result, and what it was for. Panning and scrolling ask for the same again and again.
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
