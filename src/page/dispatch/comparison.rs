//! A simulation's result, beside what really ran.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::audit::Audit;
use runlens::analysis::frame::Scope;
use runlens::present::chart::FlowChart;
use runlens::present::dispatch;
use runlens::present::simulation::comparison::{Comparison, Side, SideFigure};
use runlens::simulate::Simulated;
use runlens::words::text;

use super::panels::{health_panel, loads_panel, responses_panel, statistics_panel};
use super::verdicts::verdict_list;
use crate::data::Data;
use crate::reactive::effect;
use crate::show::{FigureView, Notes};

#[component]
pub fn SimulationResult(real: Option<Arc<Audit>>, simulated: Arc<Simulated>, scope: Scope) -> impl IntoView {
    let data = expect_context::<Data>();
    effect(move || data.shown.set(true));
    let audit = &simulated.audit;
    let comparison = Comparison::new(real.as_deref(), audit);
    let is_alone = !comparison.has_real_side();
    view! {
        {comparison.sides().map(|side| verdicts_panel(side, is_alone, &scope)).collect_view()}
        {statistics_panel(comparison.statistics_table(&scope))}
        {comparison.flow_figures(&scope).into_iter().map(flow_panel).collect_view()}
        <h2 class="wide">{text!(simulator_in_detail)}</h2>
        {responses_panel(audit, &scope)}
        {loads_panel(audit, &scope)}
        {health_panel(&audit.health, &scope)}
    }
}

fn verdicts_panel(side: Side, is_wide: bool, scope: &Scope) -> impl IntoView + use<> {
    let label = text!(simulator_side_verdicts, side = side.name);
    let lead_in = text!(simulator_side_lead_in, side = side.name);
    view! {
        <section class="card" class:wide=is_wide aria-label=label>
            <p class="verdict"><strong>{lead_in}" "</strong>{dispatch::sentence(side.audit)}</p>
            {verdict_list(side.audit, Some(side.name), scope)}
        </section>
    }
}

fn flow_panel(SideFigure { title, side, figure }: SideFigure) -> impl IntoView {
    let caption = figure.caption.clone();
    view! {
        <section class="card chart low">
            <h3>{title}" "<span class="muted">{side}</span></h3>
            <Notes caption />
            <FigureView<FlowChart> figure />
        </section>
    }
}
