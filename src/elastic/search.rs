//! What is wanted of a cluster, as a query and as the keys of a link.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ElasticError;
use super::mapping::{Mapping, any};
use crate::model::{Day, Time};
use crate::words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Depth {
    /// The messages, unless they are too many.
    #[default]
    Fitting,
    Messages,
    Summary,
}

impl Depth {
    pub const EVERY: [Depth; 3] = [Depth::Fitting, Depth::Messages, Depth::Summary];

    /// Its name in a link.
    pub fn key(self) -> &'static str {
        match self {
            Depth::Fitting => "",
            Depth::Messages => "messages",
            Depth::Summary => "summary",
        }
    }

    pub fn from_key(key: &str) -> Option<Depth> {
        Depth::EVERY.into_iter().find(|depth| depth.key() == key)
    }

    pub fn title(self) -> &'static str {
        match self {
            Depth::Fitting => words::text!(elastic_depth_fitting),
            Depth::Messages => words::text!(elastic_depth_messages),
            Depth::Summary => words::text!(elastic_depth_summary),
        }
    }

    // TRANSITION: callers move to `EVERY`, `key` and `title`, and then this goes.
    pub const ALL: [(Depth, &str, &str); 3] = [
        (Depth::Fitting, "", "Messages, or a summary if there are millions"),
        (Depth::Messages, "messages", "Every message"),
        (Depth::Summary, "summary", "A summary"),
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub address: String,
    pub index: String,
    /// As in a [`Filter`](crate::Filter).
    pub task: String,
    pub from: Option<Day>,
    pub to: Option<Day>,
    /// Only messages from this time on.
    pub since: Option<Time>,
    pub depth: Depth,
}

impl Default for Search {
    fn default() -> Search {
        Search {
            address: String::new(),
            index: "ecflow-client-*".to_owned(),
            task: String::new(),
            from: None,
            to: None,
            since: None,
            depth: Depth::Fitting,
        }
    }
}

impl Search {
    /// The address itself is never quoted here, since it may hold a password.
    pub fn check(&self) -> Result<(), ElasticError> {
        let rest = ["http://", "https://"].iter().find_map(|scheme| self.address.strip_prefix(scheme));
        Err(ElasticError::Address(
            match rest {
                _ if self.address.contains('@') => {
                    "The address must not hold a user or a password. Give those apart from it."
                }
                Some(rest) if rest.contains(['?', '#', ' ', '\\']) => {
                    "The address must end after its port or path, with no ? or #."
                }
                None | Some("") => "The address must look like https://search.example.org:9200.",
                // Such a part of a path would be another request.
                _ if matches!(self.index.trim(), "" | "." | "..") || self.index.starts_with('_') => {
                    "The index pattern must look like ecflow-client-*."
                }
                _ => return Ok(()),
            }
            .to_owned(),
        ))
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address.trim_end_matches('/'))
    }

    /// "ecflow-client-* on search.example.org:9200"
    pub fn name(&self) -> String {
        let host = self.address.split('/').nth(2).filter(|_| self.check().is_ok()).unwrap_or("the cluster");
        let one_day = self.from.filter(|from| Some(from.plus(1)) == self.to).map(|day| words::days(day, day));
        let parts = [
            Some(format!("{} on {host}", self.index)),
            Some(self.task.clone()).filter(|task| !task.is_empty()),
            one_day,
            self.since.map(|_| "the latest".to_owned()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// It may pass more than the filter does, which has the last word.
    pub(super) fn query(&self, mapping: &Mapping, by_name: bool) -> Value {
        let mut tests = Vec::from_iter(self.since.map(|since| json!({"range": {"time": {"gte": since.to_string()}}})));
        if self.from.or(self.to).is_some() {
            tests.push(cycles(mapping, self.from, self.to));
        }
        if let Some(pattern) = wildcard(self.task.trim()).filter(|_| by_name) {
            let fits = |name: &str| json!({"wildcard": {name: {"value": pattern, "case_insensitive": true}}});
            // A keyword field leaves out a very long name.
            let is_long =
                mapping.exact("data.ecf_name").into_iter().flatten().map(|name| json!({"exists": {"field": name}}));
            tests.push(any([
                mapping.on_any("data.ecf_name", fits),
                json!({"bool": {"must_not": Vec::from_iter(is_long)}}),
                is_force(),
            ]));
        }
        json!({"bool": {"filter": tests}})
    }

    /// Never with a credential.
    pub fn to_pairs(&self) -> Vec<(&'static str, String)> {
        let day = |day: Option<Day>| day.map(|day| day.to_string()).unwrap_or_default();
        let values = [
            self.address.clone(),
            self.index.clone(),
            day(self.from),
            day(self.to),
            self.task.clone(),
            Depth::ALL[self.depth as usize].1.to_owned(),
        ];
        ["cluster", "index", "from", "to", "task", "read"]
            .into_iter()
            .zip(values)
            .filter(|(_, value)| !value.is_empty())
            .collect()
    }

    pub fn from_pairs(value: impl Fn(&str) -> Option<String>) -> Option<Search> {
        let day = |key| value(key)?.parse().ok();
        let depth =
            Depth::ALL.into_iter().find(|(_, name, _)| value("read").as_deref() == Some(name)).map(|(depth, ..)| depth);
        let (index, task) = (value("index").unwrap_or(Search::default().index), value("task").unwrap_or_default());
        Some(Search {
            address: value("cluster")?,
            index,
            task,
            from: day("from"),
            to: day("to"),
            since: None,
            depth: depth.unwrap_or_default(),
        })
    }
}

/// A force names its targets in its arguments, so no filter on names may keep it out.
pub(super) fn is_force() -> Value {
    json!({"match": {"data.command": "force"}})
}

/// From the first day up to, but without, the second.
pub(super) fn cycles(mapping: &Mapping, from: Option<Day>, to: Option<Day>) -> Value {
    let range = |format: &str| {
        let bounds = [("gte", from), ("lt", to)]
            .into_iter()
            .filter_map(|(bound, day)| Some((bound, day?.date().format(format).to_string())));
        Value::from_iter(bounds)
    };
    let (mut compact, is_date) = (range("%Y%m%d"), mapping.has_type("data.ecf_date", &["date", "date_nanos"]));
    if is_date {
        compact["format"] = "basic_date".into();
    }
    let is_text = !is_date && !mapping.has_type("data.ecf_date", &["long", "integer"]);
    mapping.on_any("data.ecf_date", |name| {
        let dashed =
            json!({"bool": {"filter": [{"range": {name: range("%Y-%m-%d")}}, {"wildcard": {name: "????-*"}}]}});
        any([json!({"range": {name: compact}})].into_iter().chain(is_text.then_some(dashed)))
    })
}

/// The cluster knows no `[…]`, and folds only ASCII's letter case, so any text may stand for those.
fn wildcard(task: &str) -> Option<String> {
    let plain = task.split('[').next().filter(|plain| !plain.is_empty())?;
    Some(format!("*{}*", plain.replace('\\', "\\\\").replace(|letter: char| !letter.is_ascii(), "*")))
}
