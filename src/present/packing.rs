//! What a snapshot or a link says of itself.

use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::model::{Format, Phrase, SourceInfo};
use crate::pack::{Contents, Description, PackOptions, Selection};
use crate::view::{Page, View};
use crate::words::{self, Language, phrase, text};

/// "31 attempts of 1 task, 1 – 31 Dec 2020"
pub(crate) fn contents(contents: &Contents) -> String {
    let log = contents.cycles.map(|(first, last)| {
        text!(contents_log, attempts = contents.attempts, tasks = contents.tasks, days = words::days(first, last))
    });
    let some = |count: usize, wording: fn(usize) -> String| (count > 0).then(|| wording(count));
    let parts = [
        log,
        some(contents.dispatched_tasks, |count| text!(contents_dispatched, count)),
        some(contents.server_samples, |count| text!(contents_samples, count)),
        some(contents.pilots, |count| text!(contents_pilots, count)),
        some(contents.listed_tasks, |count| text!(contents_listed, count)),
        some(contents.machines, |count| text!(contents_machines, count)),
        some(contents.listed_nodes, |count| text!(contents_listed_nodes, count)),
        some(contents.scenarios, |count| text!(contents_scenarios, count)),
    ];
    let all = parts.into_iter().flatten().reduce(|first, second| text!(join_contents, first, second));
    all.unwrap_or_else(|| text!(contents_nothing).to_owned())
}

/// Where a link differs from its view: what it holds although the filter hides it, and what the receiver goes without.
pub(crate) fn differences(data: &DataSet, selection: &Selection) -> String {
    let View { page, filter, .. } = &selection.view;
    let is_cluster = data.summary.is_cluster;
    let count = if *filter == Filter::default() { 0 } else { selection.attempts_beyond_filter(&data.runs) };
    let beyond = match page {
        Page::Dispatch | Page::Pilots if *filter != Filter::default() => text!(share_holds_whole_tables).to_owned(),
        _ if count == 0 => String::new(),
        Page::Overview if is_cluster => text!(share_beyond_for_findings, count),
        Page::Queue => text!(share_beyond_for_room, count),
        _ => text!(share_beyond_filter, count),
    };
    let lacking = match page {
        _ if selection.tasks.is_empty() => "",
        Page::Usage if is_cluster => text!(share_lacks_findings),
        Page::Task if selection.tasks.len() < data.runs.tasks().len() => text!(share_lacks_other_tasks),
        _ => "",
    };
    words::paragraph([&beyond, lacking])
}

/// The words that go into a snapshot or a link. Those that could give away a name or a secret are replaced.
pub(crate) fn describe(data: &DataSet, selection: &Selection, options: &PackOptions) -> Description {
    let summary = &data.summary;
    // These two are kept in English, which every receiver can word anew.
    let title = Language::English.during(|| match (options.neutral_names, summary.attempts) {
        (false, _) => summary.headline().to_string(),
        (true, 0) => text!(snapshot_renamed).to_owned(),
        (true, count) => text!(snapshot_renamed_attempts, count),
    });
    let extract = if selection.is_all {
        summary.snapshot().map(|snapshot| snapshot.extract.clone()).unwrap_or_default()
    } else {
        Language::English.during(|| contents(&selection.contents(&data.runs)))
    };

    let of_sources = summary.sources.iter().flat_map(warnings_with_name);
    let warnings = of_sources.chain(summary.has(Format::Summary).then(|| phrase!(snapshot_of_summary)));
    let warnings =
        warnings.map(|warning| if options.neutral_names { phrase!(snapshot_hidden_warning) } else { warning });
    let cost_error = selection.lists.cost_error.clone();
    let cost_error =
        cost_error.map(|error| if options.keeps_quotes() { error } else { phrase!(snapshot_hidden_cost_error) });
    Description { title, extract, warnings: warnings.collect(), cost_error }
}

/// Without the file's name, its receiver would take "The archive is cut off" to be about the link.
fn warnings_with_name(source: &SourceInfo) -> impl Iterator<Item = Phrase> {
    source.warnings.iter().map(|warning| match source.snapshot {
        Some(_) => warning.clone(),
        None => phrase!(snapshot_warning_of_file, file = source.name, warning),
    })
}
