//! Tasks, runs, attempts and marks, in a snapshot's columns.

use super::SnapshotError;
use super::anonymiser::Anonymiser;
use super::attributes::AttributeReader;
use super::columns::{Column, Reader, Writer};
use super::error::ensure;
use super::guesses::Guesses;
use super::selection::Selection;
use super::{cycles, extract};
use crate::analysis::data_set::DataSet;
use crate::model::attribute::{Label, Measure};
use crate::model::{
    Attempt, AttributeTable, Cycle, EventKind, Mark, Name, Origin, Outcome, Remembered, Rhythm, Run, Runs, RunsBuilder,
    Situation, Source, State, Time, UsualTimes,
};
use crate::read::slurm_state;

const OUTCOMES: [Outcome; 7] = [
    Outcome::Complete,
    Outcome::Failed,
    Outcome::Killed,
    Outcome::ForcedComplete,
    Outcome::Running,
    Outcome::Submitted,
    Outcome::Unknown,
];
const ORIGINS: [Origin; 6] = [
    Origin::Messages,
    Origin::ServerLog,
    Origin::BatchJobs,
    Origin::CycleTable,
    Origin::RunIdTable,
    Origin::PlainTable,
];
const STATES: [State; 6] =
    [State::Initial, State::Submit, State::Active, State::Complete, State::Error, State::Unknown];
const MARKS: [EventKind; 3] = [EventKind::Event, EventKind::Meter, EventKind::Label];

// These say how a run's situation is given.
const FROM_ALL_ATTEMPTS: u8 = 0;
const FROM_FIRST_ATTEMPT: u8 = 1;
const SPELLED_OUT: u8 = 2;

/// An attempt takes at least this much of its column, and so does a mark.
const MIN_BYTES_PER_ITEM: usize = 3;

/// Returns the section of the cycles, unless no task has anything to put there.
pub fn write(writer: &mut Writer, data: &DataSet, selection: &Selection, anonymiser: &Anonymiser) -> Option<Writer> {
    let runs = &data.runs;
    let full_data = selection.full_data;
    writer.maybe(Column::Misc, runs.log_end, |writer, end| writer.time(Column::Misc, end, Time::ZERO));
    writer.maybe(Column::Misc, full_data, extract::write_full_data);

    let mut cycle_writer = Writer::default();
    let mut needs_cycles = false;
    let mut run_writer = RunWriter { runs, anonymiser, has_marks: selection.has_marks, guesses: Guesses::default() };
    writer.list(Column::Tasks, &selection.tasks, |writer, (index, kept)| {
        let task = &runs.tasks()[*index];
        writer.name(Column::Tasks, &anonymiser.task(runs.path(task)));
        writer.name(Column::Tasks, &anonymiser.server(runs.server(task)));
        writer.name(Column::Tasks, &anonymiser.group(runs.names.get(task.group)));
        writer.flags(Column::Tasks, [task.is_cyclic()]);
        let has_instants = kept.iter().any(|run| run.cycle.is_instant());
        cycles::write_task(&mut cycle_writer, task.rhythm, has_instants);

        let remembered = full_data.map(|_| extract::remembered(data.judge(), *index, kept));
        let usual = remembered.as_ref().and_then(|remembered| remembered.usual.as_ref());
        writer.maybe(Column::Tasks, usual.map(|usual| usual.overall), extract::write_usual);
        if let Some((full_data, remembered)) = full_data.zip(remembered.as_ref()) {
            if task.is_cyclic() {
                extract::write_left_out(writer, &remembered.left_out, full_data);
            }
            cycles::write_remembered(&mut cycle_writer, remembered, task.rhythm, full_data.cycles.1);
            needs_cycles |= remembered.standouts.is_some();
        }
        // A daily task's whole history up to the last day gives its schedule again, and a link is that much shorter.
        let is_whole_and_daily = full_data.zip(remembered.as_ref()).is_some_and(|(full_data, remembered)| {
            task.rhythm == Some(Rhythm::DATES)
                && remembered.left_out.stretches().is_empty()
                && kept.last().is_some_and(|last| last.cycle.day() == full_data.cycles.1)
        });
        needs_cycles |= (task.is_cyclic() && !is_whole_and_daily) || has_instants;

        let mut last_day = 0;
        writer.list(Column::Tasks, kept, |writer, run| {
            writer.number(Column::Runs, run.cycle.day().number() - last_day);
            last_day = run.cycle.day().number();
            if has_instants {
                cycles::write_run(&mut cycle_writer, run.cycle);
            }
            run_writer.write_run(writer, run);
        });
    });
    needs_cycles.then_some(cycle_writer)
}

