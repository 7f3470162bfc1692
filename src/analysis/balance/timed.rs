//! The attempts that have a start and an end, and the window in which they count.

use crate::analysis::dates::Dates;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::model::{Attempt, Dimension, Name, Outcome, Run, Runs, Span, Task, Time, Window};
use crate::support::sorting::Sorting;

#[derive(Clone, Copy)]
pub(crate) struct TimedAttempt<'a> {
    pub task: &'a Task,
    pub run: &'a Run,
    pub attempt: &'a Attempt,
    /// From its start to its end, or to the end of the log if it still runs. The filter's dates may cut it.
    pub ran: Window,
}

impl TimedAttempt<'_> {
    pub fn has_resource(&self) -> bool {
        self.attempt.resources != Name::EMPTY
    }
}

pub(crate) struct TimedAttempts<'a> {
    /// This includes the attempts that lie outside the zoom.
    pub all: Vec<TimedAttempt<'a>>,
    /// From the first start to the last end.
    pub extent: Window,
    /// The part of the extent that counts.
    pub window: Window,
    /// How many attempts pass the filter and the zoom, and lack a start or an end.
    pub untimed: usize,
    /// Each attempt that lacks a start or an end, with its run and the time that is known of it.
    all_untimed: Vec<(&'a Run, Window)>,
    /// Attempts on other nodes, which only widen the extent.
    pub(super) edges: Vec<TimedAttempt<'a>>,
    dates: Dates,
    zoom: Option<Window>,
    /// Where the window starts if there is no zoom.
    default_start: Option<Time>,
}

impl<'a> TimedAttempts<'a> {
    /// The attempts in the scope, task by task. `None` if there are none.
    ///
    /// Dates choose cycles where the work has them. Elsewhere they cut the time, so that a job that began the day
    /// before still counts.
    pub fn of(runs: &'a Runs, scope: &Scope, zoom: Option<Window>) -> Option<TimedAttempts<'a>> {
        let mut cutting = scope.filter.clone();
        [cutting.from, cutting.to] = scope.days();
        let mut cycles = [None, None];
        if runs.is_cyclic() {
            cycles = scope.days();
            cutting.set_cycles(None, None);
        }
        let nowhere = Window::new(Time::ZERO, Time::ZERO);
        let mut timed = TimedAttempts {
            all: Vec::new(),
            extent: nowhere,
            window: nowhere,
            untimed: 0,
            all_untimed: Vec::new(),
            edges: Vec::new(),
            dates: Dates::of(runs, &cutting),
            zoom,
            default_start: None,
        };
        for index in scope.filter.named_tasks(runs) {
            let task = &runs.tasks()[index];
            timed.add_task(runs, task, runs.runs_between(task, cycles[0], cycles[1]), &scope.filter);
        }
        if timed.all.is_empty() {
            return None;
        }
        timed.fit_window();
        Some(timed)
    }

    /// The same attempts in Balance's window. That starts at `complete_from`, unless the user has said where. A filter
    /// on nodes does not narrow it, so that a node has the same figures alone as among the others.
    pub fn for_balance(
        runs: &'a Runs,
        scope: &Scope,
        zoom: Option<Window>,
        complete_from: Option<Time>,
    ) -> Option<TimedAttempts<'a>> {
        let mut timed = TimedAttempts::of(runs, scope, zoom)?;
        let mut on_any_node = scope.clone();
        on_any_node.filter.conditions.retain(|condition| condition.dimension != Dimension::Node);
        if on_any_node != *scope {
            let others = TimedAttempts::of(runs, &on_any_node, None)?.all;
            timed.edges.extend(first_and_last(others.iter().filter(|other| other.has_resource())));
        }
        let has_period = scope.filter.conditions.iter().any(|condition| condition.days().is_some());
        timed.default_start = complete_from.filter(|_| scope.days()[0].is_none() && !has_period);
        timed.fit_window();
        Some(timed)
    }

