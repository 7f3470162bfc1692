//! The sentences for what loading cannot use.

use crate::model::Phrase;
use crate::words::phrase;

pub fn late_on_several_cycles(target: &str) -> Phrase {
    phrase!(late_on_several_cycles, target)
}
