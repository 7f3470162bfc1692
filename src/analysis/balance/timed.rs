//! The attempts that have a start and an end, and the window in which they count.

use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::model::{Attempt, Day, Name, Outcome, Run, Runs, Span, Task, Time, Window};
use crate::support::sorting::Sorting;

pub(crate) struct TimedAttempt<'a> {
    pub task: &'a Task,
    pub run: &'a Run,
    pub attempt: &'a Attempt,
    /// From its start to its end, or to the end of the log if it still runs. The filter's dates may cut it.
    pub ran: Window,
}

impl TimedAttempt<'_> {
    /// The part of it that lies in the window. An attempt that only touches an edge has none.
    pub fn part_in(&self, window: Window) -> Option<Window> {
        let part = Window::new(self.ran.from.max(window.from), self.ran.to.min(window.to));
        (self.ran.overlaps(window) && (part.length() > Span::ZERO || part == self.ran)).then_some(part)
    }

    pub fn has_resource(&self) -> bool {
        self.attempt.resources != Name::EMPTY
    }
}

pub(crate) struct TimedAttempts<'a> {
    /// This includes the attempts that lie outside the zoom.
    pub all: Vec<TimedAttempt<'a>>,
    /// From the first start to the last end, narrowed to the zoom.
    pub window: Window,
    /// How many attempts pass the filter, and lack a start or an end.
    pub untimed: usize,
}

impl<'a> TimedAttempts<'a> {
    /// The attempts in the scope, task by task. `None` if there are none.
    ///
    /// Dates choose cycles where the work has them. Elsewhere they cut the time, so that a job that began the day
    /// before still counts.
    pub fn of(runs: &'a Runs, scope: &Scope, zoom: Option<Window>) -> Option<TimedAttempts<'a>> {
        let days = scope.days();
        let [first_cycle, end_cycle] = if runs.is_cyclic() { days } else { [None, None] };
        let [first_day, end_day] = if runs.is_cyclic() { [None, None] } else { days };
        let midnight = |day: Option<Day>| scope.zone.time_at(day?, Span::ZERO);
        let window = Window::new(
            midnight(first_day).unwrap_or(Time::ZERO),
            midnight(end_day).unwrap_or(Time::ZERO + Span(i64::MAX)),
        );

        let mut timed = TimedAttempts { all: Vec::new(), window, untimed: 0 };
        for index in scope.filter.named_tasks(runs) {
            let task = &runs.tasks()[index];
            timed.add_task(runs, task, runs.runs_between(task, first_cycle, end_cycle), &scope.filter);
        }
        if timed.all.is_empty() {
            return None;
        }
        timed.fit_window(zoom);
        Some(timed)
    }

    #[inline(never)]
    fn add_task(&mut self, runs: &'a Runs, task: &'a Task, task_runs: &'a [Run], filter: &Filter) {
        for run in filter.of_wanted_groups(runs, task, task_runs) {
            for (attempt, drawn) in runs.drawn(run) {
                if !filter.admits(runs, attempt) || !drawn.overlaps(self.window) {
                    continue;
                }
                let ended = attempt.ended.or((attempt.outcome == Outcome::Running).then_some(drawn.to));
                match attempt.started.zip(ended) {
                    Some((started, ended)) if started <= ended => {
                        let whole = TimedAttempt { task, run, attempt, ran: Window::new(started, ended) };
                        self.all.extend(whole.part_in(self.window).map(|ran| TimedAttempt { ran, ..whole }));
                    }
                    _ => self.untimed += 1,
                }
            }
        }
    }

    pub fn sorted_by_start(mut self) -> TimedAttempts<'a> {
        self.all.order_by_number(|timed| timed.ran.from.nanos());
        self
    }

    /// Sets the window to what the attempts span, or to the part of that which is in the zoom.
    pub fn fit_window(&mut self, zoom: Option<Window>) {
        let extent = self.all.iter().map(|timed| timed.ran).reduce(Window::union).unwrap_or(self.window);
        let zoom = extent.narrowed_to(zoom);
        self.window = Window::new(zoom.from.max(extent.from), zoom.to.min(extent.to));
    }

    /// The attempts in the window, each with its part there.
    pub fn in_window(&self) -> impl Iterator<Item = (&TimedAttempt<'a>, Window)> {
        self.all.iter().filter_map(|timed| Some((timed, timed.part_in(self.window)?)))
    }
}