struct RunWriter<'a> {
    runs: &'a Runs,
    anonymiser: &'a Anonymiser,
    has_marks: bool,
    guesses: Guesses,
}

impl RunWriter<'_> {
    fn write_run(&mut self, writer: &mut Writer, run: &Run) {
        let names = &self.runs.names;
        let attempts = self.runs.attempts(run);
        self.guesses.begin_run(run.cycle);
        writer.name(Column::Runs, &self.anonymiser.group(names.get(run.group)));
        writer.list(Column::Runs, attempts, |writer, attempt| self.write_attempt(writer, attempt));
        self.guesses.end_run(attempts[0].first_time());
        write_situation(writer, self.runs.situation(run), attempts);

        let mut last = attempts[0].first_time();
        writer.list(Column::Marks, if self.has_marks { self.runs.marks(run) } else { &[] }, |writer, mark| {
            writer.code(Column::Marks, &MARKS, mark.kind);
            writer.number(Column::Marks, mark.attempt);
            writer.name(Column::Marks, &self.anonymiser.mark(mark.kind, names.get(mark.text)));
            writer.time(Column::MarkTimes, mark.time, last);
            last = mark.time;
        });
    }

    fn write_attempt(&mut self, writer: &mut Writer, attempt: &Attempt) {
        let names = &self.runs.names;
        let mut attempt = *attempt;
        if attempt.origin.is_derived() {
            // Without its own table, a dispatched task or a pilot's script is a row like any other, and never a retry.
            attempt.origin = Origin::PlainTable;
            attempt.number = 1;
        }
        let [has_submit, has_start, has_end] = attempt.milestones().map(|time| time.is_some());
        let reason = self.anonymiser.secret(names.get(attempt.reason));
        let has_rare_fields = attempt.number > 0 || attempt.paused != 0 || !reason.is_empty();
        let has_nodes = attempt.resources != Name::EMPTY;
        writer.flags(Column::Attempts, [has_submit, has_start, has_end, has_rare_fields, has_nodes]);
        writer.code(Column::Attempts, &OUTCOMES, attempt.outcome);
        writer.code(Column::Attempts, &ORIGINS, attempt.origin);
        self.guesses.write_times(writer, attempt.milestones());
        writer.job(attempt.job, || self.anonymiser.job(attempt.job.text(names)));
        if has_rare_fields {
            writer.number(Column::Attempts, attempt.number);
            writer.signed(Column::Attempts, attempt.paused.into());
            writer.name(Column::Attempts, reason);
        }
        if has_nodes {
            writer.name(Column::Resources, &self.anonymiser.hosts(names.get(attempt.resources)));
        }
    }
}

fn write_situation(writer: &mut Writer, situation: Situation, attempts: &[Attempt]) {
    if situation == Situation::of_attempts(attempts.iter()) {
        writer.number(Column::Runs, FROM_ALL_ATTEMPTS);
    } else if situation == Situation::of_row(&attempts[0]) {
        writer.number(Column::Runs, FROM_FIRST_ATTEMPT);
    } else {
        writer.number(Column::Runs, SPELLED_OUT);
        writer.code(Column::Runs, &STATES, situation.state);
        for time in [situation.submit, situation.init, situation.end] {
            writer.maybe(Column::Runs, time, |writer, time| writer.time(Column::Misc, time, attempts[0].first_time()));
        }
    }
}

