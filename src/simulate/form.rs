//! A scenario as a form: its fields, and a draft that need not be valid yet.

use serde_json::{Value, json};

use self::Kind::*;
use crate::model::scenario::Scenario;
use crate::model::standard::{Class, ServerType};
use crate::read::scenario::ScenarioError;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Number,
    Switch,
    /// Texts with commas between.
    List,
    ColumnChoice(&'static [&'static str]),
}

/// Its key, which may lead through an object, and its label.
pub type Field = (&'static str, &'static str, Kind);

pub struct Section {
    pub title: &'static str,
    /// The key of its rows. With none, its fields are the scenario's own.
    pub list: Option<&'static str>,
    /// Whether a replay does without it.
    pub generates: bool,
    pub fields: &'static [Field],
}

pub static SECTIONS: [Section; 5] = [
    Section {
        title: "Settings",
        list: None,
        generates: false,
        fields: &[
            ("settings.longest_dwell_ms", "Longest dwell (ms)", Number),
            ("settings.longest_response_ms", "Longest response (ms)", Number),
            ("settings.most_reassignments", "Most reassignments", Number),
            ("settings.silence_ms", "Disable after (ms)", Number),
            ("settings.tolerance", "Share that may miss", Number),
            ("seed", "Seed", Number),
            ("replay", "Replay the loaded log", Switch),
        ],
    },
    Section {
        title: "Servers",
        list: Some("servers"),
        generates: false,
        fields: &[
            ("address", "Address", Text),
            ("port", "Port", Number),
            ("type", "Type", ColumnChoice(ServerType::NAMES)),
            ("cores", "Cores", Number),
            ("gpus", "GPUs", Number),
            ("memory_gb", "Memory (GB)", Number),
            ("contents", "Only these contents", List),
            ("queue", "Places to wait", Number),
            ("latency_ms", "Latency (ms)", Number),
            ("refusal_rate", "Share refused", Number),
            ("registers_at_s", "Registers at (s)", Number),
            ("deregisters_at_s", "Deregisters at (s)", Number),
        ],
    },
    Section {
        title: "Downtimes",
        list: Some("downtimes"),
        generates: false,
        fields: &[
            ("server", "Server", Text),
            ("kind", "Kind", ColumnChoice(&["outage", "maintenance"])),
            ("from_s", "From (s)", Number),
            ("to_s", "To (s)", Number),
        ],
    },
    Section {
        title: "Period",
        list: None,
        generates: true,
        fields: &[
            ("start", "Start", Text),
            ("duration_s", "Duration (s)", Number),
            ("peak.from_s", "Peak from (s)", Number),
            ("peak.to_s", "Peak to (s)", Number),
            ("peak.factor", "Times the work at the peak", Number),
        ],
    },
    Section {
        title: "Work",
        list: Some("work"),
        generates: true,
        fields: &[
            ("content", "Content", Text),
            ("class", "Class", ColumnChoice(Class::NAMES)),
            ("priority", "Priority", Number),
            ("module", "Module", Text),
            ("source", "Source", Text),
            ("per_second", "Tasks a second", Number),
            ("run_ms", "Mean run (ms)", Number),
            ("fixed", "Always as long", Switch),
            ("bytes", "Bytes", Number),
            ("memory_mb", "Memory (MB)", Number),
            ("gpu", "Needs a GPU", Switch),
            ("failure_rate", "Share that fails", Number),
        ],
    },
];

#[derive(Clone, PartialEq)]
pub struct Draft(Value);

/// A field as a fault names it: `settings.silence_ms`, or `servers[2].cores`.
pub fn path(row: Option<(&str, usize)>, key: &str) -> String {
    row.map_or(key.to_owned(), |(list, nth)| format!("{list}[{nth}].{key}"))
}

fn pointer(path: &str) -> String {
    format!("/{}", path.replace(['.', '['], "/").replace(']', ""))
}

impl Draft {
    pub fn of(scenario: &Scenario) -> Draft {
        Draft(scenario.to_json())
    }

    pub fn scenario(&self) -> Result<Scenario, ScenarioError> {
        Scenario::from_json(self.0.clone())
    }

    pub fn text(&self, path: &str) -> String {
        match self.0.pointer(&pointer(path)).unwrap_or(&Value::Null) {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(texts) => Vec::from_iter(texts.iter().filter_map(Value::as_str)).join(", "),
            other => other.as_f64().map_or(other.to_string(), |number| number.to_string()),
        }
    }

    /// An empty field takes its default. What is no number stays text, so that the fault names it.
    pub fn set(&mut self, path: &str, kind: Kind, text: &str) {
        let (pointer, text) = (pointer(path), text.trim());
        let Some((parent, key)) = pointer.rsplit_once('/') else { return };
        let Some(Value::Object(fields)) = self.0.pointer_mut(parent) else { return };
        let value = match kind {
            _ if text.is_empty() => return drop(fields.remove(key)),
            Number | Switch => {
                serde_json::from_str(text).ok().or(text.parse::<f64>().ok().map(Value::from)).unwrap_or(json!(text))
            }
            List => text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()).collect(),
            Text | ColumnChoice(_) => json!(text),
        };
        fields.insert(key.to_owned(), value);
    }

    pub fn rows(&self, list: &str) -> usize {
        self.0[list].as_array().map_or(0, Vec::len)
    }

    /// A copy of the last row, or else a plausible one. A server gets an address of its own.
    pub fn add_row(&mut self, list: &str) {
        let first = match list {
            "downtimes" => {
                json!({"server": self.0["servers"][0]["address"], "kind": "outage", "from_s": 10, "to_s": 20})
            }
            "work" => json!({"content": "data query", "per_second": 1, "run_ms": 100}),
            _ => json!({}),
        };
        let Some(rows) = self.0[list].as_array_mut() else { return };
        let mut row = rows.last().cloned().unwrap_or(first);
        if list == "servers" {
            let mut addresses = (rows.len() + 1..).map(|number| json!(format!("server-{number}")));
            row["address"] =
                addresses.find(|address| rows.iter().all(|row| row["address"] != *address)).unwrap_or_default();
        }
        rows.push(row);
    }

    pub fn remove_row(&mut self, list: &str, nth: usize) {
        if let Some(rows) = self.0[list].as_array_mut().filter(|rows| nth < rows.len()) {
            rows.remove(nth);
        }
    }
}
