//! The time to which a filter's dates cut the attempts, where figures count the time and not the runs.

use super::filter::Filter;
use crate::model::{Attempt, Day, Runs, Span, Task, Time, Window, Zone};
use crate::support::sorting::Sorting;

/// Stretches of time that are in order and do not overlap.
///
/// Days are those of the files' source zone, so that the display zone changes no figure.
#[derive(Clone, Debug)]
pub struct Dates(Vec<Window>);

/// When the day begins. Where the clocks skip its midnight, that is when they go on.
pub fn midnight(day: Day, zone: Zone) -> Time {
    zone.time_at(day, Span::ZERO).or_else(|| zone.time_at(day, Span::HOUR)).unwrap_or(Time::ZERO)
}

impl Dates {
    /// The filter's dates, narrowed by its conditions on days, weeks and months.
    pub fn of(runs: &Runs, filter: &Filter) -> Dates {
        let midnight = |day| midnight(day, runs.source_zone);
        let [from, to] = filter.instants.map(|cycle| cycle.map(|cycle| cycle.start()));
        let from = from.or(filter.from.map(midnight)).unwrap_or(Time::ZERO);
        let to = to.or(filter.to.map(midnight)).unwrap_or(runs.log_end.unwrap_or(from) + Span::SECOND);
        let mut dates = Dates(vec![Window::new(from, to.max(from))]);
        for condition in filter.conditions.iter().filter(|condition| condition.days().is_some()) {
            let alternatives = filter.conditions.iter().filter(|other| other.dimension == condition.dimension);
            let mut periods = Vec::from_iter(alternatives.filter_map(|other| other.days()));
            periods.order();
            periods.dedup();
            let within = |&(first, end): &(Day, Day)| dates.parts_of(Window::new(midnight(first), midnight(end)));
            dates = Dates(periods.iter().flat_map(within).collect());
        }
        dates.0.retain(|window| window.length() > Span::ZERO);
        dates
    }

    /// The parts of `window` that lie within the dates. A window of no length is its own part.
    pub fn parts_of(&self, window: Window) -> impl Iterator<Item = Window> {
        let touches = move |own: &&Window| window.from < own.to && (window.to > own.from || window.from == own.from);
        self.0.iter().filter(touches).map(move |own| Window::new(own.from.max(window.from), own.to.min(window.to)))
    }

    /// Visits each attempt that passes the rest of the filter and ran within the dates, whatever its cycle. It comes
    /// with its task and all the time for which it ran. One whose end is not known counts as having taken no time.
    pub fn visit<'a>(&self, runs: &'a Runs, filter: &Filter, mut visit: impl FnMut(&'a Task, &'a Attempt, Window)) {
        filter.visit_whatever_the_dates(runs, |task, attempt| {
            let Some(started) = attempt.started else { return };
            let ran = runs.ran(attempt).unwrap_or(Window::new(started, started));
            if self.parts_of(ran).next().is_some() && filter.admits(runs, attempt) {
                visit(task, attempt, ran);
            }
        });
    }
}
