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
pub fn with_fields_of<T>(message: &Value, read: impl FnOnce(&Fields) -> T) -> T {
    // Elasticsearch wraps each message in a hit.
    let message = message.get("_source").unwrap_or(message);
    let data = &message["data"];
    let args: Vec<_> = match &data["args"] {
        Value::Array(args) => args.iter().map(text_of).collect(),
        Value::Null => Vec::new(),
        single => vec![text_of(single)],
    };
    read(&Fields {
        kind: text_of(&message["type"]).as_bytes(),
        time: text_of(&message["time"]).as_bytes(),
        command: text_of(&data["command"]).as_bytes(),
        task: text_of(&data["ecf_name"]).as_bytes(),
        cycle: text_of(&data["ecf_date"]).as_bytes(),
        host: text_of(&data["ecf_host"]).as_bytes(),
        port: text_of(&data["ecf_port"]).as_bytes(),
        job: text_of(&data["ecf_rid"]).as_bytes(),
        args: args.iter().map(|arg| arg.as_bytes()).collect(),
    })
}

fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}
