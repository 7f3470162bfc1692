//! The load of each server, beside the others of its type.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Selection;
use crate::analysis::lane::{self, Lane};
use crate::analysis::spread::Spread;
use crate::model::standard::ServerType;
use crate::model::{Name, Names, Unit};
use crate::support::sorting::Sorting;
use crate::support::text::{in_counting_order, printable};
use crate::words;

/// The standard sets no bound. We call loads even while their deviation is within this share of their mean.
const EVEN: f64 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeLoad {
    /// `None` for the servers that no table names.
    pub kind: Option<ServerType>,
    pub servers: usize,
    /// Whether each load is divided by the server's cores.
    pub per_core: bool,
    /// Of the busy times, in seconds.
    pub spread: Spread,
    pub(super) busiest: Name,
    /// The busiest.
    pub lanes: Vec<Lane>,
}

impl TypeLoad {
    pub fn is_even(&self) -> bool {
        self.spread.deviation <= EVEN * self.spread.mean * (1.0 + 1e-12)
    }

    pub fn title(&self) -> String {
        self.kind.map_or("servers of unknown type".to_owned(), |kind| format!("{} servers", kind.name()))
    }

    pub(super) fn sentence(&self, names: &Names) -> String {
        let (deviation, share) =
            (Unit::Seconds.text(self.spread.deviation), words::percent(self.spread.deviation / self.spread.mean));
        let most = if self.is_even() {
            String::new()
        } else {
            format!(", and {} had the most", printable(names.get(self.busiest)))
        };
        format!(
            "Among {} {}, the deviation is {deviation}, or {share} of the mean{most}.",
            words::count(self.servers),
            self.title()
        )
    }
}

impl Selection<'_> {
    /// A server is busy from a task's response to its end.
    pub(super) fn loads(&self) -> Vec<TypeLoad> {
        let mut busy: HashMap<Name, (f64, usize)> = self.servers.keys().map(|&server| (server, (0.0, 0))).collect();
        for task in self.tasks.iter().filter(|task| task.server != Name::EMPTY && task.status.was_assigned()) {
            let (seconds, tasks) = busy.entry(task.server).or_default();
            (*seconds, *tasks) = (*seconds + task.run_time().unwrap_or_default().secs_f64(), *tasks + 1);
        }
        let mut of_type = BTreeMap::<_, Vec<Name>>::new();
        for &server in busy.keys() {
            of_type.entry(self.servers.get(&server).map(|server| server.kind)).or_default().push(server);
        }
        let load = |(kind, mut servers): (_, Vec<Name>)| {
            servers.order_by(|&a, &b| in_counting_order(self.names.get(a), self.names.get(b)));
            let cores: Option<Vec<u32>> = servers.iter().map(|server| self.servers.get(server)?.cores).collect();
            let loads = servers
                .iter()
                .enumerate()
                .map(|(nth, server)| busy[server].0 / cores.as_ref().map_or(1.0, |cores| cores[nth].into()));
            let loads: Vec<f64> = loads.collect();
            let busiest = servers[lane::busiest_first(&loads)[0]];
            let mut load = TypeLoad {
                kind,
                servers: servers.len(),
                per_core: cores.is_some(),
                spread: Spread::of(&loads),
                busiest,
                lanes: vec![],
            };
            let lane = |nth: usize| Lane {
                straggles: servers[nth] == busiest && !load.is_even(),
                ..Lane::bar(words::resource(self.names.get(servers[nth])), loads[nth], busy[&servers[nth]].1)
            };
            load.lanes = lane::page_of(&loads, 0).into_iter().map(lane).collect();
            load
        };
        of_type.into_iter().map(load).collect()
    }
}
