//! Each source as the user sees it in the list.

use std::mem::discriminant;

use super::SourceList;
use super::input::{Entry, Input, InputId, Kind, Reading, Relation};
use crate::read::{Doubt, Refusal, Settings};

/// It stays the same while the source is corrected or skipped, and over a reload.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceId {
    pub input: InputId,
    pub path: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// It has this index among the loaded sources.
    Loaded(usize),
    /// It can be read once the refusal's question is answered.
    Waiting(Refusal),
    /// It waits for the user to say whether it replaces an input of this kind.
    Rival(Kind),
    Refused(Refusal),
    Skipped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub id: SourceId,
    pub name: String,
    pub kind: Kind,
    pub state: State,
    pub settings: Settings,
    /// Whether the user has been told why it is not loaded.
    pub is_seen: bool,
    /// The top of a file that has no header.
    pub first_rows: Vec<Vec<String>>,
    /// The name of the file whose place it takes once it has been loaded.
    pub replaces: Option<String>,
}

impl Listed {
    pub(super) fn new<O, P>(input: &Input<O, P>, source: &Entry<P>, state: State) -> Listed {
        Listed {
            id: SourceId { input: input.id, path: source.path.clone() },
            name: [input.name.as_str(), &source.path].concat(),
            kind: input.kind,
            state,
            settings: source.settings.clone(),
            is_seen: source.is_seen,
            first_rows: source.first_rows.clone(),
            replaces: None,
        }
    }

    pub fn asks_question(&self) -> bool {
        matches!(self.state, State::Waiting(_) | State::Rival(_))
    }

    /// Whether the user meant it to be loaded, and it is not.
    pub fn is_missing(&self) -> bool {
        !matches!(self.state, State::Loaded(_) | State::Skipped)
    }

    /// Whether one answer could serve both. Columns are picked for one header.
    pub fn asks_the_same_as(&self, other: &Listed) -> bool {
        match (&self.state, &other.state) {
            (State::Rival(kind), State::Rival(other)) => kind == other,
            (State::Waiting(own), State::Waiting(other)) => match (&own.doubt, &other.doubt) {
                (Some(Doubt::WhichColumns(own)), Some(Doubt::WhichColumns(other))) => {
                    own.choice.header == other.choice.header
                }
                (own, other) => own.as_ref().map(discriminant) == other.as_ref().map(discriminant),
            },
            _ => false,
        }
    }
}

impl State {
    pub(super) fn of_refusal(refusal: &Refusal) -> State {
        if refusal.doubt.is_some() { State::Waiting(refusal.clone()) } else { State::Refused(refusal.clone()) }
    }
}

impl<O: Clone + Default + PartialEq, P: Clone> SourceList<O, P> {
    /// Every source, whatever its state.
    pub fn listed(&self) -> Vec<Listed> {
        let mut all = Vec::new();
        let mut loaded = 0;
        for input in &self.inputs {
            let replaces = self.predecessors(input).last().map(|oldest| oldest.name.clone());
            for source in &input.sources {
                let state = match (&source.reading, input.relation) {
                    (_, Relation::Rivals(older)) => {
                        State::Rival(self.position(older).map_or(Kind::File, |at| self.inputs[at].kind))
                    }
                    (None, _) => continue,
                    _ if source.is_skipped => State::Skipped,
                    (Some(Reading::Refused(refusal)), _) => State::of_refusal(refusal),
                    (Some(Reading::Read(..)), _) => {
                        loaded += 1;
                        State::Loaded(loaded - 1)
                    }
                };
                all.push(Listed { replaces: replaces.clone(), ..Listed::new(input, source, state) });
            }
        }
        all
    }
}
