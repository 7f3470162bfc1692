//! A table's values, each with one form for scripts and one for people.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use crate::analysis::condition::Condition;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::tasks::Spark;
use crate::model::{Cycle, Day, Deadline, Span, Time, Unit, Window, Zone};
use crate::support::text::printable;
use crate::view::View;
use crate::words::{self, text};

/// People see a list of up to this many items whole.
const MAX_LISTED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    /// A value that is not known. It is empty in CSV, `null` in JSON, and a dash on the page.
    Missing,
    Text(Cow<'a, str>),
    List(Vec<String>),
    Count(usize),
    /// A number that people see as scripts do.
    Amount(Option<f64>),
    /// A number that people see in its unit.
    Measure(f64, Unit),
    Day(Day),
    Time(Option<Time>),
    Seconds(Option<Span>),
    /// Seconds, which people see with their sign.
    Change(Option<Span>),
    /// A time counted from a cycle's instant, or from its date's midnight.
    Clock(Option<Span>),
    /// A time counted from a cycle's instant, which people see as "1 h after the cycle".
    Offset(Span),
    /// A task's path, which on the page leads to its history.
    Task(TaskKey),
    Link(String, Box<Target>),
    Badge(Badge),
    /// A badge in the colour of warnings, for text that holds a figure.
    Warning(String),
    /// Only the page shows it.
    Sparkline(Vec<Option<Spark>>),
    /// Several values, with spaces between them.
    Joined(Vec<Cell<'a>>),
    /// A value, and small print under it.
    WithAside(Box<Cell<'a>>, String),
}

/// A word on a coloured ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub text: &'static str,
    /// The class that gives it its colour in `style/`, such as `failed` or `warning`. It may be empty.
    pub class: &'static str,
    /// What the pointer shows on it.
    pub hint: Option<String>,
}

/// Where a link in a table leads.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// To a run on the timeline, as [`View::open_run`] shows it.
    Run { task: TaskKey, run: RunKey, extent: Option<Window>, cyclic: bool },
    /// To the same view, with this task selected.
    Select(TaskKey),
    /// To the same view, with the pilot of this number chosen.
    Pilot(usize),
    /// To the same view, with only the attempts that meet these.
    Narrow(Vec<Condition>),
    /// To the history of this deadline.
    Deadline(Deadline),
}

impl Target {
    pub fn apply(&self, view: &mut View) {
        match self {
            Target::Run { task, run, extent, cyclic } => view.open_run(task.clone(), run.clone(), *extent, *cyclic),
            Target::Select(task) => view.reveal(task.clone()),
            Target::Pilot(number) => view.pilot = Some(*number),
            Target::Narrow(conditions) => view.narrow_to(conditions),
            Target::Deadline(deadline) => view.open_deadline(deadline.clone()),
        }
    }
}

