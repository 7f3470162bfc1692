//! A job's [`Facts`] in `sacct --json`.

use serde_json::Value;

use super::amounts::{MEBIBYTE, MemoryRequest, Tres};
use super::facts::{Eligible, Facts};
use super::json_values::{number, string, time};

/// What a job's steps used.
#[derive(Clone, Copy, Default)]
pub struct StepUsage {
    cpu_microseconds: f64,
    peak_bytes: f64,
}

impl StepUsage {
    pub fn with(self, step: &Value) -> StepUsage {
        // Slurm files what a step took in, such as memory, under `requested`.
        let memory = |figure: &str| count_of(&step["tres"]["requested"][figure], "mem", "");
        let from_largest_task = || Some(memory("max")? * amount(&step["tasks"]["count"]).unwrap_or(1.0));
        StepUsage {
            cpu_microseconds: self.cpu_microseconds + cpu_microseconds(step),
            peak_bytes: self.peak_bytes.max(memory("total").or_else(from_largest_task).unwrap_or(0.0)),
        }
    }
}

pub fn facts<'j>(job: &'j Value, exit: &'j str, steps: StepUsage) -> Facts<'j> {
    let required = &job["required"];
    let bytes = |key: &str| amount(&required[key]).filter(|&size| size > 0.0).map(|size| size * MEBIBYTE);
    let requested = tres(&job["tres"]["requested"]);
    // The older key `memory` is not read, since it does not say whether it is for a core or a node.
    let in_parts =
        || bytes("memory_per_cpu").map(MemoryRequest::PerCore).or(bytes("memory_per_node").map(MemoryRequest::PerNode));
    Facts {
        account: string(&job["account"]),
        partition: string(&job["partition"]),
        qos: string(&job["qos"]),
        exit,
        eligible: match time(job, "eligible") {
            Ok(Some(time)) => Eligible::At(time),
            Ok(None) if job["time"].get("eligible").is_some() => Eligible::Never,
            _ => Eligible::NotStated,
        },
        node_count: amount(&job["allocation_nodes"]),
        requested_cores: amount(&required["CPUs"]),
        time_limit_s: amount(&job["time"]["limit"]).map(|minutes| 60.0 * minutes),
        memory_request: requested.memory_bytes.map(MemoryRequest::Total).or_else(in_parts),
        requested,
        allocated: tres(&job["tres"]["allocated"]),
        // In 22.05 only the steps have it. The text has whole milliseconds.
        cpu_s: Some((cpu_microseconds(job).max(steps.cpu_microseconds) / 1e3).floor() / 1e3),
        peak_bytes: Some(steps.peak_bytes),
    }
}

/// The exit code and the signal, as sacct's text has them. It is empty if they are not known.
pub fn exit_code(job: &Value, state: &str) -> String {
    let exit = &job["exit_code"];
    let signal = number(&exit["signal"]["id"]).or(number(&exit["signal"]["signal_id"])).filter(|&signal| signal > 0);
    match (signal, number(&exit["return_code"])) {
        (Some(signal), _) => format!("0:{signal}"),
        // 22.05 gives 0 for any code.
        (None, Some(0)) if state == "FAILED" => String::new(),
        (None, Some(code)) => format!("{code}:0"),
        (None, None) => String::new(),
    }
}

fn amount(value: &Value) -> Option<f64> {
    number(value).filter(|&number| number >= 0).map(|number| number as f64)
}

fn cpu_microseconds(job_or_step: &Value) -> f64 {
    let total = &job_or_step["time"]["total"];
    1e6 * amount(&total["seconds"]).unwrap_or(0.0) + amount(&total["microseconds"]).unwrap_or(0.0)
}

fn entries<'l>(list: &'l Value, kind: &str) -> impl Iterator<Item = &'l Value> {
    list.as_array().into_iter().flatten().filter(move |entry| entry["type"] == kind)
}

fn count_of(list: &Value, kind: &str, name: &str) -> Option<f64> {
    amount(&entries(list, kind).find(|entry| string(&entry["name"]) == name)?["count"])
}

fn tres(list: &Value) -> Tres {
    let cores = count_of(list, "cpu", "");
    let typed_gpus = entries(list, "gres").filter(|entry| string(&entry["name"]).starts_with("gpu:"));
    let gpus_by_type = typed_gpus.filter_map(|entry| amount(&entry["count"])).fold(0.0, |sum, count| sum + count);
    Tres {
        cores,
        nodes: count_of(list, "node", ""),
        gpus: count_of(list, "gres", "gpu").or(cores.map(|_| gpus_by_type)),
        memory_bytes: count_of(list, "mem", "").map(|size| size * MEBIBYTE),
    }
}
