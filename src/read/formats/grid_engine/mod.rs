//! The `accounting` file of Grid Engine and its descendants. `docs/schedulers.md` has the rules.

mod category;
mod parallel;
mod row;

use super::batch::job::{Job, Measures, SeenTries};
use super::batch::lines::{self, Counted, Line, SEARCHED_LINES};
use super::batch::state::State;
use super::batch::values::time_of_count;
use crate::model::{Name, Origin, Source, Time};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::read::values::repeated_hour::Milestones;
use crate::words::phrase;
use parallel::ParallelTasks;
use row::{Row, named};

pub const FORMAT: Description = Description {
    name: || phrase!(format_grid_engine),
    record: RecordKind::Line,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: Some("cp \"$SGE_ROOT/$SGE_CELL/common/accounting\" ."),
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// A job that names no account has this one.
const DEFAULT_ACCOUNT: &str = "sge";

/// These are codes of `failed`.
const MIGRATING: i64 = 24;
const RESCHEDULING: i64 = 25;
const LIMIT_ENFORCED: i64 = 37;

/// What `qacct` prints beside the usual codes of `failed`.
const FAILURES: [(i64, &str); 14] = [
    (1, "assumedly before job"),
    (8, "in prolog"),
    (10, "in pestart"),
    (11, "before job"),
    (15, "in epilog"),
    (19, "before writing exit_status"),
    (21, "in recognizing job"),
    (MIGRATING, "migrating"),
    (RESCHEDULING, "rescheduling"),
    (26, "opening input/output file"),
    (27, "searching requested shell"),
    (28, "changing into working directory"),
    (LIMIT_ENFORCED, "qmaster enforced h_rt, h_cpu, or h_vmem limit"),
    (100, "assumedly after job"),
];

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let mut lines = lines::in_head(head).take(SEARCHED_LINES);
    lines.any(|text| Row::parse(Line { text: &text, may_be_cut: false }).is_ok())
}

fn read(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut file = Accounting::default();
    lines::read_each(&mut intake, input, |line, intake| file.add_line(line, intake))?;
    file.tasks.add_to_jobs(&mut intake)?;
    intake.finish()
}

#[derive(Default)]
struct Accounting {
    seen: SeenTries,
    tasks: ParallelTasks,
}

impl Accounting {
    #[inline(never)]
    fn add_line(&mut self, line: Line, intake: &mut Intake) -> Result<Counted, RecordError> {
        if line.text.starts_with('#') {
            return Ok(Counted::No);
        }
        let row = Row::parse(line)?;
        let times = Milestones {
            submit: time_of_count("submission_time", row.submission_time)?,
            start: time_of_count("start_time", row.start_time)?,
            end: time_of_count("end_time", row.end_time)?,
        };
        let measures = measures(&row, intake);
        let account = Some(named(&row.account)).filter(|&account| account != DEFAULT_ACCOUNT).unwrap_or_default();
        let accounts = [named(&row.project), account, named(&row.group)];
        let job = Job {
            id: &match row.task_number {
                0 => row.job_number.to_string(),
                task => format!("{}.{task}", row.job_number),
            },
            name: named(&row.job_name),
            user: named(&row.owner),
            account: accounts.into_iter().find(|name| !name.is_empty()).unwrap_or_default(),
            queue: named(&row.qname),
            times,
            state: state(&row, times, measures.time_limit),
            exit: &row.exit_status.to_string(),
            reason: &reason(&row),
            hosts: &Vec::from_iter(Some(named(&row.hostname)).filter(|host| !host.is_empty())),
            measures,
            ..Job::default()
        };
        let job = job.prepare(intake)?;
        let task = intake.name(named(&row.pe_taskid));
        self.seen.refuse_repeat(&job.record.attempt, task)?;
        if task == Name::EMPTY {
            job.add_to(intake)?;
        } else {
            self.tasks.add(&job.record.attempt, &measures, intake)?;
        }
        Ok(Counted::Yes)
    }
}

fn state(row: &Row, times: Milestones<Option<Time>>, time_limit: Option<f64>) -> State {
    let ran = times.end.zip(times.start).map(|(end, start)| (end - start).secs_f64().ceil());
    match (row.failed, row.exit_status) {
        (0, 0) => State::Completed,
        _ if !named(&row.deleted_by).is_empty() => State::Cancelled,
        (MIGRATING | RESCHEDULING, _) => State::Requeued,
        // The code stands for any of three limits, so the run time must show which it was.
        (LIMIT_ENFORCED, _) if time_limit.is_some() && ran >= time_limit => State::Timeout,
        _ => State::Failed,
    }
}

fn reason(row: &Row) -> String {
    match FAILURES.iter().find(|&&(code, _)| code == row.failed) {
        Some((_, words)) => format!("failed: {words}"),
        None if row.failed == 0 => String::new(),
        None => format!("failed {}", row.failed),
    }
}

fn measures(row: &Row, intake: &mut Intake) -> Measures {
    let usage = row.usage();
    Measures {
        cores: Some(row.slots),
        // A record names only the first host of a job with several slots.
        nodes: (row.slots <= 1.0).then_some(1.0),
        memory_peak: usage.maxrss.filter(|&bytes| bytes > 0.0).or(usage.maxvmem),
        cpu_time: usage.cpu,
        ..category::requests(&row.category, row.slots, intake)
    }
}