impl<'a> Cell<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>) -> Cell<'a> {
        Cell::Text(text.into())
    }

    /// The instant of a cycle in a schedule. It is missing for a date.
    pub fn cycle_time(cycle: Option<Cycle>) -> Cell<'a> {
        Cell::Time(cycle.filter(|cycle| cycle.is_scheduled()).and_then(Cycle::instant))
    }

    pub fn measure(value: Option<f64>, unit: Unit) -> Cell<'a> {
        value.map_or(Cell::Amount(None), |value| Cell::Measure(value, unit))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Cell::Count(_) | Cell::Amount(_) | Cell::Measure(..) | Cell::Seconds(_) | Cell::Change(_))
    }

    /// Whether it may hold users' text.
    pub(super) fn is_text(&self) -> bool {
        !self.is_number() && !matches!(self, Cell::Day(_) | Cell::Time(_) | Cell::Clock(_) | Cell::Offset(_))
    }

    fn is_missing(&self) -> bool {
        matches!(
            self,
            Cell::Missing
                | Cell::Amount(None)
                | Cell::Time(None)
                | Cell::Seconds(None)
                | Cell::Change(None)
                | Cell::Clock(None)
        )
    }

    /// The exact value, as `docs/command-line.md` promises it.
    pub(super) fn for_scripts(&self) -> Cow<'_, str> {
        match self {
            Cell::Text(text) => Cow::Borrowed(text),
            Cell::List(items) => Vec::from_iter(items.iter().map(|item| quoted_if_spaced(item))).join(" ").into(),
            Cell::Count(count) => count.to_string().into(),
            // An integer is much quicker to write than a float.
            Cell::Amount(Some(whole)) | Cell::Measure(whole, _) if f64::from(*whole as u32) == *whole => {
                (*whole as u32).to_string().into()
            }
            Cell::Amount(Some(amount)) | Cell::Measure(amount, _) => amount.to_string().into(),
            Cell::Day(day) => day.to_string().into(),
            Cell::Time(Some(time)) => time.to_rfc3339().into(),
            Cell::Seconds(Some(span)) | Cell::Change(Some(span)) => span.secs_f64().to_string().into(),
            Cell::Clock(Some(span)) | Cell::Offset(span) => {
                let seconds = span.secs_f64().round() as i64;
                let sign = if seconds < 0 { "-" } else { "" };
                let seconds = seconds.abs();
                format!("{sign}{:02}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60).into()
            }
            Cell::Task(TaskKey { path: text, .. }) | Cell::Link(text, _) | Cell::Warning(text) => text.into(),
            Cell::Badge(badge) => badge.text.into(),
            Cell::Joined(cells) => Vec::from_iter(cells.iter().map(Cell::for_scripts)).join(" ").into(),
            Cell::WithAside(value, _) => value.for_scripts(),
            Cell::Missing
            | Cell::Sparkline(_)
            | Cell::Amount(None)
            | Cell::Time(None)
            | Cell::Seconds(None)
            | Cell::Change(None)
            | Cell::Clock(None) => "".into(),
        }
    }

    /// The value as people write it, and safe to print. A missing one is empty.
    pub(super) fn for_people(&self, zone: Zone) -> String {
        match self {
            Cell::Count(count) => words::count(*count),
            Cell::Measure(value, unit) => unit.text(*value),
            Cell::List(items) if items.len() > MAX_LISTED => {
                let (named, others) = items.split_at(MAX_LISTED - 1);
                text!(list_and_more, first = named.join(" "), more = others.len())
            }
            Cell::Time(Some(time)) => zone.wall(*time).format("%Y-%m-%d %H:%M:%S").to_string(),
            Cell::Seconds(Some(span)) if *span >= Span::ZERO => words::span(*span),
            Cell::Seconds(Some(span)) | Cell::Change(Some(span)) => words::change(*span),
            Cell::Clock(Some(span)) => words::clock(*span),
            Cell::Offset(span) if *span < Span::ZERO => text!(task_before_cycle, span = words::rough_span(*span)),
            Cell::Offset(span) => text!(task_after_cycle, span = words::rough_span(*span)),
            Cell::Task(task) if !task.server.is_empty() => text!(with_aside, value = task.path, aside = task.server),
            Cell::Joined(cells) => Vec::from_iter(cells.iter().map(|cell| cell.as_shown(zone))).join(" "),
            Cell::WithAside(value, aside) if aside.is_empty() => value.as_shown(zone),
            Cell::WithAside(value, aside) => text!(with_aside, value = value.as_shown(zone), aside),
            _ => printable(&self.for_scripts()).into_owned(),
        }
    }

    /// The text that the page shows for it.
    pub fn as_shown(&self, zone: Zone) -> String {
        if self.is_missing() { words::DASH.to_owned() } else { self.for_people(zone) }
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// Below this, a float holds every whole number exactly.
        const MAX_EXACT: f64 = 1e15;
        match self {
            Cell::List(items) => items.serialize(serializer),
            Cell::Count(count) => count.serialize(serializer),
            Cell::Amount(Some(whole)) if whole.fract() == 0.0 && whole.abs() < MAX_EXACT => {
                (*whole as i64).serialize(serializer)
            }
            Cell::Amount(amount) => amount.serialize(serializer),
            Cell::Measure(amount, _) => Cell::Amount(Some(*amount)).serialize(serializer),
            Cell::Seconds(span) | Cell::Change(span) => span.map(Span::secs_f64).serialize(serializer),
            Cell::WithAside(value, _) => value.serialize(serializer),
            _ => Some(self.for_scripts()).filter(|text| !text.is_empty()).serialize(serializer),
        }
    }
}

/// An item of a list that has spaces between its items.
fn quoted_if_spaced(item: &str) -> Cow<'_, str> {
    if item.contains([' ', '"']) { format!("\"{}\"", item.replace('"', "\"\"")).into() } else { item.into() }
}
