//! What a task or a family waits for.

use serde::{Deserialize, Serialize};

use super::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Trigger {
    /// The path of a task, or of a family whose tasks all wait.
    pub node: Name,
    /// The path of the task or family that it waits for. If this is empty, the trigger only says that the node is in the
    /// definition, so that nothing is inferred for it.
    pub on: Name,
    /// Whether an event or a meter is enough, so that it need not wait for the end.
    pub on_progress: bool,
    /// True if it was inferred from the full data, and came with an extract.
    pub is_inferred: bool,
}

impl Trigger {
    pub fn renamed(self, rename: &impl Fn(Name) -> Name) -> Trigger {
        Trigger { node: rename(self.node), on: rename(self.on), ..self }
    }
}
