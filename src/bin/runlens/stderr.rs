//! Talks to the user on standard error. Unlike `eprintln!`, it does not panic when nobody listens.

use std::io::{IsTerminal, Write, stderr};

use runlens::words::text;

const PREFIX: &str = "runlens: ";
/// It moves a terminal's cursor to the start of its line, and clears that line.
const CLEAR_LINE: &str = "\r\x1b[K";

pub fn say(text: &str) {
    let _ = writeln!(stderr(), "{PREFIX}{text}");
}

/// Shows a line in place of the one shown before, and only on a terminal.
pub fn show_status(text: &str) {
    if stderr().is_terminal() {
        let _ = write!(stderr(), "{CLEAR_LINE}{PREFIX}{text}");
    }
}

/// Shows how far long work has come, until it ends.
pub fn show_progress(done: u64, most: u64) {
    if done < most { show_status(&text!(job_progress, step = done + 1, most)) } else { clear_status() }
}

pub fn clear_status() {
    if stderr().is_terminal() {
        let _ = write!(stderr(), "{CLEAR_LINE}");
    }
}
