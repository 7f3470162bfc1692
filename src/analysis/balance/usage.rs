//! Which resources each attempt used, and what each resource had to do. `docs/balance.md` defines the measures.

use foldhash::HashMap;

use super::timed::{TimedAttempt, TimedAttempts};
use crate::analysis::error::QueryError;
use crate::model::{Name, Names, Runs, Span, Time, Window, hostlist};
use crate::support::limits;
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// What one resource had to do.
#[derive(Clone)]
pub(crate) struct Load {
    pub attempts: usize,
    /// The sum of its attempts' run times. On a shared node, that can be more than a `Span` holds.
    busy_nanos: i128,
    /// How long it ran at least one attempt.
    pub occupied: Span,
    pub last_end: Time,
}

impl Load {
    pub fn busy_seconds(&self) -> f64 {
        self.busy_nanos as f64 / 1e9
    }
}

/// The attempts that name a resource, and the resources that they name.
pub(crate) struct Usage<'a> {
    pub attempts: TimedAttempts<'a>,
    /// The resources' names, in the order in which a person would count them.
    pub resources: Vec<String>,
    /// How many attempts in the window name no resource.
    pub without_resource: usize,
    by_host_list: HostLists,
}

/// For each host list such as `n[1-4]`, the indexes of its resources.
type HostLists = HashMap<Name, Vec<u32>>;

/// One attempt on one of its resources.
pub(crate) struct Placement<'u, 'a> {
    /// An index into [`Usage::resources`].
    pub resource: usize,
    pub timed: &'u TimedAttempt<'a>,
    /// The part of the attempt that lies in the window.
    pub part: Window,
}

impl<'a> Usage<'a> {
    /// The attempts must be in order of start.
    pub fn of(runs: &Runs, mut attempts: TimedAttempts<'a>, zoom: Option<Window>) -> Result<Usage<'a>, QueryError> {
        let without_resource = attempts.in_window().filter(|(timed, _)| !timed.has_resource()).count();
        attempts.all.retain(TimedAttempt::has_resource);
        attempts.fit_window(zoom);
        let (names, mut by_host_list) = expand_host_lists(runs, &attempts.all)?;
        let resources = renumber_in_counting_order(&names, &mut by_host_list);
        Ok(Usage { attempts, resources, without_resource, by_host_list })
    }

    /// Each attempt in the window, once for each of its resources.
    pub fn placements(&self) -> impl Iterator<Item = Placement<'_, 'a>> {
        self.attempts.in_window().flat_map(|(timed, part)| {
            let resources = self.by_host_list[&timed.attempt.resources].iter();
            resources.map(move |&resource| Placement { resource: resource as usize, timed, part })
        })
    }

    /// Each resource's load.
    pub fn loads(&self) -> Vec<Load> {
        self.loads_with(|_, _| {})
    }

    /// Each resource's load. `on_occupied` gets each stretch in which a resource ran something, without overlaps.
    pub fn loads_with(&self, mut on_occupied: impl FnMut(usize, Window)) -> Vec<Load> {
        let idle = Load { attempts: 0, busy_nanos: 0, occupied: Span::ZERO, last_end: self.attempts.window.from };
        let mut loads = vec![idle; self.resources.len()];
        for Placement { resource, part, .. } in self.placements() {
            let load = &mut loads[resource];
            load.attempts += 1;
            load.busy_nanos += i128::from(part.length().0);
            if part.to > load.last_end {
                let not_yet_counted = Window::new(part.from.max(load.last_end), part.to);
                load.occupied = load.occupied + not_yet_counted.length();
                load.last_end = part.to;
                on_occupied(resource, not_yet_counted);
            }
        }
        loads
    }

    /// The share of the window in which a resource ran at least one attempt.
    pub fn utilisation(&self, load: &Load) -> f64 {
        load.occupied.0 as f64 / self.attempts.window.length().0.max(1) as f64
    }

    pub fn makespan(&self) -> Span {
        self.attempts.in_window().map(|(_, part)| part).reduce(Window::union).map_or(Span::ZERO, Window::length)
    }
}

/// Spells out each distinct host list once. The indexes are those of the names that come with them.
fn expand_host_lists(runs: &Runs, attempts: &[TimedAttempt]) -> Result<(Names, HostLists), QueryError> {
    let mut names = Names::default();
    let mut by_host_list = HostLists::default();
    let mut placements = 0;
    for list in attempts.iter().map(|timed| timed.attempt.resources) {
        let resources = by_host_list.entry(list).or_insert_with(|| {
            let mut resources = Vec::new();
            hostlist::for_each(runs.names.get(list), |name| resources.push(names.intern(name).index() as u32));
            resources.order();
            resources.dedup();
            resources
        });
        placements += resources.len();
        // The first of any `Names` is the empty name, which is no resource.
        if names.all().len() - 1 > limits::RESOURCES {
            return Err(QueryError::too_many_resources(limits::RESOURCES));
        }
        if placements > limits::PLACEMENTS {
            return Err(QueryError::too_many_placements(limits::PLACEMENTS));
        }
    }
    Ok((names, by_host_list))
}

/// Sorts the names, leaving out the empty one, and makes the host lists point into the result.
fn renumber_in_counting_order(names: &Names, by_host_list: &mut HostLists) -> Vec<String> {
    let mut sorted = Vec::from_iter(names.all().skip(1));
    sorted.order_by(|&a, &b| in_counting_order(names.get(a), names.get(b)));
    let mut new_index = vec![0; names.all().len()];
    for (index, name) in (0..).zip(&sorted) {
        new_index[name.index()] = index;
    }
    for resource in by_host_list.values_mut().flatten() {
        *resource = new_index[*resource as usize];
    }
    sorted.into_iter().map(|name| names.get(name).to_owned()).collect()
}
