//! Finds the server and the class in which one kind of fault crowds together.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Selection;
use crate::model::standard::Class;
use crate::model::{DispatchedTask, Name};

/// A single fault shows no pattern.
const MIN_FAULTS: usize = 2;
/// A culprit's tasks have faults at least this many times as often as all other tasks.
const MIN_RATE_RATIO: f64 = 2.0;

/// Each is `None` if the faults are spread about as the tasks are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    pub server: Option<Culprit<String>>,
    pub class: Option<Culprit<Class>>,
}

/// A server or a class that has more than half of the faults, and far more than its share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Culprit<Key> {
    pub key: Key,
    pub faults: usize,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    tasks: usize,
    faults: usize,
}

impl Tally {
    fn stands_out_in(self, all: Tally) -> bool {
        let others = Tally { tasks: all.tasks - self.tasks, faults: all.faults - self.faults };
        let rate = |tally: Tally| tally.faults as f64 / tally.tasks as f64;
        self.faults >= MIN_FAULTS
            && self.faults > others.faults
            && others.tasks > 0
            && rate(self) >= MIN_RATE_RATIO * rate(others)
    }
}

impl Selection<'_> {
    pub(super) fn blame(&self, is_faulty: &dyn Fn(&DispatchedTask) -> bool) -> Blame {
        let mut all = Tally::default();
        let mut by_server = HashMap::<Name, Tally>::default();
        let mut by_class = [Tally::default(); Class::ALL.len()];
        for task in &self.tasks {
            let faults = usize::from(is_faulty(task));
            for tally in [&mut all, by_server.entry(task.server).or_default(), &mut by_class[task.class as usize]] {
                tally.tasks += 1;
                tally.faults += faults;
            }
        }
        let server = by_server.into_iter().find(|&(name, tally)| name != Name::EMPTY && tally.stands_out_in(all));
        let class = Class::ALL.iter().zip(by_class).find(|(_, tally)| tally.stands_out_in(all));
        Blame {
            server: server.map(|(name, tally)| Culprit { key: self.names.get(name).to_owned(), faults: tally.faults }),
            class: class.map(|(&key, tally)| Culprit { key, faults: tally.faults }),
        }
    }
}
