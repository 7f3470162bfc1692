//! Reads sacct's rows, once they are split into cells.

use super::columns::{Columns, could_be_sacct};
use super::fact_columns::FactColumns;
use super::job::{Job, is_job_id};
use super::rejoin::Rejoiner;
use super::steps::Steps;
use crate::model::{Phrase, ProblemKind, Source, Span};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::grid::feeder::RowReader;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::reader::TableStart;
use crate::read::values::is_blank;
use crate::read::values::repeated_hour::{Instants, Milestones};
use crate::words::phrase;

pub const EXPORT_COMMAND: &str = "SLURM_BITSTR_LEN=0 sacct --allusers --duplicates --parsable2 --starttime now-30days \
    --format JobID,User,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,Elapsed,Timelimit,NCPUS,NNodes,\
    AllocTRES,ReqMem,TotalCPU,MaxRSS,NTasks,TRESUsageInTot,NodeList,JobName";

/// Any scheduler's table can have a job id and a state, so at least half of the ids and states must be Slurm's.
pub fn recognise(start: &TableStart) -> bool {
    let columns = Columns::of(start.header);
    let rejoiner = rejoiner_for(start);
    let is_job = |row: &&Row| columns.is_job(row) || rejoiner.as_ref().is_some_and(|own| rejoin(own, row).is_some());
    let jobs = start.first_rows.iter().filter(is_job);
    could_be_sacct(start.header) && 2 * jobs.count() >= start.first_rows.len()
}

pub fn open<'a>(start: &TableStart, intake: Intake<'a>) -> Result<Box<dyn RowReader<'a> + 'a>, ReadError> {
    Ok(Box::new(JobReader { rejoiner: rejoiner_for(start), ..JobReader::new(start.header, start.first_rows, intake)? }))
}

/// What looks like CSV may be sacct's own text with `--delimiter=,`.
fn rejoiner_for(start: &TableStart) -> Option<Rejoiner> {
    Some(Rejoiner::new(start.header, &char::from(start.separator?).to_string()))
}

fn rejoin(rejoiner: &Rejoiner, row: &Row) -> Option<Row> {
    let pieces = Vec::from_iter((0..row.cells.len()).filter_map(|column| row.cells.untrimmed(column)));
    // Empty cells at the end may only be a spreadsheet's padding, which must not become part of a name.
    let filled = pieces.iter().rposition(|piece| !piece.is_empty()).map_or(0, |last| last + 1);
    let without_padding = rejoiner.rejoin(&pieces[..filled], row.line);
    let rejoined = without_padding.or_else(|| rejoiner.by_syntax(&pieces, row.line))?;
    Some(Row { may_be_cut: row.may_be_cut, ..rejoined })
}

pub fn remark_on_steps(count: u64) -> Option<Phrase> {
    (count > 0).then(|| phrase!(read_remark_steps, count))
}

/// The id of the job, if this is the id of one of its steps.
#[inline]
pub fn job_of_step(id: &str) -> Option<&str> {
    let dot = id.bytes().position(|byte| byte == b'.')?;
    // The dots in `60_[1,3...]` are those of a list that is cut short.
    (!id.ends_with(']') && is_job_id(id)).then(|| &id[..dot])
}

pub struct JobReader<'a> {
    pub intake: Intake<'a>,
    pub steps: Steps,
    columns: Columns,
    fact_columns: FactColumns,
    rejoiner: Option<Rejoiner>,
}

