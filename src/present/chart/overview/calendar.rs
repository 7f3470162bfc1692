//! A row for each family and a column for each day, coloured by how late the family finished.

use std::sync::Arc;

use crate::analysis::judge::Verdict;
use crate::analysis::overview::{Calendar, FamilyDay};
use crate::model::{Outcome, Span, Zone};
use crate::present::chart::scene::{Align, Rect, Scene, Size, shortened, text_width};
use crate::present::chart::{Chart, Ink, Key, Numbers, Tip};
use crate::present::table::{Cell, Column, Row, Style};
use crate::support::text::printable;
use crate::words::{self, phrase, text};

/// A longer delay than this gets the strongest colour. The legend's wording names it.
const VERY_LATE_AFTER: Span = Span::seconds(30 * 60);
/// The cross in the cell of a missed cycle is at most this large.
const MAX_CROSS_SIZE: f64 = 8.0;
/// The stripe that marks a retry is this tall.
const STRIPE_HEIGHT: f64 = 4.0;

const ROW_HEIGHT: f64 = 22.0;
/// The most of the chart's width that the families' names may take.
const MAX_NAMES_SHARE: f64 = 0.36;
const NAMES_GAP: f64 = 6.0;
const MAX_DAY_WIDTH: f64 = 44.0;
/// Days that are no wider than this have a thinner gap between them.
const NARROW_DAY_WIDTH: f64 = 9.0;
/// The room that one date under the chart needs.
const DATE_WIDTH: f64 = 64.0;

#[derive(Clone, PartialEq)]
pub struct CalendarChart {
    pub calendar: Arc<Calendar>,
    pub zone: Zone,
}

/// One cell, by its places among the calendar's families and days.
#[derive(Clone, Copy, PartialEq)]
pub struct CalendarMark {
    pub family: usize,
    pub day: usize,
}

/// How a family's day went.
#[derive(Clone, Copy, PartialEq)]
enum Grade {
    OnTime,
    TooFewRuns,
    Late,
    VeryLate,
    /// A run never completed, had to be forced complete, or is still open.
    Ended(Outcome),
    DidNotRun,
}

impl Grade {
    fn of(day: &FamilyDay) -> Grade {
        let counts = day.counts;
        match day.verdict {
            _ if counts.never_completed > 0 => Grade::Ended(Outcome::Failed),
            _ if counts.forced_complete > 0 => Grade::Ended(Outcome::ForcedComplete),
            _ if counts.did_not_run > 0 => Grade::DidNotRun,
            Verdict::StandsOut(delay) if delay > VERY_LATE_AFTER => Grade::VeryLate,
            Verdict::StandsOut(_) => Grade::Late,
            _ if counts.still_open > 0 => Grade::Ended(Outcome::Running),
            Verdict::TooFewRuns => Grade::TooFewRuns,
            Verdict::AsUsual => Grade::OnTime,
        }
    }

    fn draw(self, scene: &mut Scene<CalendarMark>, cell: Rect) {
        match self {
            Grade::OnTime => scene.fill(cell, ON_TIME_INK),
            Grade::TooFewRuns => scene.outline(cell, TOO_FEW_RUNS_INK),
            Grade::Late => scene.fill(cell, LATE_INK),
            Grade::VeryLate => scene.fill(cell, VERY_LATE_INK),
            Grade::Ended(outcome) => scene.bar(cell, outcome),
            Grade::DidNotRun => scene.absence(cell.centre(), cell.width().min(MAX_CROSS_SIZE)),
        }
    }

    fn key(self) -> Key {
        match self {
            Grade::OnTime => Key::Fill(ON_TIME_INK, text!(overview_key_on_time)),
            Grade::TooFewRuns => Key::Outline(TOO_FEW_RUNS_INK, text!(overview_key_too_few_runs)),
            Grade::Late => Key::Fill(LATE_INK, text!(overview_key_late)),
            Grade::VeryLate => Key::Fill(VERY_LATE_INK, text!(overview_key_very_late)),
            Grade::Ended(outcome) => Key::Outcome(outcome),
            Grade::DidNotRun => Key::DidNotRun,
        }
    }
}

const TOO_FEW_RUNS_INK: Ink = Ink::Muted;
const RETRY_INK: Ink = Ink::Muted;
const ON_TIME_INK: Ink = Ink::Band;
const LATE_INK: Ink = Ink::Path;
const VERY_LATE_INK: Ink = Ink::Unusual;

impl CalendarChart {
    /// It is `None` if nothing in the family ran on that day.
    pub fn cell(&self, mark: CalendarMark) -> Option<&FamilyDay> {
        self.calendar.families.get(mark.family)?.days.get(mark.day)?.as_ref()
    }

    fn cells(&self) -> impl Iterator<Item = &FamilyDay> {
        self.calendar.families.iter().flat_map(|family| &family.days).flatten()
    }
}

impl Chart for CalendarChart {
    type Mark = CalendarMark;

