//! The sentences for what loading cannot use.

use crate::words::text;

pub fn late_on_several_cycles(target: &str) -> String {
    text!(late_on_several_cycles, target)
}
