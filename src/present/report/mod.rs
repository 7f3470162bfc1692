//! The HTML report and the hand-over note. Both ask what the page asks, and show the same values. `docs/report.md`
//! says what each holds.

mod audit;
mod cluster;
mod deadlines;
mod failures;
mod findings;
mod frame;
mod hand_over;
mod html;
mod options;
mod slower;
mod workflow;

use super::Tile;
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::findings::MainReason;
use crate::analysis::frame::Scope;
use crate::analysis::periods::{Cover, Periods, days_of_jobs};
use crate::model::{Deadline, Origin};
use crate::read::slurm_state;
use crate::view::View;
use crate::words::{self, text};
pub(crate) use frame::period_and_comparison;
pub(crate) use hand_over::hand_over;
use html::Html;
pub use html::REPORT_MAGIC;
pub use options::{ReportOptions, ReportSection};

/// The data and the filter as the reader may see them, with neutral names if those were asked for.
pub(crate) struct Subject<'a> {
    pub data: &'a DataSet,
    pub view: View,
    pub options: &'a ReportOptions,
    /// Whether the user has loaded a snapshot or a link, which may lack its reasons.
    pub is_from_snapshot: bool,
}

impl Subject<'_> {
    /// A scheduler's own word for a state is no secret, and any other reason may be one.
    fn may_quote(&self, reason: &str) -> bool {
        self.options.reasons || slurm_state(reason) == Some(reason)
    }

    fn withhold(&self, reason: &mut Option<MainReason>) {
        reason.take_if(|reason| !self.may_quote(&reason.text));
    }
}

/// What the sections of one report are made from.
struct Context<'a> {
    subject: &'a Subject<'a>,
    data: &'a DataSet,
    view: &'a View,
    scope: Scope,
    periods: Periods,
    /// The view of the period before, if the files hold enough of that.
    before: Option<View>,
}

/// A section, or the figures at the top.
#[derive(Default)]
struct Chapter {
    /// What it adds to the sentences at the top. It may be empty.
    lead: String,
    body: Html,
}

impl Context<'_> {
    /// Whether counts and sums can be held against those of the period before.
    fn is_before_whole(&self) -> bool {
        self.periods.before.as_ref().is_some_and(|before| before.cover == Cover::Whole)
    }

    /// Pairs each tile with its value in the period before.
    fn against_before(&self, own: Vec<Tile>, before: &[Tile]) -> Vec<(Tile, String)> {
        let worded = |Tile { value, .. }: &Tile| {
            if self.is_before_whole() { text!(report_before, value) } else { text!(report_before_in_part, value) }
        };
        let earlier = |tile: &Tile| before.iter().find(|earlier| earlier.name == tile.name).map(worded);
        own.into_iter().map(|tile| (earlier(&tile).unwrap_or_default(), tile)).map(|(was, tile)| (tile, was)).collect()
    }
}

/// The kinds of work that are loaded.
#[derive(Clone, Copy)]
struct Kinds {
    workflow: bool,
    cluster: bool,
    terminal: bool,
}

impl Kinds {
    fn of(data: &DataSet) -> Kinds {
        let DataSet { runs, summary, .. } = data;
        let has = |wanted: fn(Origin) -> bool| runs.tasks().iter().any(|task| wanted(runs.origin(task)));
        let has_other_work = has(|origin| origin != Origin::Dispatch && !origin.has_batch_jobs());
        let has_jobs = has(Origin::has_batch_jobs);
        Kinds {
            // Jobs that come in cycles are a workflow too.
            workflow: !summary.is_cluster && (has_other_work || (has_jobs && summary.cyclic)),
            cluster: summary.is_cluster || has_jobs,
            terminal: summary.has_terminal,
        }
    }
}

/// The sections that these data have something for, in their order.
pub(crate) fn sections(subject: &Subject) -> Vec<ReportSection> {
    let DataSet { runs, summary, .. } = subject.data;
    let Kinds { workflow, cluster, terminal } = Kinds::of(subject.data);
    let applies = |section: &ReportSection| match section {
        ReportSection::Deadlines => !Deadline::in_force(&runs.deadlines, &subject.view.deadlines).is_empty(),
        ReportSection::Findings | ReportSection::Failures => workflow || cluster,
        ReportSection::Overview | ReportSection::Slower => workflow,
        ReportSection::Usage => cluster || summary.has_cores(),
        ReportSection::Waste => summary.has_cores(),
        ReportSection::Occupancy | ReportSection::Queue => cluster && summary.has_cores(),
        ReportSection::Audit => terminal,
    };
    ReportSection::ALL.into_iter().filter(applies).collect()
}

/// Refuses data of which there is nothing to report.
pub(crate) fn check_data(data: &DataSet) -> Result<(), QueryError> {
    let has_work = data.summary.attempts > 0 || data.summary.has_terminal;
    if has_work { Ok(()) } else { Err(QueryError::new(text!(report_needs_log))) }
}

pub(crate) fn periods(subject: &Subject) -> Result<Periods, QueryError> {
    let Subject { data, view, .. } = subject;
    Periods::of(data, &view.filter).ok_or_else(|| match (days_of_jobs(data), data.summary.first_and_last_cycle) {
        (Some((first, last)), _) => QueryError(text!(report_outside_days_of_jobs, days = words::days(first, last))),
        (None, Some((first, last))) => QueryError(text!(report_outside_dates, days = words::days(first, last))),
        (None, None) => QueryError::nothing_passes(),
    })
}

/// The whole file.
pub(crate) fn document(subject: &Subject) -> Result<String, QueryError> {
    let Subject { data, view, options, .. } = subject;
    let periods = periods(subject)?;
    let before = periods.before.as_ref().filter(|before| before.cover.allows_comparison());
    let before = before.map(|before| View { filter: before.filter.clone(), ..view.clone() });
    let context = &Context { subject, data, view, scope: view.scope(), periods, before };

    let kinds = Kinds::of(data);
    let headlines = [
        kinds.workflow.then(|| workflow::headline(context)),
        kinds.cluster.then(|| cluster::headline(context)),
        kinds.terminal.then(|| audit::headline(context)),
    ];
    let headlines = Vec::from_iter(headlines.into_iter().flatten().flatten());
    if headlines.is_empty() {
        return Err(QueryError::nothing_passes());
    }
    let (left_out, wanted): (Vec<_>, Vec<_>) =
        sections(subject).into_iter().partition(|section| options.leave_out.contains(section));
    let chapters = wanted.into_iter().map(|section| (section, chapter(context, section))).collect();
    Ok(frame::document(context, kinds, headlines, chapters, &left_out))
}

fn chapter(context: &Context, section: ReportSection) -> Chapter {
    let chapter = match section {
        ReportSection::Deadlines => Some(deadlines::chapter(context)),
        ReportSection::Findings => Some(findings::chapter(context)),
        ReportSection::Overview => workflow::overview(context),
        ReportSection::Usage => cluster::usage(context),
        ReportSection::Occupancy => cluster::occupancy(context),
        ReportSection::Queue => cluster::queue_times(context),
        ReportSection::Waste => cluster::waste(context),
        ReportSection::Failures => Some(failures::chapter(context)),
        ReportSection::Slower => Some(slower::chapter(context)),
        ReportSection::Audit => audit::chapter(context),
    };
    let mut chapter = chapter.unwrap_or_default();
    if chapter.body.is_empty() {
        chapter.body.paragraph(text!(report_nothing_for_section));
    }
    chapter
}
