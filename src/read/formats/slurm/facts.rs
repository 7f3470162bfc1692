//! What a job asked for, was given and used, in whichever shape sacct printed it.

use super::amounts::{MemoryRequest, Tres};
use crate::model::attribute::{Label, Measure, STILL_HELD};
use crate::model::{Attempt, Attributes, Span, Time, hostlist};
use crate::read::intake::Intake;
use crate::read::values::repeated_hour::Instants;

/// When a job became free to start.
#[derive(Clone, Copy, Default)]
pub enum Eligible {
    #[default]
    NotStated,
    /// The export would say when, but the job was held to its end, or still is.
    Never,
    At(Instants),
}

/// A text that the output lacks is empty.
#[derive(Default)]
pub struct Facts<'a> {
    pub account: &'a str,
    pub partition: &'a str,
    pub qos: &'a str,
    pub exit: &'a str,
    pub eligible: Eligible,
    pub node_count: Option<f64>,
    pub requested_cores: Option<f64>,
    pub time_limit_s: Option<f64>,
    pub memory_request: Option<MemoryRequest>,
    pub requested: Tres,
    pub allocated: Tres,
    pub cpu_s: Option<f64>,
    pub peak_bytes: Option<f64>,
}

/// Slurm writes 0 for what it has not measured, and for a request of all of a node's memory.
fn positive(amount: Option<f64>) -> Option<f64> {
    amount.filter(|&amount| amount > 0.0)
}

impl Facts<'_> {
    /// `cores` are those that sacct states, which for a job that has not started may be those that it asked for.
    pub fn fill(&self, attributes: &mut Attributes, attempt: &Attempt, cores: Option<f64>, intake: &mut Intake) {
        let cores = cores.or(positive(self.allocated.cores));
        let nodes = positive(self.node_count).or(positive(self.allocated.nodes));
        attributes[Label::Account] = intake.name(self.account);
        attributes[Label::Partition] = intake.name(self.partition);
        attributes[Label::Qos] = intake.name(self.qos);
        attributes[Measure::Held] = self.held_s(attempt);
        attributes[Measure::TimeLimit] = positive(self.time_limit_s);
        let count_listed_nodes = || Some(hostlist::count(intake.source.names.get(attempt.resources))? as f64);
        let stated_memory = self.memory_request.and_then(|request| match request {
            MemoryRequest::Total(bytes) => Some(bytes),
            MemoryRequest::PerNode(bytes) => Some(bytes * nodes.or_else(count_listed_nodes)?),
            MemoryRequest::PerCore(bytes) => Some(bytes * cores.or(self.requested_cores)?),
        });
        attributes[Measure::MemoryRequested] =
            positive(stated_memory).or(positive(self.requested.memory_bytes)).or(positive(self.allocated.memory_bytes));
        if attempt.started.is_some() {
            attributes[Measure::Cores] = cores;
            attributes[Measure::Nodes] = nodes;
            attributes[Measure::Gpus] = self.allocated.gpus;
        }
        if has_run_to_its_end(attempt) {
            attributes[Label::Exit] = intake.name(self.exit);
            attributes[Measure::CpuTime] = positive(self.cpu_s);
            attributes[Measure::MemoryPeak] = positive(self.peak_bytes);
        }
    }

    #[inline]
    fn held_s(&self, attempt: &Attempt) -> Option<f64> {
        let submitted = attempt.submitted?;
        let left_queue = attempt.started.or(attempt.ended);
        let until: Time = match self.eligible {
            Eligible::NotStated => return None,
            Eligible::Never if attempt.started.is_some() => return None,
            Eligible::Never if attempt.ended.is_none() => return Some(STILL_HELD),
            Eligible::Never => left_queue?,
            // In the hour that autumn repeats, it is the first such time from the submit on.
            Eligible::At(Instants { earlier, later }) => {
                let eligible = if earlier >= submitted { earlier } else { later };
                left_queue.map_or(eligible, |left_queue| eligible.min(left_queue))
            }
        };
        Some((until - submitted).max(Span::ZERO).secs_f64())
    }
}

/// Until then, Slurm shows an exit code of 0, and the use of only those steps that have ended.
pub fn has_run_to_its_end(attempt: &Attempt) -> bool {
    attempt.started.is_some() && !attempt.outcome.is_open()
}