    #[inline(never)]
    fn add_task(&mut self, runs: &'a Runs, task: &'a Task, task_runs: &'a [Run], filter: &Filter) {
        for run in filter.of_wanted_groups(runs, task, task_runs) {
            for (attempt, drawn) in runs.drawn(run) {
                if self.dates.parts_of(drawn).next().is_none() || !filter.admits(runs, attempt) {
                    continue;
                }
                let ended = attempt.ended.or((attempt.outcome == Outcome::Running).then_some(drawn.to));
                match attempt.started.zip(ended) {
                    Some((started, ended)) if started <= ended => {
                        let ran = self.dates.parts_of(Window::new(started, ended)).reduce(Window::union);
                        self.all.extend(ran.map(|ran| TimedAttempt { task, run, attempt, ran }));
                    }
                    _ => self.all_untimed.push((run, drawn)),
                }
            }
        }
    }

    pub fn sorted_by_start(mut self) -> TimedAttempts<'a> {
        self.all.order_by_number(|timed| timed.ran.from.nanos());
        self
    }

    /// Works out the extent and the window anew, as is needed once attempts have been dropped.
    pub fn fit_window(&mut self) {
        let each = self.all.iter().chain(&self.edges).map(|timed| timed.ran);
        let extent = each.reduce(Window::union).unwrap_or(self.extent);
        let from_default =
            self.default_start.filter(|&start| start < extent.to).map(|start| Window::new(start, extent.to));
        self.extent = extent;
        let wanted = self.zoom().or(from_default).unwrap_or(extent);
        self.window = Window::new(wanted.from.max(extent.from), wanted.to.min(extent.to));
        self.untimed = self.untimed_runs().count();
    }

    /// It is `None` if the zoom lies outside the extent, as an old link's may.
    fn zoom(&self) -> Option<Window> {
        self.zoom.filter(|&zoom| self.extent.narrowed_to(Some(zoom)) == zoom)
    }

    /// The run of each attempt that is counted in [`TimedAttempts::untimed`].
    pub(super) fn untimed_runs(&self) -> impl Iterator<Item = &'a Run> {
        let zoom = self.zoom();
        let in_zoom = self.all_untimed.iter().filter(move |(_, known)| zoom.is_none_or(|zoom| zoom.overlaps(*known)));
        in_zoom.map(|&(run, _)| run)
    }

    /// The attempts in the window, each with its part there.
    pub fn in_window(&self) -> impl Iterator<Item = (&TimedAttempt<'a>, Window)> {
        self.all.iter().filter_map(|timed| Some((timed, self.part_of(timed)?)))
    }

    /// The part of an attempt that lies in the window. One that only touches an edge has none, except for the job whose
    /// end starts the export's period.
    #[inline]
    pub fn part_of(&self, &TimedAttempt { ran, .. }: &TimedAttempt) -> Option<Window> {
        let window = self.window;
        let part = Window::new(ran.from.max(window.from), ran.to.min(window.to));
        let counts = part.length() > Span::ZERO || part == ran || self.default_start == Some(ran.to);
        (ran.overlaps(window) && counts).then_some(part)
    }

    /// The attempts in the window, each with as much of its run time as counts.
    pub fn run_times(&self) -> impl Iterator<Item = (&TimedAttempt<'a>, Span)> {
        self.in_window().map(|(timed, part)| (timed, self.length_of(part)))
    }

    /// What counts of a stretch of time. It is all of it, unless the filter asks for days that have others between them.
    pub fn counted(&self, stretch: Window) -> impl Iterator<Item = Window> {
        self.dates.parts_of(stretch)
    }

    pub fn length_of(&self, stretch: Window) -> Span {
        self.counted(stretch).map(Window::length).sum()
    }
}

/// The attempt that starts first, and the one that ends last.
pub(super) fn first_and_last<'t, 'a: 't>(
    attempts: impl Iterator<Item = &'t TimedAttempt<'a>> + Clone,
) -> impl Iterator<Item = TimedAttempt<'a>> {
    let first = attempts.clone().min_by_key(|timed| timed.ran.from).copied();
    first.into_iter().chain(attempts.max_by_key(|timed| timed.ran.to).copied())
}
