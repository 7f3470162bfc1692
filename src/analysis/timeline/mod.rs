//! The timeline's visible rows.

mod buckets;
mod expected;

use serde::{Deserialize, Serialize};

use super::causes::Step;
use super::deadlines::{DeadlineRecord, DueLine, due_lines, shown_rows};
use super::error::QueryError;
use super::family::key_of_row;
use super::frame::{Frame, NowLine, Scope, shown_absences, shown_runs, visit_shown};
use super::judge::Judge;
use super::keys::{RunKey, TaskKey};
use super::now::Ahead;
use super::tree::{Folds, Tree, TreeRow};
use crate::model::{Attempt, Outcome, Run, Runs, Span, Task, Time, Window};
use crate::support::sorting::{Sorting, set_of};
pub use buckets::Bucket;
use buckets::Buckets;
pub use expected::ExpectedBar;

/// A task's row has buckets in place of bars if each bar would have fewer pixels than this.
const MIN_PIXELS_PER_BAR: usize = 5;
/// A wider plot gets the detail of this width, so that a pixel's index fits in a `u16`.
const MAX_WIDTH: usize = 8_192;
/// Over a longer time, the outlines of the usual slots would be too thin to tell from the bars.
const MAX_SPAN_WITH_SLOTS: Span = Span(10 * Span::DAY.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowsQuery {
    pub scope: Scope,
    pub zoom: Option<Window>,
    pub folds: Folds,
    pub selected: Option<TaskKey>,
    /// The selected task's run, for when the timeline shows more than one cycle.
    pub run: Option<RunKey>,
    pub first_row: usize,
    pub row_count: usize,
    /// How many pixels the zoomed time spans.
    pub width: usize,
}

/// Some consecutive rows of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    /// How many rows the whole timeline has, as it is folded.
    pub total: usize,
    /// The index of the first of `rows` in the whole timeline.
    pub first: usize,
    pub rows: Vec<Row>,
    pub selected: Option<SelectedRow>,
    pub now: Option<NowLine>,
    pub deadlines: Vec<DueLine>,
}

/// The row of the selected task, which need not be among the rows that were asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SelectedRow {
    pub task: TaskKey,
    /// Its index in the whole timeline.
    pub index: usize,
}

/// A task or a family. It has either bars or buckets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    /// How many families stand above it.
    pub depth: usize,
    pub subject: Subject,
    /// Set if it is a family that Task can show.
    pub family: Option<TaskKey>,
    /// They are in the order of drawing.
    pub bars: Vec<Bar>,
    /// They are in order of time.
    pub buckets: Vec<Bucket>,
    /// When the task usually runs, on each cycle that is shown.
    pub usual_slots: Vec<Window>,
    /// An open family leaves these to the rows below it.
    pub expected: Vec<ExpectedBar>,
    /// The time for which this row is on the selected run's critical path.
    pub on_path: Option<Window>,
    /// The time from its first attempt to its last or to its expected end, including those outside the zoom.
    pub extent: Option<Window>,
}

/// What a row stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    Family { path: String, tasks: usize, open: bool },
    Task(TaskKey),
}

impl Subject {
    pub fn path(&self) -> &str {
        match self {
            Subject::Family { path, .. } | Subject::Task(TaskKey { path, .. }) => path,
        }
    }

    pub fn task(&self) -> Option<&TaskKey> {
        if let Subject::Task(task) = self { Some(task) } else { None }
    }

    pub fn is_open_family(&self) -> bool {
        matches!(self, Subject::Family { open: true, .. })
    }
}

/// One attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub attempt: Attempt,
    /// The time that it takes up, including its wait.
    pub drawn: Window,
    pub run: RunKey,
    /// Its number within the run, counted from 1.
    pub number: usize,
    /// The number of the run's last attempt.
    pub out_of: usize,
}

impl Bar {
    /// When its wait ends and its run begins.
    pub fn ran_from(&self) -> Time {
        ran_from(&self.attempt, self.drawn)
    }
}

