//! The settings of Plan that the user has changed, for the line that goes with an export.

use super::{qos, split};
use crate::analysis::summary::Summary;
use crate::plan::{PlanOptions, Weights};
use crate::view::View;
use crate::words::{self, text};

/// It has only those that the view's mode uses. Each chart and table names its own strategy.
pub fn changed_settings(view: &View, summary: &Summary) -> Vec<String> {
    let (own, default) = (view.plan, PlanOptions::default());
    let mut settings = Vec::new();
    if own.strategy_given(summary).needs_machines() {
        settings.extend(own.fill_gaps.then(|| text!(plan_setting_fill_gaps).to_owned()));
        settings.extend(changed_weights(qos::weight_labels(), own.utility_weights, default.utility_weights));
        return settings;
    }
    if own.serial {
        settings.push(text!(plan_setting_serial).to_owned());
    } else {
        settings.extend(own.workers.map(|workers| text!(plan_setting_workers, workers = workers.0)));
    }
    if view.plans_log(summary) {
        settings.extend(summary.has_work.then(|| text!(plan_setting_from_log).to_owned()));
    } else if own.fit {
        settings.push(text!(plan_setting_fit).to_owned());
    } else {
        settings.extend(changed_weights(split::weight_labels(), own.weights, default.weights));
    }
    settings
}

fn changed_weights<const N: usize>(names: [&str; N], own: Weights<N>, default: Weights<N>) -> Vec<String> {
    let changed = (0..N).filter(|&index| own.values()[index] != default.values()[index]);
    let setting =
        |index: usize| text!(plan_setting_weight, name = names[index], weight = words::amount(own.values()[index]));
    changed.map(setting).collect()
}
