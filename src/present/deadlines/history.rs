//! One deadline: its tiles, its margins and its misses.

use std::sync::Arc;

use super::{on_time, share_on_time, state_badge, title};
use crate::analysis::causes;
use crate::analysis::deadlines::{DeadlineHistory, Halves, MISSES_PER_PAGE, Miss, Tally};
use crate::analysis::frame::Scope;
use crate::analysis::keys::RunKey;
use crate::model::{Deadline, Span, Zone};
use crate::present::chart::MarginChart;
use crate::present::run_detail::{cause, delay_sentence, short_name};
use crate::present::table::{Cell, Column, Row, Style, Target};
use crate::present::{Caption, Figure, Part, Table, Tile, findings};
use crate::words::{self, phrase, text};

/// A miss names at most this many parts of its delay. Its run's panel on the timeline has them all.
const MAX_NAMED_PARTS: usize = 3;

/// "It covers 4 tasks, and counts from each cycle’s midnight in UTC."
pub fn introduction(history: &DeadlineHistory, tally: &Tally) -> String {
    let tasks = history.tasks;
    let counts = match history.clock {
        Some(zone) if history.columns.iter().any(|column| column.cycle.is_instant()) => {
            text!(deadlines_counts_from_either, tasks, zone)
        }
        Some(zone) => text!(deadlines_counts_from_midnight, tasks, zone),
        None => text!(deadlines_counts_from_instant, tasks),
    };
    let unknown = (tally.unknown > 0).then(|| text!(deadlines_unknown_cycles, cycles = tally.unknown));
    words::paragraph([counts].into_iter().chain(unknown))
}

fn rough_change(span: Span) -> String {
    words::change(if span.abs() < Span::MINUTE { span } else { span.rounded(Span::MINUTE) })
}

pub fn tiles(history: &DeadlineHistory, tally: &Tally) -> Vec<Tile> {
    let share = share_on_time(tally).map(words::percent);
    let open = (tally.open > 0).then(|| text!(deadlines_open_cycles, cycles = tally.open));
    let margin = tally.median_margin.map_or(words::DASH.to_owned(), rough_change);
    let mut tiles = vec![
        Tile::new(
            text!(deadlines_column_on_time),
            on_time(tally),
            words::list(share.into_iter().chain(open)),
            text!(define_on_time),
        ),
        Tile::new(text!(deadlines_median_margin), margin, text!(deadlines_margin_note), text!(define_median_margin)),
    ];
    tiles.extend(history.halves.map(|Halves { cycles, earlier, later }| {
        let note = text!(deadlines_trend_note, cycles, earlier = rough_change(earlier), later = rough_change(later));
        Tile::new(text!(deadlines_trend), rough_change(later - earlier), note, text!(define_margin_trend))
    }));
    tiles.extend(tally.latest.map(|(cycle, state)| {
        Tile::new(
            text!(deadlines_latest),
            state_badge(state).text,
            words::brief_cycle(cycle, history.spans_years),
            text!(define_latest_cycle),
        )
    }));
    tiles
}

/// It is `None` if there is no cycle within the dates.
pub fn margins_figure(deadline: &Deadline, history: &DeadlineHistory, scope: &Scope) -> Option<Figure<MarginChart>> {
    let cycles = history.cycles_per_column;
    let has_unfinished = history.columns.iter().any(|column| column.ended.is_none());
    let notes = [
        Some(text!(deadlines_figure_note).to_owned()),
        has_unfinished.then(|| text!(deadlines_figure_squares).to_owned()),
        (cycles > 1).then(|| text!(deadlines_figure_shared, cycles)),
    ];
    let caption = Caption::new(text!(deadlines_figure), scope)
        .defined_as(text!(define_margins))
        .under(title(deadline))
        .with_note(notes.into_iter().flatten());
    let chart = MarginChart { history: Arc::new(history.clone()), zone: scope.zone };
    (!history.columns.is_empty()).then(|| Figure::new(caption, text!(deadlines_figure_description), chart))
}

