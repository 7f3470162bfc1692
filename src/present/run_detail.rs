//! The panel of one run: its attempts, and why it was late.

use super::now::Clock;
use super::run_facts::facts;
use super::table::{Badge, Cell, Column, Row, RowRole, Style, Target};
use super::{Caption, Table, badges};
use crate::analysis::causes::{Cause, Part, PathSource, Why};
use crate::analysis::detail::{AttemptDetail, Detail, Level, MarkDetail, Remark};
use crate::analysis::frame::Scope;
use crate::analysis::judge::{Absence, Verdict};
use crate::analysis::keys::TaskKey;
use crate::model::{EventKind, Outcome, Span, Time, Zone};
use crate::support::text::printable;
use crate::words::{self, phrase, text};

/// A run that is less than this from its usual time counts as on time.
const ON_TIME_WITHIN: Span = Span::MINUTE;

/// A line of text with something else in it, such as a link.
#[derive(Clone, Debug, PartialEq)]
pub struct Around<T> {
    pub before: String,
    pub inner: T,
    pub after: String,
}

impl<T> Around<T> {
    fn new(inner: T, sentence: impl FnOnce(&str) -> String) -> Around<T> {
        let (before, after) = words::around(sentence);
        Around { before, inner, after }
    }
}

/// The task's name without its families.
pub fn short_name(task: &TaskKey) -> String {
    let (_, name) = task.split();
    printable(name).into_owned()
}

/// The run's user or process, or else its task's path, and the server that ran it.
pub fn place(detail: &Detail) -> String {
    let name = if detail.group.is_empty() { &detail.task.path } else { &detail.group };
    if detail.server.is_empty() {
        printable(name).into_owned()
    } else {
        text!(run_on_server, name, server = detail.server)
    }
}

/// The run's cycle, with a badge for its situation if it has one.
pub fn cycle(detail: &Detail) -> Around<Option<Badge>> {
    let cycle = match words::cycle(detail.cycle) {
        cycle if !detail.cycle.is_scheduled() => text!(run_cycle_unscheduled, cycle),
        cycle if detail.is_cycle_inferred => text!(run_cycle_inferred, cycle),
        cycle => cycle,
    };
    match detail.situation.map(badges::situation) {
        Some(badge) => Around::new(Some(badge), |situation| text!(run_cycle_and_situation, cycle, situation)),
        None => Around { before: cycle, inner: None, after: String::new() },
    }
}

pub fn absence(absence: Absence) -> &'static str {
    match absence {
        Absence::DidNotRun => text!(run_did_not_run),
        Absence::NotYet => text!(run_not_yet),
        Absence::NotScheduled => text!(run_not_scheduled),
        Absence::LeftOutOfExtract => text!(run_left_out),
    }
}

/// When an unfinished run is expected to end.
pub fn expected_end(detail: &Detail, zone: Zone) -> Option<String> {
    detail.expected.map(|(expected, now)| Clock { now, zone }.expected_end(text!(now_this_run), expected))
}

/// How a time compares with the usual one. The amounts are in words.
enum Timing {
    AsUsual,
    Later(String),
    Earlier(String),
}

impl Timing {
    fn of(delay: Span) -> Timing {
        if delay.abs() < ON_TIME_WITHIN {
            Timing::AsUsual
        } else if delay > Span::ZERO {
            Timing::Later(words::rough_span(delay))
        } else {
            Timing::Earlier(words::rough_span(delay))
        }
    }
}

pub fn remark(remark: Remark) -> String {
    match remark {
        Remark::Start { delay, verdict } => match Timing::of(delay) {
            Timing::AsUsual => text!(run_started_as_usual).to_owned(),
            Timing::Earlier(by) => text!(run_started_earlier, by),
            Timing::Later(by) => words::paragraph([&text!(run_started_later, by), verdict_sentence(verdict)]),
        },
        Remark::RunTime { own, median, verdict, level } => {
            let verdict = match (verdict, level) {
                _ if own - median < ON_TIME_WITHIN => "",
                (Verdict::AsUsual, Level::Unknown) => text!(run_change_unknown),
                // The run is like those around it only because they have all changed.
                (Verdict::AsUsual, Level::Shifted { .. } | Level::Drifted { .. }) => "",
                _ => verdict_sentence(verdict),
            };
            words::paragraph([&text!(run_against_median, run_time = own, median), verdict, &level_sentence(level)])
        }
    }
}

fn verdict_sentence(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::StandsOut(_) => text!(run_stands_out),
        Verdict::AsUsual => text!(run_does_not_stand_out),
        Verdict::TooFewRuns => text!(run_too_few_runs),
    }
}

/// It is empty if no lasting change is known.
fn level_sentence(level: Level) -> String {
    let (Level::Shifted { since, before, after } | Level::Drifted { since, before, after }) = level else {
        return String::new();
    };
    let (date, before, after) = (words::short_cycle(since), words::rough_span(before), words::rough_span(after));
    if matches!(level, Level::Shifted { .. }) {
        text!(run_shifted, date, before, after)
    } else {
        text!(run_drifted, date, before, after)
    }
}

