//! Timeline: its sentence, its legend, and its figures for export.

use std::sync::Arc;

use super::chart::{FIGURE_WIDTH, Ink, Key, LabelledStrip, LabelledTimeline, Marker, TimelineChart, deadline_marker};
use super::{Caption, Figure};
use crate::analysis::frame::{Frame, Scope};
use crate::analysis::timeline::{Rows, RowsQuery};
use crate::model::{Outcome, Zone};
use crate::view::{Camera, View};
use crate::words::{self, text};

/// An exported timeline has at most this many rows, since a browser limits the height of a canvas.
const MAX_EXPORTED_ROWS: usize = 300;

/// The outcomes that at least one of the frame's attempts had.
fn outcomes(frame: &Frame) -> impl Iterator<Item = Outcome> {
    Outcome::ALL.into_iter().filter(|&outcome| frame.count(outcome) > 0)
}

/// "34 tasks made 36 attempts: 2 failed."
pub fn sentence(frame: &Frame) -> String {
    let tasks = frame.attendance.ran;
    let attempts = frame.attempts();
    let counted =
        |outcome| text!(timeline_outcome_count, count = frame.count(outcome), outcome = words::outcome(outcome));
    let outcomes = words::list(outcomes(frame).filter(|&outcome| outcome != Outcome::Complete).map(counted));
    let some = |count: usize, wording: fn(usize) -> String| (count > 0).then(|| wording(count));
    let made = if outcomes.is_empty() {
        text!(timeline_all_complete, tasks, attempts)
    } else {
        text!(timeline_not_all_complete, tasks, attempts, outcomes)
    };
    let sentences = [
        (tasks > 0).then_some(made),
        some(frame.attendance.missed_runs, |runs| text!(timeline_missed_runs, runs)),
        some(frame.attendance.did_not_run, |tasks| text!(timeline_did_not_run, tasks)),
        match frame.now {
            Some(now) if !now.is_log_end => some(frame.attendance.not_yet, |tasks| text!(now_still_to_come, tasks)),
            _ => some(frame.attendance.not_yet, |tasks| text!(timeline_not_yet, tasks)),
        },
    ];
    words::paragraph(sentences.into_iter().flatten())
}

/// The legend of the rows. It is that of the whole frame, so that it stays the same as they are scrolled.
pub fn legend(frame: &Frame, has_selection: bool) -> Vec<Key> {
    let mut keys = vec![Key::waited()];
    keys.extend(outcomes(frame).map(Key::Outcome));
    if frame.cyclic {
        keys.push(Key::usual_slot());
        if has_selection {
            keys.push(Key::critical_path());
        }
    }
    if frame.has_forecast {
        keys.extend([Key::Expected, Key::Range]);
    }
    if frame.has_deadlines {
        keys.push(Key::Deadline);
    }
    if frame.breaks.iter().next().is_some() {
        keys.push(Key::Fill(Ink::Grid, text!(timeline_key_break)));
    }
    keys
}

/// The upright lines through the rows. Where their labels would overlap, the first has its label.
pub fn markers(rows: &Rows, zone: Zone) -> Vec<Marker> {
    let deadlines = rows.deadlines.iter().map(|line| deadline_marker(line, zone));
    rows.now.map(|now| Marker::now(now, zone)).into_iter().chain(deadlines).collect()
}

/// The cycle that is shown, or else the first and the last.
fn shown_days(frame: &Frame) -> String {
    match frame.cycle {
        Some(cycle) => words::cycle(cycle),
        None => words::days(frame.days[0], frame.days[frame.days.len() - 1]),
    }
}

/// Asks for the rows of [`rows_figure`]. If there are too many for one figure, they begin at `first_row`.
pub fn rows_figure_query(view: &View, first_row: usize) -> RowsQuery {
    RowsQuery { first_row, row_count: MAX_EXPORTED_ROWS, width: FIGURE_WIDTH as usize, ..view.rows_query() }
}

/// The rows with their names and their clock, at the view's zoom.
pub fn rows_figure(frame: &Frame, rows: Arc<Rows>, view: &View) -> Figure<LabelledTimeline> {
    let days = shown_days(frame);
    let count = rows.rows.len();
    let title = if count < rows.total {
        text!(timeline_figure_part, days, first = rows.first + 1, last = rows.first + count, total = rows.total)
    } else {
        text!(timeline_figure, days)
    };
    let markers = markers(&rows, view.zone);
    let chart = LabelledTimeline {
        bars: TimelineChart::new(rows, Camera::new(frame.extent, frame.breaks, view.zoom).scale(), view.zone)
            .with_markers(markers),
        legend: legend(frame, view.task.is_some()),
    };
    let caption = Caption::new(title, &view.scope()).defined_as(text!(define_timeline)).with_note([sentence(frame)]);
    Figure::new(caption, text!(timeline_bars_description), chart)
}

/// How many attempts ran at once, over the frame's whole extent.
pub fn strip_figure(frame: Arc<Frame>, scope: &Scope) -> Figure<LabelledStrip> {
    let caption = Caption::new(text!(timeline_strip_figure, days = shown_days(&frame)), scope)
        .with_note([text!(timeline_strip_note)])
        .defined_as(text!(define_running_at_once));
    Figure::new(caption, text!(timeline_strip_description), LabelledStrip { frame, zone: scope.zone })
}
