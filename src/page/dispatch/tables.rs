//! The verdicts with their tasks, the statistics, and the alarms.

use leptos::prelude::*;
use runlens::analysis::audit::{Alarm, Audit, Breach, Health, Level, Moments, Statistics, Verdict};
use runlens::model::{Time, Unit};
use runlens::{Zone, words};

use crate::shell::parts::plain;
use crate::shell::tables::table;

fn instant(time: Time, zone: Zone) -> String {
    format!("{}{}", words::moment(time, zone), zone.wall(time).format("%.3f"))
}

pub fn verdicts(audit: &Audit, zone: Zone) -> impl IntoView + use<> {
    let row = |Breach { id, content, server, received, text }: &Breach| {
        let cells = [plain(content), plain(server), instant(*received, zone), text.clone()];
        view! { <tr><th scope="row">{plain(id)}</th>{cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> }
    };
    let verdict = |verdict: &Verdict| {
        let cut = (verdict.breaches.len() < verdict.count).then(|| {
            format!("These are the worst {}. “runlens dispatch --breaches” lists all. ", verdict.breaches.len())
        });
        let tasks = (verdict.count > 0).then(|| view! {
            <details>
                <summary>{format!("The {} behind it", words::counted(verdict.count, "task"))}</summary>
                {table("Tasks behind the verdict", &["Id", "Content", "Server", "Received", "What happened"], verdict.breaches.iter().map(row).collect_view())}
                <p class="hint">{cut}{format!("Times in {zone}.")}</p>
            </details>
        });
        let badge = verdict.kept.map_or("badge", |kept| if kept { "badge forced-complete" } else { "badge failed" });
        view! { <li><h3>{verdict.principle.wording().1}" "<span class=badge>{verdict.word()}</span></h3><p>{verdict.sentence.clone()}</p>{tasks}</li> }
    };
    view! { <ul class="verdicts">{audit.verdicts.iter().map(verdict).collect_view()}</ul> }
}

pub fn statistics(audit: &Audit) -> impl IntoView + use<> {
    let groups = ["By class", "By module", "By server"].into_iter().zip(&audit.groups);
    let groups = groups
        .map(|(title, groups)| (title.to_owned(), groups.iter().map(|(name, group)| (plain(name), group)).collect()));
    let more = (audit.more_groups > 0)
        .then(|| format!(" {} more modules and servers are on the command line.", words::count(audit.more_groups)));
    view! {
        <section class="card wide">
            <h3>"Statistics"</h3>
            <p class="muted">"Mean ± deviation, and below them the least and the most. A server’s completion rate is of the tasks assigned to it."{more}</p>
            {statistics_table([(String::new(), vec![("Overall".to_owned(), &audit.overall)])].into_iter().chain(groups).collect())}
        </section>
    }
}

/// Rows by name, under a title.
pub type Section<'a> = (String, Vec<(String, &'a Statistics)>);

pub fn statistics_table(sections: Vec<Section>) -> impl IntoView + use<> {
    let moments = |(Moments { min, max, mean, std }, unit): (Moments, Unit)| {
        let pair = |a: Option<f64>, between: &str, b: Option<f64>| {
            Some(format!("{} {between} {}", unit.text(a?), unit.text(b?)))
        };
        view! { <td class="number">{pair(mean, "±", std).unwrap_or("–".to_owned())}<small>{pair(min, "to", max)}</small></td> }
    };
    let row = |(name, group): (String, &Statistics)| {
        let [assigned, complete] =
            [group.assignment_rate, group.completion_rate].map(|rate| rate.map_or("–".to_owned(), words::percent));
        let counts = [words::count(group.tasks), assigned, complete, words::count(group.over_limit)];
        view! {
            <tr>
                <th scope="row" class="name">{name}</th>
                {counts.map(|figure| view! { <td class="number">{figure}</td> }).collect_view()}
                {group.moments().into_iter().zip(Statistics::UNITS).map(moments).collect_view()}
            </tr>
        }
    };
    let section = |(title, rows): Section| {
        let title = (!title.is_empty() && !rows.is_empty())
            .then(|| view! { <tr><th scope="rowgroup" colspan="10">{title}</th></tr> });
        view! { <tbody>{title}{rows.into_iter().map(row).collect_view()}</tbody> }
    };
    let header =
        ["Tasks", "Assigned", "Complete", "Over limit", "Response", "Processing", "Dwell", "Efficiency", "Throughput"];
    view! {
        <div class="scroll statistics" tabindex="0" role="region" aria-label="Statistics">
            <table>
                <thead><tr><td></td>{header.map(|title| view! { <th class="number">{title}</th> }).collect_view()}</tr></thead>
                {sections.into_iter().map(section).collect_view()}
            </table>
        </div>
    }
}

pub fn alarms(health: &Health, zone: Zone) -> Option<impl IntoView + use<>> {
    let row = |Alarm { time, level, server, task, text, .. }: &Alarm| {
        let badge = match level {
            Level::Alarm => "badge failed",
            Level::Warning => "badge warning",
            Level::Notice => "badge",
        };
        let cells = [server, task, text].map(|text| view! { <td>{plain(text)}</td> });
        view! { <tr><th scope="row">{instant(*time, zone)}</th><td><span class=badge>{level.name()}</span></td>{cells.collect_view()}</tr> }
    };
    let all: usize = health.counts.iter().sum();
    let cut = (health.alarms.len() < all)
        .then(|| format!("These are the gravest {} of {}.", health.alarms.len(), words::count(all)));
    (all > 0).then(|| view! {
        {table("Alarms", &["Time", "Level", "Server", "Task", "What happened"], health.alarms.iter().map(row).collect_view())}
        <p class="hint">{cut}</p>
    })
}
