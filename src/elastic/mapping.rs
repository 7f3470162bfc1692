//! Which indexes there are, and under which name each field can be matched whole.

use serde_json::{Value, json};

use super::client::{Client, Resend, as_path_segment};
use super::error::ElasticError;
use super::reply;
use super::transport::{Request, Transport};
use crate::support::sorting::{Sorting, set_of};
use crate::support::text::printable;

/// The fields that are filtered or grouped by.
const FIELDS: [&str; 7] =
    ["type", "time", "data.command", "data.ecf_name", "data.ecf_date", "data.ecf_host", "data.ecf_port"];
/// A node keeps 500 scroll contexts at most, and a scroll takes one for each shard.
const INDEXES_PER_SCROLL: usize = 40;

pub struct Mapping {
    /// The pattern that the user gave, and the indexes that fit it.
    pub pattern: String,
    indexes: Vec<String>,
    /// The `fields` of the reply to `_field_caps`.
    fields: Value,
}

/// One of the types that a field has, which can differ from index to index.
struct FieldType<'m> {
    name: &'m str,
    indexes: Vec<&'m str>,
}

impl Mapping {
    pub async fn fetch(client: &Client<'_, impl Transport>, pattern: &str) -> Result<Mapping, ElasticError> {
        let fields = FIELDS.map(|field| format!("{field},{field}.keyword")).join(",");
        let path = format!("/{}/_field_caps?include_unmapped=true&fields={fields}", as_path_segment(pattern));
        let body = client
            .call(Request { method: "GET", path, body: None, timeout_seconds: Request::QUICK_SECONDS }, Resend::Safe)
            .await?;
        let reply: Value = reply::parse(&body)?;
        if let Some(failure) = reply["failures"].get(0) {
            return Err(ElasticError::Shards(reply::reason(&failure["failure"]["error"])));
        }
        let indexes = reply["indices"].as_array().ok_or_else(|| ElasticError::foreign(&body))?;
        let indexes = Vec::from_iter(indexes.iter().filter_map(Value::as_str).map(str::to_owned));
        if indexes.is_empty() {
            return Err(ElasticError::NoIndex(printable(pattern).into_owned()));
        }
        Ok(Mapping { pattern: pattern.to_owned(), indexes, fields: reply["fields"].clone() })
    }

    /// Queries that between them cover this one, each on few enough indexes for one scroll.
    ///
    /// They are still sent to the user's pattern. It may be an alias, whose filter and privileges the indexes lack.
    pub fn split_by_index(&self, query: &Value) -> Vec<Value> {
        if self.indexes.len() <= INDEXES_PER_SCROLL {
            return vec![query.clone()];
        }
        let in_indexes = |indexes| json!({"bool": {"filter": [query, {"terms": {"_index": indexes}}]}});
        self.indexes.chunks(INDEXES_PER_SCROLL).map(in_indexes).collect()
    }

    fn types_of(&self, field: &str) -> impl Iterator<Item = FieldType<'_>> {
        let types = self.fields[field].as_object().into_iter().flatten().filter(|(name, _)| *name != "unmapped");
        types.map(|(name, capabilities)| {
            // The reply lists a type's indexes only if that is not all of them.
            let indexes = match capabilities["indices"].as_array() {
                Some(listed) => listed.iter().filter_map(Value::as_str).collect(),
                None => self.indexes.iter().map(String::as_str).collect(),
            };
            FieldType { name, indexes }
        })
    }

    /// Whether the field has one of these types in some index.
    pub fn has_type(&self, field: &str, types: &[&str]) -> bool {
        self.types_of(field).any(|own| types.contains(&own.name))
    }

    /// The names that between them match a field's whole value in every index, such as `data.ecf_name.keyword`.
    ///
    /// It is empty if no index has the field, and `None` if some index has it only split into words.
    pub fn exact_names(&self, field: &str) -> Option<Vec<String>> {
        let keyword = format!("{field}.keyword");
        let indexes_with_keyword = set_of(self.types_of(&keyword).flat_map(|keyword| keyword.indexes));
        let mut names = Vec::new();
        for FieldType { name: type_name, indexes } in self.types_of(field) {
            if !matches!(type_name, "text" | "match_only_text") {
                names.push(field.to_owned());
            } else if indexes.iter().all(|index| indexes_with_keyword.contains(index)) {
                names.push(keyword.clone());
            } else {
                return None;
            }
        }
        names.order();
        names.dedup();
        Some(names)
    }
}
