//! The stretches of time for which attempts kept something busy.

use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::model::{Attempt, Day, Outcome, Run, Runs, Span, Task, Time, Window};
use crate::support::sorting::Sorting;

pub(crate) struct Stint<'a> {
    pub task: &'a Task,
    pub run: &'a Run,
    pub attempt: &'a Attempt,
    pub ran: Window,
}

impl Stint<'_> {
    /// What of it lies in the window. One that only touches an edge has nothing there.
    pub fn within(&self, window: Window) -> Option<Window> {
        let part = Window::new(self.ran.from.max(window.from), self.ran.to.min(window.to));
        (self.ran.overlaps(window) && (part.length() > Span::ZERO || part == self.ran)).then_some(part)
    }
}

pub(crate) struct Stints<'a> {
    pub all: Vec<Stint<'a>>,
    /// From the first start to the last end, as far as the zoom goes.
    pub window: Window,
    /// Attempts that pass the filter, and lack a start or an end.
    pub untimed: usize,
}

impl<'a> Stints<'a> {
    /// Dates choose cycles where the work has them. Elsewhere they cut the time, so that a job that
    /// began the day before still counts. `None` if nothing ran.
    pub fn by_task(runs: &'a Runs, scope: &Scope, zoom: Option<Window>) -> Option<Stints<'a>> {
        let (Scope { filter, zone, .. }, days) = (scope, scope.days());
        let ([from, to], cut) = if runs.is_daily() { (days, [None; 2]) } else { ([None; 2], days) };
        let [cut_from, cut_to] = cut.map(|day: Option<Day>| zone.time_at(day?, Span::ZERO));
        let cut = Window::new(cut_from.unwrap_or(Time::ZERO), cut_to.unwrap_or(Time::ZERO + Span(i64::MAX)));

        let mut stints = Stints { all: Vec::new(), window: cut, untimed: 0 };
        for task in filter.named_tasks(runs).into_iter().map(|task| &runs.tasks()[task]) {
            stints.add(runs, task, runs.runs_between(task, from, to), filter);
        }
        stints.all.first()?;
        stints.fit_window(zoom);
        Some(stints)
    }

    #[inline(never)]
    fn add(&mut self, runs: &'a Runs, task: &'a Task, these: &'a [Run], filter: &Filter) {
        for run in these {
            for (attempt, drawn) in runs.drawn(run) {
                let ended = attempt.ended.or((attempt.outcome == Outcome::Running).then_some(drawn.to));
                match attempt.started.zip(ended).filter(|(started, ended)| started <= ended) {
                    _ if !filter.admits(runs, attempt) || !drawn.overlaps(self.window) => {}
                    Some((started, ended)) => {
                        let stint = Stint { task, run, attempt, ran: Window::new(started, ended) };
                        self.all.extend(stint.within(self.window).map(|ran| Stint { ran, ..stint }));
                    }
                    None => self.untimed += 1,
                }
            }
        }
    }

    pub fn by_start(mut self) -> Stints<'a> {
        self.all.order_by_number(|stint| stint.ran.from.nanos());
        self
    }

    pub fn none() -> QueryError {
        QueryError::no_timed_attempt()
    }

    pub fn fit_window(&mut self, zoom: Option<Window>) {
        let extent = self.all.iter().map(|stint| stint.ran).reduce(Window::union).unwrap_or(self.window);
        let zoom = extent.narrowed_to(zoom);
        self.window = Window::new(zoom.from.max(extent.from), zoom.to.min(extent.to));
    }

    /// Those in the window, each with its part there.
    pub fn inside(&self) -> impl Iterator<Item = (&Stint<'a>, Window)> {
        self.all.iter().filter_map(|stint| Some((stint, stint.within(self.window)?)))
    }
}
