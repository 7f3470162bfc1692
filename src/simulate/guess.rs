//! The scenario to start from: a loaded one, one like the loaded terminal, or the example.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::scenario::{Scenario, ServerSpec};

use crate::model::{DispatchedTask, Lists, Name, Runs, Server};
use crate::support::limits;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstScenario;

impl Scenario {
    pub fn example() -> Scenario {
        include_str!("example.json").parse().expect("a test runs the example")
    }

    pub(crate) fn first(runs: &Runs, lists: &Lists) -> Scenario {
        lists.scenario.clone().or_else(|| Scenario::like(runs)).unwrap_or_else(Scenario::example)
    }

    /// It replays the dispatch table on the servers that the tables name.
    pub(crate) fn like(runs: &Runs) -> Option<Scenario> {
        let mut servers = BTreeMap::<&str, (Option<&Server>, Vec<&DispatchedTask>)>::new();
        runs.terminal
            .servers
            .iter()
            .for_each(|server| servers.entry(runs.names.get(server.name)).or_default().0 = Some(server));
        for task in runs.terminal.tasks.iter().filter(|task| task.server != Name::EMPTY) {
            servers.entry(runs.names.get(task.server)).or_default().1.push(task);
        }
        let spec = |(address, (listed, tasks)): (&str, (Option<&Server>, Vec<&DispatchedTask>))| {
            let (usual, contents) = (ServerSpec::default(), listed.iter().flat_map(|server| &server.contents));
            ServerSpec {
                address: address.to_owned(),
                kind: listed.map_or(usual.kind, |server| server.kind),
                cores: listed.and_then(|server| server.cores).unwrap_or_else(|| most_at_once(&tasks)),
                contents: contents.map(|&content| runs.names.get(content).to_owned()).collect(),
                latency_ms: tasks
                    .iter()
                    .filter_map(|task| task.response())
                    .min()
                    .map_or(0.0, |least| least.0 as f64 / 1e6),
                ..usual
            }
        };
        let servers = servers.into_iter().take(limits::SCENARIO_ROWS + 1).map(spec).collect();
        let mut scenario = Scenario { servers, replay: true, ..Scenario::example() };
        // The example's work stays at hand, and no table says which servers have a GPU.
        scenario.work.iter_mut().for_each(|stream| stream.gpu = false);
        (!runs.terminal.tasks.is_empty() && scenario.check().is_ok()).then_some(scenario)
    }
}

fn most_at_once(tasks: &[&DispatchedTask]) -> u32 {
    let runs = tasks.iter().filter_map(|task| task.responded.zip(task.ended));
    let mut changes: Vec<_> = runs.flat_map(|(from, to)| [(from, 1), (to, -1)]).collect();
    changes.sort_unstable();
    let running = changes.iter().scan(0, |running, (_, change)| {
        *running += change;
        Some(*running)
    });
    running.fold(1, i32::max) as u32
}
