//! Where the run time goes, for a log that names no resource.

use chrono::Timelike;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::stints::Stints;
use crate::analysis::lane::{LANES, Lane};
use crate::model::{Runs, Span, Task, Time, Window, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shares {
    pub window: Window,
    pub attempts: usize,
    /// Those with no start or no end.
    pub untimed: usize,
    /// In seconds, as are the loads below.
    pub total: f64,
    /// Whether the parts are suites and families, and not groups and tasks.
    pub has_paths: bool,
    pub from_ecflow: bool,
    /// The busiest, and how many there are.
    pub suites: (Vec<Lane>, usize),
    pub families: (Vec<Lane>, usize),
    /// By the hour of the display zone's clock.
    pub hours: [f64; 24],
}

impl Shares {
    pub(super) fn of(runs: &Runs, stints: &Stints, zone: Zone) -> Shares {
        let (mut parts, mut attempts) = ([HashMap::<&str, (f64, usize)>::default(), HashMap::default()], 0);
        for own in stints.all.chunk_by(|a, b| std::ptr::eq(a.task, b.task)) {
            let inside = own.iter().filter_map(|stint| stint.within(stints.window));
            let (seconds, count) =
                inside.fold((0.0, 0), |(sum, count), part| (sum + part.length().secs_f64(), count + 1));
            for (loads, name) in parts.iter_mut().zip(suite_and_family(runs, own[0].task)).filter(|_| count > 0) {
                let load = loads.entry(name).or_default();
                *load = (load.0 + seconds, load.1 + count);
            }
            attempts += count;
        }
        let ([suites, families], hours) = (parts.map(busiest), by_hour(stints, zone));
        Shares {
            window: stints.window,
            attempts,
            untimed: stints.untimed,
            total: hours.iter().sum(),
            has_paths: stints.all.iter().any(|stint| runs.path(stint.task).starts_with('/')),
            from_ecflow: stints.all.iter().any(|stint| runs.is_from_ecflow(stint.task)),
            suites,
            families,
            hours,
        }
    }

    pub fn busiest_hour(&self) -> usize {
        (0..24).rev().max_by(|&a, &b| self.hours[a].total_cmp(&self.hours[b])).unwrap_or(0)
    }

    pub fn sentence(&self) -> String {
        let share = |load: f64| words::percent(load / self.total);
        let hour = self.busiest_hour();
        match self.families.0.first().filter(|_| self.total > 0.0) {
            Some(most) => format!(
                "{} takes the most run time, {} of it. The busiest hour of the day is from {hour:02}:00, with {}.",
                printable(&most.name),
                share(most.load),
                share(self.hours[hour])
            ),
            None => "Nothing ran in this window.".to_owned(),
        }
    }
}

fn suite_and_family<'a>(runs: &'a Runs, task: &Task) -> [&'a str; 2] {
    let path = runs.path(task);
    match (path.strip_prefix('/').and_then(|below| below.find('/').zip(below.rfind('/'))), runs.names.get(task.group)) {
        (Some((first, last)), _) => [&path[..=first], &path[..=last]],
        (None, "") => ["no group", path],
        (None, group) => [group, path],
    }
}

fn busiest(loads: HashMap<&str, (f64, usize)>) -> (Vec<Lane>, usize) {
    let mut loads = Vec::from_iter(loads);
    loads.order_by(|(a_name, a), (b_name, b)| b.0.total_cmp(&a.0).then(a_name.cmp(b_name)));
    let lane = |&(name, (load, tasks)): &(&str, (f64, usize))| Lane::bar(name.to_owned(), load, tasks);
    (loads.iter().take(LANES).map(lane).collect(), loads.len())
}

/// What the attempts that start or end in an hour do to it.
#[derive(Clone, Default)]
struct Steps {
    /// To how many run.
    change: i128,
    /// To the run time, had as many run throughout as at its end.
    nanos: i128,
}

#[inline(never)]
fn add_steps(steps: &mut [Steps], edges: &[Time], part: Window) {
    for (time, change) in [(part.from, 1), (part.to, -1)] {
        // No two edges are more than an hour apart, and few are less.
        let earliest = ((time - edges[0]).0 / Span::HOUR.0) as usize;
        let hour = earliest + edges[earliest + 1..].iter().take_while(|&&edge| edge <= time).count();
        steps[hour].nanos -= i128::from(change * (time - edges[hour]).0);
        steps[hour].change += i128::from(change);
    }
}

/// An attempt adds to the hours of its two ends, and is counted for those between, so that a long one costs no more than a short one.
fn by_hour(stints: &Stints, zone: Zone) -> [f64; 24] {
    let into_hour = |time: Time| Span(zone.clock(zone.day_of(time), time).0.rem_euclid(Span::HOUR.0));
    let next_edge = |&edge: &Time| (edge < stints.window.to).then(|| edge + (Span::HOUR - into_hour(edge)));
    let edges = Vec::from_iter(std::iter::successors(Some(stints.window.from), next_edge));
    let mut steps = vec![Steps::default(); edges.len()];
    stints.inside().for_each(|(_, part)| add_steps(&mut steps, &edges, part));
    let (mut hours, mut running) = ([0.0; 24], 0);
    for (nth, ends) in edges.windows(2).enumerate() {
        running += steps[nth].change;
        hours[zone.wall(ends[0]).hour() as usize] +=
            (steps[nth].nanos + running * i128::from((ends[1] - ends[0]).0)) as f64 / 1e9;
    }
    hours
}
