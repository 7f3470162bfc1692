//! A view as the fragment of an address. Defaults stay out of it. `docs/views.md` lists the keys.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;

use super::{Page, View};
use crate::analysis::audit::DispatchOptions;
use crate::analysis::frame::Cycles;
use crate::analysis::order::Order;
use crate::analysis::tasks::{Sort, SortBy};
use crate::model::{Cycle, Time, Window, Zone};
use crate::plan::PlanOptions;
use crate::read::DayStart;
use crate::simulate::PilotRules;
use crate::support::text::excerpt;
use crate::words::text;

/// The version of the keys. A link of a later version is refused.
const VERSION: u32 = 1;
/// How many characters of a damaged pair an error quotes.
const MAX_QUOTED: usize = 80;

const SORT_KEYS: [(SortBy, &str); 8] = [
    (SortBy::Task, "task"),
    (SortBy::Runs, "runs"),
    (SortBy::Failed, "failed"),
    (SortBy::Median, "median"),
    (SortBy::P90, "p90"),
    (SortBy::Start, "start"),
    (SortBy::End, "end"),
    (SortBy::Lost, "lost"),
];

/// Why a fragment gives no view. It displays as a sentence for the user.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    /// It holds the link's version.
    #[error("{}", text!(link_too_new, version = .0.to_string()))]
    TooNew(u32),
    /// It holds the `key=value` that cannot be read.
    #[error("{}", text!(link_damaged, pair = .0))]
    Damaged(String),
}

