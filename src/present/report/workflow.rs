//! A workflow's headline figures, and its period at a glance.

use std::sync::Arc;

use super::html::Height;
use super::{Chapter, Context};
use crate::analysis::overview::{Glance, Totals};
use crate::present::overview;
use crate::view::View;
use crate::words::{self, text};

/// It is `None` if nothing passes the filter.
pub(super) fn headline(context: &Context) -> Option<Chapter> {
    let totals = |view: &View| Some(Option::as_ref(&context.data.overview(&view.overview_query()))?.totals);
    // The data set keeps the latest answer, which the section of the overview needs again.
    let before = context.before.as_ref().and_then(totals);
    let own = totals(context.view)?;

    let first_time = |totals: Totals| words::percent(totals.completed_first_time as f64 / totals.runs as f64);
    let Totals { runs, tasks, never_completed: never, .. } = own;
    let share = first_time(own);
    let result = match before.map(first_time) {
        Some(before) => text!(report_lead_runs_against, runs, tasks, share, before),
        None => text!(report_lead_runs, runs, tasks, share),
    };
    let never = (never > 0).then(|| text!(report_lead_never_completed, never));
    let mut chapter = Chapter { lead: words::paragraph([result, never.unwrap_or_default()]), ..Chapter::default() };
    let before = before.as_ref().map(overview::tiles).unwrap_or_default();
    chapter.body.tiles(context.against_before(overview::tiles(&own), &before));
    Some(chapter)
}

pub(super) fn overview(context: &Context) -> Option<Chapter> {
    let answer = context.data.overview(&context.view.overview_query());
    let mut chapter = Chapter::default();
    match Option::as_ref(&answer)?.glance.clone() {
        Glance::Cycles(calendar) => {
            let shown = calendar.families.len();
            let total = calendar.total_families;
            let days = calendar.earlier_days;
            let notes = [
                Some(text!(report_calendar_note).to_owned()),
                (shown < total).then(|| text!(overview_calendar_some_families, shown, total)),
                (days > 0).then(|| text!(report_calendar_earlier_days, days)),
            ];
            let mut figure = overview::calendar_figure(calendar, &context.scope);
            // The page's own note tells where to click.
            figure.caption.notes = vec![words::paragraph(notes.into_iter().flatten())];
            chapter.body.figure(&figure, Height::Full);
        }
        Glance::Jobs(traffic) => {
            let traffic = Arc::new(traffic);
            for figure in overview::traffic_figures(&traffic, &context.scope) {
                chapter.body.figure(&figure, Height::Low);
            }
            if let Some(figure) = overview::costs_figure(&traffic, &context.scope) {
                chapter.body.figure(&figure, Height::Full);
            }
        }
    }
    Some(chapter)
}
