//! What each resource had to do. `docs/balance.md` defines the measures.

use foldhash::HashMap;

use super::stints::{Stint, Stints};
use crate::analysis::error::QueryError;
use crate::analysis::spread::Spread;
use crate::model::{Name, Names, Runs, Span, Time, Window, hostlist};
use crate::support::limits;
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

#[derive(Clone)]
pub(crate) struct Load {
    pub attempts: usize,
    /// In nanoseconds, of which a shared node can gather more than a `Span` holds.
    busy: i128,
    /// How long it ran at least one attempt.
    pub covered: Span,
    pub last_end: Time,
}

impl Load {
    pub fn busy(&self) -> f64 {
        self.busy as f64 / 1e9
    }
}

/// The stints that name a resource, and the resources that they name.
pub(crate) struct Placed<'a> {
    pub stints: Stints<'a>,
    /// In the order in which a person would count them.
    pub names: Vec<String>,
    /// How many stints in the window name none.
    pub unplaced: usize,
    of_list: HashMap<Name, Vec<u32>>,
}

impl<'a> Placed<'a> {
    /// The stints come in order of start.
    pub fn of(runs: &Runs, mut stints: Stints<'a>, zoom: Option<Window>) -> Result<Placed<'a>, QueryError> {
        let unplaced = stints.inside().filter(|(stint, _)| stint.attempt.resources == Name::EMPTY).count();
        stints.all.retain(|stint| stint.attempt.resources != Name::EMPTY);
        stints.fit_window(zoom);

        let (mut seen, mut of_list, mut placements) = (Names::default(), HashMap::<Name, Vec<u32>>::default(), 0);
        for list in stints.all.iter().map(|stint| stint.attempt.resources) {
            let resources = of_list.entry(list).or_insert_with(|| {
                let mut resources = Vec::new();
                hostlist::for_each(runs.names.get(list), |name| resources.push(seen.intern(name).index() as u32));
                resources.order();
                resources.dedup();
                resources
            });
            placements += resources.len();
            if seen.all().len() > limits::RESOURCES + 1 {
                return Err(QueryError::too_many_resources(limits::RESOURCES));
            } else if placements > limits::PLACEMENTS {
                return Err(QueryError::too_many_placements(limits::PLACEMENTS));
            }
        }

        let mut order: Vec<Name> = seen.all().skip(1).collect();
        order.order_by(|&a, &b| in_counting_order(seen.get(a), seen.get(b)));
        let mut rank = vec![0; seen.all().len()];
        order.iter().zip(0..).for_each(|(name, place)| rank[name.index()] = place);
        of_list.values_mut().flatten().for_each(|resource| *resource = rank[*resource as usize]);
        Ok(Placed {
            stints,
            names: order.into_iter().map(|name| seen.get(name).to_owned()).collect(),
            unplaced,
            of_list,
        })
    }

    /// Each stint in the window, once for each of its resources, with its part there.
    pub fn placements(&self) -> impl Iterator<Item = (usize, &Stint<'a>, Window)> {
        self.stints.inside().flat_map(|(stint, part)| {
            self.of_list[&stint.attempt.resources].iter().map(move |&resource| (resource as usize, stint, part))
        })
    }

    /// `on_covered` hears of each stretch in which a resource ran something, without overlaps.
    pub fn loads(&self, mut on_covered: impl FnMut(usize, Window)) -> Vec<Load> {
        let idle = Load { attempts: 0, busy: 0, covered: Span::ZERO, last_end: self.stints.window.from };
        let mut loads = vec![idle; self.names.len()];
        for (resource, _, part) in self.placements() {
            let load = &mut loads[resource];
            load.attempts += 1;
            load.busy += i128::from(part.length().0);
            if part.to > load.last_end {
                let fresh = Window::new(part.from.max(load.last_end), part.to);
                (load.covered, load.last_end) = (load.covered + fresh.length(), part.to);
                on_covered(resource, fresh);
            }
        }
        loads
    }

    pub fn utilisation(&self, load: &Load) -> f64 {
        load.covered.0 as f64 / self.stints.window.length().0.max(1) as f64
    }

    /// The share of the resources' time in which they ran nothing.
    pub fn idle(&self, loads: &[Load]) -> f64 {
        1.0 - loads.iter().map(|load| self.utilisation(load)).sum::<f64>() / loads.len().max(1) as f64
    }

    pub fn makespan(&self) -> Span {
        self.stints.inside().map(|(_, part)| part).reduce(Window::union).map_or(Span::ZERO, Window::length)
    }
}

pub(crate) fn spread(loads: &[Load]) -> Spread {
    Spread::of(&Vec::from_iter(loads.iter().map(Load::busy)))
}
