//! Puts together the batch jobs that files tell in parts, as PBS does when it logs a job's submit on one day and its
//! end on the next.
//!
//! A part is a try that waits, runs or has ended, or else an end alone, such as a deletion.

use foldhash::HashSet;

use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, AttributeTable, JobId, Name, Names, Outcome, ProblemKind, Problems, Record, Span, Time};
use crate::support::sorting::Sorting;

/// Each part is submitted by the time that the one before it ends. A submit this much later is another job's.
const ID_REUSED_AFTER: Span = Span::DAY;
/// A job's deletion may be logged this long after the end that it caused.
const DELETION_LOGGED_WITHIN: Span = Span::seconds(5);

/// Replaces the records of these jobs, each given by its cluster and its id, with one for each of their tries.
pub fn settle(
    jobs: &[(Name, JobId)],
    records: &mut Vec<Record>,
    attributes: &mut AttributeTable,
    names: &Names,
    problems: &mut Problems,
) {
    if jobs.is_empty() {
        return;
    }
    let jobs: HashSet<_> = jobs.iter().copied().collect();
    let id = |record: &Record| (record.server, record.attempt.job);
    let is_part = |record: &mut Record| record.attempt.origin.has_batch_jobs() && jobs.contains(&id(record));
    let mut parts = Vec::from_iter(records.extract_if(.., is_part));
    let key = |record: &Record| (id(record), record.attempt.first_time(), record.attempt.outcome);
    // Ties are broken by texts and not by their names, which depend on the order of the files. A snapshot's copy of a
    // try may lack the reason, and so comes last.
    let texts = |Record { attempt, .. }: &Record| {
        [attempt.reason, attributes.label(attempt.attributes, Label::Partition)].map(|name| names.get(name))
    };
    parts.order_by(|a, b| key(a).cmp(&key(b)).then_with(|| texts(b).cmp(&texts(a))));

    let mut settler = Settler { attributes, names, problems };
    let mut rest = &parts[..];
    while let [first, later @ ..] = rest {
        let mut last_time = first.attempt.last_time();
        let is_same_job = |next: &&Record| {
            let is_in_time = next.attempt.submitted.is_none_or(|submit| submit - last_time < ID_REUSED_AFTER);
            last_time = last_time.max(next.attempt.last_time());
            id(next) == id(first) && is_in_time
        };
        let job;
        (job, rest) = rest.split_at(1 + later.iter().take_while(is_same_job).count());
        match job {
            [whole] => records.push(*whole),
            parts => records.extend(settler.tries(parts)),
        }
    }
}

fn is_end_alone(attempt: &Attempt) -> bool {
    attempt.submitted.or(attempt.started).is_none()
}

/// When a try that no longer waits left the queue.
fn left_queue(attempt: &Attempt) -> Time {
    attempt.started.unwrap_or(attempt.last_time())
}

/// The first of these ends from that time on.
fn first_from(ends: &[Attempt], from: Option<Time>) -> Option<&Attempt> {
    ends.get(ends.partition_point(|end| end.ended < from))
}

struct Settler<'a> {
    attributes: &'a mut AttributeTable,
    names: &'a Names,
    problems: &'a mut Problems,
}

impl Settler<'_> {
    /// The parts are one job's, in order of their first times.
    fn tries(&mut self, parts: &[Record]) -> Vec<Record> {
        let ends = Vec::from_iter(parts.iter().map(|part| part.attempt).filter(is_end_alone));
        let deletions = Vec::from_iter(ends.iter().copied().filter(|end| end.outcome == Outcome::Killed));
        let mut tries = self.distinct_tries(parts);
        for index in 0..tries.len() {
            let mut attempt = tries[index].attempt;
            if let Some(before) = index.checked_sub(1) {
                self.queue_after(&mut attempt, &tries[before].attempt);
            }
            let from = attempt.started.or(attempt.submitted);
            let end = if attempt.outcome == Outcome::Running {
                let next_start = tries.get(index + 1).map(|next| left_queue(&next.attempt));
                first_from(&ends, from).filter(|end| next_start.is_none() || end.ended <= next_start)
            } else {
                // To a job, its deletion looks like any other signal.
                let is_unexplained = matches!(self.state(&attempt), "FAILED" | "") && !attempt.outcome.is_done();
                let is_cause =
                    |deletion: &&Attempt| deletion.last_time() <= attempt.last_time() + DELETION_LOGGED_WITHIN;
                first_from(&deletions, from).filter(|_| is_unexplained).filter(is_cause)
            };
            if let Some(end) = end {
                self.end_with(&mut attempt, end);
            }
            tries[index].attempt = attempt;
        }

        let last_try = tries.last().map(|last| last.attempt);
        if let Some(&waiting) = parts.iter().find(|part| self.still_waits(&part.attempt, last_try.as_ref())) {
            let mut attempt = waiting.attempt;
            if let Some(deletion) = first_from(&deletions, last_try.and_then(|last| last.ended)) {
                self.end_with(&mut attempt, deletion);
            }
            tries.push(Record { attempt, ..waiting });
        }
        if tries.is_empty() { parts[..1].to_vec() } else { tries }
    }

    /// The tries that no longer wait, in order.
    fn distinct_tries(&mut self, parts: &[Record]) -> Vec<Record> {
        let is_try = |part: &Record| part.attempt.outcome != Outcome::Submitted && !is_end_alone(&part.attempt);
        let mut tries = Vec::from_iter(parts.iter().copied().filter(is_try));
        tries.order_by_key(|Record { attempt, .. }| (left_queue(attempt), attempt.ended.is_none(), attempt.ended));
        tries.dedup_by(|Record { attempt: later, .. }, Record { attempt: kept, .. }| {
            let is_repeat = later.started == kept.started && later.ended == kept.ended;
            self.problems.count(ProblemKind::Repeated, is_repeat.into());
            is_repeat || (later.started == kept.started && later.outcome == Outcome::Running)
        });
        tries
    }

    fn state(&self, attempt: &Attempt) -> &str {
        self.names.get(self.attributes.label(attempt.attributes, Label::State))
    }

    /// Whether this part waits, and no try has come of it.
    fn still_waits(&self, part: &Attempt, last_try: Option<&Attempt>) -> bool {
        let follows =
            |last: &Attempt| last.origin.requeued_states().contains(&self.state(last)) && last.ended <= part.submitted;
        part.outcome == Outcome::Submitted && last_try.is_none_or(follows)
    }

    /// A later try repeats the job's first submit, but has waited only since the try before it ended.
    fn queue_after(&mut self, attempt: &mut Attempt, before: &Attempt) {
        let (Some(submitted), Some(requeued)) = (attempt.submitted, before.ended) else { return };
        // A job that ends in the queue can still show the start of the try before.
        if attempt.started == before.started && before.started < before.ended {
            attempt.started = None;
            attempt.resources = Name::EMPTY;
        }
        if submitted < requeued && requeued <= left_queue(attempt) {
            attempt.submitted = Some(requeued);
            let mut values = self.attributes.get(attempt.attributes);
            values[Measure::Held] =
                values[Measure::Held].map(|held| (held - (requeued - submitted).secs_f64()).max(0.0));
            attempt.attributes = self.attributes.push(&values);
        }
    }

    fn end_with(&mut self, attempt: &mut Attempt, end: &Attempt) {
        attempt.ended = attempt.ended.or(end.ended.max(attempt.submitted));
        attempt.outcome = end.outcome;
        attempt.reason = end.reason;
        let values = self.attributes.get(attempt.attributes).merged(&self.attributes.get(end.attributes), true);
        attempt.attributes = self.attributes.push(&values);
    }
}
