//! Reads a job's [`Facts`] from its row. A job is kept whatever these columns hold, and a row may lack them.

use super::amounts::{self, MemoryRequest, Tres, TresCache, is_unknown};
use super::facts::{Eligible, Facts};
use super::job::NO_TIME;
use crate::model::Time;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::{is_blank, is_exit_code, is_no_name};

/// A column that the output may lack.
#[derive(Clone, Copy)]
struct Field {
    name: &'static str,
    column: Option<usize>,
}

impl Field {
    /// `None` if the value is not known, or cannot be read, which is then noted.
    #[inline(always)]
    fn read<'r, T>(
        self,
        row: &'r Row,
        intake: &mut Intake,
        parse: impl FnOnce(&'r str, &Intake) -> Option<T>,
    ) -> Option<T> {
        self.read_text(row.cell(self.column?), intake, parse)
    }

    #[inline(always)]
    fn read_text<'t, T>(
        self,
        text: &'t str,
        intake: &mut Intake,
        parse: impl FnOnce(&'t str, &Intake) -> Option<T>,
    ) -> Option<T> {
        if text.is_empty() {
            return None;
        }
        let value = parse(text, intake);
        if value.is_none() && !is_unknown(text) {
            intake.warn_of_bad_value(self.name);
        }
        value
    }

    /// It also reads a count that `sacct` has shortened, such as `2K`.
    #[inline]
    fn count(self, row: &Row, intake: &mut Intake) -> Option<f64> {
        self.read(row, intake, |text, _| amounts::scaled(text, 1.0))
    }

    /// A spreadsheet may have rewritten the length. A bare number counts units of `unit_seconds` each.
    #[inline]
    fn seconds(self, row: &Row, intake: &mut Intake, unit_seconds: f64) -> Option<f64> {
        self.read(row, intake, |text, intake| {
            let in_any_form = || intake.parser.length(text, unit_seconds).ok().map(|length| length.secs_f64());
            amounts::seconds(text).or_else(|| if is_unknown(text) { None } else { in_any_form() })
        })
    }

    #[inline]
    fn tres(self, row: &Row, intake: &mut Intake, cache: &mut TresCache) -> Tres {
        self.read(row, intake, |text, _| cache.parse(text)).unwrap_or_default()
    }
}

pub struct FactColumns {
    /// False if the output has none of these columns.
    has_any: bool,
    account: Option<usize>,
    partition: Option<usize>,
    qos: Option<usize>,
    exit: Field,
    eligible: Field,
    node_count: Field,
    requested_cores: Field,
    time_limit: Field,
    memory_request: Field,
    requested: Field,
    allocated: Field,
    total_cpu: Field,
    user_cpu: Field,
    system_cpu: Field,
    usage: Field,
    max_rss: Field,
    task_count: Field,
    cache: TresCache,
}

impl FactColumns {
    pub fn of(header: &Header) -> FactColumns {
        let mut has_any = false;
        let mut field = |name, keys: &[&str]| {
            has_any |= header.has_any(keys);
            Field { name, column: header.find(keys) }
        };
        FactColumns {
            account: field("Account", &["account"]).column,
            partition: field("Partition", &["partition"]).column,
            qos: field("QOS", &["qos"]).column,
            exit: field("ExitCode", &["exitcode"]),
            eligible: field("Eligible", &["eligible"]),
            node_count: field("NNodes", &["nnodes", "allocnodes"]),
            requested_cores: field("ReqCPUS", &["reqcpus"]),
            time_limit: field("Timelimit", &["timelimit", "timelimitraw"]),
            memory_request: field("ReqMem", &["reqmem"]),
            requested: field("ReqTRES", &["reqtres"]),
            allocated: field("AllocTRES", &["alloctres"]),
            total_cpu: field("TotalCPU", &["totalcpu"]),
            user_cpu: field("UserCPU", &["usercpu"]),
            system_cpu: field("SystemCPU", &["systemcpu"]),
            usage: field("TRESUsageInTot", &["tresusageintot"]),
            max_rss: field("MaxRSS", &["maxrss"]),
            task_count: field("NTasks", &["ntasks"]),
            has_any,
            cache: TresCache::default(),
        }
    }

    /// Whether a step's memory is known only for the largest of its tasks, and not how many those are.
    pub fn has_only_largest_task(&self) -> bool {
        self.max_rss.column.is_some() && self.task_count.column.is_none() && self.usage.column.is_none()
    }

    #[inline]
    pub fn facts<'r>(&mut self, row: &'r Row, intake: &mut Intake) -> Facts<'r> {
        if self.has_any { self.read_facts(row, intake) } else { Facts::default() }
    }

    fn read_facts<'r>(&mut self, row: &'r Row, intake: &mut Intake) -> Facts<'r> {
        let name = |column: Option<usize>| Some(row.cell(column)).filter(|text| !is_no_name(text)).unwrap_or("");
        let memory_request = self.memory_request.read(row, intake, |text, _| MemoryRequest::parse(text));
        let is_per_core = matches!(memory_request, Some(MemoryRequest::PerCore(_)));
        Facts {
            account: name(self.account),
            partition: name(self.partition),
            qos: name(self.qos),
            exit: self.exit.read(row, intake, |text, _| is_exit_code(text).then_some(text)).unwrap_or(""),
            eligible: self.eligible(row, intake),
            node_count: self.node_count.count(row, intake),
            requested_cores: if is_per_core { self.requested_cores.count(row, intake) } else { None },
            time_limit_s: self.time_limit.seconds(row, intake, 60.0),
            memory_request,
            requested: self.requested.tres(row, intake, &mut self.cache),
            allocated: self.allocated.tres(row, intake, &mut self.cache),
            cpu_s: self.total_cpu.seconds(row, intake, 1.0).or_else(|| {
                let user = self.user_cpu.seconds(row, intake, 1.0)?;
                Some(amounts::to_milliseconds(user + self.system_cpu.seconds(row, intake, 1.0)?))
            }),
            peak_bytes: self.peak_bytes(row, intake),
        }
    }

    fn eligible(&self, row: &Row, intake: &mut Intake) -> Eligible {
        match row.cell(self.eligible.column) {
            "" => Eligible::NotStated,
            text if is_blank(text) => Eligible::Never,
            text => match intake.time(self.eligible.name, text, None) {
                Ok(time) if NO_TIME.contains(&(time.earlier - Time::ZERO)) => Eligible::Never,
                Ok(time) => Eligible::At(time),
                Err(_) => {
                    intake.warn_of_bad_value(self.eligible.name);
                    Eligible::NotStated
                }
            },
        }
    }

    /// The peak memory of all of a step's tasks together.
    #[inline]
    pub fn peak_bytes(&self, row: &Row, intake: &mut Intake) -> Option<f64> {
        let bytes = |text: &str, _: &Intake| amounts::scaled(text, 1.0);
        let total = self.usage.column.map_or("", |column| amounts::memory_in_usage(row.cell(column)));
        let peak = self.usage.read_text(total, intake, bytes).or_else(|| {
            let largest_task = self.max_rss.read(row, intake, bytes)?;
            Some(largest_task * self.task_count.count(row, intake).unwrap_or(1.0).max(1.0))
        });
        peak.filter(|&peak| peak > 0.0)
    }
}
