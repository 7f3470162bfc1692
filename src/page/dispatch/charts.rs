//! An audit's charts.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::audit::{Audit, Responses, TypeLoad};
use runlens::model::Unit;
use runlens::present::chart::{Chart, FlowChart, HealthChart, LanesChart, ResponseChart};
use runlens::{Zone, words};

use super::tables;
use crate::canvas::{Canvas, LanesCanvas, Legend};
use crate::plan::controls::lanes_shown;

pub fn responses(audit: &Audit) -> Option<impl IntoView + use<>> {
    let class = |responses: &Responses| {
        let (name, all) = (responses.class.name(), words::count(responses.counts.iter().sum::<usize>()));
        let over = format!(
            "{} of {all} over {}",
            words::count(responses.over_limit()),
            words::millis(responses.class.response_limit())
        );
        view! {
            <div>
                <p><strong>{name}</strong>" "<span class="muted">{over.clone()}</span></p>
                <Canvas<ResponseChart> chart=Signal::stored(Some(ResponseChart(responses.clone()))) label=format!("Response times of the class {name}: {over}") />
            </div>
        }
    };
    (!audit.responses.is_empty()).then(|| {
        view! {
            <section class="card wide">
                <h3>"Response time against each limit"</h3>
                <p class="muted">"How many tasks took so long from assignment to response."</p>
                <div class="multiples">{audit.responses.iter().map(class).collect_view()}</div>
            </section>
        }
    })
}

/// Each audit comes with what its titles end in. Charts of one kind share their scale.
pub fn flows(audits: &[(&'static str, &Audit)], zone: Zone) -> impl IntoView + use<> {
    let all: Vec<_> = audits
        .iter()
        .filter(|(_, audit)| audit.overall.tasks > 0)
        .map(|(which, audit)| (*which, FlowChart::both(audit, zone)))
        .collect();
    let kinds = [
        ("Throughput", "Bytes of the tasks that completed."),
        ("Waiting tasks", "The most that waited for a server at once."),
    ];
    let of_kind = |(kind, (title, about)): (usize, (&'static str, &'static str))| {
        let tallest = all.iter().map(|(_, charts)| charts[kind].tallest).fold(0.0, f64::max);
        let panel = |(which, charts): &(&'static str, [FlowChart; 2])| {
            let mut chart = charts[kind].clone();
            chart.tallest = tallest;
            view! {
                <section class="card chart low">
                    <h3>{title}" "<span class="muted">{which.to_lowercase()}</span></h3>
                    <p class="muted">{format!("{about} Times in {zone}.")}</p>
                    <Canvas<FlowChart> chart=Signal::stored(Some(chart)) label=format!("{title} over time. {which}") />
                </section>
            }
        };
        all.iter().map(panel).collect_view()
    };
    kinds.into_iter().enumerate().map(of_kind).collect_view()
}

pub fn loads(audit: &Audit) -> Option<impl IntoView + use<>> {
    let kind = |load: &TypeLoad| {
        let about = format!(
            "busy time{}.{}",
            if load.per_core { " per core" } else { "" },
            lanes_shown(load.lanes.len(), load.servers)
        );
        let mut chart = LanesChart::new(load.lanes.clone(), Unit::Seconds);
        chart.perfect_split = Some(load.spread.mean);
        view! {
            <div>
                <p><strong>{load.title()}</strong>" "<span class="muted">{about}</span></p>
                <LanesCanvas chart=Signal::stored(Some(chart)) label="The load of each server of this type" />
            </div>
        }
    };
    (audit.overall.tasks > 0 && !audit.loads.is_empty()).then(|| view! {
        <section class="card wide"><h3>"Load per server"</h3><div class="multiples broad">{audit.loads.iter().map(kind).collect_view()}</div></section>
    })
}

pub fn health(audit: Arc<Audit>, zone: Zone) -> impl IntoView {
    let (chart, health) = (HealthChart(audit.clone(), zone), &audit.health);
    let advice = match health.servers {
        0 => " A table with the columns time, server, cpu, gpu, memory and network would add them.".to_owned(),
        all if all > health.rows.len() => {
            format!(" The {} most troubled of {} servers are shown.", health.rows.len(), words::count(all))
        }
        _ => String::new(),
    };
    let states = (health.servers > 0).then(|| view! {
        <Canvas<HealthChart> chart=Signal::stored(Some(chart.clone())) label="Each server’s state over time. The table below has its alarms.".to_owned() />
        <Legend keys=chart.keys() />
    });
    view! {
        <section class="card wide" aria-label="Servers and alarms">
            <h3>"Servers and alarms"</h3>
            <p class="muted">{format!("{}{advice} Times in {zone}.", health.sentence())}</p>
            {states}
            {tables::alarms(health, zone)}
        </section>
    }
}
