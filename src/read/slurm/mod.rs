//! Slurm's accounting, as `sacct` prints it.

mod grammar;
pub mod job;
pub mod json;
pub mod text;

use super::grid::{Header, Layout, Row};
use super::spelling::{ValueParser, is_blank};
use super::{Intake, ReadError, RecordError};
use crate::model::{Format, ProblemKind, Source};
use crate::words;
use job::Job;

const COMMAND: &str = "sacct --allusers --allocations --duplicates --parsable2 --starttime now-30days \
    --format JobID,User,State,Submit,Start,End,Elapsed,NCPUS,NodeList,JobName";

const ID: &[&str] = &["jobid", "jobidraw"];
const TIMES: [&str; 3] = ["submit", "start", "end"];
const ELAPSED: &[&str] = &["elapsed", "elapsedraw"];
const CORES: &[&str] = &["alloccpus", "ncpus"];
/// Names that only sacct gives its columns.
const OWN: [&str; 9] =
    ["jobidraw", "nodelist", "alloccpus", "ncpus", "partition", "exitcode", "elapsedraw", "timelimit", "maxrss"];

pub fn knows(key: &str) -> bool {
    OWN.contains(&key) || ["jobid", "jobname", "state", "elapsed", "account"].contains(&key)
}

/// Any scheduler's table can have a job id and a state, so the ids and states must be Slurm's.
pub fn recognise(header: &Header, first_rows: &[Row]) -> bool {
    let (id, state) = (header.find(ID), header.find(&["state"]));
    let is_job = |row: &&Row| job::is_id(row.cell(id)) && (state.is_none() || job::outcome(row.cell(state)).is_some());
    let has_own_names = header.find(&OWN).is_some()
        || (state.is_some() && header.find(&["submit", "start", "end", "elapsed"]).is_some());
    let has_other_names = header.find(&["task", "name", "status", "starttime", "duration"]).is_some();
    id.is_some()
        && has_own_names
        && !has_other_names
        && 2 * first_rows.iter().filter(is_job).count() >= first_rows.len()
}

/// Where the columns are that Runlens reads.
#[derive(Clone)]
struct Columns {
    id: Option<usize>,
    name: Option<usize>,
    user: Option<usize>,
    cluster: Option<usize>,
    state: Option<usize>,
    nodes: Option<usize>,
    times: [Option<usize>; 3],
    elapsed: Option<usize>,
    cores: Option<usize>,
}

impl Columns {
    fn of(header: &Header) -> Columns {
        Columns {
            id: header.find(ID),
            name: header.find(&["jobname"]),
            user: header.find(&["user", "account"]),
            cluster: header.find(&["cluster"]),
            state: header.find(&["state"]),
            nodes: header.find(&["nodelist"]),
            times: TIMES.map(|name| header.find(&[name])),
            elapsed: header.find(ELAPSED),
            cores: header.find(CORES),
        }
    }

    fn all(&self) -> impl Iterator<Item = usize> + use<> {
        let Columns { id, name, user, cluster, state, nodes, times, elapsed, cores } = *self;
        [id, name, user, cluster, state, nodes, elapsed, cores].into_iter().chain(times).flatten()
    }

    /// Whether each cell whose form is known has it, as it would not in a row that is shifted.
    fn fit(&self, row: &Row) -> bool {
        let fits = |column: Option<usize>, test: &dyn Fn(&str) -> bool| column.is_none() || test(row.cell(column));
        fits(self.id, &job::is_id)
            && fits(self.state, &|state| job::outcome(state).is_some())
            && fits(self.cores, &|cores| cores.is_empty() || cores.starts_with(|c: char| c.is_ascii_digit()))
            && fits(self.elapsed, &|length| is_blank(length) || ValueParser::default().length(length, 1.0).is_ok())
            && self
                .times
                .iter()
                .all(|&time| fits(time, &|time| is_blank(time) || ValueParser::default().time(time).is_ok()))
    }
}

