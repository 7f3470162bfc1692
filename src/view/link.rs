//! A view as the fragment of an address. Defaults stay out of it. `docs/views.md` lists the keys.

use std::fmt::Display;
use std::str::FromStr;

use super::{Page, View};
use crate::analysis::audit::DispatchOptions;
use crate::analysis::frame::Cycles;
use crate::analysis::tasks::{Sort, SortBy};
use crate::model::{Time, Window, Zone};
use crate::plan::PlanOptions;
use crate::simulate::PilotRules;
use crate::support::text::excerpt;

const VERSION: u32 = 1;

const SORTS: [(SortBy, &str); 8] = [
    (SortBy::Task, "task"),
    (SortBy::Runs, "runs"),
    (SortBy::Failed, "failed"),
    (SortBy::Median, "median"),
    (SortBy::P90, "p90"),
    (SortBy::Start, "start"),
    (SortBy::End, "end"),
    (SortBy::Lost, "lost"),
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "This link was made by a newer Runlens (link version {0}). Reload the page, or ask for the site to be updated."
    )]
    TooNew(u32),
    #[error("This link is damaged: “{0}” cannot be read.")]
    Damaged(String),
}

impl View {
    pub fn to_fragment(&self) -> String {
        fn text(value: Option<impl Display>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        fn changed<T: Display + PartialEq>(value: T, usual: T) -> String {
            text((value != usual).then_some(value))
        }
        let (rules, usual_rules) = (self.pilot_rules, PilotRules::default());
        let flag = |is_set: bool| text(is_set.then_some("yes"));
        let (filter, plan, usual) = (&self.filter, &self.plan, PlanOptions::default());
        let sort = SORTS.iter().find(|(by, _)| *by == self.sort.by && self.sort != Sort::default());
        let mut pairs = vec![
            ("v", VERSION.to_string()),
            ("view", self.page.key().to_owned()),
            ("filter", filter.task.clone()),
            ("from", text(filter.from)),
            ("to", text(filter.to)),
            ("outcome", text(filter.outcome)),
            ("server", filter.server.clone()),
            ("zone", changed(self.zone, Zone::UTC)),
            ("source-zone", changed(self.source_zone, Zone::UTC)),
            ("day-starts", changed(self.day_starts, Default::default())),
            ("task", text(self.task.as_ref().map(|task| &task.path))),
            ("on", text(self.task.as_ref().map(|task| &task.server))),
            ("run", text(self.run.as_ref())),
            (
                "cycle",
                match self.cycles {
                    Cycles::Usual => String::new(),
                    Cycles::One(day) => day.to_string(),
                    Cycles::All => "all".to_owned(),
                },
            ),
            ("zoom", text(self.zoom.map(|zoom| format!("{}/{}", zoom.from, zoom.to)))),
            ("families", text(self.folds.all_open.map(|open| if open { "open" } else { "shut" }))),
            ("sort", text(sort.map(|(_, name)| format!("{}{name}", if self.sort.reversed { "-" } else { "" })))),
            ("page", text((self.table_page > 0).then(|| self.table_page + 1))),
            ("lanes", text((self.lane_page > 0).then(|| self.lane_page + 1))),
            ("period", text(self.compare.cycle)),
            ("against", text(self.compare.against)),
            ("strategy", text(plan.strategy)),
            ("workers", text(plan.workers)),
            ("serial", flag(plan.serial)),
            ("from-log", flag(plan.from_log)),
            ("weights", changed(plan.weights, usual.weights)),
            ("fit", flag(plan.fit)),
            ("utility-weights", changed(plan.utility_weights, usual.utility_weights)),
            ("seed", text(self.seed)),
            ("unit", changed(self.dispatch.unit, DispatchOptions::default().unit)),
            ("simulator", flag(self.simulator)),
            ("scenario", text(self.scenario.as_ref())),
            ("pilot", text(self.pilot)),
            ("timeout", changed(rules.timeout, usual_rules.timeout)),
            ("look", changed(rules.look, usual_rules.look)),
            ("queue-wait", changed(rules.queue_wait, usual_rules.queue_wait)),
            ("of-plan", flag(self.of_plan)),
            ("follow", flag(self.follows)),
        ];
        pairs.retain(|(_, value)| !value.is_empty());
        pairs.extend(filter.conditions.iter().map(|condition| ("where", condition.to_string())));
        pairs.extend(self.folds.open.iter().map(|family| ("open", family.clone())));
        pairs.extend(self.folds.shut.iter().map(|family| ("shut", family.clone())));
        // These are allowed in a fragment, and paths, times and weights stay readable with them.
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(pairs)
            .finish()
            .replace("%2F", "/")
            .replace("%3A", ":")
            .replace("%2C", ",")
    }

    /// Keys that it does not know are passed over.
    pub fn from_fragment(fragment: &str) -> Result<View, LinkError> {
        let pairs = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes());
        let version = pairs.clone().find(|(key, _)| key == "v").and_then(|(_, version)| version.parse().ok());
        if let Some(version) = version.filter(|&version| version > VERSION) {
            return Err(LinkError::TooNew(version));
        }
        let mut view = View::default();
        for (key, value) in pairs {
            view.set(&key, &value)
                .ok_or_else(|| LinkError::Damaged(excerpt(format!("{key}={value}").as_bytes(), 80)))?;
        }
        Ok(view)
    }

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
            "zone" => self.zone = parse(value)?,
            "source-zone" => self.source_zone = parse(value)?,
            "day-starts" => self.day_starts = parse(value)?,
            "task" => self.task.get_or_insert_default().path = value.to_owned(),
            "on" => self.task.get_or_insert_default().server = value.to_owned(),
            "run" => self.run = Some(parse(value)?),
            "cycle" => self.cycles = if value == "all" { Cycles::All } else { Cycles::One(parse(value)?) },
            "zoom" => {
                let (from, to) = value.split_once('/')?;
                self.zoom = Some(Window::new(Time::from_rfc3339(from)?, Time::from_rfc3339(to)?));
            }
            "families" => self.folds.all_open = Some(["shut", "open"].iter().position(|&word| word == value)? == 1),
            "open" | "shut" => self.folds.set(value, key == "open"),
            "sort" => {
                let &(by, _) = SORTS.iter().find(|(_, name)| *name == value.trim_start_matches('-'))?;
                self.sort = Sort { by, reversed: value.starts_with('-') };
            }
            "page" => self.table_page = parse::<usize>(value)?.checked_sub(1)?,
            "lanes" => self.lane_page = parse::<u32>(value)?.checked_sub(1)? as usize,
            "period" => self.compare.cycle = Some(parse(value)?),
            "against" => self.compare.against = Some(parse(value)?),
            "strategy" => self.plan.strategy = Some(parse(value)?),
            "workers" => self.plan.workers = Some(parse(value)?),
            "serial" => self.plan.serial = value == "yes",
            "from-log" => self.plan.from_log = value == "yes",
            "weights" => self.plan.weights = parse(value)?,
            "fit" => self.plan.fit = value == "yes",
            "utility-weights" => self.plan.utility_weights = parse(value)?,
            "seed" => self.seed = Some(parse(value)?),
            "unit" => self.dispatch.unit = parse(value)?,
            "simulator" => self.simulator = value == "yes",
            "scenario" => self.scenario = Some(Box::new(parse(value)?)),
            "pilot" => self.pilot = Some(parse(value)?),
            "timeout" => self.pilot_rules.timeout = parse(value)?,
            "look" => self.pilot_rules.look = parse(value)?,
            "queue-wait" => self.pilot_rules.queue_wait = parse(value)?,
            "follow" => self.follows = value == "yes",
            "of-plan" => self.of_plan = value == "yes",
            _ => {}
        }
        Some(())
    }
}
