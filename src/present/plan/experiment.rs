//! What comes out of the paper's experiment.

use crate::analysis::frame::Scope;
use crate::plan::{Experiment, Metric, Score, Strategy};
use crate::present::chart::Plot;
use crate::present::{Caption, Figure};
use crate::words::{self, text};

/// From this ratio on, decimals say nothing.
const MIN_WHOLE_RATIO: f64 = 10.0;

pub(in crate::present) fn metric_title(metric: Metric) -> &'static str {
    match metric {
        Metric::Utility => text!(plan_metric_utility),
        Metric::MeanCompletion => text!(plan_metric_mean_completion),
        Metric::Makespan => text!(plan_metric_makespan),
        Metric::Deviation => text!(plan_metric_deviation),
    }
}

pub fn figure(experiment: &Experiment, metric: Metric, scope: &Scope) -> Figure<Plot> {
    let title = metric_title(metric);
    let caption =
        Caption::new(title, scope).defined_as(text!(define_experiment)).with_note([verdict(experiment, metric)]);
    Figure::new(caption, title, Plot::of_experiment(experiment, metric))
}

/// Says how Multi-QoS fares against each of the others, whether it wins or not.
pub fn verdict(experiment: &Experiment, metric: Metric) -> String {
    words::paragraph(Experiment::RIVALS.map(|rival| against(experiment, rival, metric)))
}

fn against(experiment: &Experiment, rival: Strategy, metric: Metric) -> String {
    let score = experiment.score(rival, metric);
    let rival = rival.key();
    let Score::Decided { wins, least_ratio, greatest_ratio } = score else { return text!(plan_experiment_tie, rival) };
    let least = rough_ratio(least_ratio);
    let greatest = rough_ratio(greatest_ratio);
    let rounds = experiment.rounds.len();
    if wins == 0 {
        text!(plan_experiment_loss, rival, least, greatest)
    } else if wins == rounds {
        text!(plan_experiment_win, rival, least, greatest)
    } else {
        text!(plan_experiment_some_wins, rival, wins, rounds, least, greatest)
    }
}

fn rough_ratio(ratio: f64) -> String {
    words::amount(if ratio < MIN_WHOLE_RATIO { (100.0 * ratio).round() / 100.0 } else { ratio.round() })
}
