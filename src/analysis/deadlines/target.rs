//! The tasks that the text of a target stands for.

use glob::{MatchOptions, Pattern};

use crate::analysis::error::QueryError;
use crate::analysis::task_pattern::with_single_stars;
use crate::model::{Rhythm, Runs, Zone};
use crate::support::sorting::{Sorting, set_of};

/// It stands between the parts of a target that is made of several.
pub(crate) const ALTERNATIVE: &str = "|";
/// A target may have this many parts that are no whole path.
const MAX_SEARCHED_PARTS: usize = 50;
const WILDCARDS: [char; 3] = ['*', '?', '['];

/// The tasks with cycles that a path, a family or a glob stands for.
pub(crate) struct Target {
    /// They are in order, and there is at least one.
    pub tasks: Vec<usize>,
    /// The clock that most of them follow.
    pub clock: Zone,
}

impl Target {
    /// The error names the text, if no task with cycles fits it.
    pub fn find(runs: &Runs, text: &str) -> Result<Target, QueryError> {
        let mut tasks = Vec::from_iter(target_nodes(runs, text).into_iter().map(|(task, _)| task));
        if tasks.is_empty() && searches(runs, text) > MAX_SEARCHED_PARTS {
            return Err(QueryError::too_many_globs(text, MAX_SEARCHED_PARTS));
        } else if tasks.is_empty() {
            return Err(QueryError::no_such_target(text));
        }
        tasks.retain(|&task| runs.tasks()[task].is_cyclic());
        let mut tasks_by_clock = Vec::<(Zone, usize)>::new();
        for rhythm in tasks.iter().filter_map(|&task| runs.tasks()[task].rhythm) {
            match tasks_by_clock.iter_mut().find(|(clock, _)| *clock == rhythm.clock) {
                Some((_, count)) => *count += 1,
                None => tasks_by_clock.push((rhythm.clock, 1)),
            }
        }
        let commonest = tasks_by_clock.into_iter().max_by_key(|&(_, count)| count);
        let (clock, _) = commonest.ok_or_else(|| QueryError::target_without_cycles(text))?;
        Ok(Target { tasks, clock })
    }

    /// It serves to count times from the target's cycles, be they dates or instants.
    pub fn rhythm(&self) -> Rhythm {
        Rhythm { clock: self.clock, ..Rhythm::DATES }
    }

    /// The clock from whose midnight its deadline counts. It is `None` if all its cycles are instants.
    pub fn clock_of_dates(&self, runs: &Runs) -> Option<Zone> {
        let has_dates = |&task: &usize| runs.tasks()[task].rhythm.is_some_and(|rhythm| !rhythm.has_instants());
        self.tasks.iter().any(has_dates).then_some(self.clock)
    }
}

/// Each task that the text stands for, in order, with the path that fits: its own, or that of a family above it.
pub(crate) fn target_nodes<'a>(runs: &'a Runs, text: &str) -> Vec<(usize, &'a str)> {
    let whole = exact_nodes(runs, text);
    if !whole.is_empty() {
        return whole;
    }
    if searches(runs, text) > MAX_SEARCHED_PARTS {
        return Vec::new();
    }
    let of_part = |part: &str| {
        if needs_search(runs, part) { fitting_nodes(runs, trimmed(part)) } else { exact_nodes(runs, part) }
    };
    let mut nodes = Vec::from_iter(set_of(set_of(text.split(ALTERNATIVE)).into_iter().flat_map(of_part)));
    nodes.dedup_by_key(|&mut (task, _)| task);
    nodes
}

/// The path of each task with cycles and of each family above one, the outermost first.
pub(crate) fn target_paths(runs: &Runs) -> Vec<&str> {
    let mut paths = Vec::new();
    let mut previous = "";
    // The tasks are in the order of their paths, so a family's come one after another.
    for path in runs.tasks().iter().filter(|task| task.is_cyclic()).map(|task| runs.path(task)) {
        let slashes = path.match_indices('/').map(|(slash, _)| slash);
        let new_families = slashes.filter(|&slash| slash > 0 && !previous.starts_with(&path[..=slash]));
        paths.extend(new_families.map(|slash| &path[..slash]).chain([path]));
        previous = path;
    }
    let mut paths = Vec::from_iter(set_of(paths));
    paths.order_by_number(|path| depth(path) as i64);
    paths
}

pub(super) fn depth(path: &str) -> usize {
    path.matches('/').count()
}

/// How many times all tasks must be gone through to find the target.
pub(super) fn searches(runs: &Runs, text: &str) -> usize {
    text.split(ALTERNATIVE).filter(|part| needs_search(runs, part)).count()
}

/// A whole path needs none, even if it is not in the data, as is common in a suite's definition.
fn needs_search(runs: &Runs, part: &str) -> bool {
    let part = trimmed(part);
    let is_whole_path = part.starts_with('/') && !part.contains(WILDCARDS);
    !part.is_empty() && !is_whole_path && runs.at_or_below(part).is_empty()
}

/// A family may be written with a slash after it.
fn trimmed(text: &str) -> &str {
    text.trim().trim_end_matches('/')
}

fn exact_nodes<'a>(runs: &'a Runs, text: &str) -> Vec<(usize, &'a str)> {
    let path = trimmed(text);
    let tasks = if path.is_empty() { 0..0 } else { runs.at_or_below(path) };
    tasks.map(|task| (task, &runs.path(&runs.tasks()[task])[..path.len()])).collect()
}

/// A text fits a whole path or its last parts, and never part of a name, so `f04` does not bring `f048`.
fn fitting_nodes<'a>(runs: &'a Runs, text: &str) -> Vec<(usize, &'a str)> {
    let glob = with_single_stars(text);
    let spellings = [format!("*/{glob}"), glob].map(|glob| Pattern::new(&glob).ok());
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    // Few paths hold the text's longest plain stretch, and that is far quicker to test than a glob.
    let plain = text.split('[').next().and_then(|head| head.split(WILDCARDS).max_by_key(|stretch| stretch.len()));
    let plain = plain.unwrap_or_default().as_bytes();
    let may_fit = |name: &str| {
        plain.is_empty() || name.as_bytes().windows(plain.len()).any(|own| own.eq_ignore_ascii_case(plain))
    };
    let fits = |name: &str| may_fit(name) && spellings.iter().flatten().any(|glob| glob.matches_with(name, options));
    let node = |(index, task)| {
        let path = runs.path(task);
        let families = path.match_indices('/').map(|(slash, _)| &path[..slash]).filter(|family| !family.is_empty());
        // A task with a mere name has its user or process for a family.
        let group = runs.names.get(task.group);
        let in_group = || (!group.is_empty() && !path.starts_with('/') && fits(group)).then_some(path);
        let node = may_fit(path).then(|| families.chain([path]).find(|node| fits(node))).flatten();
        Some((index, node.or_else(in_group)?))
    };
    runs.tasks().iter().enumerate().filter_map(node).collect()
}
