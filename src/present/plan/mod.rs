//! Plan: who should run what.

mod assignment;
pub mod editor;
pub mod experiment;
pub mod qos;
mod settings;
pub mod split;

use crate::plan::{Caveat, Strategy};
use crate::words::{self, text};
pub use assignment::Assignment;
pub(crate) use assignment::print;
pub(super) use settings::changed_settings;

impl Strategy {
    /// Its name for people.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Strategy::RoundRobin => text!(plan_round_robin),
            Strategy::LeastLoaded => text!(plan_least_loaded),
            Strategy::LongestFirst => text!(plan_longest_first),
            Strategy::Best => text!(plan_best),
            Strategy::Qos => text!(plan_qos),
            Strategy::Greedy => text!(plan_greedy),
        }
    }
}

/// A strategy's rule, in one sentence.
fn rule(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::RoundRobin => text!(plan_round_robin_rule),
        Strategy::LeastLoaded => text!(plan_least_loaded_rule),
        Strategy::LongestFirst => text!(plan_longest_first_rule),
        Strategy::Best => text!(plan_best_rule),
        Strategy::Qos => text!(plan_qos_rule),
        Strategy::Greedy => text!(plan_greedy_rule),
    }
}

/// The caveats in one paragraph, which is empty if there are none. That the work is no batch is left to the verdict.
pub fn caveats(caveats: &[Caveat]) -> String {
    words::paragraph(caveats.iter().copied().filter(|caveat| !caveat.denies_batch()).map(caveat))
}

fn caveat(caveat: Caveat) -> String {
    match caveat {
        Caveat::LogNotPlanned => text!(plan_caveat_log_not_planned).to_owned(),
        Caveat::FiltersUnused => text!(plan_caveat_filters_unused).to_owned(),
        Caveat::WeightsUnused => text!(plan_caveat_weights_unused).to_owned(),
        Caveat::WorkersUnused => text!(plan_caveat_workers_unused).to_owned(),
        Caveat::NotAllMeasured => text!(plan_caveat_not_all_measured).to_owned(),
        Caveat::NoDependencies => text!(plan_caveat_no_dependencies).to_owned(),
        Caveat::UnfinishedWorkCounts => text!(plan_caveat_unfinished_work).to_owned(),
        Caveat::ResourcesWereShared => text!(plan_caveat_shared_resources).to_owned(),
        Caveat::WideJobsAreSplit => text!(plan_caveat_wide_jobs_split).to_owned(),
        Caveat::WideJobsTakeOneWorker => text!(plan_caveat_wide_jobs_whole).to_owned(),
        Caveat::Untimed(untimed) => text!(balance_left_out_untimed, untimed),
        Caveat::WorkflowIsNoBatch => text!(plan_caveat_workflow_is_no_batch).to_owned(),
        Caveat::CyclesAreNoBatch => text!(plan_caveat_cycles_are_no_batch).to_owned(),
    }
}
