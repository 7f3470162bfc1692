//! Keeps the servers in order of load, so that finding the lightest takes no search of the whole pool.

use super::index::{Indexed, ServerIndex};
use super::server::{Load, SimulatedServer};
use crate::model::scenario::ServerSpec;

/// A group's place in the ranking. The servers of a group have one type, and can run the same tasks.
pub type GroupIndex = u32;

/// The least is the server that should get the next task. Of equal loads, that is the first in the scenario.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    HasRoom(Load, ServerIndex),
    Full,
}

/// A tournament tree. Its second half has the rank of each server, and node `n` the lesser of nodes `2n` and `2n + 1`.
struct Group {
    nodes: Vec<Rank>,
}

const ROOT: usize = 1;

impl Group {
    fn set(&mut self, member: usize, rank: Rank) {
        let mut node = self.nodes.len() / 2 + member;
        self.nodes[node] = rank;
        while node > ROOT {
            node /= 2;
            let least = self.nodes[2 * node].min(self.nodes[2 * node + 1]);
            if std::mem::replace(&mut self.nodes[node], least) == least {
                break;
            }
        }
    }
}

/// Where a server stands in the ranking.
struct Seat {
    group: GroupIndex,
    member: usize,
    is_stale: bool,
}

pub struct Ranking {
    groups: Indexed<Group>,
    seats: Indexed<Seat>,
    /// The servers that have changed since they were last ranked.
    stale: Vec<ServerIndex>,
}

impl Ranking {
    /// Ranks every server as full. It also gives the first server of each group.
    pub fn new(servers: &[ServerSpec]) -> (Ranking, Vec<&ServerSpec>) {
        let mut firsts = Vec::<&ServerSpec>::new();
        let mut sizes = Vec::new();
        let mut seats = Vec::new();
        for spec in servers {
            let group = firsts.iter().position(|first| first.role() == spec.role()).unwrap_or_else(|| {
                firsts.push(spec);
                sizes.push(0);
                firsts.len() - 1
            });
            seats.push(Seat { group: group as GroupIndex, member: sizes[group], is_stale: false });
            sizes[group] += 1;
        }
        let groups = sizes.into_iter().map(|size| Group { nodes: vec![Rank::Full; 2 * size] }).collect();
        (Ranking { groups, seats: seats.into_iter().collect(), stale: Vec::new() }, firsts)
    }

    /// It must be called whenever a server's load or state changes.
    pub fn note_change(&mut self, server: ServerIndex) {
        if !std::mem::replace(&mut self.seats[server].is_stale, true) {
            self.stale.push(server);
        }
    }

    pub fn refresh(&mut self, servers: &Indexed<SimulatedServer>) {
        for index in self.stale.drain(..) {
            let server = &servers[index];
            let rank = if server.can_take_task() { Rank::HasRoom(server.load(), index) } else { Rank::Full };
            let seat = &mut self.seats[index];
            seat.is_stale = false;
            self.groups[seat.group].set(seat.member, rank);
        }
    }

    /// The group's lightest server that has room.
    pub fn lightest(&self, group: GroupIndex) -> Option<ServerIndex> {
        server_of(self.groups[group].nodes[ROOT])
    }

    /// The lightest of the others in this server's group that has room.
    pub fn lightest_beside(&self, server: ServerIndex) -> Option<ServerIndex> {
        let Seat { group, member, .. } = self.seats[server];
        let nodes = &self.groups[group].nodes;
        // Between them, the siblings of the nodes on the way to the root cover every other server.
        let way_up = std::iter::successors(Some(nodes.len() / 2 + member), |node| Some(node / 2));
        way_up.take_while(|&node| node > ROOT).map(|node| nodes[node ^ 1]).min().and_then(server_of)
    }
}

fn server_of(rank: Rank) -> Option<ServerIndex> {
    if let Rank::HasRoom(_, server) = rank { Some(server) } else { None }
}
