//! Joins what two kinds of source say of one task. An attempt that both tell of counts once.

use foldhash::{HashMap, HashSet};

use super::draft::Draft;
use super::pair::CLOCK_SKEW;
use crate::model::{Attempt, JobId, Mark, Outcome, Situation, Span, Time};
use crate::sorting::Sorting;

/// A run among the drafts, and one of its attempts.
type Place = (usize, usize);

/// The drafts that are there are believed, and `more` fills their gaps.
pub fn into(drafts: &mut Vec<Draft>, more: Vec<Draft>) {
    if drafts.is_empty() {
        return *drafts = more;
    } else if more.is_empty() {
        return;
    }
    let mut twins = Twins::among(drafts).of(&more, drafts).into_iter();
    let on_cycle: HashMap<_, _> = drafts.iter().enumerate().map(|(index, draft)| (draft.cycle, index)).collect();
    let mut changed = HashSet::default();
    for other in more {
        let found: Vec<_> = twins.by_ref().take(other.attempts.len()).collect();
        let same_cycle = on_cycle.get(&other.cycle).copied().filter(|_| other.last().origin.has_cycles());
        let Some(home) = found.iter().flatten().map(|&(run, _)| run).next().or(same_cycle) else {
            drafts.push(other);
            continue;
        };
        let had_marks = !drafts[home].marks.is_empty();
        let mut places = Vec::new();
        for (attempt, twin) in other.attempts.iter().zip(found) {
            let (run, index) = twin.unwrap_or_else(|| {
                drafts[home].attempts.push(*attempt);
                (home, drafts[home].attempts.len() - 1)
            });
            let known = &mut drafts[run].attempts[index];
            let before = known.milestones();
            fill(known, attempt);
            changed.extend((twin.is_none() || known.milestones() != before).then_some(run));
            places.push((run, index, twin.is_none() || !had_marks));
        }
        for mark in other.marks {
            if let (run, index, true) = places[mark.attempt as usize] {
                drafts[run].marks.push(Mark { attempt: index as u32, ..mark });
            }
        }
    }
    for run in changed {
        put_in_order(&mut drafts[run]);
    }
}

/// Takes from `other` what `known` lacks.
pub fn fill(known: &mut Attempt, other: &Attempt) {
    let knows_more = match known.ended {
        None => other.ended.is_some() || (known.outcome.is_open() && other.outcome > known.outcome),
        // To a job, a kill looks like any other abort.
        Some(_) => (known.outcome, other.outcome) == (Outcome::Failed, Outcome::Killed),
    };
    if knows_more {
        known.outcome = other.outcome;
    }
    if known.ended.is_none() {
        (known.ended, known.paused) = (other.ended, other.paused);
    }
    known.submitted = known.submitted.or(other.submitted);
    known.started = known.started.or(other.started);
    known.job = known.job.or(other.job);
    known.reason = known.reason.or(other.reason);
    known.resources = known.resources.or(other.resources);
    known.cores = known.cores.max(other.cores);
}

fn put_in_order(draft: &mut Draft) {
    let mut order = Vec::from_iter(0..draft.attempts.len());
    order.order_by_key(|&index| draft.attempts[index].first_time());
    let mut moved_to = vec![0; order.len()];
    for (new, &old) in (0..).zip(&order) {
        moved_to[old] = new;
    }
    draft.attempts = order.iter().map(|&index| draft.attempts[index]).collect();
    for mark in &mut draft.marks {
        mark.attempt = moved_to[mark.attempt as usize];
    }
    draft.situation = Situation::of_attempts(draft.attempts.iter());
}

/// Finds the attempt that another source's is a second telling of.
struct Twins {
    /// Each time of each attempt, under its job and again under no job.
    index: Vec<(JobId, Time, Place)>,
    taken: HashSet<Place>,
}

impl Twins {
    /// Only jobs of one name crowd a few seconds like this, and those are found by their id.
    const MOST_CANDIDATES: usize = 64;

    fn among(drafts: &[Draft]) -> Twins {
        let mut index = Vec::new();
        for (run, draft) in drafts.iter().enumerate() {
            for (nth, attempt) in draft.attempts.iter().enumerate() {
                index.extend(
                    attempt.times().flat_map(|time| [attempt.job, JobId::NONE].map(|job| (job, time, (run, nth)))),
                );
            }
        }
        index.order();
        index.dedup();
        Twins { index, taken: HashSet::default() }
    }

    /// For each attempt in `more`. The closest pairs are made first, or a quick failure would take its retry's twin.
    fn of(mut self, more: &[Draft], drafts: &[Draft]) -> Vec<Option<Place>> {
        let mut attempts = Vec::from_iter(more.iter().flat_map(|draft| &draft.attempts).enumerate());
        attempts.order_by_cached_key(|(_, attempt)| self.nearest(attempt, drafts).map(|(distance, _)| distance));
        let mut twins = vec![None; attempts.len()];
        for (index, attempt) in attempts {
            twins[index] = self.nearest(attempt, drafts).map(|(_, place)| place);
            self.taken.extend(twins[index]);
        }
        twins
    }

    fn nearest(&self, attempt: &Attempt, drafts: &[Draft]) -> Option<(i64, Place)> {
        let near = |job: JobId, time: Time| {
            let from = self.index.partition_point(|&(j, t, _)| (j, t) < (job, time - CLOCK_SKEW));
            self.index[from..]
                .iter()
                .take(Self::MOST_CANDIDATES)
                .take_while(move |&&(j, t, _)| (j, t) <= (job, time + CLOCK_SKEW))
        };
        let candidates = attempt.times().flat_map(|time| near(attempt.job, time).chain(near(JobId::NONE, time)));
        let free = candidates.map(|&(.., place)| place).filter(|place| !self.taken.contains(place));
        free.filter_map(|(run, nth)| Some((distance(&drafts[run].attempts[nth], attempt)?, (run, nth)))).min()
    }
}

/// How far apart the times are that both give, in whole seconds, if they can be one attempt.
fn distance(a: &Attempt, b: &Attempt) -> Option<i64> {
    let gaps = a.milestones().into_iter().zip(b.milestones()).filter_map(|(a, b)| Some((a? - b?).abs()));
    let other_job = a.job.is_known() && b.job.is_known() && a.job != b.job;
    // A busy server can log one step late, so it is enough that another agrees.
    let agrees = gaps.clone().any(|gap| gap <= CLOCK_SKEW);
    (agrees && !other_job).then(|| gaps.sum::<Span>().0 / Span::SECOND.0)
}
