//! A `JOB_FINISH` record. Each version of LSF has added fields at its end, so the later ones are read as far as they go.

use super::fields::Fields;
use crate::model::Time;
use crate::read::error::Flaw;
use crate::read::formats::batch::lines::stops_short;
use crate::read::formats::batch::values::{integer, is_digits, not_a_job_id, not_a_number, number, unix_time};
use crate::read::values::repeated_hour::Milestones;

/// Records have `exitInfo` from the first of these versions on, and `effectiveResReq` from the second.
const VERSION_WITH_EXIT_INFO: f64 = 6.0;
const VERSION_WITH_EFFECTIVE_REQUEST: f64 = 9.1;

#[derive(Default)]
pub struct Finish<'a> {
    pub id: &'a str,
    pub processors: i64,
    pub times: Milestones<Option<Time>>,
    /// The job was not to start before this.
    pub begin: Option<Time>,
    pub user: &'a str,
    pub queue: &'a str,
    pub request: &'a str,
    /// A count of slots, and their host. A host may come again.
    pub hosts: Vec<(u32, &'a str)>,
    pub status: i64,
    pub name: &'a str,
    pub cpu_seconds: Option<f64>,
    pub project: &'a str,
    pub exit_status: i64,
    pub index: Option<i64>,
    pub peak_kibibytes: Option<i64>,
    pub exit_info: Option<i64>,
    pub run_limit: Option<i64>,
    /// The request with what the queue and the application have added.
    pub effective_request: &'a str,
    pub ineligible_seconds: Option<i64>,
}

fn text<'a>(fields: &mut Fields<'a>) -> Result<&'a str, Flaw> {
    fields.any().ok_or_else(stops_short)
}

fn skip(fields: &mut Fields, count: usize) -> Result<(), Flaw> {
    fields.skip(count).ok_or_else(stops_short)
}

fn whole_number(fields: &mut Fields, name: &str) -> Result<i64, Flaw> {
    integer(name, text(fields)?)
}

fn time(fields: &mut Fields, name: &str) -> Result<Option<Time>, Flaw> {
    unix_time(name, text(fields)?)
}

/// With `SHORT_EVENTFILE`, a host is written `16*n1`.
fn hosts<'a>(fields: &mut Fields<'a>, count_name: &str) -> Result<Vec<(u32, &'a str)>, Flaw> {
    let with_slots = |host: &'a str| host.split_once('*').and_then(|(slots, host)| Some((slots.parse().ok()?, host)));
    let count = whole_number(fields, count_name)?;
    (0..count).map(|_| text(fields).map(|host| with_slots(host).unwrap_or((1, host)))).collect()
}

impl<'a> Finish<'a> {
    /// Reads the fields that follow the event's type.
    pub fn parse(fields: &mut Fields<'a>, may_be_cut: bool) -> Result<Finish<'a>, Flaw> {
        let version = number(text(fields)?).unwrap_or(0.0);
        let mut finish = Finish::default();
        finish.read_submission(fields)?;
        finish.read_execution(fields)?;
        let has_exit_info = finish.read_to_exit_info(fields).is_some();
        let has_request = has_exit_info && finish.read_to_effective_request(fields).is_some();
        if has_request {
            finish.read_to_requeue_time(fields);
        }
        let lacks_exit_info = version >= VERSION_WITH_EXIT_INFO && !has_exit_info;
        let lacks_request = version >= VERSION_WITH_EFFECTIVE_REQUEST && !has_request;
        if lacks_exit_info || (may_be_cut && lacks_request) { Err(stops_short()) } else { Ok(finish) }
    }

    fn read_submission(&mut self, fields: &mut Fields<'a>) -> Result<(), Flaw> {
        self.times.end = time(fields, "Event Time")?;
        self.id = text(fields)?;
        if !is_digits(self.id) {
            return Err(not_a_job_id("jobId", self.id));
        }
        // These are userId and options.
        skip(fields, 2)?;
        self.processors = whole_number(fields, "numProcessors")?;
        self.times.submit = time(fields, "submitTime")?;
        self.begin = time(fields, "beginTime")?;
        // This is termTime.
        skip(fields, 1)?;
        self.times.start = time(fields, "startTime")?;
        self.user = text(fields)?;
        self.queue = text(fields)?;
        self.request = text(fields)?;
        // These are dependCond to jobFile.
        skip(fields, 8)?;
        hosts(fields, "numAskedHosts").map(drop)
    }

    fn read_execution(&mut self, fields: &mut Fields<'a>) -> Result<(), Flaw> {
        self.hosts = hosts(fields, "numExHosts")?;
        self.status = whole_number(fields, "jStatus")?;
        // These are hostFactor and, after the name, the command.
        skip(fields, 1)?;
        self.name = text(fields)?;
        skip(fields, 1)?;
        let mut seconds = |name| text(fields).and_then(|text| number(text).ok_or_else(|| not_a_number(name, text)));
        let user_seconds = seconds("ru_utime")?;
        let system_seconds = seconds("ru_stime")?;
        self.cpu_seconds = (user_seconds >= 0.0).then(|| user_seconds + system_seconds.max(0.0));
        // These are ru_maxrss to ru_exutime, and mailUser.
        skip(fields, 18)?;
        self.project = text(fields)?;
        self.exit_status = whole_number(fields, "exitStatus")?;
        // This is maxNumProcessors.
        skip(fields, 1)
    }

    fn read_to_exit_info(&mut self, fields: &mut Fields<'a>) -> Option<()> {
        // These are loginShell, and timeEvent, which OpenLava lacks.
        fields.quoted()?;
        fields.quoted();
        self.index = Some(fields.integer()?);
        self.peak_kibibytes = Some(fields.integer()?);
        // These are maxRSwap to additionalInfo.
        fields.skip(7)?;
        self.exit_info = Some(fields.integer()?);
        Some(())
    }

    fn read_to_effective_request(&mut self, fields: &mut Fields<'a>) -> Option<()> {
        // These are warningAction to jobDescription, and the pairs of submitEXT.
        fields.skip(14)?;
        fields.skip_list(2)?;
        for _ in 0..fields.integer()? {
            // Each host has its name, four figures, and further pairs.
            fields.skip(5)?;
            fields.skip_list(2)?;
        }
        // The limit comes before options3 and avgMem. It is believed only if the record goes on as expected.
        let run_limit = fields.integer()?;
        fields.integer().and(fields.integer())?;
        self.effective_request = fields.quoted()?;
        self.run_limit = Some(run_limit);
        Some(())
    }

    fn read_to_requeue_time(&mut self, fields: &mut Fields<'a>) -> Option<()> {
        // These are srcCluster to subcwd, the networks, the affinity with five figures of energy, and the slots.
        fields.skip(11)?;
        fields.skip_list(2)?;
        fields.skip(6)?;
        fields.skip_list(1)?;
        self.ineligible_seconds = Some(fields.integer()?);
        // These are the ranges of indexes.
        fields.skip_list(3)?;
        let requeued = unix_time("requeueTime", fields.bare()?).ok()?;
        if self.times.submit < requeued && requeued <= self.times.start {
            self.times.submit = requeued;
        }
        Some(())
    }
}