fn ran_from(attempt: &Attempt, drawn: Window) -> Time {
    match attempt.started {
        Some(started) => started,
        // It ended without a start, so all of its time was a wait.
        None if attempt.submitted.is_some() && attempt.ended.is_some() => drawn.to,
        None => drawn.from,
    }
}

/// All that is needed to answer a [`RowsQuery`].
pub(crate) struct Timeline<'a> {
    pub runs: &'a Runs,
    pub tree: &'a Tree,
    pub frame: &'a Frame,
    pub judge: Judge<'a>,
    pub ahead: &'a Ahead,
    pub query: &'a RowsQuery,
    /// The critical path of the selected run.
    pub critical_path: &'a [Step],
    pub deadlines: &'a [Result<DeadlineRecord, QueryError>],
}

/// The time for which rows get bars, and how many pixels it spans.
#[derive(Clone, Copy)]
struct Coverage {
    window: Window,
    pixels: usize,
}

/// What one pass over a row's attempts finds.
struct RowContents<'a> {
    buckets: Buckets,
    /// The attempts within the coverage, or `None` if there are too many to draw as bars.
    attempts: Option<Vec<CoveredAttempt<'a>>>,
    extent: Option<Window>,
}

struct CoveredAttempt<'a> {
    run: &'a Run,
    attempt: &'a Attempt,
    drawn: Window,
}

impl<'a> Timeline<'a> {
    pub fn rows(&self) -> Rows {
        let query = self.query;
        let selected_task =
            query.selected.as_ref().and_then(|key| key.find(self.runs)).map(|task| self.runs.index_of(task));
        let all_rows = self.tree.rows(&query.folds, selected_task);
        let selected_index =
            selected_task.and_then(|task| all_rows.iter().position(|row| self.tree.task_of(row.node) == Some(task)));
        let first = query.first_row.min(all_rows.len().saturating_sub(query.row_count));
        let deadlines = shown_rows(self.runs, self.deadlines, &query.scope.filter, self.frame.cycle);
        Rows {
            total: all_rows.len(),
            first,
            rows: all_rows[first..].iter().take(query.row_count).map(|&row| self.row(row)).collect(),
            selected: query.selected.clone().zip(selected_index).map(|(task, index)| SelectedRow { task, index }),
            now: self.frame.now,
            deadlines: due_lines(&deadlines, self.coverage().window, self.coverage().pixels),
        }
    }

    /// The zoom and half as much again on each side, so that a short pan needs no new answer.
    fn coverage(&self) -> Coverage {
        let Frame { extent, breaks, .. } = self.frame;
        let zoom = breaks.squeezed(extent.narrowed_to(self.query.zoom));
        let window = breaks.unsqueezed(zoom.widened(zoom.length().scaled(0.5)));
        Coverage { window, pixels: 2 * self.query.width.clamp(1, MAX_WIDTH) }
    }

    fn row(&self, tree_row: TreeRow) -> Row {
        let TreeRow { node, is_open } = tree_row;
        let tasks = self.tree.tasks(node);
        let coverage = self.coverage();
        let contents = self.contents(tree_row, coverage);
        let subject = match &node.family {
            Some(path) => Subject::Family { path: path.clone(), tasks: tasks.len(), open: is_open },
            None => Subject::Task(TaskKey::of(self.runs, &self.runs.tasks()[tasks[0]])),
        };
        let expected = if is_open { Vec::new() } else { self.expected_bars(tasks, node.family.is_some(), coverage) };
        let mut row = Row {
            label: node.label.clone(),
            depth: node.depth,
            subject,
            family: node.family.as_ref().and_then(|path| key_of_row(self.runs, path, &self.runs.tasks()[tasks[0]])),
            bars: Vec::new(),
            buckets: Vec::new(),
            usual_slots: Vec::new(),
            // An open family leaves the critical path to the rows below it.
            on_path: if is_open { None } else { self.time_on_critical_path(tasks) },
            extent: contents.extent.into_iter().chain(expected.iter().map(ExpectedBar::extent)).reduce(Window::union),
            expected,
        };
        if let Some(task) = self.tree.task_of(node)
            && let Some(attempts) = contents.attempts
        {
            row.bars = self.bars(&self.runs.tasks()[task], attempts);
            row.usual_slots = self.usual_slots(task, &row.bars, coverage.window);
        } else {
            row.buckets = contents.buckets.finish();
        }
        row
    }

