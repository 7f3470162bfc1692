//! What the simulator runs. Users keep these files, so a field is never renamed, and a new one has a default.
//! `docs/simulator.md` describes each.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::standard::{Class, Content, ServerType};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub runlens_scenario: u32,
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    pub settings: Settings,
    pub servers: Vec<ServerSpec>,
    #[serde(default)]
    pub downtimes: Vec<Downtime>,
    /// Whether the loaded log's tasks arrive, in place of all that follows.
    #[serde(default)]
    pub replay: bool,
    #[serde(default)]
    pub start: Option<String>,
    #[serde(default)]
    pub duration_s: f64,
    #[serde(default)]
    pub work: Vec<Stream>,
    #[serde(default)]
    pub peak: Peak,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub longest_dwell_ms: f64,
    pub longest_response_ms: f64,
    pub most_reassignments: u8,
    /// How long a server is silent before it is disabled.
    pub silence_ms: f64,
    /// The share of tasks that may miss their limit, in the search for the fewest servers.
    pub tolerance: f64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            longest_dwell_ms: 2_000.0,
            longest_response_ms: 1_000.0,
            most_reassignments: 2,
            silence_ms: 1_000.0,
            tolerance: 0.01,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSpec {
    pub address: String,
    pub port: Option<u16>,
    #[serde(rename = "type")]
    pub kind: ServerType,
    /// Each runs one task at a time.
    pub cores: u32,
    pub gpus: u32,
    pub memory_gb: f64,
    /// With none, it runs anything.
    pub contents: Vec<String>,
    /// How many more tasks may wait on it. The default is one for each core.
    pub queue: Option<u32>,
    pub latency_ms: f64,
    pub refusal_rate: f64,
    pub registers_at_s: f64,
    pub deregisters_at_s: Option<f64>,
}

impl Default for ServerSpec {
    fn default() -> ServerSpec {
        ServerSpec {
            address: String::new(),
            port: None,
            kind: ServerType::Other,
            cores: 1,
            gpus: 0,
            memory_gb: 16.0,
            contents: Vec::new(),
            queue: None,
            latency_ms: 0.0,
            refusal_rate: 0.0,
            registers_at_s: 0.0,
            deregisters_at_s: None,
        }
    }
}

impl ServerSpec {
    /// Its address, with its port if it has one.
    pub fn name(&self) -> String {
        match self.port {
            Some(port) if self.address.contains(':') => format!("[{}]:{port}", self.address),
            Some(port) => format!("{}:{port}", self.address),
            None => self.address.clone(),
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.address == name || self.name() == name
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Downtime {
    pub server: String,
    pub kind: DowntimeKind,
    pub from_s: f64,
    #[serde(default)]
    pub to_s: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DowntimeKind {
    Outage,
    Maintenance,
}

/// Tasks of one content, which arrive at random.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stream {
    pub content: String,
    /// Both follow from a content that the standard names.
    pub class: Option<Class>,
    pub priority: Option<u8>,
    pub module: String,
    pub source: String,
    pub per_second: f64,
    /// The mean. Run times are exponential, unless they are `fixed`.
    pub run_ms: f64,
    pub fixed: bool,
    pub bytes: u32,
    pub memory_mb: f64,
    pub gpu: bool,
    pub failure_rate: f64,
}

/// A stretch in which tasks arrive so many times as often.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Peak {
    pub from_s: f64,
    pub to_s: f64,
    pub factor: f64,
}

impl Peak {
    /// How long as much work as arrives in these first seconds would take to arrive with no peak.
    pub fn stretched(&self, seconds: f64) -> f64 {
        seconds + (self.factor - 1.0) * (seconds.min(self.to_s) - self.from_s).max(0.0)
    }

    /// The inverse of [`Peak::stretched`].
    pub fn squeezed(&self, stretched: f64) -> f64 {
        stretched - (1.0 - 1.0 / self.factor) * (stretched.min(self.stretched(self.to_s)) - self.from_s).max(0.0)
    }
}

impl Default for Peak {
    fn default() -> Peak {
        Peak { from_s: 0.0, to_s: 0.0, factor: 1.0 }
    }
}

impl Scenario {
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("a scenario is plain data")
    }

    /// As a file to keep, with every field spelled out.
    pub fn to_file(&self) -> String {
        serde_json::to_string_pretty(self).expect("a scenario is plain data") + "\n"
    }

    pub(crate) fn rename(&mut self, [host, content, module]: [&dyn Fn(&str) -> String; 3]) {
        // An address without a port stands for every server there.
        let each = self.downtimes.iter().flat_map(|downtime| {
            let called = self.servers.iter().filter(|server| server.is_called(&downtime.server));
            called.map(|server| Downtime { server: host(&server.name()), ..downtime.clone() })
        });
        self.downtimes = each.collect();
        for server in &mut self.servers {
            (server.address, server.port) = (host(&server.name()), None);
            server.contents = server.contents.iter().map(|name| content(name)).collect();
        }
        for stream in &mut self.work {
            (stream.content, stream.module, stream.source) =
                (content(&stream.content), module(&stream.module), host(&stream.source));
        }
    }

    /// Takes a server down for these seconds.
    pub fn add_outage(&mut self, server: &str, (from_s, to_s): (f64, f64)) {
        self.downtimes.push(Downtime {
            server: server.to_owned(),
            kind: DowntimeKind::Outage,
            from_s,
            to_s: Some(to_s),
        });
    }
}

/// On one line, and without the rows' fields that have their default.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut json = self.to_json();
        for (list, usual) in
            [("servers", serde_json::json!(ServerSpec::default())), ("work", serde_json::json!(Stream::default()))]
        {
            for row in json[list].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
                row.retain(|field, value| usual[field] != *value);
            }
        }
        json.fmt(f)
    }
}

impl ServerSpec {
    pub fn can_run(&self, content: &str) -> bool {
        self.contents.is_empty()
            || self.contents.iter().any(|own| Content::usual_name(own) == Content::usual_name(content))
    }
}
