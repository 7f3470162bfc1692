//! Which data a view shows, in the words that go with each of its exports.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{now, plan};
use crate::analysis::balance::TimedAttempts;
use crate::analysis::condition::Condition;
use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::analysis::periods::days_of_jobs;
use crate::model::{Cycle, Day, Format, Time, Window};
use crate::view::{Page, View};
use crate::words::{self, text};

/// A long title keeps this many bytes of its start in a file's name.
const TITLE_START_BYTES: usize = 24;
/// It keeps more of its end, since that is where paths, and the titles under one path, differ.
const TITLE_END_BYTES: usize = 64;
const MAX_FILTER_BYTES: usize = 48;

/// The data set, the filters, the period, the zoom and the zone of a view. It names only what the view applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// One paragraph.
    pub text: String,
    /// The filters and the period, as they follow the title in a file's name.
    file_suffix: String,
}

impl Provenance {
    pub(crate) fn of(data: &DataSet, view: &View) -> Provenance {
        let zone = view.zone;
        let filter = applied_filter(data, view);
        let period = Period::of(data, view, &filter);
        let zoom = applied_zoom(data, view);
        let data_set = match view.now.or(data.runs.now) {
            Some(time) => text!(now_data_set, data_set = data.summary.title(), time = now::moment(time, zone)),
            None => data.summary.title().to_string(),
        };
        let zoom_note = zoom.map(|Window { from, to }| {
            text!(provenance_zoom, from = words::moment(from, zone), to = words::moment(to, zone))
        });
        let (filters, values): (Vec<_>, Vec<_>) = named_filters(&filter).into_iter().unzip();
        let filters = (!filters.is_empty()).then(|| text!(provenance_filters, filters = words::list(filters)));
        let text = words::paragraph([
            text!(caption_data_set, data_set).as_str(),
            filters.as_deref().unwrap_or_default(),
            reach_of_filter(data, view),
            if is_simulated(data, view) { text!(provenance_simulated) } else { "" },
            &plan_settings(data, view).unwrap_or_default(),
            &period.sentence(),
            &whose_dates(data, view, &filter, &period).unwrap_or_default(),
            zoom_note.as_deref().unwrap_or_default(),
            &text!(times_in_zone, zone),
            &data.summary.which_files().unwrap_or_default(),
        ]);

        let stamp = |time: Time| time.utc().format("%Y%m%dT%H%M%SZ").to_string();
        let when = zoom.map_or_else(|| period.in_file_name(), |zoom| [zoom.from, zoom.to].map(stamp).join("_"));
        let mut values = file_stem(&values.join(" "));
        values.truncate(values.floor_char_boundary(MAX_FILTER_BYTES));
        let parts = [values, when].into_iter().filter(|part| !part.is_empty());
        Provenance { text, file_suffix: parts.map(|part| format!("_{part}")).collect() }
    }

    /// The name of each title's file, without its extension. No two are the same.
    pub fn file_stems<'a>(&self, titles: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut taken = HashSet::default();
        let unique = |title| {
            let title = file_stem(title);
            let numbered = (2..).map(|number: usize| format!("{title}-{number}"));
            let free = std::iter::once(title.clone()).chain(numbered).find(|name| taken.insert(name.clone()));
            free.unwrap_or_default() + &self.file_suffix
        };
        titles.into_iter().map(unique).collect()
    }
}

/// A title as the name of a file, without an extension: "Start and end" gives "start-and-end".
pub fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words).join("-").to_lowercase();
    if stem.len() <= TITLE_START_BYTES + TITLE_END_BYTES {
        return stem;
    }
    let start = &stem[..stem.floor_char_boundary(TITLE_START_BYTES)];
    let end = &stem[stem.ceil_char_boundary(stem.len() - TITLE_END_BYTES)..];
    format!("{start}--{end}")
}

/// The view's filter, without the parts that its page has no use for.
fn applied_filter(data: &DataSet, view: &View) -> Filter {
    let mut filter = view.filter.clone();
    match view.page {
        Page::Pilots => return Filter { from: filter.from, to: filter.to, ..Filter::default() },
        Page::Plan if !view.plans_log(&data.summary) => return Filter { task: filter.task, ..Filter::default() },
        Page::Dispatch => filter.server.clear(),
        Page::Compare => filter.set_cycles(None, None),
        Page::Deadlines | Page::SpeedUp => {
            filter.outcome = None;
            filter.conditions.retain(Condition::is_on_task);
        }
        _ => {}
    }
    filter
}

/// Each filter but the dates, as a phrase and as its bare value.
fn named_filters(filter: &Filter) -> Vec<(String, String)> {
    let pair = |key: &str, value: &str| (text!(filter_condition, key, value), value.to_owned());
    let name = filter.task.trim();
    let mut named = Vec::from_iter((!name.is_empty()).then(|| (text!(provenance_name, name), name.to_owned())));
    named.extend(filter.outcome.map(|outcome| pair(text!(filter_outcome), words::outcome(outcome))));
    named.extend((!filter.server.is_empty()).then(|| pair(text!(filter_server), &filter.server)));
    for Condition { dimension, value, .. } in &filter.conditions {
        named.push(pair(&words::dimension(dimension).to_string(), &words::dimension_value(dimension, value)));
    }
    named
}

