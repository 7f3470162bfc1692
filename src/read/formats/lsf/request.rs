//! What a job reserves, from a requirement such as `select[type==any] rusage[mem=4GB/task:ngpus_physical=2]`.

use crate::read::formats::batch::values::{KIB, number_and_unit, power_of_prefix};

pub struct Request<'a> {
    amount: f64,
    unit: &'a str,
    /// It is `task`, `host` or `job`, or is empty if the site's settings decide.
    method: &'a str,
}

impl<'a> Request<'a> {
    /// `None` also if the requirement has alternatives or several parts, since no one amount then stands for the job.
    pub fn find(requirement: &'a str, resource: &str) -> Option<Request<'a>> {
        let (usage, rest) = requirement.split_once("rusage[")?.1.split_once(']')?;
        if usage.contains("||") || rest.contains("rusage[") {
            return None;
        }
        let mut pairs = usage.split([':', ',']).filter_map(|pair| pair.split_once('='));
        let value = pairs.find(|(name, _)| name.trim() == resource)?.1.trim();
        let (amount, method) = value.split_once('/').unwrap_or((value, ""));
        let (amount, unit) = number_and_unit(amount)?;
        Some(Request { amount, unit, method })
    }

    /// By default, LSF reserves the amount on each host.
    pub fn total(&self, tasks: f64, hosts: f64) -> f64 {
        match self.method {
            "job" => self.amount,
            "task" => self.amount * tasks,
            _ => self.amount * hosts.max(1.0),
        }
    }

    /// By default, memory is in megabytes.
    pub fn bytes_in_unit(&self) -> Option<f64> {
        let prefix = if self.unit.is_empty() { "m" } else { self.unit.trim_end_matches(['b', 'B']) };
        Some(KIB.powi(power_of_prefix(prefix)?))
    }

    /// Whether a site's own settings could give it another meaning.
    pub fn rests_on_defaults(&self, tasks: f64) -> bool {
        self.unit.is_empty() || (self.method.is_empty() && tasks > 1.0)
    }
}
