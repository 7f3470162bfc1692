//! The edits that lead from one view to another.

use super::{Page, View};
use crate::analysis::condition::Condition;
use crate::analysis::filter::Filter;
use crate::analysis::findings::{FindingRow, ItsJobs, Symptom};
use crate::analysis::frame::{Cycles, Frame};
use crate::analysis::history::Column;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::tree::Folds;
use crate::analysis::usage::{Metric, UsageChoices};
use crate::model::{Cycle, Span, Window};

impl View {
    /// Edits the filter, and goes back to the first rows, since others pass it afterwards. The zoom stays, unless the
    /// dates change.
    pub fn edit_filter(&mut self, edit: impl FnOnce(&mut Filter)) {
        let before = self.filter.clone();
        edit(&mut self.filter);
        if (before.from, before.to) != (self.filter.from, self.filter.to) {
            self.zoom = None;
        }
        if before.task != self.filter.task && self.looks_for_another_task() {
            self.task = None;
            self.run = None;
        }
        self.top_row = None;
        self.table_page = 0;
        self.lane_page = 0;
    }

    /// Whether the filter's text should take the place of the selected task. Task shows nothing but that task, so there
    /// any text does.
    fn looks_for_another_task(&self) -> bool {
        let fits = |task: &TaskKey| self.filter.pattern(std::iter::empty()).matches_path(&task.path);
        !self.filter.task.trim().is_empty() && (self.page == Page::Task || !self.task.as_ref().is_some_and(fits))
    }

    /// Each condition takes the place of those that the filter has with its key.
    pub fn narrow_to(&mut self, conditions: &[Condition]) {
        self.edit_filter(|filter| conditions.iter().for_each(|condition| filter.narrow_to(condition.clone())));
    }

    pub fn reset_filter(&mut self) {
        self.edit_filter(|filter| *filter = Filter::default());
    }

    /// Moves on by some cycles, or back if `steps` is negative.
    pub fn step(&mut self, steps: isize, frame: &Frame) {
        // The frame may lag behind a key that is held down, so the view's own cycle comes first.
        let shown = self.chosen_cycle().filter(|&chosen| frame.step(Some(chosen), 0).is_some()).or(frame.cycle);
        if let Some(cycle) = frame.step(shown, steps) {
            self.step_to(cycle, shown);
        }
    }

    /// Moves from the `shown` cycle to another. The task stays selected, and the zoom stays on the same hours.
    pub fn step_to(&mut self, cycle: Cycle, shown: Option<Cycle>) {
        // Between a date and one of its instants, no hours are the same.
        let shift =
            shown.filter(|shown| shown.is_instant() == cycle.is_instant()).map(|shown| cycle.start() - shown.start());
        self.zoom = self.zoom.zip(shift).map(|(zoom, shift)| Window::new(zoom.from + shift, zoom.to + shift));
        self.cycles = Cycles::One(cycle);
        self.run = None;
    }

    /// Shows a run on the timeline, among the tasks around it. `cyclic` says whether its task comes in cycles.
    pub fn open_run(&mut self, task: TaskKey, run: RunKey, extent: Option<Window>, cyclic: bool) {
        let min_margin = if cyclic && !run.cycle.is_instant() { Span::HOUR } else { Span::MINUTE };
        self.page = Page::Timeline;
        self.task = Some(task);
        self.cycles = if cyclic { Cycles::One(run.cycle) } else { Cycles::All };
        self.run = Some(run);
        self.zoom = extent.map(|extent| extent.widened(extent.length().max(min_margin)));
        self.folds = Folds::default();
        self.top_row = None;
        self.filter.outcome = None;
    }

    /// Selects another task on the timeline, and brings its row into view.
    pub fn reveal(&mut self, task: TaskKey) {
        // Its families may be among those that the user has shut.
        self.folds.all_open.take_if(|is_open| !*is_open);
        self.folds.shut.retain(|family| !task.path.contains(&format!("/{family}/")));
        self.task = Some(task);
        self.top_row = None;
    }

    pub fn open_page(&mut self, page: Page) {
        if self.page != page {
            self.page = page;
            self.top_row = None;
            self.table_page = 0;
            self.lane_page = 0;
            self.order = None;
        }
    }

    pub fn open_task(&mut self, task: TaskKey) {
        self.open_page(Page::Task);
        self.task = Some(task);
        self.run = None;
    }

    /// Shows a stretch of time on the timeline.
    pub fn open_window(&mut self, window: Window) {
        self.open_page(Page::Timeline);
        self.cycles = Cycles::All;
        self.zoom = Some(window);
    }

    /// Opens the chart that shows the finding best.
    pub fn open_finding(&mut self, finding: &FindingRow) {
        if let Some(ItsJobs { conditions, from, to }) = &finding.jobs {
            let metric = match finding.account.symptom {
                Symptom::OverAsked { resource, .. } => Metric::Efficiency(resource),
                Symptom::QueueGrew { .. } => Metric::MedianQueued,
                _ => Metric::Failed,
            };
            self.open_page(Page::Usage);
            self.usage = UsageChoices { metric: Some(metric), ..UsageChoices::default() };
            if from.is_some() {
                self.edit_filter(|filter| filter.set_cycles(from.map(Cycle::from), to.map(Cycle::from)));
            }
            return self.narrow_to(conditions);
        }
        match finding.run.clone() {
            Some((run, extent)) => self.open_run(finding.task.clone(), run, extent, extent.is_none()),
            None => self.open_task(finding.task.clone()),
        }
    }

    /// Opens the run that a column of a task's history stands for.
    pub fn open_column(&mut self, column: &Column, cyclic: bool) {
        self.open_run(column.task.clone(), column.run.clone(), column.extent(), cyclic);
    }
}
