//! The fields of a message that Runlens reads, as text.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;

/// A field that is absent or null is empty.
#[derive(Debug, Default)]
pub struct Fields<'a> {
    /// `type`
    pub kind: &'a [u8],
    pub time: &'a [u8],
    pub command: &'a [u8],
    /// `data.ecf_name`
    pub task: &'a [u8],
    /// `data.ecf_date`
    pub cycle: &'a [u8],
    pub host: &'a [u8],
    pub port: &'a [u8],
    /// `data.ecf_rid`
    pub job: &'a [u8],
    pub args: SmallVec<[&'a [u8]; 3]>,
}

/// Hands the fields of any valid JSON to `read`. The quick path must agree with this.
pub fn with_fields_of<T>(record: &Value, read: impl FnOnce(&Fields) -> T) -> T {
    let text = |name| values_of(record, name).first().map_or(Cow::Borrowed(""), text_of);
    let args = Vec::from_iter(values_of(record, "data.args").iter().map(text_of));
    read(&Fields {
        kind: text("type").as_bytes(),
        time: text("time").as_bytes(),
        command: text("data.command").as_bytes(),
        task: text("data.ecf_name").as_bytes(),
        cycle: text("data.ecf_date").as_bytes(),
        host: text("data.ecf_host").as_bytes(),
        port: text("data.ecf_port").as_bytes(),
        job: text("data.ecf_rid").as_bytes(),
        args: args.iter().map(|arg| arg.as_bytes()).collect(),
    })
}

/// The values of a field such as `data.command`.
///
/// Elasticsearch wraps a message in a hit. That has the message as its `_source`, or else has `fields`, in which each
/// name has its dots and each value is in a list. A `_source` may have such names too.
fn values_of<'r>(record: &'r Value, name: &str) -> &'r [Value] {
    let message = record.get("_source").unwrap_or(record);
    let nested = name.split('.').fold(message, |value, key| &value[key]);
    let in_fields = || [&record["fields"][name], &record["fields"][format!("{name}.keyword")]];
    let mut places = [nested, &message[name]].into_iter().chain(std::iter::once_with(in_fields).flatten());
    match places.find(|value| !value.is_null()) {
        Some(Value::Array(values)) => values,
        Some(value) => std::slice::from_ref(value),
        None => &[],
    }
}

fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}