/// Which of the misses are shown.
pub fn misses_part(history: &DeadlineHistory, tally: &Tally) -> Part {
    Part { page: history.page_of_misses, rows_per_page: MISSES_PER_PAGE, total_rows: tally.missed }
}

/// It is `None` if there is no miss.
pub fn misses_table(deadline: &Deadline, history: &DeadlineHistory, tally: &Tally, scope: &Scope) -> Option<Table> {
    let columns = [
        Column::new("cycle", phrase!(timeline_cycle), Style::Plain),
        Column::new("ended", phrase!(tip_ended), Style::Plain),
        Column::new("margin_s", phrase!(deadlines_column_margin), Style::Number),
        Column::new("why", phrase!(deadlines_column_why), Style::Prose),
    ];
    let caption = Caption::new(text!(deadlines_misses), scope)
        .defined_as(text!(define_misses))
        .under(title(deadline))
        .with_note([text!(deadlines_misses_note), &text!(times_in_zone, zone = scope.zone)])
        .with_part(misses_part(history, tally));
    let rows = history.misses.iter().map(|miss| miss_row(history, miss, scope.zone));
    (!history.misses.is_empty()).then(|| Table::new(caption, columns, rows.collect()))
}

fn miss_row(history: &DeadlineHistory, miss: &Miss, zone: Zone) -> Row<'static> {
    let on = &miss.on;
    let run = Target::Run { task: on.task.clone(), run: RunKey::on(on.cycle), extent: None, cyclic: true };
    Row::new([
        Cell::Link(words::brief_cycle(on.cycle, history.spans_years), Box::new(run)),
        on.ended.map_or(Cell::Missing, |ended| Cell::text(words::time_on(on.cycle, ended, zone))),
        Cell::Change(on.margin()),
        Cell::text(account(miss)),
    ])
}

/// Why it was missed, as the run's own panel or a finding tells it.
fn account(miss: &Miss) -> String {
    let task = short_name(&miss.on.task);
    if miss.on.ended.is_none() {
        let unfinished = text!(deadlines_miss_unfinished, task, others = miss.on.unfinished - 1);
        let finding = miss.finding.as_ref().map(|(root, account)| {
            text!(deadlines_miss_finding, task = root.path, finding = findings::description(account))
        });
        return words::paragraph([unfinished].into_iter().chain(finding));
    }
    let last = text!(deadlines_miss_last_task, task);
    let Some(why) = &miss.why else { return words::paragraph([last.as_str(), text!(deadlines_miss_too_few_cycles)]) };
    if miss.on.margin().is_some_and(|margin| !why.explains(margin.abs())) {
        return words::paragraph([last.as_str(), &delay_sentence(why), text!(deadlines_miss_usually_late)]);
    }
    words::paragraph([last, delay_sentence(why)].into_iter().chain(lost_time(why)))
}

/// Names the largest parts of a delay. It is `None` if no part is large enough.
pub(in crate::present) fn lost_time(why: &causes::Why) -> Option<String> {
    let delays = why.parts.iter().filter(|part| part.span > Span::ZERO).take(MAX_NAMED_PARTS);
    let parts = words::list(delays.map(named_part));
    (!parts.is_empty()).then(|| text!(deadlines_miss_parts, parts))
}

/// "fetch was submitted late (+1 h 14 min)"
fn named_part(part: &causes::Part) -> String {
    text!(deadlines_miss_part, cause = cause(part, &short_name(&part.task)), by = rough_change(part.span))
}

pub(in crate::present) fn main_cause(part: &causes::Part) -> String {
    text!(findings_deadline_cause, part = named_part(part))
}

pub fn tiles_caption(deadline: &Deadline, scope: &Scope) -> Caption {
    Tile::caption(scope).under(title(deadline))
}