pub struct Sacct<'a> {
    intake: Intake<'a>,
    columns: Columns,
    steps: u64,
    /// That of the latest job.
    last_id: String,
}

impl<'a> Sacct<'a> {
    pub fn new(header: &Header, mut intake: Intake<'a>) -> Result<Sacct<'a>, ReadError> {
        let columns = Columns::of(header);
        if columns.id.is_none() || (columns.times[1].is_none() && columns.times[2].is_none()) {
            let lacking = if columns.id.is_none() { "JobID" } else { "Start or End" };
            return Err(ReadError::Unusable(format!(
                "sacct output with no column {lacking}. Export it with: {COMMAND}"
            )));
        }
        intake.source.info.format = Format::Sacct;
        if columns.state.is_none() {
            intake.warn("It has no column State, so every job that ended counts as complete.".to_owned());
        }
        Ok(Sacct { intake, columns, steps: 0, last_id: String::new() })
    }

    fn add(&mut self, row: &Row) -> Result<(), RecordError> {
        let Sacct { intake, columns, .. } = self;
        let (id, name, user) = (row.cell(columns.id), row.cell(columns.name), row.cell(columns.user));
        let (cluster, state, nodes) = (row.cell(columns.cluster), row.cell(columns.state), row.cell(columns.nodes));
        let (elapsed, cores) = (row.cell(columns.elapsed), row.cell(columns.cores));
        if !job::is_id(id) {
            return Err(RecordError::found(ProblemKind::BadValue, "JobID", id, ", not an id such as 401"));
        }
        let mut times = [None; 3];
        for ((time, column), field) in times.iter_mut().zip(columns.times).zip(["Submit", "Start", "End"]) {
            *time = Some(row.cell(column))
                .filter(|text| !is_blank(text))
                .map(|text| intake.time(field, text, None))
                .transpose()?;
        }
        let length = Some(elapsed)
            .filter(|&text| !is_blank(text) && text != "INVALID")
            .map(|text| intake.spelling.length(text, 1.0));
        let elapsed = length.transpose().map_err(|misread| intake.misread(misread, "Elapsed", elapsed))?;
        // Without --noconvert, 2048 is "2K".
        let (cores, unit) = cores.strip_suffix('K').map_or((cores, 1.0), |cores| (cores, 1024.0));
        let cores = (intake.count("NCPUS", cores) * unit) as u32;
        Job { id, name, user, cluster, state, nodes, times, elapsed, cores }.add_to(intake)
    }
}

impl<'a> Layout<'a> for Sacct<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn spelled_columns(&self) -> Vec<usize> {
        self.columns.times.into_iter().flatten().collect()
    }

    fn take(&mut self, row: &Row) -> Result<(), ReadError> {
        let id = row.cell(self.columns.id);
        // The default width can cut the dot off a step's id.
        let cut = id.strip_suffix('+').filter(|_| !id.contains('['));
        let is_cut_step = cut.is_some_and(|start| {
            ["batch", "extern"].contains(&row.cell(self.columns.name))
                || (self.last_id.starts_with(start) && self.last_id != id)
        });
        if (is_cut_step || id.bytes().any(|byte| byte == b'.')) && job::is_id(id) {
            self.steps += 1;
            return Ok(());
        }
        if cut.is_some() {
            self.intake.warn(
                "Some job ids are cut off, so that jobs and steps may be confused. Export with --parsable2.".to_owned(),
            );
        }
        id.clone_into(&mut self.last_id);
        let result = self.add(row);
        self.intake.settle(result, || row.text())
    }

    fn finish(mut self: Box<Self>) -> Result<Source, ReadError> {
        self.intake.source.info.remarks.extend(remark_on_steps(self.steps));
        self.intake.finish()
    }
}

pub fn remark_on_steps(steps: u64) -> Option<String> {
    (steps > 0).then(|| format!("{} of those jobs left out: a step is part of its job.", words::counted(steps, "step")))
}
