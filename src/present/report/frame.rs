//! What stands around the sections: the title, the scope, the leading sentences, and the small print.

use super::html::Html;
use super::{Chapter, Context, Kinds, ReportSection, Subject};
use crate::analysis::compare::Period;
use crate::analysis::data_set::DataSet;
use crate::analysis::periods::{Before, Cover, Periods};
use crate::model::Zone;
use crate::present::now::moment;
use crate::present::provenance::Provenance;
use crate::view::View;
use crate::words::{self, text};

pub(super) fn period_name(period: Period) -> String {
    words::cycles(period.first, period.last)
}

/// What the sender is told before they save a report.
pub(crate) fn period_and_comparison(periods: &Periods, zone: Zone) -> String {
    let is_compared = periods.before.as_ref().is_some_and(|before| before.cover.allows_comparison());
    let has_later_part = periods.own.first.day() < periods.own.last.day();
    words::paragraph([
        text!(report_period, period = period_name(periods.own)).as_str(),
        &comparison(periods, zone),
        if !is_compared && has_later_part { text!(report_set_dates) } else { "" },
    ])
}

/// Says what the period is compared with, or why with nothing.
fn comparison(periods: &Periods, zone: Zone) -> String {
    let Some(Before { period, cover, .. }) = &periods.before else { return text!(report_before_scattered).to_owned() };
    let length = |period: Period| period.last.day().since(period.first.day()) + 1;
    let days = length(*period);
    let own_days = length(periods.own);
    let before = period_name(*period);
    match *cover {
        Cover::Whole if days == own_days => text!(report_before_whole, before),
        Cover::Whole => text!(report_before_of_other_length, before, days, own_days),
        Cover::From(time) => text!(report_before_begins_late, before, time = moment(time, zone)),
        Cover::Days(active) => text!(report_before_has_gaps, before, active, days),
        Cover::TooLittle => text!(report_before_too_little, before),
        Cover::Nothing => text!(report_before_nothing).to_owned(),
    }
}

/// Which data, filters and zone it is of.
pub(super) fn provenance(data: &DataSet, view: &View) -> String {
    words::paragraph([
        Provenance::of(data, view).text.as_str(),
        if data.summary.is_plan() { text!(report_of_plan) } else { "" },
    ])
}

pub(super) fn document(
    context: &Context,
    kinds: Kinds,
    headlines: Vec<Chapter>,
    chapters: Vec<(ReportSection, Chapter)>,
    left_out: &[ReportSection],
) -> String {
    let Context { periods, view, .. } = context;
    let period = period_name(periods.own);
    let title = match (kinds.workflow, kinds.cluster, kinds.terminal) {
        (true, false, false) => text!(report_title_of_workflow, period),
        (false, true, false) => text!(report_title_of_cluster, period),
        (false, false, true) => text!(report_title_of_terminal, period),
        _ => text!(report_title_of_mixed, period),
    };
    let mut html = Html::default();
    html.within("header", |html| {
        html.element("h1", &title);
        html.note(&provenance(context.data, view));
    });
    html.within("main", |html| {
        html.within("ul class=lead", |html| {
            if kinds.terminal && (kinds.workflow || kinds.cluster) {
                html.element("li", text!(report_mixed_with_terminal));
            }
            if kinds.workflow && kinds.cluster {
                html.element("li", text!(report_mixed_with_cluster));
            }
            let all = headlines.iter().chain(chapters.iter().map(|(_, chapter)| chapter));
            all.for_each(|chapter| html.element("li", &chapter.lead));
        });
        headlines.into_iter().for_each(|headline| html.append(headline.body));
        let early_end = periods.early_end.map(|end| text!(report_log_ends, time = moment(end, view.zone)));
        html.note(&words::paragraph([
            comparison(periods, view.zone).as_str(),
            if periods.is_cut { text!(report_period_is_cut) } else { "" },
            &early_end.unwrap_or_default(),
        ]));
        for (section, chapter) in chapters {
            html.within(&format!("section id={section}"), |html| {
                html.element("h2", section.title());
                html.append(chapter.body);
            });
        }
    });
    html.within("footer", |html| {
        html.element("h3", text!(report_definitions));
        html.definitions();
        html.element("p class=\"note about\"", &small_print(context.subject, left_out));
    });
    html.into_document(&title)
}

fn small_print(subject: &Subject, left_out: &[ReportSection]) -> String {
    let sections = words::list(left_out.iter().map(|section| section.title()));
    let problems = subject.data.summary.damaged();
    let options = subject.options;
    let privacy = match (options.neutral_names, options.reasons) {
        (false, false) => text!(report_without_reasons),
        (false, true) => "",
        (true, false) => text!(report_renamed_without_reasons),
        (true, true) => text!(report_renamed_with_reasons),
    };
    let sentences = [
        (problems > 0).then(|| text!(report_problems, problems)),
        (!left_out.is_empty()).then(|| text!(report_left_out, sections)),
        Some(privacy.to_owned()),
        Some(text!(report_made_by, version = env!("CARGO_PKG_VERSION"))),
    ];
    words::paragraph(sentences.into_iter().flatten())
}