/// Says so where a filter on attempts only picks tasks, or one might take the figures for those of the attempts.
fn reach_of_filter(data: &DataSet, view: &View) -> &'static str {
    match view.page {
        _ if !view.filter.narrows_attempts() => "",
        Page::Overview if !data.summary.is_cluster => text!(provenance_headline_counts_all),
        Page::Task | Page::Compare => text!(provenance_task_counts_all),
        _ => "",
    }
}

/// Says what the dates go by, where the times are shown in a zone that would put them on others.
fn whose_dates(data: &DataSet, view: &View, filter: &Filter, period: &Period) -> Option<String> {
    let zone = data.runs.source_zone;
    let picks_days = filter.conditions.iter().any(|condition| condition.days().is_some());
    let has_dates = picks_days || !matches!(period, Period::Unstated);
    (has_dates && zone != view.zone).then(|| {
        let are_cycles = data.summary.cyclic && !picks_days;
        if are_cycles { text!(provenance_dates_of_cycles).to_owned() } else { text!(provenance_dates_in_zone, zone) }
    })
}

fn plan_settings(data: &DataSet, view: &View) -> Option<String> {
    let settings = if view.page == Page::Plan { plan::changed_settings(view, &data.summary) } else { Vec::new() };
    (!settings.is_empty()).then(|| text!(provenance_settings, settings = words::list(settings)))
}

/// Dispatch opens on the simulator if there is a scenario and no table.
fn is_simulated(data: &DataSet, view: &View) -> bool {
    let has_only_scenario = !data.summary.has_terminal && data.summary.has(Format::Scenario);
    view.page == Page::Dispatch && (view.simulator || has_only_scenario)
}

/// It is `None` if the view has no zoom, or ignores one that lies outside what it shows.
pub(crate) fn applied_zoom(data: &DataSet, view: &View) -> Option<Window> {
    let zoom = view.zoom?;
    let scope = &view.scope();
    let extent = match view.page {
        Page::Timeline => Option::as_ref(&data.frame(scope))?.extent,
        Page::Balance => TimedAttempts::for_balance(&data.runs, scope, None, None)?.extent,
        Page::Plan if view.plans_log(&data.summary) => TimedAttempts::of(&data.runs, scope, None)?.extent,
        _ => return None,
    };
    (extent.narrowed_to(Some(zoom)) == zoom).then_some(zoom)
}

enum Period {
    Cycle(Cycle),
    /// The first and the last of the dates that the user has chosen.
    Chosen(Day, Day),
    /// The user has chosen only a first date, which lies after the data, or only a last one, which lies before it.
    From(Day),
    Until(Day),
    /// Those of all the data.
    Loaded(Day, Day),
    /// The view has no dates, or names its own.
    Unstated,
}

impl Period {
    fn of(data: &DataSet, view: &View, filter: &Filter) -> Period {
        let Some((first, last)) = days_of_jobs(data).or(data.summary.first_and_last_cycle) else {
            return Period::Unstated;
        };
        let cycle = match view.page {
            Page::Compare => return Period::Unstated,
            Page::Plan if !view.plans_log(&data.summary) => return Period::Unstated,
            Page::Timeline => data.shown_cycle(&view.scope()),
            Page::Balance | Page::Plan => view.chosen_cycle().map(|cycle| cycle.day().into()),
            _ => None,
        };
        if let Some(cycle) = cycle {
            Period::Cycle(cycle)
        } else if filter.from.is_some() || filter.to.is_some() {
            match (filter.from, filter.to.map(|to| to.plus(-1))) {
                (Some(from), None) if from > last => Period::From(from),
                (None, Some(until)) if until < first => Period::Until(until),
                (from, until) => Period::Chosen(from.unwrap_or(first), until.unwrap_or(last)),
            }
        } else if data.runs.full_data.is_some() || is_simulated(data, view) {
            // An extract's title has its dates, and a simulation has none.
            Period::Unstated
        } else {
            Period::Loaded(first, last)
        }
    }

    fn sentence(&self) -> String {
        match *self {
            Period::Cycle(cycle) => text!(provenance_period, days = words::cycle(cycle)),
            Period::Chosen(first, last) => text!(provenance_period, days = words::days(first, last)),
            Period::From(first) => text!(provenance_from, day = words::days(first, first)),
            Period::Until(last) => text!(provenance_until, day = words::days(last, last)),
            Period::Loaded(first, last) => text!(provenance_all_dates, days = words::days(first, last)),
            Period::Unstated => String::new(),
        }
    }

    fn in_file_name(&self) -> String {
        match *self {
            Period::Cycle(cycle) => cycle.to_string().replace(':', ""),
            Period::Chosen(first, last) => format!("{first}_{last}"),
            Period::From(first) => format!("from-{first}"),
            Period::Until(last) => format!("until-{last}"),
            Period::Loaded(..) | Period::Unstated => String::new(),
        }
    }
}