/// The keys and values of a fragment, in the order in which they are written.
#[derive(Default)]
struct Pairs(Vec<(&'static str, String)>);

impl Pairs {
    /// Adds the pair, unless the value is written as nothing.
    fn add(&mut self, key: &'static str, value: &dyn Display) {
        let value = value.to_string();
        if !value.is_empty() {
            self.0.push((key, value));
        }
    }

    fn add_if_some(&mut self, key: &'static str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.add(key, &value);
        }
    }

    fn add_if_changed<T: Display + PartialEq>(&mut self, key: &'static str, value: T, default: T) {
        if value != default {
            self.add(key, &value);
        }
    }

    fn add_flag(&mut self, key: &'static str, is_set: bool) {
        self.add_if_some(key, is_set.then_some("yes"));
    }

    /// A page is counted from 0 in a view, and from 1 in an address.
    fn add_page(&mut self, key: &'static str, page: usize) {
        self.add_if_some(key, (page > 0).then(|| page + 1));
    }

    /// Repeats the key for each value.
    fn add_each(&mut self, key: &'static str, values: impl IntoIterator<Item = impl Display>) {
        self.0.extend(values.into_iter().map(|value| (key, value.to_string())));
    }

    fn encode(self) -> String {
        let encoded = form_urlencoded::Serializer::new(String::new()).extend_pairs(self.0).finish();
        // A fragment may hold these three characters, and they keep paths, times and weights readable.
        encoded.replace("%2F", "/").replace("%3A", ":").replace("%2C", ",")
    }
}

impl View {
    pub fn to_fragment(&self) -> String {
        let mut pairs = Pairs::default();
        pairs.add("v", &VERSION);
        pairs.add("view", &self.page.key());
        self.write_filter_and_zones(&mut pairs);
        self.write_selection(&mut pairs);
        self.write_settings_of_pages(&mut pairs);
        pairs.add_flag("of-plan", self.of_plan);
        pairs.add_flag("follow", self.follows);
        pairs.add_if_some("now", self.now);
        pairs.add_each("where", &self.filter.conditions);
        pairs.add_each("deadline", &self.deadlines);
        pairs.add_if_some("chosen-deadline", self.chosen_deadline.as_ref());
        pairs.add_each("open", &self.folds.open);
        pairs.add_each("shut", &self.folds.shut);
        pairs.encode()
    }

    fn write_filter_and_zones(&self, pairs: &mut Pairs) {
        pairs.add("filter", &self.filter.task);
        pairs.add_if_some("from", self.filter.from);
        pairs.add_if_some("to", self.filter.to);
        pairs.add_if_some("outcome", self.filter.outcome);
        pairs.add("server", &self.filter.server);
        pairs.add_if_changed("zone", self.zone, Zone::UTC);
        pairs.add_if_changed("source-zone", self.source_zone, Zone::UTC);
        pairs.add_if_changed("day-starts", self.day_starts, DayStart::default());
        pairs.add_if_some("schedule-zone", self.schedule_zone);
        pairs.add_if_some("capacity", self.capacity);
    }

    /// Writes what is selected, and which part of the rows and of time is shown.
    fn write_selection(&self, pairs: &mut Pairs) {
        if let Some(task) = &self.task {
            pairs.add("task", &task.path);
            pairs.add("on", &task.server);
        }
        pairs.add_if_some("run", self.run.as_ref());
        match self.cycles {
            Cycles::Usual => {}
            Cycles::One(cycle) => pairs.add("cycle", &cycle),
            Cycles::All => pairs.add("cycle", &"all"),
        }
        pairs.add_if_some("zoom", self.zoom.map(|zoom| format!("{}/{}", zoom.from, zoom.to)));
        pairs.add_if_some("families", self.folds.all_open.map(|is_open| if is_open { "open" } else { "shut" }));
        if self.sort != Sort::default() {
            pairs.add_if_some("sort", sort_key(self.sort));
        }
        pairs.add_if_some("order", self.order.as_ref());
        pairs.add_page("page", self.table_page);
        pairs.add_page("lanes", self.lane_page);
        pairs.add("nodes", &self.node_search);
        pairs.add_if_some("row", self.top_row.filter(|_| self.page == Page::Timeline).map(|row| row + 1));
    }

    /// Writes the settings of Compare, Usage, Queue, Plan, Dispatch and Pilots.
    fn write_settings_of_pages(&self, pairs: &mut Pairs) {
        pairs.add_if_some("period", self.compare.cycle);
        pairs.add_if_some("against", self.compare.against);
        pairs.add_if_some("cores", self.cores);

        pairs.add("target", &self.target);
        pairs.add_each("change", &self.changes);

        pairs.add_if_some("figure", self.usage.metric);
        pairs.add_if_some("by", self.usage.by.as_ref());
        pairs.add_if_some("requests-by", self.usage.requests_by.as_ref());

        let default_plan = PlanOptions::default();
        pairs.add_if_some("strategy", self.plan.strategy);
        pairs.add_if_some("workers", self.plan.workers);
        pairs.add_flag("serial", self.plan.serial);
        pairs.add_flag("from-log", self.plan.from_log);
        pairs.add_if_changed("weights", self.plan.weights, default_plan.weights);
        pairs.add_flag("fit", self.plan.fit);
        pairs.add_if_changed("utility-weights", self.plan.utility_weights, default_plan.utility_weights);
        pairs.add_flag("fill-gaps", self.plan.fill_gaps);
        pairs.add_if_some("seed", self.seed);

        pairs.add_if_changed("unit", self.dispatch.unit, DispatchOptions::default().unit);
        pairs.add_flag("simulator", self.simulator);
        pairs.add_if_some("scenario", self.scenario.as_ref());

        let default_rules = PilotRules::default();
        pairs.add_if_some("pilot", self.pilot);
        pairs.add_if_some("timeout", self.pilot_timeout);
        pairs.add_if_changed("look", self.pilot_rules.look, default_rules.look);
        pairs.add_if_changed("queue-wait", self.pilot_rules.queue_wait, default_rules.queue_wait);
    }

    /// Reads a fragment, with or without its `#`. Unknown keys are ignored.
    pub fn from_fragment(fragment: &str) -> Result<View, LinkError> {
        let pairs = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes());
        let version = pairs.clone().find(|(key, _)| key == "v").and_then(|(_, version)| version.parse().ok());
        if let Some(version) = version.filter(|&version| version > VERSION) {
            return Err(LinkError::TooNew(version));
        }
        let mut view = View::default();
        for (key, value) in pairs {
            if view.set(&key, &value).is_none() {
                return Err(LinkError::Damaged(excerpt(format!("{key}={value}").as_bytes(), MAX_QUOTED)));
            }
        }
        Ok(view)
    }

    /// Applies one pair, or returns `None` if its value cannot be read.
    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        fn parse<T: FromStr>(value: &str) -> Option<T> {
            value.parse().ok()
        }
        match key {
            "v" => drop(parse::<u32>(value)?),
            "view" => self.page = Page::ALL.into_iter().find(|page| page.key().eq_ignore_ascii_case(value))?,
            "filter" => self.filter.task = value.to_owned(),
            "from" => self.filter.from = Some(parse(value)?),
            "to" => self.filter.to = Some(parse(value)?),
            "outcome" => self.filter.outcome = Some(parse(value)?),
            "server" => self.filter.server = value.to_owned(),
            "where" => self.filter.conditions.push(parse(value)?),
            "deadline" => self.deadlines.push(parse(value)?),
            "chosen-deadline" => self.chosen_deadline = Some(parse(value)?),
            "zone" => self.zone = parse(value)?,
            "source-zone" => self.source_zone = parse(value)?,
            "day-starts" => self.day_starts = parse(value)?,
            "schedule-zone" => self.schedule_zone = Some(parse(value)?),
            "task" => self.task.get_or_insert_default().path = value.to_owned(),
            "on" => self.task.get_or_insert_default().server = value.to_owned(),
            "run" => self.run = Some(parse(value)?),
            "cycle" => self.cycles = if value == "all" { Cycles::All } else { Cycles::One(parse(value)?) },
            "zoom" => self.zoom = Some(parse_window(value)?),
            "families" if value == "open" || value == "shut" => self.folds.all_open = Some(value == "open"),
            "families" => return None,
            "open" | "shut" => self.folds.set(value, key == "open"),
            "sort" => self.sort = parse_sort(value)?,
            "order" => self.order = Some(Order::with_key(value)),
            "capacity" => self.capacity = Some(parse::<NonZeroU32>(value)?.get()),
            "page" => self.table_page = parse::<usize>(value)?.checked_sub(1)?,
            "lanes" => self.lane_page = parse::<u32>(value)?.checked_sub(1)? as usize,
            "nodes" => self.node_search = value.to_owned(),
            "row" => self.top_row = Some(parse::<u32>(value)?.checked_sub(1)? as usize),
            "period" => self.compare.cycle = Some(parse(value)?),
            "against" => self.compare.against = Some(parse(value)?),
            "target" => self.target = value.to_owned(),
            "change" => self.changes.push(parse(value)?),
            "figure" => self.usage.metric = Some(parse(value)?),
            "by" => self.usage.by = Some(parse(value)?),
            "requests-by" => self.usage.requests_by = Some(parse(value)?),
            "cores" => self.cores = Some(parse::<NonZeroU32>(value)?.get()),
            "strategy" => self.plan.strategy = Some(parse(value)?),
            "workers" => self.plan.workers = Some(parse(value)?),
            "serial" => self.plan.serial = value == "yes",
            "from-log" => self.plan.from_log = value == "yes",
            "weights" => self.plan.weights = parse(value)?,
            "fit" => self.plan.fit = value == "yes",
            "utility-weights" => self.plan.utility_weights = parse(value)?,
            "fill-gaps" => self.plan.fill_gaps = value == "yes",
            "seed" => self.seed = Some(parse(value)?),
            "unit" => self.dispatch.unit = parse(value)?,
            "simulator" => self.simulator = value == "yes",
            "scenario" => self.scenario = Some(Box::new(parse(value)?)),
            "pilot" => self.pilot = Some(parse(value)?),
            "timeout" => self.pilot_timeout = Some(parse(value)?),
            "look" => self.pilot_rules.look = parse(value)?,
            "queue-wait" => self.pilot_rules.queue_wait = parse(value)?,
            "follow" => self.follows = value == "yes",
            "now" => self.now = Some(Time::from_rfc3339(value).or_else(|| parse::<Cycle>(value)?.instant())?),
            "of-plan" => self.of_plan = value == "yes",
            _ => {}
        }
        Some(())
    }
}

/// "median", or "-median" for the reverse order.
fn sort_key(sort: Sort) -> Option<String> {
    let (_, key) = SORT_KEYS.iter().find(|(by, _)| *by == sort.by)?;
    let sign = if sort.reversed { "-" } else { "" };
    Some(format!("{sign}{key}"))
}

fn parse_sort(text: &str) -> Option<Sort> {
    let &(by, _) = SORT_KEYS.iter().find(|(_, key)| *key == text.trim_start_matches('-'))?;
    Some(Sort { by, reversed: text.starts_with('-') })
}

fn parse_window(text: &str) -> Option<Window> {
    let (from, to) = text.split_once('/')?;
    Some(Window::new(Time::from_rfc3339(from)?, Time::from_rfc3339(to)?))
}
