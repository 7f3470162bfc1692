//! Late starts, each put down to its root.
//!
//! The starts are taken in order of time, so a task's late start is explained before those that it held up.

mod root;
mod starts;

use foldhash::HashMap;

use super::{Finding, Kind, Ledger, NOTABLE_LOSS, Symptom};
use crate::analysis::causes::{Tracer, run_on};
use crate::analysis::keys::RunKey;
use crate::model::{Cycle, Runs};
use root::{Loss, Stage};
use starts::LateStart;

/// A task that lost less than this share of its delay itself answers only for that part. It inherited the rest.
const MIN_SHARE_FOR_WHOLE_DELAY: f64 = 0.75;
/// A delay has no one cause if its main loss is less than this share of it.
const MIN_SHARE_OF_ONE_CAUSE: f64 = 0.5;
/// The queue is to blame for a late start if the wait is at least this share of the delay.
const MIN_QUEUE_SHARE: f64 = 0.5;

pub fn find(tracer: &Tracer, found: &mut Vec<Finding>) {
    let mut explainer = Explainer { tracer, ledger: Ledger::new(found), explained: HashMap::default() };
    for late in starts::find(tracer.judge) {
        explainer.explain(late);
    }
}

struct Explainer<'a> {
    tracer: &'a Tracer<'a>,
    ledger: Ledger<'a>,
    /// The finding behind a task's late start on a cycle. It is `None` if the cause was too small for one.
    explained: HashMap<(usize, Cycle), Option<usize>>,
}

impl Explainer<'_> {
    fn explain(&mut self, late: LateStart) {
        let loss = root::main_loss(self.tracer, late, |task| self.explained.contains_key(&(task, late.cycle)));
        let place = match loss.stage {
            Stage::Start => self.blame_start(late, loss),
            Stage::Retries | Stage::Run => self.blame_run(late, loss),
        };
        self.explained.insert((late.task, late.cycle), place);
        if let Some(place) = place {
            let finding = &mut self.ledger.findings[place];
            if finding.task != late.task {
                finding.others.held_up.push(late.task);
            }
        }
    }

    /// The finding for a delay that comes from a late start, be it the task's own or an earlier task's.
    fn blame_start(&mut self, late: LateStart, loss: Loss) -> Option<usize> {
        if let Some(&known) = self.explained.get(&(loss.task, late.cycle)) {
            return known;
        }
        let place = match late.cycle_before.and_then(|before| self.ledger.find_ending_on(late.task, before, Kind::Late))
        {
            Some(ongoing) => {
                extend_by_a_cycle(&mut self.ledger.findings[ongoing], late);
                ongoing
            }
            None => {
                let is_partly_inherited =
                    loss.task == late.task && loss.span < late.delay.scaled(MIN_SHARE_FOR_WHOLE_DELAY);
                let delay = if is_partly_inherited { loss.span } else { late.delay };
                self.ledger.add(late_finding(self.tracer.runs, LateStart { delay, ..late }))
            }
        };
        self.explained.insert((loss.task, late.cycle), Some(place));
        Some(place)
    }

    /// The finding for a delay that comes from an earlier task's retries or run time, if it is worth one.
    fn blame_run(&mut self, late: LateStart, loss: Loss) -> Option<usize> {
        let lasting_kinds: &[Kind] = if loss.stage == Stage::Run {
            &[Kind::Shift, Kind::Drift, Kind::Failed]
        } else {
            &[Kind::Flaky, Kind::Failed]
        };
        let find = |kinds: &[Kind]| self.ledger.find(loss.task, late.cycle, kinds);
        // A slow run on that very cycle explains more than a finding that covers weeks.
        if let Some(known) = find(&[Kind::Slow]).or_else(|| find(lasting_kinds)) {
            return Some(known);
        }
        if loss.stage == Stage::Run && loss.span >= NOTABLE_LOSS {
            let symptom = Symptom::Overran { cycle: late.cycle, excess: loss.span };
            return Some(self.ledger.add(Finding::new(loss.task, RunKey::on(late.cycle), symptom, loss.span)));
        }
        let is_sum_of_small_losses = loss.span < late.delay.scaled(MIN_SHARE_OF_ONE_CAUSE);
        if is_sum_of_small_losses && late.delay >= NOTABLE_LOSS {
            return Some(self.ledger.add(late_finding(self.tracer.runs, late)));
        }
        None
    }
}

fn late_finding(runs: &Runs, LateStart { task, cycle, started, delay, .. }: LateStart) -> Finding {
    let first_attempt = run_on(runs, task, cycle).map(|run| &runs.attempts(run)[0]);
    let queued = first_attempt.and_then(|first| first.wait()).filter(|&wait| wait >= delay.scaled(MIN_QUEUE_SHARE));
    // Tasks behind one late input are submitted together, and tasks in one blocked queue start together.
    let moment = match first_attempt {
        Some(first) if queued.is_none() => first.first_time(),
        _ => started,
    };
    let symptom = Symptom::StartedLate { cycle, delay, queued };
    Finding { moment: Some(moment), ..Finding::new(task, RunKey::on(cycle), symptom, delay) }
}

fn extend_by_a_cycle(finding: &mut Finding, late: LateStart) {
    let first = finding.first_cycle().unwrap_or(late.cycle);
    let cycles = if let Symptom::KeptStartingLate { cycles, .. } = finding.symptom { cycles + 1 } else { 2 };
    finding.last_cycle = late.cycle;
    finding.effect = finding.effect + late.delay;
    let mean_delay = finding.effect.scaled(1.0 / cycles as f64);
    finding.symptom = Symptom::KeptStartingLate { first, cycles, mean_delay };
}
