//! LSF's accounting file, `lsb.acct`. `docs/schedulers.md` has the rules.

mod fields;
mod finish;
mod request;

use super::batch::job::{Job, Measures, SeenTries, distinct};
use super::batch::lines::{self, Counted, Line, SEARCHED_LINES, other_record};
use super::batch::state::State;
use super::batch::values::KIB;
use crate::model::{Name, Origin, ProblemKind, Source};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::words::phrase;
use fields::Fields;
use finish::Finish;
use request::Request;

pub const FORMAT: Description = Description {
    name: || phrase!(format_lsf),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: Some("cat \"$LSB_SHAREDIR\"/*/logdir/lsb.acct* > lsf.log"),
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// These are bits of `jStatus`.
const EXITED: i64 = 0x20;
const DONE: i64 = 0x40;

/// The name and the meaning of each `exitInfo`, from 1 on.
const TERMINATIONS: [(&str, State); 31] = [
    ("TERM_PREEMPT", State::Preempted),
    ("TERM_WINDOW", State::Failed),
    ("TERM_LOAD", State::Failed),
    ("TERM_OTHER", State::Failed),
    ("TERM_RUNLIMIT", State::Timeout),
    ("TERM_DEADLINE", State::Deadline),
    ("TERM_PROCESSLIMIT", State::Failed),
    ("TERM_FORCE_OWNER", State::Cancelled),
    ("TERM_FORCE_ADMIN", State::Cancelled),
    ("TERM_REQUEUE_OWNER", State::Requeued),
    ("TERM_REQUEUE_ADMIN", State::Requeued),
    ("TERM_CPULIMIT", State::Failed),
    ("TERM_CHKPNT", State::Failed),
    ("TERM_OWNER", State::Cancelled),
    ("TERM_ADMIN", State::Cancelled),
    ("TERM_MEMLIMIT", State::OutOfMemory),
    ("TERM_EXTERNAL_SIGNAL", State::Failed),
    ("TERM_RMS", State::Failed),
    ("TERM_ZOMBIE", State::Failed),
    ("TERM_SWAP", State::OutOfMemory),
    ("TERM_THREADLIMIT", State::Failed),
    ("TERM_SLURM", State::Failed),
    ("TERM_BUCKET_KILL", State::Cancelled),
    ("TERM_CTRL_PID", State::Failed),
    ("TERM_CWD_NOTEXIST", State::Failed),
    ("TERM_REMOVE_HUNG_JOB", State::Failed),
    ("TERM_ORPHAN_SYSTEM", State::Cancelled),
    ("TERM_PRE_EXEC_FAIL", State::Failed),
    ("TERM_DATA", State::Failed),
    ("TERM_MC_RECALL", State::Failed),
    ("TERM_RC_RECLAIM", State::Failed),
];

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    lines::in_head(head).take(SEARCHED_LINES).any(|line| {
        ["\"JOB_FINISH\" \"", "\"JOB_RESIZE\" \"", "\"EVENT_ADRSV_FINISH\" \""]
            .iter()
            .any(|start| line.starts_with(start))
    })
}

fn read(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut seen = SeenTries::default();
    lines::read_each(&mut intake, input, |line, intake| add_line(line, &mut seen, intake).map(|()| Counted::Yes))?;
    intake.finish()
}

#[inline(never)]
fn add_line(line: Line, seen: &mut SeenTries, intake: &mut Intake) -> Result<(), RecordError> {
    let mut fields = Fields::new(line);
    let is_event = |name: &&str| !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'_' | b'2'));
    let finish = match fields.quoted().filter(is_event) {
        Some("JOB_FINISH") => Finish::parse(&mut fields, line.may_be_cut)?,
        Some(other) => return Err(other_record(other).into()),
        None => return Err(Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_lsf_line)).into()),
    };

    let mut id = finish.id.to_owned();
    let mut name = finish.name;
    if let Some(index) = finish.index.filter(|&index| index > 0) {
        id += &format!("[{index}]");
        name = name.split('[').next().unwrap_or(name);
    }
    let hosts = distinct(finish.hosts.iter().map(|&(_, host)| host).collect());
    let (state, reason) = state(&finish, intake);
    let job = Job {
        id: &id,
        name: &name.replace("\"\"", "\""),
        user: finish.user,
        account: finish.project,
        queue: finish.queue,
        times: finish.times,
        state,
        exit: &exit_code_and_signal(finish.exit_status),
        reason,
        hosts: &hosts,
        measures: measures(&finish, hosts.len() as f64, intake),
        ..Job::default()
    };
    let job = job.prepare(intake)?;
    seen.refuse_repeat(&job.record.attempt, Name::EMPTY)?;
    job.add_to(intake)
}

/// The state, and LSF's own name for a bad end.
fn state(finish: &Finish, intake: &mut Intake) -> (State, &'static str) {
    if finish.status < 0 || finish.status & (DONE | EXITED) == 0 {
        return (State::of_unknown_code("jStatus", &finish.status.to_string(), intake), "");
    }
    if finish.status & DONE != 0 {
        return (State::Completed, "");
    }
    let index = finish.exit_info.and_then(|info| usize::try_from(info).ok()?.checked_sub(1));
    index.and_then(|index| TERMINATIONS.get(index)).map_or((State::Failed, ""), |&(name, state)| (state, name))
}

/// LSF keeps the status that `wait` gave, in which 256 is the exit code 1.
fn exit_code_and_signal(status: i64) -> String {
    if status < 0 { String::new() } else { format!("{}:{}", status >> 8 & 0xff, status & 0x7f) }
}

fn measures(finish: &Finish, hosts: f64, intake: &mut Intake) -> Measures {
    let slots: f64 = finish.hosts.iter().map(|&(slots, _)| f64::from(slots)).sum();
    let cores = slots.max(finish.processors as f64);
    let requests = [finish.effective_request, finish.request];
    let find = |resource| requests.iter().find_map(|request| Request::find(request, resource));
    let memory = find("mem");
    if memory.as_ref().is_some_and(|memory| memory.rests_on_defaults(cores)) {
        intake.remark(phrase!(read_remark_lsf_memory));
    }
    let until_begin = finish.begin.zip(finish.times.submit).map(|(begin, submit)| (begin - submit).secs_f64().max(0.0));
    Measures {
        cores: Some(cores),
        nodes: Some(hosts),
        gpus: ["ngpus_physical", "ngpus_excl_p"].into_iter().find_map(find).map(|gpus| gpus.total(cores, hosts)),
        held: finish.ineligible_seconds.filter(|&seconds| seconds >= 0).map(|seconds| seconds as f64).or(until_begin),
        time_limit: finish.run_limit.map(|seconds| seconds as f64),
        memory_requested: memory.and_then(|memory| Some(memory.total(cores, hosts) * memory.bytes_in_unit()?)),
        memory_peak: finish.peak_kibibytes.map(|peak| peak as f64 * KIB),
        cpu_time: finish.cpu_seconds,
    }
}
