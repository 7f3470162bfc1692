//! Pilots as they ran, and as they would have with other timeouts.

use super::table::Cell;
use super::{Printed, Printer, ReportError};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::pilots::{passing, sentence};
use crate::simulate::{PilotRules, Timeouts, TimeoutsQuery};

fn no_pilots() -> ReportError {
    ReportError::Data(
        "These files hold no pilot log. It begins with a line such as “DAEMON START: 2022-01-11 09:00:00”.".to_owned(),
    )
}

pub(crate) fn print(DataSet { runs, .. }: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    runs.pilots.first().ok_or_else(no_pilots)?;
    let pilots = passing(&runs.pilots, &scope.filter, scope.zone);
    out.notes.extend(
        pilots.iter().any(|(_, pilot)| pilot.unfinished().next().is_some()).then(|| sentence(&pilots, scope.zone)),
    );
    let rows = pilots.iter().map(|(_, pilot)| {
        [
            Cell::Time(Some(pilot.started)),
            Cell::Time(pilot.ended),
            Cell::Count(pilot.scripts.len()),
            Cell::Count(pilot.unfinished().count()),
            Cell::Seconds(Some(pilot.busy())),
            Cell::Seconds(Some(pilot.idle())),
        ]
    });
    out.untitled(scope, ["started", "ended", "scripts", "unfinished", "busy_s", "idle_s"], rows)
}

pub(crate) fn print_timeouts(
    DataSet { runs, .. }: &DataSet,
    scope: &Scope,
    rules: PilotRules,
    out: &mut Printer,
) -> Printed {
    runs.pilots.first().ok_or_else(no_pilots)?;
    let timeouts = Timeouts::of(&runs.pilots, &TimeoutsQuery { filter: scope.filter.clone(), zone: scope.zone, rules });
    let timeouts =
        timeouts.ok_or(ReportError::Data("No script has ended, so there is nothing to replay.".to_owned()))?;
    let rows = timeouts.tried.iter().map(|replayed| {
        let [timeout, busy, idle, queued, delay] =
            [replayed.timeout, replayed.busy, replayed.idle, replayed.queued, replayed.mean_delay]
                .map(|span| Cell::Seconds(Some(span)));
        [timeout, Cell::Count(replayed.pilots), busy, idle, queued, delay]
    });
    let figures = serde_json::json!({"suggested_s": timeouts.suggested.timeout.secs_f64()});
    out.untitled_after(
        scope,
        (&figures, timeouts.sentence()),
        "timeouts",
        ["timeout_s", "pilots", "busy_s", "idle_s", "queued_s", "mean_delay_s"],
        rows,
    )
}
