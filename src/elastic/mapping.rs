//! Which indexes there are, and under which name each field can be matched whole.

use serde_json::{Value, json};

use super::ElasticError;
use super::client::{Client, Request, Transport, escaped, foreign, parse, reason};
use crate::support::sorting::{Sorting, set_of};
use crate::support::text::printable;

const FIELDS: [&str; 7] =
    ["type", "time", "data.command", "data.ecf_name", "data.ecf_date", "data.ecf_host", "data.ecf_port"];
/// A node keeps 500 scroll contexts at most, and a scroll takes one for each shard.
const BATCH_INDEXES: usize = 40;

pub struct Mapping {
    indexes: Vec<String>,
    fields: Value,
}

impl Mapping {
    pub async fn of(client: &Client<'_, impl Transport>, index: &str) -> Result<Mapping, ElasticError> {
        let fields = FIELDS.map(|field| format!("{field},{field}.keyword")).join(",");
        let path = format!("/{}/_field_caps?include_unmapped=true&fields={fields}", escaped(index));
        let body = client.call(Request { method: "GET", path, body: None }, true).await?;
        let reply: Value = parse(&body)?;
        if let Some(failure) = reply["failures"].get(0) {
            return Err(ElasticError::Shards(reason(&failure["failure"]["error"])));
        }
        let indexes = reply["indices"].as_array().ok_or_else(|| foreign(&body))?;
        let indexes = Vec::from_iter(indexes.iter().filter_map(|index| Some(index.as_str()?.to_owned())));
        if indexes.is_empty() {
            Err(ElasticError::NoIndex(printable(index).into_owned()))
        } else {
            Ok(Mapping { indexes, fields: reply["fields"].clone() })
        }
    }

    /// The pattern, or its indexes a few at a time.
    pub fn batches(&self, pattern: &str) -> Vec<String> {
        if self.indexes.len() <= BATCH_INDEXES {
            vec![pattern.to_owned()]
        } else {
            self.indexes.chunks(BATCH_INDEXES).map(|batch| batch.join(",")).collect()
        }
    }

    /// Each type that a field has, with the indexes in which it has it.
    fn types(&self, field: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let types = self.fields[field].as_object().into_iter().flatten().filter(|(kind, _)| *kind != "unmapped");
        types.map(|(kind, about)| match about["indices"].as_array() {
            Some(some) => (&**kind, some.iter().filter_map(Value::as_str).collect()),
            None => (&**kind, self.indexes.iter().map(String::as_str).collect()),
        })
    }

    pub fn has_type(&self, field: &str, kinds: &[&str]) -> bool {
        self.types(field).any(|(kind, _)| kinds.contains(&kind))
    }

    /// The names that between them match a field whole in every index. `None` if some index has it only as words.
    pub fn exact(&self, field: &str) -> Option<Vec<String>> {
        let (keyword, mut names) = (format!("{field}.keyword"), Vec::new());
        let with_keyword = set_of(self.types(&keyword).flat_map(|(_, indexes)| indexes));
        for (kind, indexes) in self.types(field) {
            let is_words = matches!(kind, "text" | "match_only_text");
            if is_words && !indexes.iter().all(|index| with_keyword.contains(index)) {
                return None;
            }
            names.push(if is_words { keyword.clone() } else { field.to_owned() });
        }
        names.order();
        names.dedup();
        Some(names)
    }

    /// A query that passes what `test` passes under any of a field's names, and all if the field cannot be matched.
    pub fn on_any(&self, field: &str, test: impl Fn(&str) -> Value) -> Value {
        match self.exact(field).filter(|names| !names.is_empty()) {
            Some(names) => any(names.iter().map(|name| test(name))),
            None => json!({"match_all": {}}),
        }
    }
}

pub fn any(queries: impl IntoIterator<Item = Value>) -> Value {
    json!({"bool": {"should": Vec::from_iter(queries), "minimum_should_match": 1}})
}
