//! The deadlines, and the history of those that were missed most.

use std::cmp::Reverse;

use super::html::{Height, Html};
use super::{Chapter, Context};
use crate::analysis::deadlines::{Deadlines, DeadlinesQuery, ListedDeadline};
use crate::model::Deadline;
use crate::present::deadlines;
use crate::support::sorting::Sorting;
use crate::words::{self, text};

/// At most this many deadlines get their chart and their misses.
const MAX_DETAILED: usize = 3;

pub(super) fn chapter(context: &Context) -> Chapter {
    let answer = Deadlines::of(context.data, &context.view.deadlines_query());
    let sentence = deadlines::sentence(&answer);
    let before = context.before.as_ref().map(|view| Deadlines::of(context.data, &view.deadlines_query()));
    let before = before.map(|before| before.met_of_settled).filter(|&(_, cycles)| cycles > 0);
    let before = before.map(|(met, cycles)| text!(report_lead_deadlines_before, met, cycles));
    let (_, settled) = answer.met_of_settled;
    let mut chapter = Chapter::default();
    if settled > 0 {
        let counted = Deadlines { first_error: None, at_risk: None, hidden: 0, ..answer.clone() };
        chapter.lead = words::paragraph([deadlines::sentence(&counted), before.unwrap_or_default()]);
    }
    chapter.body.paragraph(&sentence);
    if let Some(mut table) = deadlines::list_table(&answer, &context.scope) {
        // "Set by you" would address the reader.
        table.remove_column("source");
        table.caption.title.clear();
        chapter.body.table(&table);
    }

    let misses = |listed: &ListedDeadline| listed.tally.as_ref().map_or(0, |tally| tally.missed);
    let others = answer.listed.iter().filter(|&listed| misses(listed) > 0 && Some(listed) != answer.chosen.as_ref());
    let mut detailed = Vec::from_iter(answer.chosen.iter().chain(others));
    detailed.order_by_key(|listed| Reverse(misses(listed)));
    if detailed.len() > MAX_DETAILED || deadlines::part(&answer).is_partial() {
        chapter.body.note(&text!(report_deadlines_in_detail, shown = detailed.len().min(MAX_DETAILED)));
    }
    for listed in detailed.into_iter().take(MAX_DETAILED) {
        add_history(context, &listed.deadline, &mut chapter.body);
    }
    chapter
}

fn add_history(context: &Context, deadline: &Deadline, html: &mut Html) {
    let query = DeadlinesQuery { chosen: Some(deadline.clone()), ..context.view.deadlines_query() };
    let answer = Deadlines::of(context.data, &query);
    let Some((mut history, tally)) = answer.history.zip(answer.chosen.and_then(|chosen| chosen.tally.ok())) else {
        return;
    };
    for (_, account) in history.misses.iter_mut().filter_map(|miss| miss.finding.as_mut()) {
        context.subject.withhold(&mut account.circumstances.reason);
    }
    html.element("h3", &deadlines::title(deadline));
    html.element("p class=\"note intro\"", &deadlines::introduction(&history, &tally));
    html.tiles(context.against_before(deadlines::tiles(&history, &tally), &[]));
    if let Some(mut figure) = deadlines::margins_figure(deadline, &history, &context.scope) {
        figure.caption.title.clear();
        html.figure(&figure, Height::Low);
    }
    if let Some(mut table) = deadlines::misses_table(deadline, &history, &tally, &context.scope) {
        table.caption.title.clear();
        table.caption.notes = vec![text!(report_misses_note).to_owned()];
        html.table(&table);
    }
}
