//! A terminal's headline figures, and its audit.

use super::html::{Height, Html};
use super::{Chapter, Context};
use crate::analysis::audit::{Audit, AuditQuery, Verdict};
use crate::present::Table;
use crate::present::chart::Chart;
use crate::present::dispatch::figures::{self, SmallMultiples};
use crate::present::dispatch::{self, health, statistics, verdicts};
use crate::view::View;
use crate::words::{self, text};

/// A table has at most this many alarms, modules or servers, and this many of the tasks behind a verdict.
const MAX_LISTED: usize = 12;
const MAX_BREACHES: usize = 3;
const DISTRIBUTIONS: [&str; 5] = ["response", "processing", "dwell", "efficiency", "throughput"];

fn audit(context: &Context, view: &View) -> Option<Audit> {
    let runs = &context.data.runs;
    Audit::of(&runs.terminal, &runs.names, &AuditQuery { most_listed: MAX_LISTED, ..view.audit_query() })
}

/// The audit's verdict, and the principles that were not kept.
pub(super) fn sentence(audit: &Audit) -> String {
    let broken = audit.verdicts.iter().filter(|verdict| verdict.kept == Some(false));
    let principles = words::list(broken.map(|verdict| text!(report_quoted, name = verdicts::title(verdict.principle))));
    let which = (!principles.is_empty()).then(|| text!(report_not_kept, principles));
    words::paragraph([dispatch::sentence(audit), which.unwrap_or_default()])
}

/// It is `None` if nothing passes the filter.
pub(super) fn headline(context: &Context) -> Option<Chapter> {
    let own = audit(context, context.view)?;
    let before = context.before.as_ref().and_then(|view| audit(context, view));
    let completion = |audit: &Audit| audit.overall.completion_rate.map(words::percent);
    let tasks = own.overall.tasks;
    let lead = match (completion(&own), before.as_ref().and_then(completion)) {
        (Some(share), Some(before)) => text!(report_lead_dispatched_against, tasks, share, before),
        (Some(share), None) => text!(report_lead_dispatched, tasks, share),
        (None, _) => health::sentence(&own.health),
    };
    let mut chapter = Chapter { lead, ..Chapter::default() };
    let tiles = |audit: &Audit| dispatch::tiles(audit, context.scope.zone);
    chapter.body.tiles(context.against_before(tiles(&own), &before.as_ref().map(tiles).unwrap_or_default()));
    Some(chapter)
}

pub(super) fn chapter(context: &Context) -> Option<Chapter> {
    let scope = &context.scope;
    let audit = &audit(context, context.view)?;
    let mut chapter = Chapter { lead: sentence(audit), ..Chapter::default() };
    let html = &mut chapter.body;
    html.paragraph(&words::paragraph([dispatch::sentence(audit).as_str(), text!(report_audit_basis)]));
    audit.verdicts.iter().for_each(|verdict| add_verdict(context, audit, verdict, html));
    add_multiples(figures::responses(audit, scope), html);
    figures::flows(audit, scope).iter().for_each(|figure| html.figure(figure, Height::Low));
    add_multiples(figures::loads(audit, scope), html);
    match health::states_figure(&audit.health, scope) {
        Some(figure) => html.figure(&figure, Height::Full),
        None => html.within("header", |html| html.caption(&health::caption(&audit.health, scope))),
    }
    if let Some(mut table) = health::alarms_table(&audit.health, scope) {
        table.caption.title.clear();
        html.table(&table);
    }
    if audit.has_tasks() {
        add_statistics(statistics::table(audit, scope), html);
    }
    Some(chapter)
}

/// The page's table is too wide for paper, so its counts and its distributions each get a table of their own.
fn add_statistics(mut counts: Table, html: &mut Html) {
    let mut distributions = counts.clone();
    for key in Vec::from_iter(counts.columns.iter().skip(1).map(|column| column.key.clone())) {
        let other = if DISTRIBUTIONS.contains(&&*key) { &mut counts } else { &mut distributions };
        other.remove_column(&key);
    }
    counts.caption.notes.clear();
    distributions.caption.title.clear();
    html.table(&counts);
    html.table(&distributions);
}

fn add_verdict(context: &Context, audit: &Audit, verdict: &Verdict, html: &mut Html) {
    let mut worst = verdict.clone();
    worst.breaches.truncate(MAX_BREACHES);
    html.within("div class=item", |html| {
        html.within("p", |html| {
            html.element("strong", verdicts::title(verdict.principle));
            html.text(" ");
            html.badge(&verdicts::badge(verdict));
        });
        html.paragraph(&verdicts::reason(audit, verdict));
        if let Some(mut table) = verdicts::breaches_table(&worst, &context.scope) {
            let shown = worst.breaches.len();
            let total = worst.breach_count;
            table.caption.title.clear();
            table.caption.notes = Vec::from_iter((shown < total).then(|| text!(report_worst_breaches, shown, total)));
            html.table(&table);
        }
    });
}

fn add_multiples<C: Chart>(multiples: Option<SmallMultiples<C>>, html: &mut Html) {
    let Some(SmallMultiples { caption, parts }) = multiples else { return };
    html.within("header", |html| html.caption(&caption));
    for mut part in parts {
        let caption = &mut part.figure.caption;
        caption.notes =
            vec![text!(title_in_context, heading = std::mem::take(&mut caption.title), title = part.remark)];
        html.figure(&part.figure, Height::Low);
    }
}