fn read_situation(reader: &mut Reader, attempts: &[Attempt]) -> Result<Situation, SnapshotError> {
    match reader.number(Column::Runs)? {
        FROM_ALL_ATTEMPTS => Ok(Situation::of_attempts(attempts.iter())),
        FROM_FIRST_ATTEMPT => Ok(Situation::of_row(&attempts[0])),
        SPELLED_OUT => {
            let state = reader.code(Column::Runs, &STATES)?;
            let mut time = || reader.maybe(Column::Runs, |reader| reader.time(Column::Misc, attempts[0].first_time()));
            Ok(Situation { state, submit: time()?, init: time()?, end: time()? })
        }
        _ => Err(SnapshotError::Content),
    }
}

pub fn read<'b>(
    reader: &mut Reader,
    attribute_sections: AttributeReader<'b>,
    cycles: Option<Reader<'b>>,
    version: u8,
    source: &mut Source,
    max_attempts: usize,
) -> Result<(), SnapshotError> {
    source.exported_at = reader.maybe(Column::Misc, |reader| reader.time(Column::Misc, Time::ZERO))?;
    let room = |column| (reader.bytes_left(column) / MIN_BYTES_PER_ITEM).min(max_attempts);
    source.snapshot_runs = RunsBuilder::with_room_for(room(Column::Attempts), room(Column::Marks));
    if let Some(full_data) = reader.maybe(Column::Misc, extract::read_full_data)? {
        source.snapshot_runs.remember_full_data(full_data);
    }
    source.has_rhythms = cycles.is_some();
    let mut tasks = TaskReader {
        builder: &mut source.snapshot_runs,
        attributes: &mut source.attributes,
        attribute_sections,
        cycles,
        version,
        max_attempts,
        guesses: Guesses::default(),
        attempts: Vec::new(),
        marks: Vec::new(),
    };
    for _ in 0..reader.number::<usize>(Column::Tasks)? {
        tasks.read_task(reader)?;
    }
    tasks.cycles.map(Reader::finish).transpose()?;
    tasks.attribute_sections.finish()
}

struct TaskReader<'a, 'b> {
    builder: &'a mut RunsBuilder,
    attributes: &'a mut AttributeTable,
    attribute_sections: AttributeReader<'b>,
    /// The section of the cycles. Without it, every cycle is a date.
    cycles: Option<Reader<'b>>,
    version: u8,
    max_attempts: usize,
    guesses: Guesses,
    /// The attempts and the marks of the current run. They are kept here to save allocations.
    attempts: Vec<Attempt>,
    marks: Vec<Mark>,
}

impl TaskReader<'_, '_> {
    #[inline(never)]
    fn read_task(&mut self, reader: &mut Reader) -> Result<(), SnapshotError> {
        let path = reader.name(Column::Tasks)?;
        let server = reader.name(Column::Tasks)?;
        let group = reader.name(Column::Tasks)?;
        let [is_cyclic] = reader.flags(Column::Tasks)?;
        let full_data = self.builder.so_far().full_data;
        let clock = full_data.map(|full_data| full_data.zone).unwrap_or_default();
        let (rhythm, has_instants) = match &mut self.cycles {
            Some(section) => cycles::read_task(section, is_cyclic)?,
            None => (is_cyclic.then_some(Rhythm { clock, ..Rhythm::DATES }), false),
        };
        self.builder.begin_task((path, server), group, rhythm);

        let usual = reader.maybe(Column::Tasks, extract::read_usual)?;
        let usual = usual.map(|overall| UsualTimes { overall, by_slot: Vec::new() });
        let mut remembered = Remembered { usual, ..Remembered::default() };
        // Version 1 did not say which cycles an extract leaves out.
        if let Some(full_data) = full_data.filter(|_| is_cyclic && self.version >= 2) {
            remembered.left_out = extract::read_left_out(reader, full_data)?;
        }
        let run_count: usize = reader.number(Column::Tasks)?;
        if let Some(full_data) = full_data {
            if let Some(section) = &mut self.cycles {
                cycles::read_remembered(section, &mut remembered, rhythm, run_count, full_data.cycles.1)?;
            }
            self.builder.remember_of_task(remembered);
        }

        let mut before: Option<Cycle> = None;
        for _ in 0..run_count {
            let day = reader.day(Column::Runs, before.map_or(0, |before| before.day().number()))?;
            let cycle = match self.cycles.as_mut().filter(|_| has_instants) {
                Some(section) => cycles::read_run(section, day)?,
                None => day.into(),
            };
            let may_repeat = !is_cyclic || !cycle.is_scheduled();
            ensure(before < Some(cycle) || (may_repeat && before == Some(cycle)))?;
            ensure(full_data.is_none_or(|full_data| (full_data.cycles.0..=full_data.cycles.1).contains(&day)))?;
            before = Some(cycle);
            self.read_run(reader, cycle)?;
        }
        ensure(run_count > 0)
    }

