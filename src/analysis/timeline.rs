//! The timeline's visible rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::causes::Step;
use super::frame::{Frame, Scope, shown_runs, visit_shown};
use super::keys::{RunKey, TaskKey};
use super::tree::{Folds, Node, Tree};
use crate::model::{Attempt, Outcome, Run, Runs, Span, Task, Time, Usual, Window};
use crate::support::sorting::Sorting;

/// A task's row turns into buckets when its bars would have less room than this each.
const PIXELS_PER_BAR: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowsQuery {
    pub scope: Scope,
    pub zoom: Option<Window>,
    pub folds: Folds,
    pub selected: Option<TaskKey>,
    pub run: Option<RunKey>,
    pub first_row: usize,
    pub row_count: usize,
    /// How many pixels the zoomed time spans.
    pub width: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub total: usize,
    pub first: usize,
    pub rows: Vec<Row>,
    /// The selected task, and where among all rows it is.
    pub selected: Option<(TaskKey, usize)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    pub depth: usize,
    pub subject: Subject,
    pub bars: Vec<Bar>,
    pub buckets: Vec<Bucket>,
    pub usual: Vec<Window>,
    /// Its stretch of the selected run's critical path.
    pub on_path: Option<Window>,
    /// From its first attempt to its last, also outside the zoom.
    pub extent: Option<Window>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    Family { path: String, tasks: usize, open: bool },
    Task(TaskKey),
}

impl Subject {
    pub fn name(&self) -> &str {
        match self {
            Subject::Family { path, .. } | Subject::Task(TaskKey { path, .. }) => path,
        }
    }

    pub fn task(&self) -> Option<&TaskKey> {
        if let Subject::Task(task) = self { Some(task) } else { None }
    }

    /// Whether it is the same row, folded or not.
    pub fn is(&self, other: &Subject) -> bool {
        (self.name(), self.task()) == (other.name(), other.task())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub attempt: Attempt,
    pub drawn: Window,
    pub run: RunKey,
    /// From 1.
    pub number: usize,
    pub out_of: usize,
}

/// A stretch of pixels, with the worst outcome among the attempts that touch it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bucket {
    pub window: Window,
    pub worst: Outcome,
}

pub(crate) struct Timeline<'a> {
    pub runs: &'a Runs,
    pub tree: &'a Tree,
    pub frame: &'a Frame,
    pub usual: &'a [Option<Usual>],
    pub query: &'a RowsQuery,
    /// The critical path of the selected run.
    pub path: &'a [Step],
}

impl<'a> Timeline<'a> {
    pub fn rows(&self) -> Rows {
        let selected = self.query.selected.as_ref().and_then(|key| key.find(self.runs));
        let is_selected =
            |task: usize| selected.is_some_and(|selected| std::ptr::eq(selected, &self.runs.tasks()[task]));
        let mut all = self.tree.rows(&self.query.folds, is_selected);
        // Only a daily task is missed on a day without it.
        let any_outcome = !self.query.scope.filter.narrows_attempts();
        let is_expected =
            |node: &Node| any_outcome && self.tree.tasks(node).iter().any(|&task| self.runs.tasks()[task].daily);
        if !any_outcome || self.frame.cycle.is_some() {
            all.retain(|(node, _)| is_expected(node) || self.has_attempts_below(node));
        }
        let first = self.query.first_row.min(all.len().saturating_sub(self.query.row_count));
        Rows {
            total: all.len(),
            first,
            rows: all[first..].iter().take(self.query.row_count).map(|&(node, open)| self.row(node, open)).collect(),
            selected: self
                .query
                .selected
                .clone()
                .zip(all.iter().position(|(node, _)| node.family.is_none() && is_selected(self.tree.tasks(node)[0]))),
        }
    }

    /// The zoom and half as much again on each side, so that a short pan has its bars at hand.
    fn covered(&self) -> (Window, usize) {
        let zoom = self.frame.extent.narrowed_to(self.query.zoom);
        let covered = zoom.widened(zoom.length().scaled(0.5));
        (covered, 2 * self.query.width.clamp(1, 8_192))
    }

    fn has_attempts_below(&self, node: &Node) -> bool {
        let (runs, filter) = (self.runs, &self.query.scope.filter);
        let shown = |&task: &usize| runs.attempts_in(shown_runs(runs, &runs.tasks()[task], filter, self.frame.cycle));
        self.tree.tasks(node).iter().any(|task| filter.admits_any(runs, shown(task)))
    }

