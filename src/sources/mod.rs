//! The files of a data set: their identities, settings and states, and the steps that the user takes on them.
//!
//! An [`Input`] is one thing that the user gave. It holds one *source*, or several if it is an archive or a workbook.
//! A change is made on a copy of the [`SourceList`]: a method of `steps` edits the copy, and [`SourceList::load`] reads
//! what that calls for. Its holder keeps the copy only if all went well, so a step that fails changes nothing.
//!
//! The list does no I/O. `O` is whatever its [`Host`] needs to get an input's bytes, and `P` a source as it was read.

mod input;
mod listed;
mod load;
mod steps;

use serde::{Deserialize, Serialize};

use crate::model::{SourceInfo, Zone};
use crate::read::DayStart;
use input::Relation;
pub use input::{Fingerprint, Input, InputId, Kind, Reading};
pub use listed::{Listed, SourceId, State};
pub use load::{Failure, Host, LoadError};

/// The settings that all sources share, and that decide how their times are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub zone: Zone,
    pub day_starts: DayStart,
    pub schedule_zone: Option<Zone>,
}

/// Browsers store this as JSON, so the fields that are not skipped keep their names, here and in its parts.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "", deserialize = "O: Default"))]
pub struct SourceList<O, P> {
    clock: Clock,
    inputs: Vec<Input<O, P>>,
    next_id: InputId,
    /// True once the user has said something about a source, which an address alone would not bring back.
    is_edited: bool,
    /// Tells one data set from another, for a holder that has several.
    #[serde(skip)]
    pub identity: u32,
    #[serde(skip)]
    revision: u32,
}

impl<O: Clone + Default + PartialEq, P: Clone> SourceList<O, P> {
    pub fn new(identity: u32, clock: Clock) -> Self {
        SourceList { clock, inputs: Vec::new(), next_id: 0, is_edited: false, identity, revision: 0 }
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// It grows with each of the user's steps.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn inputs(&self) -> &[Input<O, P>] {
        &self.inputs
    }

    pub fn inputs_mut(&mut self) -> &mut [Input<O, P>] {
        &mut self.inputs
    }

    /// The sources that make up the data, in order.
    pub fn loaded(&self) -> impl Iterator<Item = (&SourceInfo, &P)> {
        self.inputs.iter().flat_map(Input::loaded)
    }

    /// About how many attempts they make.
    pub fn attempts(&self) -> usize {
        self.inputs.iter().map(Input::attempts).sum()
    }

    /// Whether some source could be read, even if it is skipped.
    pub fn has_data(&self) -> bool {
        self.inputs.iter().any(Input::has_data)
    }

    pub fn is_only_a_link(&self) -> bool {
        matches!(&self.inputs[..], [only] if only.kind == Kind::Link)
    }

    /// Whether it has anything that would not come back by fetching its addresses again.
    pub fn is_worth_storing(&self) -> bool {
        self.inputs.iter().any(|input| input.kind.is_local() || (self.is_edited && !input.kind.is_of_cluster()))
    }

    /// The list as it is stored. That leaves out a cluster's messages, since its login is never stored.
    pub fn for_storage(&self) -> Self {
        let mut stored = self.clone();
        stored.inputs.retain(|input| !input.kind.is_of_cluster());
        stored
    }

    /// All but the inputs' origins and readings.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    /// Each input then needs its origin, and is read again unless it is given its readings too.
    pub fn from_json(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    /// The inputs that go once this one has been loaded. Each may itself be waiting to replace the next.
    fn predecessors<'a>(&'a self, input: &'a Input<O, P>) -> impl Iterator<Item = &'a Input<O, P>> {
        let older = |input: &&Input<O, P>| match input.relation {
            Relation::Replaces(older) => Some(&self.inputs[self.position(older)?]),
            _ => None,
        };
        std::iter::successors(older(&input), older).take(self.inputs.len())
    }

    fn position(&self, id: InputId) -> Option<usize> {
        self.inputs.iter().position(|input| input.id == id)
    }
}
