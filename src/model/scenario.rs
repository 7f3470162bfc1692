//! What the simulator runs. Users keep these files, so a field is never renamed, and a new one has a default.
//! `docs/simulator.md` describes each.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::model::standard::{Class, Content, ServerType};

/// The newest version of the file format.
pub const VERSION: u32 = 1;

/// A pool of servers and the work that arrives for it. Fields such as `from_s` count seconds from the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The version of the file format.
    pub runlens_scenario: u32,
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    pub settings: Settings,
    pub servers: Vec<ServerSpec>,
    #[serde(default)]
    pub downtimes: Vec<Downtime>,
    /// If true, the loaded log's tasks arrive, and the fields below are not used.
    #[serde(default)]
    pub replay: bool,
    /// When tasks begin to arrive, in RFC 3339.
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
    /// A task that has found no server after this long fails.
    pub longest_dwell_ms: f64,
    /// A task whose server has not responded after this long is assigned again.
    pub longest_response_ms: f64,
    /// A task fails if it would have to be assigned again more often than this.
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
    /// Each core runs one task at a time.
    pub cores: u32,
    pub gpus: u32,
    pub memory_gb: f64,
    /// The contents that it can run. If this is empty, it can run any.
    pub contents: Vec<String>,
    /// How many tasks may wait on it for a free core. The default is one for each core.
    pub queue: Option<u32>,
    /// How long an assignment takes to reach it.
    pub latency_ms: f64,
    /// The share of assignments that fail, where 1 is all of them.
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

    /// An address without a port names every server at that address.
    pub fn is_called(&self, name: &str) -> bool {
        self.address == name || self.name() == name
    }

    /// All that decides which tasks it may get. Servers with the same role can stand in for each other.
    pub fn role(&self) -> (ServerType, &[String], bool) {
        (self.kind, &self.contents, self.gpus > 0)
    }

    pub fn can_run(&self, content: &str) -> bool {
        let is_that_content = |own: &String| Content::usual_name(own) == Content::usual_name(content);
        self.contents.is_empty() || self.contents.iter().any(is_that_content)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Downtime {
    pub server: String,
    pub kind: DowntimeKind,
    pub from_s: f64,
    /// If this is `None`, the server never comes back.
    #[serde(default)]
    pub to_s: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DowntimeKind {
    /// The server stops answering, and the tasks that it is running fail.
    Outage,
    /// The server takes no new tasks, and finishes those that it has.
    Maintenance,
}

impl DowntimeKind {
    pub const ALL: [DowntimeKind; 2] = [DowntimeKind::Outage, DowntimeKind::Maintenance];

    /// How a scenario's file spells it.
    pub fn key(self) -> &'static str {
        match self {
            DowntimeKind::Outage => "outage",
            DowntimeKind::Maintenance => "maintenance",
        }
    }
}

/// Tasks of one content, which arrive at random.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stream {
    pub content: String,
    /// The class and the priority may be left out for a content that the standard names.
    pub class: Option<Class>,
    pub priority: Option<u8>,
    pub module: String,
    pub source: String,
    pub per_second: f64,
    /// The mean run time.
    pub run_ms: f64,
    /// If true, every task runs for the mean. Otherwise run times are exponentially distributed.
    pub fixed: bool,
    pub bytes: u32,
    pub memory_mb: f64,
    /// Whether its tasks need a server with a GPU.
    pub gpu: bool,
    /// The share of its tasks that fail, where 1 is all of them.
    pub failure_rate: f64,
}

/// A period in which tasks arrive `factor` times as often.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Peak {
    pub from_s: f64,
    pub to_s: f64,
    pub factor: f64,
}

impl Peak {
    /// Turns a time into the time by which as many tasks would have arrived without the peak. On that stretched
    /// clock, tasks arrive at a constant rate.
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

    /// The text of a file to keep, with every field spelled out.
    pub fn to_file(&self) -> String {
        serde_json::to_string_pretty(self).expect("a scenario is plain data") + "\n"
    }

    /// Replaces every name, with one function each for the names of machines, of contents and of modules.
    pub(crate) fn rename(&mut self, [machine, content, module]: [&dyn Fn(&str) -> String; 3]) {
        // The new names have no ports, so a downtime of a whole address becomes one for each server there.
        let downtimes = self.downtimes.iter().flat_map(|downtime| {
            let affected = self.servers.iter().filter(|server| server.is_called(&downtime.server));
            affected.map(|server| Downtime { server: machine(&server.name()), ..downtime.clone() })
        });
        self.downtimes = downtimes.collect();
        for server in &mut self.servers {
            server.address = machine(&server.name());
            server.port = None;
            server.contents = server.contents.iter().map(|name| content(name)).collect();
        }
        for stream in &mut self.work {
            stream.content = content(&stream.content);
            stream.module = module(&stream.module);
            stream.source = machine(&stream.source);
        }
    }

    /// Does nothing if the scenario has that outage already.
    pub fn add_outage(&mut self, server: &str, from_s: f64, to_s: f64) {
        let outage = Downtime { server: server.to_owned(), kind: DowntimeKind::Outage, from_s, to_s: Some(to_s) };
        if !self.downtimes.contains(&outage) {
            self.downtimes.push(outage);
        }
    }
}

/// Writes the short form that goes into an address: JSON on one line, whose rows leave out their default values.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut json = self.to_json();
        remove_defaults(&mut json["servers"], &json!(ServerSpec::default()));
        remove_defaults(&mut json["work"], &json!(Stream::default()));
        json.fmt(f)
    }
}

fn remove_defaults(rows: &mut Value, default_row: &Value) {
    for row in rows.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        row.retain(|field, value| default_row[field] != *value);
    }
}
