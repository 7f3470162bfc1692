//! Deadlines: the share on time, the margins, and the misses.

mod command;
mod history;

use super::table::{Badge, Cell, Column, Row, Style, Target};
use super::{Caption, Part, Table};
use crate::analysis::deadlines::{
    DEADLINES_PER_PAGE, DeadlineSource, DeadlineState, Deadlines, ListedDeadline, Suggestion, Tally,
};
use crate::analysis::frame::Scope;
use crate::model::{Deadline, Span, Unit};
use crate::words::{self, phrase, text};
pub(crate) use command::{note_left_out, note_unusable, print};
pub use history::{introduction, margins_figure, misses_part, misses_table, tiles, tiles_caption};
pub(super) use history::{lost_time, main_cause};

/// Its target, made short and safe to show, and its time as it is typed.
pub fn target_and_time(deadline: &Deadline) -> (String, String) {
    (words::target(&deadline.target), Deadline::due_text(deadline.due))
}

/// "*/00/products by 06:30"
pub fn title(deadline: &Deadline) -> String {
    let (target, due) = target_and_time(deadline);
    text!(deadlines_title, target, due)
}

/// Says how to write a deadline that seems to be set whole days too early.
fn later_day_advice(deadline: &Deadline, later: Span) -> String {
    let (target, due) = target_and_time(deadline);
    text!(deadlines_later_day, target, due, later = Deadline::due_text(later))
}

pub fn state_badge(state: DeadlineState) -> Badge {
    let (text, class) = match state {
        DeadlineState::Met => (text!(deadlines_state_met), "complete"),
        DeadlineState::Missed => (text!(deadlines_state_missed), "failed"),
        DeadlineState::AtRisk => (text!(deadlines_state_at_risk), "warning"),
        DeadlineState::Pending => (text!(deadlines_state_pending), ""),
        DeadlineState::Unknown => (text!(deadlines_state_unknown), ""),
    };
    Badge { text, class, hint: None }
}

/// "*/00/products was on time on 26 of 28 cycles."
pub fn sentence(answer: &Deadlines) -> String {
    let (met, cycles) = answer.met_of_settled;
    let usable = answer.total - answer.unusable;
    let only = answer.chosen.as_ref().filter(|_| answer.total == 1);
    let verdict = match only.map(|only| (words::target(&only.deadline.target), &only.tally)) {
        _ if answer.total + answer.hidden == 0 => text!(deadlines_none).to_owned(),
        Some((_, Err(error))) => return error.to_string(),
        _ if usable == 0 => String::new(),
        _ if cycles == 0 => text!(deadlines_none_settled).to_owned(),
        Some((target, Ok(_))) => text!(deadlines_one_on_time, target, met, cycles),
        None => text!(deadlines_all_on_time, deadlines = usable, met, cycles),
    };
    let at_risk = answer.at_risk.as_ref().map(|(deadline, cycle, others)| {
        let (target, due) = target_and_time(deadline);
        text!(deadlines_at_risk, target, due, cycle = words::short_cycle(*cycle), others = *others)
    });
    let later_day = answer.chosen.as_ref().zip(answer.history.as_ref().and_then(|history| history.on_later_day));
    let sentences = [
        Some(verdict),
        later_day.map(|(chosen, later)| later_day_advice(&chosen.deadline, later)),
        at_risk,
        answer.first_error.as_ref().map(|error| text!(deadlines_unusable, count = answer.unusable, cause = error.0)),
        (answer.hidden > 0).then(|| text!(deadlines_hidden, count = answer.hidden)),
    ];
    words::paragraph(sentences.into_iter().flatten())
}

/// Which of the deadlines are listed.
pub fn part(answer: &Deadlines) -> Part {
    Part { page: answer.page, rows_per_page: DEADLINES_PER_PAGE, total_rows: answer.total }
}

fn share_on_time(tally: &Tally) -> Option<f64> {
    (tally.settled() > 0).then(|| tally.met as f64 / tally.settled() as f64)
}

/// One page of the deadlines. It is `None` for a single one, of which the rest of the view says all.
pub fn list_table(answer: &Deadlines, scope: &Scope) -> Option<Table> {
    let columns = [
        Column::new("target", phrase!(deadlines_column_target), Style::Prose),
        Column::new("deadline", phrase!(deadlines_column_due), Style::Number),
        Column::new("on_time", phrase!(deadlines_column_on_time), Style::Number),
        Column::new("share_on_time", phrase!(deadlines_column_share), Style::Number),
        Column::new("median_margin_s", phrase!(deadlines_median_margin), Style::Number),
        Column::new("latest", phrase!(deadlines_latest), Style::Plain),
        Column::new("source", phrase!(deadlines_column_source), Style::Plain),
    ];
    let row = |listed: &ListedDeadline| {
        let (target, due) = target_and_time(&listed.deadline);
        let link = Cell::Link(target, Box::new(Target::Deadline(listed.deadline.clone())));
        let tally = listed.tally.as_ref().ok();
        let latest = match &listed.tally {
            Ok(tally) => tally.latest.map_or(Cell::Missing, |(_, state)| Cell::Badge(state_badge(state))),
            Err(error) => {
                Cell::Badge(Badge { text: text!(deadlines_no_record), class: "warning", hint: Some(error.to_string()) })
            }
        };
        let cells = [
            link,
            Cell::text(due),
            tally.map_or(Cell::Missing, |tally| Cell::text(on_time(tally))),
            Cell::measure(tally.and_then(share_on_time), Unit::Share),
            Cell::Change(tally.and_then(|tally| tally.median_margin)),
            latest,
            Cell::text(match listed.source {
                DeadlineSource::File => text!(deadlines_source_file),
                DeadlineSource::User | DeadlineSource::UserOverFile => text!(deadlines_source_user),
            }),
        ];
        Row::new(cells).selected_if(Some(listed) == answer.chosen.as_ref())
    };
    let caption =
        Caption::new(text!(deadlines_list), scope).defined_as(text!(define_deadlines)).with_part(part(answer));
    (answer.total > 1).then(|| Table::new(caption, columns, answer.listed.iter().map(row).collect()))
}

/// "26 of 28"
fn on_time(tally: &Tally) -> String {
    text!(deadlines_met_of, met = tally.met, cycles = tally.settled())
}

/// What the button says that takes a deadline away.
pub fn drop_label(source: DeadlineSource) -> &'static str {
    match source {
        DeadlineSource::File => text!(deadlines_switch_off),
        DeadlineSource::User => text!(deadlines_remove),
        DeadlineSource::UserOverFile => text!(deadlines_back_to_file),
    }
}

/// "It usually ends at 05:51. Of 28 finished cycles, 26 ended by 06:15."
pub fn suggestion_reason(suggestion: &Suggestion) -> String {
    let Suggestion { deadline, tasks, met, ended, usual_end, counts_from_instant } = suggestion;
    let usual = usual_end.rounded(Span::MINUTE).max(Span::ZERO);
    let (tasks, met, cycles) = (*tasks, *met, *ended);
    if *counts_from_instant {
        let (usual, due) = (words::span(usual), words::span(deadline.due));
        return text!(deadlines_suggestion_reason_after, tasks, usual, met, cycles, due);
    }
    let (usual, due) = (Deadline::due_text(usual), Deadline::due_text(deadline.due));
    text!(deadlines_suggestion_reason, tasks, usual, met, cycles, due)
}