impl<'a> JobReader<'a> {
    pub fn new(header: &Header, first_rows: &[Row], mut intake: Intake<'a>) -> Result<JobReader<'a>, ReadError> {
        let columns = Columns::of(header);
        if columns.id.is_none() {
            return Err(ReadError::Unusable(phrase!(read_found_sacct_without_id, command = EXPORT_COMMAND)));
        }
        if columns.times.start.is_none() && columns.times.end.is_none() {
            return Err(ReadError::Unusable(phrase!(read_found_sacct_without_times, command = EXPORT_COMMAND)));
        }
        if columns.state.is_none() {
            intake.warn(phrase!(read_warning_no_state_column));
        }
        let times = first_rows.iter().flat_map(|row| columns.of_times().map(|column| row.cell(column)));
        intake.parser.learn_form_of_times(times);
        let fact_columns = FactColumns::of(header);
        if fact_columns.has_only_largest_task() {
            intake.remark(phrase!(read_remark_no_task_counts));
        }
        Ok(JobReader { intake, steps: Steps::default(), columns, fact_columns, rejoiner: None })
    }

    /// The default width of the column can cut the dot off a step's id. `start` is what is left of that id.
    fn is_cut_step(&self, row: &Row, id: &str, start: &str) -> bool {
        let is_named_as_step = ["batch", "extern"].contains(&row.cell(self.columns.name));
        let last_job_id = &self.steps.last_job_id;
        is_job_id(id) && (is_named_as_step || (last_job_id.starts_with(start) && last_job_id != id))
    }

    /// `job_id` is `None` if the step's id is cut short. It is then taken for a step of the job above it.
    fn add_step(&mut self, row: &Row, job_id: Option<&str>) {
        let JobReader { intake, steps, columns, fact_columns, .. } = self;
        steps.count += 1;
        if let Some(peak_bytes) = fact_columns.peak_bytes(row, intake) {
            let start = time("Start", row.cell(columns.times.start), intake).ok().flatten();
            match job_id {
                Some(job_id) => steps.add_peak(job_id, start, peak_bytes, &mut intake.source),
                None => steps.add_peak(&steps.last_job_id.clone(), start, peak_bytes, &mut intake.source),
            }
        }
    }

    fn add_job(&mut self, row: &Row, id: &str) -> Result<(), RecordError> {
        let JobReader { intake, columns, fact_columns, .. } = self;
        if !is_job_id(id) {
            let wording = |field: &str, value: &str| phrase!(read_cause_not_a_job_id, field, value);
            return Err(Flaw::of_value(ProblemKind::BadValue, "JobID", id, wording).into());
        }
        let job = Job {
            id,
            name: row.cell(columns.name),
            user: row.cell(columns.user),
            group: row.cell(columns.group),
            cluster: row.cell(columns.cluster),
            state: row.cell(columns.state),
            nodes: row.cell(columns.nodes),
            times: Milestones {
                submit: time("Submit", row.cell(columns.times.submit), intake)?,
                start: time("Start", row.cell(columns.times.start), intake)?,
                end: time("End", row.cell(columns.times.end), intake)?,
            },
            elapsed: elapsed(row.cell(columns.elapsed), intake)?,
            cores: cores(row.cell(columns.cores), intake),
            facts: fact_columns.facts(row, intake),
        };
        job.add_to(intake)
    }
}

#[inline]
fn time(field: &str, text: &str, intake: &mut Intake) -> Result<Option<Instants>, RecordError> {
    if is_blank(text) { Ok(None) } else { intake.time(field, text, None).map(Some) }
}

fn elapsed(text: &str, intake: &Intake) -> Result<Option<Span>, RecordError> {
    if is_blank(text) || text == "INVALID" {
        return Ok(None);
    }
    intake.parser.length(text, 1.0).map(Some).map_err(|error| intake.value_error(error, "Elapsed", text))
}

/// Without `--noconvert`, sacct writes 2048 as `2K`.
fn cores(text: &str, intake: &mut Intake) -> u32 {
    let (number, unit) = text.strip_suffix('K').map_or((text, 1.0), |number| (number, 1024.0));
    (intake.optional_count("NCPUS", number) * unit) as u32
}

impl<'a> RowReader<'a> for JobReader<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn figure_columns(&self) -> Vec<usize> {
        self.columns.of_times().collect()
    }

    fn rejoin(&self, row: &Row) -> Option<Row> {
        rejoin(self.rejoiner.as_ref()?, row)
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError> {
        let id = row.cell(self.columns.id);
        let start_of_cut_id = id.strip_suffix('+').filter(|_| !id.contains('['));
        let is_cut_step = start_of_cut_id.is_some_and(|start| self.is_cut_step(row, id, start));
        let job_id = job_of_step(id);
        if is_cut_step || job_id.is_some() {
            self.add_step(row, job_id);
            return Ok(());
        }
        if start_of_cut_id.is_some() {
            self.intake.warn(phrase!(read_warning_cut_job_ids));
        }
        id.clone_into(&mut self.steps.last_job_id);
        let index = self.intake.source.records.len();
        let result = self.add_job(row, id);
        self.steps.last_job = result.is_ok().then_some(index);
        self.intake.end_record(result, || row.text())
    }

    fn finish(mut self: Box<Self>) -> Result<Source, ReadError> {
        self.intake.source.info.remarks.splice(..0, remark_on_steps(self.steps.count));
        if let count @ 1.. = self.steps.place_strays(&mut self.intake.source) {
            self.intake.remark(phrase!(read_remark_steps_without_job, count));
        }
        self.intake.finish()
    }
}