/// "Ended 1 h 9 min later than usual."
pub fn delay_sentence(why: &Why) -> String {
    let has_completed = why.outcome.is_done();
    let was_forced = why.outcome == Outcome::ForcedComplete;
    match Timing::of(why.delay) {
        Timing::AsUsual if was_forced => text!(run_forced_as_usual).to_owned(),
        Timing::Later(by) if was_forced => text!(run_forced_later, by),
        Timing::Earlier(by) if was_forced => text!(run_forced_earlier, by),
        Timing::AsUsual if has_completed => text!(run_ended_as_usual).to_owned(),
        Timing::Later(by) if has_completed => text!(run_ended_later, by),
        Timing::Earlier(by) if has_completed => text!(run_ended_earlier, by),
        Timing::AsUsual => text!(run_last_attempt_as_usual).to_owned(),
        Timing::Later(by) => text!(run_last_attempt_later, by),
        Timing::Earlier(by) => text!(run_last_attempt_earlier, by),
    }
}

/// The parts of the delay, and their sum. It is `None` if no part is large enough to be named.
pub fn parts_table(why: &Why, scope: &Scope) -> Option<Table> {
    if why.parts.is_empty() {
        return None;
    }
    let row = |cause: Cell<'static>, span: Span| Row::new([cause, Cell::Change(Some(span))]);
    let mut rows = Vec::from_iter(why.parts.iter().map(|part| row(cause_cell(part), part.span)));
    if why.remainder() != Span::ZERO {
        rows.push(row(Cell::text(text!(run_part_remainder)), why.remainder()));
    }
    rows.push(row(Cell::text(text!(run_parts_total)), why.delay).with_role(RowRole::Total));
    let columns = [
        Column::new("cause", phrase!(run_column_cause), Style::Plain),
        Column::new("delay_s", phrase!(run_column_delay), Style::Number),
    ];
    let mut caption = Caption::new(delay_sentence(why), scope).defined_as(text!(define_run));
    caption.context.extend(why.path.last().map(|task| task.path.clone()));
    Some(Table::new(caption, columns, rows))
}

/// "fetch was submitted late", where `task` is what to call the part's task.
pub fn cause(part: &Part, task: &str) -> String {
    let is_gain = part.span < Span::ZERO;
    match part.cause {
        Cause::Submit if is_gain => text!(run_part_submitted_early, task),
        Cause::Submit => text!(run_part_submitted_late, task),
        Cause::Release if is_gain => text!(run_part_released_early, task),
        Cause::Release => text!(run_part_released_late, task),
        Cause::Retries => text!(run_part_retries, task),
        Cause::Queue if is_gain => text!(run_part_queued_less, task),
        Cause::Queue => text!(run_part_queued_longer, task),
        Cause::Forced => text!(run_part_forced, task),
        Cause::RunTime if is_gain => text!(run_part_ran_shorter, task),
        Cause::RunTime => text!(run_part_ran_longer, task),
    }
}

fn cause_cell(part: &Part) -> Cell<'static> {
    let (before, after) = words::around(|task| cause(part, task));
    // A joined cell has spaces of its own between its pieces.
    let piece = |words: &str| (!words.is_empty()).then(|| Cell::text(words.trim().to_owned()));
    let link = Cell::Link(short_name(&part.task), Box::new(Target::Select(part.task.clone())));
    Cell::Joined([piece(&before), Some(link), piece(&after)].into_iter().flatten().collect())
}

/// Names the task that the run waited for, and says how that is known. It is `None` if it waited for none.
pub fn path_sentence(why: &Why) -> Option<Around<TaskKey>> {
    let tasks = why.path.len();
    let sentence = |task: &str| {
        let path = match why.path_source {
            PathSource::Triggers if why.is_path_cut_short => text!(run_long_path_from_triggers, task, tasks),
            PathSource::Triggers => text!(run_path_from_triggers, task, tasks),
            _ if why.is_path_cut_short => text!(run_long_path_inferred, task, tasks),
            _ => text!(run_path_inferred, task, tasks),
        };
        let advice = if why.path_source == PathSource::InferredInSuite { text!(run_add_definition) } else { "" };
        words::paragraph([&path, advice])
    };
    Some(Around::new(why.waited_for()?.clone(), sentence))
}

/// What the panel says of one attempt.
#[derive(Clone, Debug, PartialEq)]
pub struct AttemptSection {
    pub title: String,
    pub outcome: Badge,
    pub facts: Vec<Fact>,
    /// Its events, meters and labels, each named by its time.
    pub marks: Vec<Fact>,
}

/// One line of a list of names and values. Both are safe to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub name: String,
    pub value: String,
}

impl Fact {
    pub(super) fn new(name: impl Into<String>, value: &str) -> Fact {
        Fact { name: name.into(), value: printable(value).into_owned() }
    }
}

pub fn attempt_sections(detail: &Detail, zone: Zone) -> Vec<AttemptSection> {
    let clock = |time: Time| words::time_on(detail.cycle, time, zone);
    let section = |attempt: &AttemptDetail| AttemptSection {
        title: text!(run_attempt, number = attempt.number.to_string()),
        outcome: badges::outcome(attempt.attempt.outcome),
        facts: facts(attempt, &detail.group, clock),
        marks: marks(attempt, clock),
    };
    detail.attempts.iter().map(section).collect()
}

fn marks(detail: &AttemptDetail, clock: impl Fn(Time) -> String) -> Vec<Fact> {
    let count = detail.earlier_marks;
    let earlier = (count > 0).then(|| Fact::new("…", &text!(run_earlier_marks, count)));
    let mark = |MarkDetail { time, kind, text }: &MarkDetail| {
        let value = match kind {
            EventKind::Meter => text!(run_mark_meter, text),
            EventKind::Label => text!(run_mark_label, text),
            _ => text!(run_mark_event, text),
        };
        Fact::new(clock(*time), &value)
    };
    earlier.into_iter().chain(detail.marks.iter().map(mark)).collect()
}
