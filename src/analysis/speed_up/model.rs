//! A target with all that leads to it. It is made once, and then serves the ranking and every what-if.

use super::Basis;
use crate::analysis::causes::{CycleNetwork, Network, Tracer};
use crate::analysis::deadlines::{Target, target_ends, target_nodes};
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::model::Cycle;

pub(crate) struct TargetModel {
    pub text: String,
    pub target: Target,
    pub network: Network,
    /// For each cycle of the network, the task that really ended last.
    last_tasks: Vec<usize>,
    unfinished_cycles: Vec<Cycle>,
}

impl TargetModel {
    pub fn of(tracer: &Tracer, text: &str) -> Result<TargetModel, QueryError> {
        let runs = tracer.runs;
        // The default target is empty only if no task has cycles.
        let target = Target::find(runs, text).map_err(|error| match text {
            "" => QueryError::nothing_to_speed_up(),
            _ if target_nodes(runs, text).is_empty() => error,
            _ => QueryError::no_cycles_to_replay(text),
        })?;
        let mut ends = Vec::new();
        let mut last_tasks = Vec::new();
        let mut unfinished_cycles = Vec::new();
        for end in target_ends(tracer.judge, &target, None) {
            match end.ended().and(end.last) {
                Some((time, task)) => {
                    ends.push((end.cycle, time));
                    last_tasks.push(task);
                }
                None => unfinished_cycles.push(end.cycle),
            }
        }
        let network = Network::of(tracer, &target.tasks, &ends);
        Ok(TargetModel { text: text.to_owned(), target, network, last_tasks, unfinished_cycles })
    }

    /// The cycles within the filter's dates, each with the task that ended last.
    pub(super) fn cycles(&self, filter: &Filter) -> impl Iterator<Item = (CycleNetwork<'_>, usize)> {
        let all = self.network.cycles().zip(self.last_tasks.iter().copied());
        all.filter(|(network, _)| filter.admits_cycle(network.cycle))
    }

    /// It is an error if the dates have no cycle to replay.
    pub fn basis(&self, filter: &Filter) -> Result<Basis, QueryError> {
        let cycles = self.cycles(filter).count();
        if cycles == 0 {
            return Err(QueryError::target_never_completed(&self.text, !self.last_tasks.is_empty()));
        }
        Ok(Basis {
            target: self.text.clone(),
            cycles,
            unfinished_cycles: self.unfinished_cycles.iter().filter(|&&cycle| filter.admits_cycle(cycle)).count(),
            has_dependencies: self.network.has_dependencies,
            is_inferred: self.network.is_inferred,
        })
    }
}
