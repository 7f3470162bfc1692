//! The runs as they were known at a moment.

use super::attribute::{Label, Measure};
use super::{Attempt, AttributeTable, Name, Outcome, Run, Runs, RunsBuilder, Situation, Time};

impl Runs {
    /// Leaves out all that the log tells after `now`, so that attempts reopen, and tasks that had not yet run are gone.
    /// If `now` is after the log's end, the log has gone quiet since.
    ///
    /// Each task keeps its rhythm. A dispatcher's tables and the pilots stay whole.
    pub fn as_of(&self, now: Time) -> Runs {
        let mut builder = RunsBuilder::with_room_for(self.all_attempts().len(), 0);
        let mut attributes = self.attributes.clone();
        let mut attempts = Vec::new();
        let mut marks = Vec::new();
        for task in self.tasks() {
            let first_times = || self.attempts_in(self.runs_of(task)).iter().map(Attempt::first_time);
            let Some(last_begun) = first_times().filter(|&time| time <= now).max() else { continue };
            let has_later_attempts = first_times().any(|time| time > now);
            builder.begin_task((task.path, task.server), task.group, task.rhythm);
            if let Some(remembered) = &task.remembered {
                builder.remember_of_task((**remembered).clone());
            }
            for run in self.runs_of(task) {
                attempts.clear();
                for &attempt in self.attempts(run).iter().take_while(|attempt| attempt.first_time() <= now) {
                    // Only the task's next attempt showed that this one would never report its end.
                    let was_given_up_later = has_later_attempts
                        && (attempt.outcome, attempt.ended) == (Outcome::Unknown, None)
                        && attempt.last_time() >= last_begun;
                    let was_open = attempt.last_time() > now || was_given_up_later;
                    attempts.push(if was_open { reopened(attempt, now, &mut attributes) } else { attempt });
                }
                if !attempts.is_empty() {
                    let kept = self.marks(run).iter().filter(|mark| (mark.attempt as usize) < attempts.len());
                    marks.clear();
                    marks.extend(kept.filter(|mark| mark.time <= now));
                    let situation = self.situation_as_of(run, &attempts, now);
                    builder.push_run((run.cycle, run.group), situation, &attempts, &marks);
                }
            }
        }
        if let Some(full_data) = self.full_data {
            builder.remember_full_data(full_data);
        }
        let mut runs = builder.finish(self.names.clone(), attributes, Some(now));
        runs.now = Some(now);
        runs.source_zone = self.source_zone;
        runs.terminal = self.terminal.clone();
        runs.pilots = self.pilots.clone();
        runs.triggers = self.triggers.clone();
        runs.deadlines = self.deadlines.clone();
        runs.inventory = self.inventory.clone();
        runs
    }

    fn situation_as_of(&self, run: &Run, known: &[Attempt], now: Time) -> Situation {
        let whole = self.situation(run);
        if known == self.attempts(run) || whole.end.is_some_and(|end| end <= now) {
            whole
        } else if whole == Situation::of_row(&self.attempts(run)[0]) {
            Situation::of_row(&known[0])
        } else {
            Situation::of_attempts(known.iter())
        }
    }
}

/// The attempt without all that only its end told.
fn reopened(attempt: Attempt, now: Time, attributes: &mut AttributeTable) -> Attempt {
    let started = attempt.started.filter(|&time| time <= now);
    let mut known = attributes.get(attempt.attributes);
    known[Label::State] = Name::EMPTY;
    known[Label::Exit] = Name::EMPTY;
    known[Measure::CpuTime] = None;
    known[Measure::MemoryPeak] = None;
    Attempt {
        submitted: attempt.submitted.filter(|&time| time <= now),
        started,
        ended: None,
        outcome: if started.is_some() { Outcome::Running } else { Outcome::Submitted },
        reason: Name::EMPTY,
        resources: if started.is_some() { attempt.resources } else { Name::EMPTY },
        attributes: attributes.push(&known),
        paused: 0,
        ..attempt
    }
}
