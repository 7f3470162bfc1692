//! The deadlines that have been missed, or are at risk.

use super::memory::quoted;
use super::{Alert, Subject};
use crate::analysis::data_set::DataSet;
use crate::analysis::deadlines::{DeadlineRow, DeadlineState};
use crate::analysis::filter::Filter;
use crate::model::{OwnDeadline, Span, Time};

/// The latest miss is news for this long after it was due, even if its tasks have completed since.
const MISS_IS_NEWS_FOR: Span = Span::seconds(12 * 3_600);

/// Every miss that fell due from `misses_since` on is among them.
pub fn all(data: &DataSet, filter: &Filter, own: &[OwnDeadline], misses_since: Option<Time>) -> Vec<Alert> {
    let now = data.runs.log_end.unwrap_or(Time::ZERO);
    let passing = filter.named_tasks(&data.runs);
    let mut alerts = Vec::new();
    for record in data.deadlines(own).iter().flatten() {
        if !record.has_any(&passing) {
            continue;
        }
        let last_due = record.rows.iter().map(|row| row.due).rfind(|&due| due < now);
        let is_news = |row: &DeadlineRow| {
            (Some(row.due) == last_due && now - row.due <= MISS_IS_NEWS_FOR)
                || misses_since.is_some_and(|since| since <= row.due)
                || row.end.unfinished.iter().any(|&task| data.forecast().find(task, row.end.cycle).is_some())
        };
        for row in record.rows.iter().filter(|row| filter.admits_cycle(row.end.cycle)) {
            let DeadlineRow { due, expected, .. } = *row;
            let deadline = || record.deadline.clone();
            let subject = match (row.state, expected) {
                (DeadlineState::Missed, _) if is_news(row) => {
                    Subject::MissedDeadline { deadline: deadline(), due, ended: row.end.ended(), expected }
                }
                (DeadlineState::AtRisk, Some(expected)) => {
                    Subject::DeadlineAtRisk { deadline: deadline(), due, expected }
                }
                _ => continue,
            };
            let key = format!("{} {} {}", row.state.name(), row.end.cycle, quoted(&record.deadline.to_string()));
            alerts.push(Alert { cycle: row.end.cycle, subject, keys: vec![key] });
        }
    }
    alerts
}
