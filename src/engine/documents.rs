//! The HTML report and the hand-over note, from data with its own names or with neutral ones.

use std::io::Write;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Engine;
use crate::analysis::audit::DispatchOptions;
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::analysis::periods::Periods;
use crate::model::{Runs, Zone};
use crate::pack::{self, PackOptions, Purpose, Selection};
use crate::present::provenance::file_stem;
use crate::present::report::{self, ReportOptions, ReportSection, Subject};
use crate::present::{Printed, Printer, ReportError, deadlines, packing};
use crate::view::View;
use crate::words::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportQuery {
    pub filter: Filter,
    pub zone: Zone,
    pub options: ReportOptions,
}

/// What the page shows before a report is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub sections: Vec<ReportSection>,
    /// The report's period and what it is compared with, or else why there can be no report.
    pub period: Result<String, QueryError>,
    /// It has nothing of the data's own name if names are neutral.
    pub file_name: String,
    pub hand_over: Result<String, QueryError>,
}

impl ReportQuery {
    /// `options` gets what the view itself says: its deadlines, cores and time unit.
    pub fn of(view: &View, options: ReportOptions) -> ReportQuery {
        let cores = view.capacity.and_then(NonZeroU32::new);
        let options = ReportOptions { deadlines: view.deadlines.clone(), cores, unit: view.dispatch.unit, ..options };
        ReportQuery { filter: view.filter.clone(), zone: view.zone, options }
    }

    fn view(&self) -> View {
        View {
            filter: self.filter.clone(),
            zone: self.zone,
            deadlines: self.options.deadlines.clone(),
            capacity: self.options.cores.map(NonZeroU32::get),
            dispatch: DispatchOptions { unit: self.options.unit, ..DispatchOptions::default() },
            ..View::default()
        }
    }
}

impl Engine {
    #[doc(hidden)]
    pub fn write_report(&self, query: &ReportQuery, to: &mut dyn Write) -> Result<(), ReportError> {
        let document = self.with_subject(query.view(), &query.options, report::document)?;
        Ok(to.write_all(document.as_bytes())?)
    }

    pub(super) fn print_report(&self, scope: &Scope, options: ReportOptions, out: &mut Printer) -> Printed {
        deadlines::note_unusable(&self.data, &options.deadlines, out);
        self.write_report(&ReportQuery { filter: scope.filter.clone(), zone: scope.zone, options }, out.to)?;
        Ok(1)
    }

    pub(super) fn print_hand_over(&self, scope: &Scope, options: ReportOptions, out: &mut Printer) -> Printed {
        deadlines::note_unusable(&self.data, &options.deadlines, out);
        let note = self.hand_over(&ReportQuery { filter: scope.filter.clone(), zone: scope.zone, options })?;
        out.to.write_all(note.as_bytes())?;
        Ok(1)
    }

    /// The note is about the last 24 hours, whatever the filter's dates.
    fn hand_over(&self, query: &ReportQuery) -> Result<String, QueryError> {
        let mut view = query.view();
        view.filter.set_cycles(None, None);
        view.filter.conditions.retain(|condition| condition.days().is_none());
        self.with_subject(view, &query.options, report::hand_over)
    }

    pub(super) fn outline(&self, query: &ReportQuery) -> Result<Outline, QueryError> {
        report::check_data(&self.data)?;
        let subject = self.subject(query.view(), &query.options);
        let periods = report::periods(&subject);
        let name = if query.options.neutral_names { String::new() } else { self.data.summary.short_name() };
        let dates = periods.as_ref().map(|Periods { own, .. }| format!("_{}_{}", own.first.day(), own.last.day()));
        Ok(Outline {
            sections: report::sections(&subject),
            file_name: format!("{}{}.html", file_stem(&format!("{name} report")), dates.unwrap_or_default()),
            period: periods.map(|periods| report::period_and_comparison(&periods, query.zone)),
            hand_over: self.hand_over(query),
        })
    }

    fn subject<'a>(&'a self, view: View, options: &'a ReportOptions) -> Subject<'a> {
        let is_from_snapshot = self.data.summary.sources.iter().any(|source| source.snapshot.is_some());
        Subject { data: &self.data, view, options, is_from_snapshot }
    }

    fn with_subject(
        &self,
        view: View,
        options: &ReportOptions,
        write: fn(&Subject) -> Result<String, QueryError>,
    ) -> Result<String, QueryError> {
        report::check_data(&self.data)?;
        let subject = self.subject(view, options);
        if !options.neutral_names {
            return write(&subject);
        }
        let (data, view) = renamed(&self.data, &subject.view)?;
        write(&Subject { data: &data, view, ..subject })
    }
}

/// Packs the data with neutral names and opens it again, so that whatever is worked out from it can hold no real name.
///
/// Reasons go along, since failures are grouped by them. The report decides whether to quote them.
fn renamed(data: &DataSet, view: &View) -> Result<(DataSet, View), QueryError> {
    let options = PackOptions { neutral_names: true, reasons: true, ..PackOptions::default() };
    let selection = Selection::all(data, view.clone());
    let description = packing::describe(data, &selection, &options);
    let mut bytes = Vec::new();
    pack::write(data, &selection, &description, &options, Purpose::Snapshot, &mut bytes).map_err(QueryError::new)?;
    let mut copy = DataSet::new(pack::read("", &bytes[..], 0).map_err(QueryError::new)?);
    if let Some(now) = data.runs.now {
        copy = copy.cut_at(now);
    }

    let packed_view = copy.summary.snapshot().map_or("", |snapshot| &snapshot.view);
    let Filter { task, server, conditions, .. } = View::from_fragment(packed_view).map_err(QueryError::new)?.filter;
    let filter = Filter { task, server, conditions, ..view.filter.clone() };
    if passing_attempts(&copy.runs, &filter) != passing_attempts(&data.runs, &view.filter) {
        return Err(QueryError::new(text!(report_filter_has_no_neutral_form)));
    }
    // The user's own deadlines are now among those of the data.
    Ok((copy, View { filter, deadlines: Vec::new(), ..view.clone() }))
}

fn passing_attempts(runs: &Runs, filter: &Filter) -> usize {
    let mut count = 0;
    filter.visit_whatever_the_dates(runs, |_, attempt| count += usize::from(filter.admits(runs, attempt)));
    count
}