    fn row(&self, node: &Node, open: bool) -> Row {
        let (covered, pixels) = self.covered();
        let tasks = self.tree.tasks(node);
        let task = &self.runs.tasks()[tasks[0]];
        let subject = match &node.family {
            Some(path) => Subject::Family { path: path.clone(), tasks: tasks.len(), open },
            None => Subject::Task(TaskKey::of(self.runs, task)),
        };
        let (mut buckets, mut bars, mut extent) = (Buckets::new(covered, pixels), Vec::new(), None::<Window>);
        let most_bars = if node.family.is_some() { 0 } else { pixels / PIXELS_PER_BAR };
        let mut add = |run, attempt: &'a Attempt, drawn: Window| {
            extent = Some(extent.unwrap_or(drawn).union(drawn));
            if drawn.overlaps(covered) {
                // An open family only says when something below it ran. Its tasks show how.
                buckets.add(drawn, if open { Outcome::Complete } else { attempt.outcome });
                if bars.len() <= most_bars {
                    bars.push((run, attempt, drawn));
                }
            }
        };
        for &task in tasks {
            visit_shown(self.runs, &self.runs.tasks()[task], &self.query.scope.filter, self.frame.cycle, &mut add);
        }
        let mut row = Row {
            label: node.label.clone(),
            depth: node.depth,
            subject,
            bars: vec![],
            buckets: vec![],
            usual: vec![],
            on_path: self
                .path
                .iter()
                .filter(|step| !open && tasks.contains(&step.task))
                .map(|step| step.window)
                .reduce(Window::union),
            extent,
        };

        if node.family.is_some() || bars.len() > most_bars {
            row.buckets = buckets.finish();
        } else {
            row.bars = bars.into_iter().map(|(run, attempt, drawn)| self.bar(task, run, attempt, drawn)).collect();
            // Where bars overlap, the one that needs a look is drawn last.
            row.bars.order_by_key(|bar| bar.attempt.outcome);
            row.usual = self.usual_slots(task, self.usual[tasks[0]], covered);
        }
        row
    }

    fn bar(&self, task: &Task, run: &Run, attempt: &Attempt, drawn: Window) -> Bar {
        let tries = self.runs.attempts(run);
        let [number, out_of] =
            [tries.element_offset(attempt).unwrap_or(0), tries.len() - 1].map(|index| self.runs.number_of(run, index));
        Bar { attempt: *attempt, drawn, run: RunKey::of(self.runs, task, run), number, out_of }
    }

    fn usual_slots(&self, task: &Task, usual: Option<Usual>, covered: Window) -> Vec<Window> {
        let Scope { filter, zone, .. } = &self.query.scope;
        let mut cycles = Vec::from_iter(self.frame.cycle);
        // Over many days, outlines would be too thin to tell from the bars.
        if cycles.is_empty() && covered.length() < Span::DAY.scaled(10.0) {
            cycles.extend(shown_runs(self.runs, task, filter, None).iter().map(|run| run.cycle));
            cycles.dedup();
        }
        cycles.into_iter().filter_map(|cycle| usual?.slot(cycle, *zone)).filter(|slot| slot.overlaps(covered)).collect()
    }
}

/// Each pixel keeps the worst outcome that touches it, so a two-second failure shows at any zoom.
struct Buckets {
    covered: Window,
    pixels_per_nano: f64,
    /// For each first pixel and outcome, the pixel after the longest mark that starts there.
    reach_from: Vec<[u16; 7]>,
}

impl Buckets {
    fn new(covered: Window, pixels: usize) -> Buckets {
        let pixels_per_nano = pixels as f64 / covered.length().0.max(1) as f64;
        Buckets { covered, pixels_per_nano, reach_from: vec![[0; 7]; pixels] }
    }

    #[inline(always)]
    fn add(&mut self, drawn: Window, outcome: Outcome) {
        let last = self.reach_from.len() - 1;
        let pixel = |time: Time| (((time - self.covered.from).0 as f64 * self.pixels_per_nano) as usize).min(last);
        let reach = &mut self.reach_from[pixel(drawn.from)][outcome as usize];
        *reach = (pixel(drawn.to) as u16 + 1).max(*reach);
    }

    #[inline(never)]
    fn finish(self) -> Vec<Bucket> {
        let edge = |pixel: u16| self.covered.time_at(f64::from(pixel) / self.reach_from.len() as f64);
        let (mut stretches, mut reach) = (Vec::<(Range<u16>, Outcome)>::new(), [0; 7]);
        for (pixel, from_here) in (0..).zip(&self.reach_from) {
            let mut worst = None;
            for &outcome in &Outcome::ALL {
                let reach = &mut reach[outcome as usize];
                *reach = from_here[outcome as usize].max(*reach);
                if *reach > pixel {
                    worst = worst.max(Some(outcome));
                }
            }
            match (stretches.last_mut(), worst) {
                (Some((last, its_worst)), Some(worst)) if (last.end, *its_worst) == (pixel, worst) => last.end += 1,
                _ => stretches.extend(worst.map(|worst| (pixel..pixel + 1, worst))),
            }
        }
        let bucket = |(pixels, worst): (Range<u16>, _)| Bucket {
            window: Window::new(edge(pixels.start), edge(pixels.end)),
            worst,
        };
        stretches.into_iter().map(bucket).collect()
    }
}
