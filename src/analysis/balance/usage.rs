//! Which resources each attempt used, and what each resource had to do. `docs/balance.md` defines the measures.

use super::nodes::{self, HostLists, Resource, Wanted};
use super::timed::{TimedAttempt, TimedAttempts};
use crate::analysis::error::QueryError;
use crate::model::attribute::Measure;
use crate::model::{Outcome, Runs, Span, Time, Window};

/// A resource counts as shared once its attempts add up to this many times the time in which it ran any.
const MIN_SHARING: f64 = 1.01;

/// What one resource had to do.
#[derive(Clone, Default)]
pub(crate) struct Load {
    pub attempts: usize,
    pub failed: usize,
    /// The sum of its attempts' run times. On a shared node, that can be more than a `Span` holds.
    busy_nanos: i128,
    /// The sum of its attempts' run times, each times the cores that it had here.
    pub core_seconds: f64,
    /// How long it ran at least one attempt.
    pub occupied: Span,
    /// `None` if it ran nothing.
    pub last_end: Option<Time>,
}

impl Load {
    pub fn busy_seconds(&self) -> f64 {
        self.busy_nanos as f64 / 1e9
    }

    /// Whether it ran several attempts at once.
    pub fn is_shared(&self) -> bool {
        self.busy_seconds() > MIN_SHARING * self.occupied.secs_f64()
    }
}

/// The attempts that name a resource, and the resources that they name.
pub(crate) struct Usage<'a> {
    pub runs: &'a Runs,
    pub attempts: TimedAttempts<'a>,
    /// They are in the order in which a person would count them.
    pub resources: Vec<Resource>,
    /// How many attempts in the window name no resource.
    pub without_resource: usize,
    host_lists: HostLists,
}

/// One attempt on one of its resources.
pub(crate) struct Placement<'u, 'a> {
    /// An index into [`Usage::resources`].
    pub resource: usize,
    pub timed: &'u TimedAttempt<'a>,
    /// The part of the attempt that lies in the window.
    pub part: Window,
    /// How much of that part counts.
    pub length: Span,
    /// The attempt's cores, split evenly among its resources. It is 1 if they are not known.
    cores: f64,
}

impl<'a> Usage<'a> {
    /// The attempts must be in order of start.
    pub fn of(runs: &'a Runs, mut attempts: TimedAttempts<'a>, wanted: &Wanted) -> Result<Usage<'a>, QueryError> {
        let without_resource = attempts.in_window().filter(|(timed, _)| !timed.has_resource()).count();
        attempts.all.retain(TimedAttempt::has_resource);
        attempts.fit_window();
        let (resources, host_lists) = nodes::spell_out(runs, &attempts.all, wanted)?;
        Ok(Usage { runs, attempts, resources, without_resource, host_lists })
    }

    /// The indexes of the attempt's resources.
    pub(super) fn resources_of(&self, timed: &TimedAttempt) -> &[u32] {
        &self.host_lists[&timed.attempt.resources].resources
    }

    /// Each attempt in the window, once for each of its resources.
    pub fn placements(&self) -> impl Iterator<Item = Placement<'_, 'a>> {
        self.attempts.in_window().flat_map(|(timed, part)| {
            let list = &self.host_lists[&timed.attempt.resources];
            let length = self.attempts.length_of(part);
            let cores = self.runs.measure(timed.attempt, Measure::Cores).map_or(1.0, |all| all / list.width as f64);
            list.resources.iter().map(move |&index| Placement { resource: index as usize, timed, part, length, cores })
        })
    }

    /// Each resource's load.
    pub fn loads(&self) -> Vec<Load> {
        self.loads_with(|_, _| {})
    }

    /// Each resource's load. `on_occupied` gets each stretch in which a resource ran something, without overlaps.
    pub fn loads_with(&self, mut on_occupied: impl FnMut(usize, Window)) -> Vec<Load> {
        let mut loads = vec![Load::default(); self.resources.len()];
        self.placements().for_each(|Placement { resource, timed, part, length, cores }| {
            let load = &mut loads[resource];
            load.attempts += 1;
            load.failed += usize::from(timed.attempt.outcome == Outcome::Failed);
            load.busy_nanos += i128::from(length.0);
            load.core_seconds += cores * length.secs_f64() * timed.attempt.share_not_paused();
            if Some(part.to) > load.last_end {
                let not_yet_counted = Window::new(load.last_end.map_or(part.from, |end| end.max(part.from)), part.to);
                load.last_end = Some(part.to);
                for stretch in self.attempts.counted(not_yet_counted) {
                    load.occupied = load.occupied + stretch.length();
                    on_occupied(resource, stretch);
                }
            }
        });
        loads
    }

    pub fn makespan(&self) -> Span {
        self.attempts.in_window().map(|(_, part)| part).reduce(Window::union).map_or(Span::ZERO, Window::length)
    }
}