    /// The dates take one more row.
    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| (chart.calendar.families.len() + 1) as f64 * ROW_HEIGHT);

    fn scene(&self, size: Size) -> Scene<CalendarMark> {
        let Calendar { days, families, .. } = &*self.calendar;
        let mut scene = Scene::new(size);
        let widest_name = families.iter().map(|family| text_width(&family.name)).fold(0.0, f64::max);
        let left = widest_name.min(MAX_NAMES_SHARE * size.width) + NAMES_GAP;
        let day_width = ((size.width - left) / days.len() as f64).min(MAX_DAY_WIDTH);
        let gap = if day_width > NARROW_DAY_WIDTH { 2.0 } else { 1.0 };
        let x = |day: usize| left + day as f64 * day_width;

        for (row, family) in families.iter().enumerate() {
            let top = row as f64 * ROW_HEIGHT;
            let name = shortened(&printable(&family.name), left - NAMES_GAP);
            scene.text(name, (0.0, top + ROW_HEIGHT / 2.0), Align::Left, Ink::Muted);
            for (day, family_day) in family.days.iter().enumerate() {
                let Some(family_day) = family_day else { continue };
                let cell = Rect::between((x(day), x(day + 1) - gap), (top + 1.0, top + ROW_HEIGHT - 1.0));
                Grade::of(family_day).draw(&mut scene, cell);
                if family_day.counts.completed_after_failure > 0 {
                    scene.fill(Rect { top: cell.bottom - STRIPE_HEIGHT, ..cell }, RETRY_INK);
                }
                scene.mark(cell, CalendarMark { family: row, day });
            }
        }

        let dates_middle = (families.len() as f64 + 0.5) * ROW_HEIGHT + 1.0;
        let days_per_date = (DATE_WIDTH / day_width).ceil().max(1.0) as usize;
        for (index, day) in days.iter().enumerate().step_by(days_per_date) {
            let centre = (x(index) + day_width / 2.0, dates_middle);
            scene.text(words::short_date(day.date()), centre, Align::Centre, Ink::Muted);
        }
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let occurs = |grade: &Grade| self.cells().any(|day| Grade::of(day) == *grade);
        let scale = [Grade::OnTime, Grade::Late, Grade::VeryLate];
        let scale = scale.into_iter().filter(|_| scale.iter().any(occurs));
        let ended = [Outcome::Failed, Outcome::ForcedComplete, Outcome::Running].map(Grade::Ended);
        let others = ended.into_iter().chain([Grade::DidNotRun, Grade::TooFewRuns]).filter(occurs);
        let has_retries = self.cells().any(|day| day.counts.completed_after_failure > 0);
        let retries = has_retries.then(|| Key::Fill(RETRY_INK, text!(overview_key_retried)));
        scale.chain(others).map(Grade::key).chain(retries).collect()
    }

    fn numbers(&self) -> Option<Numbers> {
        let columns = vec![
            Column::new("family", phrase!(overview_column_family), Style::Path),
            Column::new("date", phrase!(overview_column_date), Style::Plain),
            Column::new("worst_task", phrase!(overview_tip_worst), Style::Path),
            Column::new("finished", phrase!(overview_tip_finished), Style::Number),
            Column::new("usually", phrase!(overview_tip_usually), Style::Number),
            Column::new("late_s", phrase!(overview_tip_late_by), Style::Number),
            Column::new("never_completed", phrase!(overview_tip_never_completed), Style::Number),
            Column::new("forced_complete", phrase!(overview_tip_forced_complete), Style::Number),
            Column::new("retried", phrase!(overview_tip_retried), Style::Number),
            Column::new("did_not_run", phrase!(overview_tip_did_not_run), Style::Number),
            Column::new("still_open", phrase!(overview_tip_still_open), Style::Number),
        ];
        let mut rows = Vec::new();
        for family in &self.calendar.families {
            for (&date, day) in self.calendar.days.iter().zip(&family.days) {
                let Some(FamilyDay { worst_task, finish, verdict, counts, .. }) = day else { continue };
                rows.push(Row::new([
                    Cell::text(family.name.clone()),
                    Cell::Day(date),
                    Cell::Task(worst_task.clone()),
                    Cell::Clock(finish.map(|finish| finish.actual)),
                    Cell::Clock(finish.map(|finish| finish.usual)),
                    Cell::Seconds(verdict.by()),
                    Cell::Count(counts.never_completed),
                    Cell::Count(counts.forced_complete),
                    Cell::Count(counts.completed_after_failure),
                    Cell::Count(counts.did_not_run),
                    Cell::Count(counts.still_open),
                ]));
            }
        }
        Some((columns, rows))
    }

    fn tip(&self, mark: CalendarMark) -> Option<Tip> {
        let cell = self.cell(mark)?;
        let family = printable(&self.calendar.families[mark.family].name).into_owned();
        let clock = |time: Span| text!(overview_tip_clock, clock = words::clock(time), zone = self.zone);
        let runs = |runs: usize| (runs > 0).then(|| text!(overview_count_of_runs, runs));
        let missed = (cell.counts.did_not_run > 0).then(|| text!(count_tasks, count = cell.counts.did_not_run));
        let tip = Tip::new(family, text!(overview_tip_open_day))
            .with(text!(overview_tip_cycle), words::cycle(cell.worst_cycle))
            .with(text!(overview_tip_worst), printable(&cell.worst_task.path).into_owned())
            .with(text!(overview_tip_finished), cell.finish.map(|finish| clock(finish.actual)))
            .with(text!(overview_tip_usually), cell.finish.map(|finish| clock(finish.usual)))
            .with(text!(overview_tip_late_by), cell.verdict.by().map(words::rough_span))
            .with(text!(overview_tip_never_completed), runs(cell.counts.never_completed))
            .with(text!(overview_tip_forced_complete), runs(cell.counts.forced_complete))
            .with(text!(overview_tip_retried), runs(cell.counts.completed_after_failure))
            .with(text!(overview_tip_did_not_run), missed)
            .with(text!(overview_tip_still_open), runs(cell.counts.still_open));
        Some(tip)
    }
}
