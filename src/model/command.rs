//! An operator's command among the status messages, which can reach further than the node that it names.

use serde::{Deserialize, Serialize};

use super::{Day, Name, Outcome, Time};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Command {
    pub time: Time,
    /// The path of a task or a family.
    pub node: Name,
    pub server: Name,
    /// The cycle of the job that sent it.
    pub cycle: Day,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// It asks for the jobs at or below the node to be killed. Each then aborts by itself.
    Kill,
    /// It forces a state on every task below the node, which ends an open attempt with this outcome.
    ForceBelow(Outcome),
}