    fn contents(&self, TreeRow { node, is_open }: TreeRow, coverage: Coverage) -> RowContents<'a> {
        let max_bars = if node.family.is_some() { 0 } else { coverage.pixels / MIN_PIXELS_PER_BAR };
        let mut buckets = Buckets::new(coverage.window, self.frame.breaks, coverage.pixels);
        let mut attempts = Vec::new();
        let mut extent: Option<Window> = None;
        let mut add = |run: &'a Run, attempt: &'a Attempt, drawn: Window| {
            extent = Some(extent.unwrap_or(drawn).union(drawn));
            if drawn.overlaps(coverage.window) {
                buckets.add_wait(drawn);
                let ran = Window::new(ran_from(attempt, drawn), drawn.to);
                if attempt.outcome != Outcome::Submitted && ran.overlaps(coverage.window) {
                    // An open family shows only when something below it ran. The rows of its tasks show the outcomes.
                    buckets.add_run(ran, if is_open { Outcome::Complete } else { attempt.outcome });
                }
                // One more than the limit is enough to tell that there are too many.
                if attempts.len() <= max_bars {
                    attempts.push(CoveredAttempt { run, attempt, drawn });
                }
            }
        };
        for &task in self.tree.tasks(node) {
            visit_shown(self.runs, &self.runs.tasks()[task], &self.query.scope.filter, self.frame.cycle, &mut add);
        }
        RowContents { buckets, attempts: (attempts.len() <= max_bars).then_some(attempts), extent }
    }

    fn time_on_critical_path(&self, tasks: &[usize]) -> Option<Window> {
        let steps = self.critical_path.iter().filter(|step| tasks.contains(&step.task));
        steps.map(|step| step.window).reduce(Window::union)
    }

    fn bars(&self, task: &Task, attempts: Vec<CoveredAttempt>) -> Vec<Bar> {
        let runs = self.runs;
        let bar = |CoveredAttempt { run, attempt, drawn }| {
            let attempts_of_run = runs.attempts(run);
            Bar {
                attempt: *attempt,
                drawn,
                run: RunKey::of(runs, task, run),
                number: runs.number_of(run, attempts_of_run.element_offset(attempt).unwrap_or(0)),
                out_of: runs.number_of(run, attempts_of_run.len() - 1),
            }
        };
        let mut bars = Vec::from_iter(attempts.into_iter().map(bar));
        // Where bars overlap, the worst outcome is drawn on top.
        bars.order_by_key(|bar| bar.attempt.outcome);
        bars
    }

    fn usual_slots(&self, task: usize, bars: &[Bar], covered: Window) -> Vec<Window> {
        let filter = &self.query.scope.filter;
        if self.frame.cycle.is_none() && covered.length() >= MAX_SPAN_WITH_SLOTS {
            return Vec::new();
        }
        let mut cycles = Vec::from_iter(bars.iter().map(|bar| bar.run.cycle));
        if self.frame.cycle.is_some() {
            // A late run's slot can be in view when the run is not.
            cycles
                .extend(shown_runs(self.runs, &self.runs.tasks()[task], filter, self.frame.cycle).map(|run| run.cycle));
            cycles
                .extend(shown_absences(self.judge, task, filter, self.frame.cycle).into_iter().map(|(cycle, _)| cycle));
        }
        let slots = set_of(cycles).into_iter().filter_map(|cycle| self.judge.usual_slot(task, cycle));
        slots.filter(|slot| slot.overlaps(covered)).collect()
    }
}
