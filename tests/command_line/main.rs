//! The command line, tested by running the real binary.

mod input;
mod models;
mod now;
mod reports;
mod snapshots;
mod tables;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const RECORDING: &str = "tests/samples/ecflow/messages.ndjson";

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

fn runlens(arguments: &str, input: &str) -> Finished {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runlens"));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { code: output.status.code().unwrap(), stdout, stderr }
}

fn message(task: &str, day: u8, clock: &str, command: &str) -> String {
    let data = json!({"command": command, "ecf_name": task, "ecf_date": format!("202101{day:02}")});
    format!("{}\n", json!({"time": format!("2021-01-{day:02}T{clock}Z"), "data": data}))
}
