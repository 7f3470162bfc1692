//! The findings, with their causes and the history of their tasks.

use std::sync::Arc;

use super::html::{Height, Html};
use super::{Chapter, Context};
use crate::analysis::detail::{Detail, DetailQuery};
use crate::analysis::findings::{Among, FINDINGS_PER_PAGE, FindingRow, Findings, FindingsQuery, Kind};
use crate::analysis::history::{HistoryQuery, Series};
use crate::analysis::keys::TaskKey;
use crate::present::table::Cell;
use crate::present::{deadlines, findings, task};
use crate::words::{self, text};

/// A list has at most this many findings.
const MAX_LISTED: usize = 12;
/// The first findings get a chart, for as long as there are fewer charts and bytes than this.
const MAX_CHARTS: usize = 4;
const MAX_BYTES_OF_CHARTS: usize = 200_000;

pub(super) fn chapter(context: &Context) -> Chapter {
    let lists: &[Among] = if context.data.summary.is_cluster { &[Among::Cluster, Among::Jobs] } else { &[Among::All] };
    let lists = Vec::from_iter(lists.iter().map(|&among| list(context, among)));
    let total: usize = lists.iter().map(|list| list.total).sum();
    let lead = lists.iter().find_map(|list| list.rows.first()).map(|first| {
        let finding = findings::description(&first.account);
        match name(context, first) {
            Some(task) => text!(report_lead_finding_of_task, total, task, finding),
            None => text!(report_lead_finding, total, finding),
        }
    });
    let mut chapter = Chapter { lead: lead.unwrap_or_default(), ..Chapter::default() };
    lists.iter().for_each(|list| add_list(context, list, &mut chapter.body));
    chapter
}

/// The first findings, as the page has them. Missed deadlines have their own section, and would crowd the others out.
fn list(context: &Context, among: Among) -> Findings {
    let Context { data, view, subject, .. } = context;
    let page = |page| {
        let query = FindingsQuery { filter: view.filter.clone(), among, page, deadlines: Vec::new() };
        Findings::of(data.judge(), &[data.findings()], &query)
    };
    let mut list = page(0);
    let wanted = if among == Among::Jobs { MAX_LISTED / 2 } else { MAX_LISTED }.min(list.total);
    list.rows.extend((1..wanted.div_ceil(FINDINGS_PER_PAGE)).flat_map(|number| page(number).rows));
    list.rows.truncate(wanted);
    list.rows.iter_mut().for_each(|row| subject.withhold(&mut row.account.circumstances.reason));
    list
}

/// A finding about a whole cluster is about no one task.
fn name(context: &Context, finding: &FindingRow) -> Option<String> {
    finding.jobs.is_none().then(|| Cell::Task(finding.task.clone()).as_shown(context.scope.zone))
}

fn add_list(context: &Context, list: &Findings, html: &mut Html) {
    let (heading, note) = findings::heading(list.among);
    if list.among == Among::Jobs {
        html.element("h3", heading);
    }
    let shown = list.rows.len();
    let cut = (shown < list.total).then(|| text!(report_first_findings, shown, total = list.total));
    html.element("p class=\"note intro\"", &words::paragraph([note, &cut.unwrap_or_default()]));

    let mut charted = Vec::<&TaskKey>::new();
    let mut has_sparklines = false;
    for finding in &list.rows {
        let name = name(context, finding);
        let has_room = charted.len() < MAX_CHARTS && html.bytes() < MAX_BYTES_OF_CHARTS;
        let wants_chart = has_room && list.among == Among::All && name.is_some() && !charted.contains(&&finding.task);
        let chart = wants_chart.then(|| chart(context, finding)).flatten();
        charted.extend(chart.is_some().then_some(&finding.task));
        html.within("div class=item", |html| {
            if chart.is_none() && name.is_some() && finding.sparkline.len() > 1 {
                html.sparkline(&finding.sparkline);
                has_sparklines = true;
            }
            html.within("p", |html| {
                html.badge(&findings::badge(finding.account.symptom.kind()));
                html.element("strong", name.as_deref().unwrap_or_default());
                html.text(" ");
                html.element("span class=account", &findings::description(&finding.account));
            });
            html.note(&cause(context, finding).unwrap_or_default());
            html.append(chart.unwrap_or_default());
        });
    }
    let sparklines = if has_sparklines { text!(report_sparklines) } else { "" };
    html.note(&words::paragraph([&findings::status(list), sparklines]));
}

/// Where a late run lost its time, as its panel on the timeline has it.
fn cause(context: &Context, finding: &FindingRow) -> Option<String> {
    let (run, _) = finding.run.clone().filter(|_| finding.account.symptom.kind() == Kind::Late)?;
    let query = DetailQuery { task: finding.task.clone(), run: Some(run) };
    let why = context.data.trace(|tracer| Detail::of(tracer, context.data.ahead(), &query))?.why?;
    deadlines::lost_time(&why)
}

/// The task's starts for a late one, and else its run times. It is `None` if the task has no history of its own.
fn chart(context: &Context, finding: &FindingRow) -> Option<Html> {
    let query = HistoryQuery { task: Some(finding.task.clone()), ..context.view.history_query() };
    let history = context.data.history(&query)?;
    if matches!(history.series, Series::Peers(_)) || history.columns.len() < 2 {
        return None;
    }
    let history = Arc::new(history);
    let cut = task::about_columns_left_out(&history);
    let mut html = Html::default();
    if finding.account.symptom.kind() == Kind::Late {
        let mut figure = task::clock_figure(&history, &context.scope)?;
        figure.caption.title.clear();
        html.figure(&figure, Height::Low);
    } else {
        let mut figure = task::duration_figure(&history, &context.scope);
        figure.caption.title.clear();
        html.figure(&figure, Height::Low);
    }
    html.note(&cut.unwrap_or_default());
    Some(html)
}
