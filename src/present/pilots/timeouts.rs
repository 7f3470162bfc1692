//! Pilots as they would have run with other timeouts.

use serde::Serialize;

use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::model::Span;
use crate::present::chart::Plot;
use crate::present::table::{Cell, Column, Lead, Row, Style};
use crate::present::{Caption, Figure, Printed, Printer, ReportError, Table};
use crate::simulate::{LoggedTimeout, PilotRules, Replayed, Timeouts, TimeoutsQuery};
use crate::words::{self, phrase, text};

/// Which timeout is best, and which one the pilots really had.
pub fn sentence(timeouts: &Timeouts) -> String {
    let real = match timeouts.logged {
        Some(LoggedTimeout { timeout, pilots, agreeing }) if agreeing < pilots => {
            text!(pilots_logged_timeout_of_some, timeout = timeout.worded(), agreeing, pilots)
        }
        Some(logged) => text!(pilots_logged_timeout, timeout = logged.timeout.worded()),
        None if timeouts.is_chosen => String::new(),
        None => text!(pilots_assumed_timeout, timeout = timeouts.chosen.timeout_setting().worded()),
    };
    words::paragraph([advice(timeouts), real, misfit(timeouts).unwrap_or_default()])
}

/// Says so if the replay of the real timeout is not what happened, as when pilots were started side by side.
fn misfit(Timeouts { chosen, logged, real_pilots, .. }: &Timeouts) -> Option<String> {
    let is_real_timeout = logged.is_some_and(|logged| logged.timeout.0 == chosen.timeout);
    (is_real_timeout && chosen.pilots != *real_pilots)
        .then(|| text!(pilots_replay_differs, replayed = chosen.pilots, real = *real_pilots))
}

/// "A timeout of 10 min loses the least time. …", or that the user's own timeout is as good.
fn advice(Timeouts { chosen, suggested, .. }: &Timeouts) -> String {
    let chosen_timeout = chosen.timeout_setting().worded();
    if chosen.lost() == suggested.lost() {
        return text!(pilots_keep_timeout, chosen_timeout);
    }
    let idle_change = suggested.idle - chosen.idle;
    let queueing_change = suggested.queued - chosen.queued;
    text!(
        pilots_change_timeout,
        suggested_timeout = suggested.timeout_setting().worded(),
        chosen_timeout,
        idle = words::rough_span(idle_change),
        idle_direction = direction(idle_change),
        queueing = words::rough_span(queueing_change),
        queueing_direction = direction(queueing_change),
    )
}

/// The key of the catalogue's variant for a change of this sign.
fn direction(change: Span) -> &'static str {
    match change {
        Span::ZERO => "same",
        _ if change < Span::ZERO => "less",
        _ => "more",
    }
}

pub fn figure(timeouts: &Timeouts, scope: &Scope) -> Figure<Plot> {
    let caption = Caption::new(text!(pilots_trade_off), scope)
        .defined_as(text!(define_timeouts))
        .with_note([text!(pilots_trade_off_note)]);
    Figure::new(caption, text!(pilots_trade_off_description), Plot::of_timeouts(timeouts))
}

/// Of the timeouts that need as many pilots, only the shortest has a row. The user's and the suggested one always do.
pub fn table(Timeouts { replays, chosen, suggested, .. }: &Timeouts, scope: &Scope) -> Table {
    let columns = [
        Column::new("timeout", phrase!(pilots_column_timeout), Style::Name),
        Column::new("pilots", phrase!(pilots_column_pilots), Style::Number),
        Column::new("idle_s", phrase!(pilots_column_idle), Style::Number),
        Column::new("queued_s", phrase!(pilots_column_queueing), Style::Number),
        Column::new("mean_delay_s", phrase!(pilots_column_delay), Style::Number),
    ];
    let row = |replayed: &Replayed| {
        let timeout = replayed.timeout_setting().worded();
        let cells = [
            Cell::text(if replayed == suggested { text!(pilots_suggested, timeout) } else { timeout }),
            Cell::Count(replayed.pilots),
            Cell::Seconds(Some(replayed.idle)),
            Cell::Seconds(Some(replayed.queued)),
            Cell::Seconds(Some(replayed.mean_delay)),
        ];
        Row::new(cells).selected_if(replayed == chosen)
    };
    let mut shown = replays.clone();
    shown.dedup_by(|longer, kept| longer.pilots == kept.pilots && longer != chosen && longer != suggested);
    Table::new(
        Caption::new(text!(pilots_timeouts_table), scope).defined_as(text!(define_timeouts)),
        columns,
        shown.iter().map(row).collect(),
    )
}

/// The first fields of the JSON output.
#[derive(Serialize)]
struct Figures {
    suggested_s: f64,
}

/// Writes a row for every timeout.
pub(crate) fn print(data: &DataSet, scope: &Scope, rules: PilotRules, out: &mut Printer) -> Printed {
    let query = TimeoutsQuery { filter: scope.filter.clone(), zone: scope.zone, rules };
    let timeouts = Timeouts::of(super::loaded_pilots(data)?, &query)
        .ok_or_else(|| ReportError::Data(text!(pilots_nothing_to_replay).to_owned()))?;
    let rows = timeouts.replays.iter().map(|replayed| {
        Row::new([
            Cell::Seconds(Some(replayed.timeout)),
            Cell::Count(replayed.pilots),
            Cell::Seconds(Some(replayed.busy)),
            Cell::Seconds(Some(replayed.idle)),
            Cell::Seconds(Some(replayed.queued)),
            Cell::Seconds(Some(replayed.mean_delay)),
        ])
    });
    let columns = ["timeout_s", "pilots", "busy_s", "idle_s", "queued_s", "mean_delay_s"].map(Column::field);
    let table = Table::new(Caption::new(text!(pilots_timeouts_table), scope), columns, rows);
    let figures = Figures { suggested_s: timeouts.suggested.timeout.secs_f64() };
    out.table_after(Lead { figures: &figures, rows_key: "timeouts", sentence: sentence(&timeouts) }, table)
}
