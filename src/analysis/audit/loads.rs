//! The load of each server, beside the others of its type.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Selection;
use crate::analysis::lane;
use crate::analysis::spread::Spread;
use crate::model::Name;
use crate::model::standard::ServerType;
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// Loads count as even while their deviation is at most this share of their mean. The standard sets no bound.
const MAX_EVEN_DEVIATION: f64 = 0.1;
/// A deviation that is exactly at the bound must not exceed it through a rounding error.
const ROUNDING_MARGIN: f64 = 1e-12;

/// How the work was spread over the servers of one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeLoad {
    /// This is `None` for the servers that the table of servers lacks.
    pub server_type: Option<ServerType>,
    pub server_count: usize,
    /// Whether each busy time is divided by the server's cores. It is if the table gives the cores of them all.
    pub is_per_core: bool,
    /// The spread of the servers' busy times, in seconds.
    pub spread: Spread,
    /// The name of the busiest server.
    pub busiest: String,
    /// Every server in order of name or, if they are too many for a chart, the busiest ones.
    pub listed: Vec<ServerLoad>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerLoad {
    pub server: String,
    pub busy_seconds: f64,
    pub tasks: usize,
}

impl TypeLoad {
    /// Whether there are loads to compare, which takes two servers and some work.
    pub fn is_comparable(&self) -> bool {
        self.server_count > 1 && self.spread.mean > 0.0
    }

    pub fn is_even(&self) -> bool {
        self.spread.deviation <= MAX_EVEN_DEVIATION * self.spread.mean * (1.0 + ROUNDING_MARGIN)
    }
}

/// What one server did.
#[derive(Default)]
struct Work {
    busy_seconds: f64,
    tasks: usize,
}

impl Selection<'_> {
    pub(super) fn loads(&self) -> Vec<TypeLoad> {
        let work = self.work_by_server();
        let mut servers_by_type = BTreeMap::<Option<ServerType>, Vec<Name>>::new();
        for &name in work.keys() {
            let server_type = self.servers.get(&name).map(|server| server.kind);
            servers_by_type.entry(server_type).or_default().push(name);
        }
        servers_by_type.into_iter().map(|(server_type, servers)| self.type_load(server_type, servers, &work)).collect()
    }

    /// The servers that the table of servers lists are included even if they ran nothing.
    fn work_by_server(&self) -> HashMap<Name, Work> {
        let mut by_server: HashMap<Name, Work> = self.servers.keys().map(|&name| (name, Work::default())).collect();
        for task in self.tasks.iter().filter(|task| task.server != Name::EMPTY && task.status.was_assigned()) {
            let work = by_server.entry(task.server).or_default();
            work.busy_seconds += task.run_time().unwrap_or_default().secs_f64();
            work.tasks += 1;
        }
        by_server
    }

    fn type_load(
        &self,
        server_type: Option<ServerType>,
        mut servers: Vec<Name>,
        work: &HashMap<Name, Work>,
    ) -> TypeLoad {
        servers.order_by(|&a, &b| in_counting_order(self.names.get(a), self.names.get(b)));
        let mut busy_seconds = Vec::from_iter(servers.iter().map(|name| work[name].busy_seconds));
        let all_cores: Option<Vec<u32>> = servers.iter().map(|name| self.servers.get(name)?.cores).collect();
        for (seconds, &cores) in busy_seconds.iter_mut().zip(all_cores.iter().flatten()) {
            *seconds /= f64::from(cores);
        }

        let name_at = |index: usize| self.names.get(servers[index]).to_owned();
        let load_at = |index: usize| ServerLoad {
            server: name_at(index),
            busy_seconds: busy_seconds[index],
            tasks: work[&servers[index]].tasks,
        };
        TypeLoad {
            server_type,
            server_count: servers.len(),
            is_per_core: all_cores.is_some(),
            spread: Spread::of(&busy_seconds),
            busiest: name_at(lane::busiest_first(&busy_seconds)[0]),
            listed: lane::page_of(&busy_seconds, 0).into_iter().map(load_at).collect(),
        }
    }
}
