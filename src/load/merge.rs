//! Merges what two kinds of source say of one task. An attempt that both tell of counts once.

use foldhash::{HashMap, HashSet};

use super::attributes::AttributeMerger;
use super::draft::Draft;
use super::pair::CLOCK_SKEW;
use crate::model::{Attempt, JobId, Mark, Outcome, Situation, Span, Time};
use crate::support::sorting::Sorting;

/// The index of a run among the drafts, and of an attempt within that run.
type Place = (usize, usize);

/// Merges `more` into `known`. Where they disagree, `known` is believed.
pub fn drafts(known: &mut Vec<Draft>, more: Vec<Draft>, attributes: &AttributeMerger) {
    if known.is_empty() {
        *known = more;
        return;
    } else if more.is_empty() {
        return;
    }
    let mut matches = Matcher::among(known).match_all(&more, known).into_iter();
    let run_on_cycle: HashMap<_, _> = known.iter().enumerate().map(|(index, draft)| (draft.cycle, index)).collect();
    let mut changed_runs = HashSet::default();
    for other in more {
        let matched = Vec::from_iter(matches.by_ref().take(other.attempts.len()));
        let run_of_match = matched.iter().flatten().map(|&(run, _)| run).next();
        let same_cycle = run_on_cycle.get(&other.cycle).copied().filter(|_| other.last().origin.has_cycles());
        match run_of_match.or(same_cycle) {
            Some(home) => merge_run(known, home, other, matched, attributes, &mut changed_runs),
            None => known.push(other),
        }
    }
    for run in changed_runs {
        put_in_order(&mut known[run]);
    }
}

/// Fills in each attempt that `other` has a match for, and adds the rest to the run at `home`.
fn merge_run(
    known: &mut [Draft],
    home: usize,
    other: Draft,
    matched: Vec<Option<Place>>,
    attributes: &AttributeMerger,
    changed_runs: &mut HashSet<usize>,
) {
    let had_marks = !known[home].marks.is_empty();
    // For each of the other's attempts, this says where its marks go, unless they are known already.
    let mut places_for_marks = Vec::new();
    for (attempt, matched) in other.attempts.iter().zip(matched) {
        let (run, index) = matched.unwrap_or_else(|| {
            known[home].attempts.push(*attempt);
            (home, known[home].attempts.len() - 1)
        });
        let merged = &mut known[run].attempts[index];
        let times_before = merged.milestones();
        fill(merged, attempt, attributes);
        if matched.is_none() || merged.milestones() != times_before {
            changed_runs.insert(run);
        }
        places_for_marks.push((matched.is_none() || !had_marks).then_some((run, index)));
    }
    for mark in other.marks {
        if let Some((run, index)) = places_for_marks[mark.attempt as usize] {
            known[run].marks.push(Mark { attempt: index as u32, ..mark });
        }
    }
}

/// Takes from `other` what `known` lacks.
pub fn fill(known: &mut Attempt, other: &Attempt, attributes: &AttributeMerger) {
    let takes_outcome = match known.ended {
        None => other.ended.is_some() || (known.outcome.is_open() && other.outcome > known.outcome),
        // To a job, a kill looks like any other abort.
        Some(_) => (known.outcome, other.outcome) == (Outcome::Failed, Outcome::Killed),
    };
    if takes_outcome {
        known.outcome = other.outcome;
    }
    if known.ended.is_none() {
        known.ended = other.ended;
        known.paused = other.paused;
    }
    known.submitted = known.submitted.or(other.submitted);
    known.started = known.started.or(other.started);
    known.job = known.job.or(other.job);
    known.reason = known.reason.or(other.reason);
    known.resources = known.resources.or(other.resources);
    known.attributes = attributes.merge(known.attributes, other.attributes, takes_outcome);
}

/// Sorts a run's attempts by time, and works out its situation anew.
fn put_in_order(draft: &mut Draft) {
    let mut order = Vec::from_iter(0..draft.attempts.len());
    order.order_by_key(|&index| draft.attempts[index].first_time());
    let mut new_index = vec![0; order.len()];
    for (new, &old) in (0..).zip(&order) {
        new_index[old] = new;
    }
    draft.attempts = order.iter().map(|&index| draft.attempts[index]).collect();
    for mark in &mut draft.marks {
        mark.attempt = new_index[mark.attempt as usize];
    }
    draft.situation = Situation::of_attempts(draft.attempts.iter());
}

/// Finds which known attempt another source's attempt is the same as.
struct Matcher {
    /// Each time of each known attempt, once under its job and once under no job, in that order.
    index: Vec<(JobId, Time, Place)>,
    taken: HashSet<Place>,
}

impl Matcher {
    /// How many attempts near one time are looked at. Only jobs of one name lie closer, and those are found by their id.
    const MAX_CANDIDATES: usize = 64;

    fn among(known: &[Draft]) -> Matcher {
        let mut index = Vec::new();
        for (run, draft) in known.iter().enumerate() {
            for (nth, attempt) in draft.attempts.iter().enumerate() {
                for time in attempt.times() {
                    index.extend([attempt.job, JobId::NONE].map(|job| (job, time, (run, nth))));
                }
            }
        }
        index.order();
        index.dedup();
        Matcher { index, taken: HashSet::default() }
    }

    /// The match of each attempt in `more`, in their order.
    fn match_all(mut self, more: &[Draft], known: &[Draft]) -> Vec<Option<Place>> {
        let mut attempts = Vec::from_iter(more.iter().flat_map(|draft| &draft.attempts).enumerate());
        // The closest pairs are made first, or a quick failure would take the match of its retry.
        attempts.order_by_cached_key(|(_, attempt)| self.nearest(attempt, known).map(|(distance, _)| distance));
        let mut matches = vec![None; attempts.len()];
        for (index, attempt) in attempts {
            matches[index] = self.nearest(attempt, known).map(|(_, place)| place);
            self.taken.extend(matches[index]);
        }
        matches
    }

    /// The closest known attempt that is not yet taken, with its distance.
    fn nearest(&self, attempt: &Attempt, known: &[Draft]) -> Option<(i64, Place)> {
        let candidates =
            attempt.times().flat_map(|time| self.near(attempt.job, time).chain(self.near(JobId::NONE, time)));
        let free = candidates.filter(|place| !self.taken.contains(place));
        free.filter_map(|(run, nth)| Some((distance(&known[run].attempts[nth], attempt)?, (run, nth)))).min()
    }

    fn near(&self, job: JobId, time: Time) -> impl Iterator<Item = Place> {
        let first = self.index.partition_point(|&(other, at, _)| (other, at) < (job, time - CLOCK_SKEW));
        let candidates = self.index[first..].iter().take(Self::MAX_CANDIDATES);
        candidates.take_while(move |&&(other, at, _)| (other, at) <= (job, time + CLOCK_SKEW)).map(|&(.., place)| place)
    }
}

/// How far apart the times are that both give, in whole seconds. `None` if they cannot be one attempt.
fn distance(a: &Attempt, b: &Attempt) -> Option<i64> {
    let gaps = a.milestones().into_iter().zip(b.milestones()).filter_map(|(a, b)| Some((a? - b?).abs()));
    let is_other_job = a.job.is_known() && b.job.is_known() && a.job != b.job;
    // A busy server can log one step late, so it is enough that another step agrees.
    let agrees = gaps.clone().any(|gap| gap <= CLOCK_SKEW);
    (agrees && !is_other_job).then(|| gaps.sum::<Span>().0 / Span::SECOND.0)
}