    fn read_run(&mut self, reader: &mut Reader, cycle: Cycle) -> Result<(), SnapshotError> {
        let group = reader.name(Column::Runs)?;
        self.guesses.begin_run(cycle);
        self.attempts.clear();
        for _ in 0..reader.number::<usize>(Column::Runs)? {
            if self.builder.so_far().all_attempts().len() + self.attempts.len() >= self.max_attempts {
                return Err(SnapshotError::TooManyAttempts);
            }
            let attempt = self.read_attempt(reader, group)?;
            self.attempts.push(attempt);
        }
        let began = self.attempts.first().ok_or(SnapshotError::Content)?.first_time();
        self.guesses.end_run(began);
        let situation = read_situation(reader, &self.attempts)?;

        self.marks.clear();
        for _ in 0..reader.number::<usize>(Column::Marks)? {
            let kind = reader.code(Column::Marks, &MARKS)?;
            let attempt = reader.number(Column::Marks)?;
            let text = reader.name(Column::Marks)?;
            let time = reader.time(Column::MarkTimes, self.marks.last().map_or(began, |mark| mark.time))?;
            ensure((attempt as usize) < self.attempts.len())?;
            self.marks.push(Mark { time, text, attempt, kind });
        }
        self.builder.push_run((cycle, group), situation, &self.attempts, &self.marks);
        Ok(())
    }

    fn read_attempt(&mut self, reader: &mut Reader, group: Name) -> Result<Attempt, SnapshotError> {
        let [has_times @ .., has_rare_fields, has_nodes] = reader.flags::<5>(Column::Attempts)?;
        ensure(has_times.contains(&true))?;
        let outcome = reader.code(Column::Attempts, &OUTCOMES)?;
        let origin = reader.code(Column::Attempts, &ORIGINS)?;
        let [submitted, started, ended] = self.guesses.read_times(reader, has_times)?;
        let job = reader.job()?;
        let mut attempt = Attempt { submitted, started, ended, outcome, origin, job, ..Attempt::default() };
        if has_rare_fields {
            attempt.number = reader.number(Column::Attempts)?;
            attempt.paused = reader.signed(Column::Attempts)?.try_into().map_err(|_| SnapshotError::Content)?;
            attempt.reason = reader.name(Column::Attempts)?;
        }

        let mut attributes = self.attribute_sections.next_attempt(&mut reader.names)?;
        // Before version 3, the cores stood before the nodes, and a batch job's user was only its run's group.
        if self.version < 3 {
            let cores: u32 = if has_nodes { reader.number(Column::Resources)? } else { 0 };
            attributes[Measure::Cores] = (cores > 0).then_some(cores.into());
            attributes[Label::User] = if origin.has_batch_jobs() { group } else { Name::EMPTY };
            attributes[Label::State] = old_state(&attempt, reader);
        }
        attempt.attributes = self.attributes.push(&attributes);
        if has_nodes {
            attempt.resources = reader.name(Column::Resources)?;
            ensure(reader.is_within_node_limit(attempt.resources))?;
        }
        Ok(attempt)
    }
}

/// Before version 3, a batch job's state was kept only as its reason, and only if it did not complete.
fn old_state(attempt: &Attempt, reader: &mut Reader) -> Name {
    let reason = reader.names.get(attempt.reason);
    let known = attempt.origin.has_batch_jobs().then(|| slurm_state(reason)).flatten();
    reader.names.intern(known.unwrap_or_default())
}
