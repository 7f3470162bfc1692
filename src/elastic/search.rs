//! What the user wants of a cluster, and its form as the keys of a link.

use serde::{Deserialize, Serialize};

use super::error::ElasticError;
use crate::model::{Day, Time};
use crate::words::{self, phrase, text};

const USUAL_INDEX_PATTERN: &str = "ecflow-client-*";

/// Whether to read every message, or to have the cluster sum them up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Depth {
    /// It is every message, unless there are too many.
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
            Depth::Fitting => text!(elastic_depth_fitting),
            Depth::Messages => text!(elastic_depth_messages),
            Depth::Summary => text!(elastic_depth_summary),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub address: String,
    /// A pattern for the names of the indexes.
    pub index: String,
    /// These three mean what they do in a [`Filter`](crate::Filter).
    pub task: String,
    pub from: Option<Day>,
    pub to: Option<Day>,
    /// If it is set, only messages from this time on are read.
    pub since: Option<Time>,
    pub depth: Depth,
}

impl Default for Search {
    fn default() -> Search {
        Search {
            address: String::new(),
            index: USUAL_INDEX_PATTERN.to_owned(),
            task: String::new(),
            from: None,
            to: None,
            since: None,
            depth: Depth::default(),
        }
    }
}

impl Search {
    /// Refuses a search that cannot be sent, or that could find nothing.
    pub fn check(&self) -> Result<(), ElasticError> {
        self.check_address()?;
        match self.from.zip(self.to) {
            Some((from, to)) if from >= to => Err(ElasticError::Address(phrase!(elastic_dates_reversed))),
            _ => Ok(()),
        }
    }

    /// The error never quotes the address, since that may hold a password.
    fn check_address(&self) -> Result<(), ElasticError> {
        let after_scheme = ["http://", "https://"].iter().find_map(|scheme| self.address.strip_prefix(scheme));
        // In a request's path, such a pattern would make it another request.
        let is_bad_pattern = matches!(self.index.trim(), "" | "." | "..") || self.index.starts_with('_');
        let sentence = match after_scheme {
            _ if self.address.contains('@') => phrase!(elastic_address_has_login),
            Some(rest) if rest.contains(['?', '#', ' ', '\\']) => phrase!(elastic_address_has_query),
            None | Some("") => phrase!(elastic_address_malformed),
            Some(_) if is_bad_pattern => phrase!(elastic_pattern_malformed),
            Some(_) => return Ok(()),
        };
        Err(ElasticError::Address(sentence))
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address.trim_end_matches('/'))
    }

    /// "ecflow-client-* on search.example.org:9200", with whatever tells it from other reads of the same cluster.
    pub fn name(&self) -> String {
        let pattern = &self.index;
        let mut parts = vec![match self.address.split('/').nth(2).filter(|_| self.check_address().is_ok()) {
            Some(host) => text!(elastic_name, pattern, host),
            None => text!(elastic_name_without_host, pattern),
        }];
        parts.push(self.task.clone());
        if let Some(day) = self.from.filter(|from| Some(from.plus(1)) == self.to) {
            parts.push(words::days(day, day));
        }
        if self.since.is_some() {
            parts.push(text!(elastic_name_latest).to_owned());
        }
        words::list(parts)
    }

    /// The keys and values of a link to this search. They never hold a credential.
    pub fn to_pairs(&self) -> Vec<(&'static str, String)> {
        let day = |day: Option<Day>| day.map(|day| day.to_string()).unwrap_or_default();
        let mut pairs = vec![
            ("cluster", self.address.clone()),
            ("index", self.index.clone()),
            ("from", day(self.from)),
            ("to", day(self.to)),
            ("task", self.task.clone()),
            ("read", self.depth.key().to_owned()),
        ];
        pairs.retain(|(_, value)| !value.is_empty());
        pairs
    }

    /// `value_of` looks a key up in a link. The result is `None` if the link names no cluster.
    pub fn from_pairs(value_of: impl Fn(&str) -> Option<String>) -> Option<Search> {
        let day = |key| value_of(key)?.parse().ok();
        Some(Search {
            address: value_of("cluster")?,
            index: value_of("index").unwrap_or_else(|| USUAL_INDEX_PATTERN.to_owned()),
            task: value_of("task").unwrap_or_default(),
            from: day("from"),
            to: day("to"),
            since: None,
            depth: value_of("read").and_then(|key| Depth::from_key(&key)).unwrap_or_default(),
        })
    }
}
