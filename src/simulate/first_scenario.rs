//! The scenario to start from: a loaded one, one like the loaded terminal, or the example.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::scenario::{Scenario, ServerSpec};
use crate::model::{DispatchedTask, Lists, Name, Names, Runs, Server, Span};
use crate::support::limits;

/// Asks the engine for the scenario that the form starts with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstScenario;

impl Scenario {
    pub fn example() -> Scenario {
        include_str!("example.json").parse().expect("a test runs the example")
    }

    pub(crate) fn first(runs: &Runs, lists: &Lists) -> Scenario {
        lists.scenario.clone().or_else(|| Scenario::replaying(runs)).unwrap_or_else(Scenario::example)
    }

    /// A scenario that replays the dispatch table on the servers that the tables name. It is `None` if there is no
    /// dispatch table, or if those servers make no valid scenario.
    pub(crate) fn replaying(runs: &Runs) -> Option<Scenario> {
        let Runs { terminal, names, .. } = runs;
        if terminal.tasks.is_empty() {
            return None;
        }
        let mut observed = BTreeMap::<&str, ObservedServer>::new();
        for server in &terminal.servers {
            observed.entry(names.get(server.name)).or_default().listed = Some(server);
        }
        for task in terminal.tasks.iter().filter(|task| task.server != Name::EMPTY) {
            observed.entry(names.get(task.server)).or_default().tasks.push(task);
        }
        // One server more than the limit is enough for the check to refuse them.
        let servers = observed.iter().take(limits::SCENARIO_ROWS + 1);
        let servers = servers.map(|(address, server)| server.to_spec(address, names)).collect();

        // The example's work stays, in case the user turns the replay off. No table says which servers have a GPU.
        let mut scenario = Scenario { servers, replay: true, ..Scenario::example() };
        for stream in &mut scenario.work {
            stream.gpu = false;
        }
        scenario.check().is_ok().then_some(scenario)
    }
}

/// What the loaded tables say of one server.
#[derive(Default)]
struct ObservedServer<'a> {
    /// Its row in the table of servers.
    listed: Option<&'a Server>,
    tasks: Vec<&'a DispatchedTask>,
}

impl ObservedServer<'_> {
    /// Its latency is taken to be its quickest response. If its cores are not listed, its tasks show how many it has.
    fn to_spec(&self, address: &str, names: &Names) -> ServerSpec {
        let default = ServerSpec::default();
        let contents = self.listed.iter().flat_map(|server| &server.contents);
        let quickest_response = self.tasks.iter().filter_map(|task| task.response()).min().unwrap_or_default();
        ServerSpec {
            address: address.to_owned(),
            kind: self.listed.map_or(default.kind, |server| server.kind),
            cores: self.listed.and_then(|server| server.cores).unwrap_or_else(|| self.most_running_at_once().max(1)),
            contents: contents.map(|&content| names.get(content).to_owned()).collect(),
            latency_ms: quickest_response.0 as f64 / Span::MILLISECOND.0 as f64,
            ..default
        }
    }

    fn most_running_at_once(&self) -> u32 {
        let runs = self.tasks.iter().filter_map(|task| task.responded.zip(task.ended));
        let mut changes = Vec::from_iter(runs.flat_map(|(start, end)| [(start, 1), (end, -1)]));
        changes.sort_unstable();
        let mut running: i32 = 0;
        let mut most = 0;
        for (_, change) in changes {
            running += change;
            most = running.max(most);
        }
        most as u32
    }
}
