//! Deadlines that the history suggests.

use serde::{Deserialize, Serialize};

use super::target::depth;
use super::{Target, target_ends, target_paths};
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::judge::Judge;
use crate::analysis::stats::Sample;
use crate::model::{Deadline, OwnDeadline, Span};

/// A suggested time is one that about this share of the cycles met.
const SHARE_MET: f64 = 0.9;
/// It is rounded up to a round step of about this share of the period, and of at most this long.
const STEP_IN_PERIODS: f64 = 1.0 / 24.0;
const MAX_STEP: Span = Span::seconds(15 * 60);
/// Fewer cycles than this suggest nothing.
const MIN_CYCLES: usize = 3;
const MAX_SUGGESTIONS: usize = 4;
const MAX_COMPLETIONS: usize = 30;
/// A family or a task with one of these in its name is likely to be what others wait for.
const PRODUCT_WORDS: [&str; 4] = ["product", "dissem", "deliver", "publish"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SuggestionsQuery {
    /// What the user has typed. If it is empty, targets are suggested too.
    pub target: String,
    pub own: Vec<OwnDeadline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestions {
    pub suggested: Result<Vec<Suggestion>, QueryError>,
    /// The paths that hold the typed text, the shortest first.
    pub completions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub deadline: Deadline,
    pub tasks: usize,
    /// How many of the cycles that ended would have met it.
    pub met: usize,
    pub ended: usize,
    /// The median end, counted as the deadline is.
    pub usual_end: Span,
    /// Whether its cycles are instants, so that its times are no times of day.
    pub counts_from_instant: bool,
}

impl Suggestions {
    pub(crate) fn of(data: &DataSet, query: &SuggestionsQuery) -> Suggestions {
        let typed = query.target.trim();
        let paths = target_paths(&data.runs);
        let suggested = if typed.is_empty() {
            let in_force = Deadline::in_force(&data.runs.deadlines, &query.own);
            let is_new = |path: &&str| !in_force.iter().any(|deadline| deadline.target == *path);
            let targets = likely_targets(&paths).into_iter().filter(is_new);
            Ok(targets.filter_map(|target| Suggestion::of(data.judge(), target).ok()).collect())
        } else {
            Suggestion::of(data.judge(), typed).map(|suggestion| vec![suggestion])
        };
        let part = typed.trim_matches('*').to_lowercase();
        let completions = paths.iter().filter(|path| path.to_lowercase().contains(&part)).take(MAX_COMPLETIONS);
        Suggestions { suggested, completions: completions.map(|&path| path.to_owned()).collect() }
    }
}

impl Suggestion {
    fn of(judge: Judge, text: &str) -> Result<Suggestion, QueryError> {
        let target = Target::find(judge.runs, text)?;
        let ends = target_ends(judge, &target, None);
        let offsets = ends.iter().filter_map(|end| Some(target.rhythm().offset(end.cycle, end.ended()?)));
        let offsets = Sample::new(offsets).filter(|offsets| offsets.values().len() >= MIN_CYCLES);
        let offsets = offsets.ok_or_else(|| QueryError::too_few_cycles_to_suggest(text, MIN_CYCLES))?;

        let period = target.tasks.iter().map(|&task| judge.rhythm(task).period()).min().unwrap_or(Span::DAY);
        let step = Span::round_step(period.scaled(STEP_IN_PERIODS)).clamp(Span::MINUTE, MAX_STEP);
        let due = Span((offsets.quantile(SHARE_MET).0.div_euclid(step.0) + 1).saturating_mul(step.0));
        if !(Span::ZERO..=Deadline::LATEST).contains(&due) {
            return Err(QueryError::ends_far_from_cycle(text));
        }
        Ok(Suggestion {
            deadline: Deadline { target: text.to_owned(), due },
            tasks: target.tasks.len(),
            met: offsets.values().partition_point(|&offset| offset <= due),
            ended: offsets.values().len(),
            usual_end: offsets.median(),
            counts_from_instant: target.clock_of_dates(judge.runs).is_none(),
        })
    }
}

/// The outermost paths that are named like products, or else the outermost of all.
fn likely_targets<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    let is_product = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        PRODUCT_WORDS.iter().any(|word| name.contains(word))
    };
    let products = Vec::from_iter(paths.iter().copied().filter(is_product));
    let candidates = if products.is_empty() { paths } else { &products };
    let outermost = candidates.iter().take_while(|path| depth(path) == depth(candidates[0]));
    outermost.copied().take(MAX_SUGGESTIONS).collect()
}
