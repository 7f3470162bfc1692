//! Tasks, runs, attempts and marks, in a snapshot's columns.

use super::Damage;
use super::columns::{Column, Reader, Writer, ensure};
use super::neutral::Disguise;
use super::selection::{Selection, left_out};
use crate::Engine;
use crate::model::{
    Attempt, Day, EventKind, LeftOut, Mark, Name, Origin, Outcome, Run, Runs, RunsBuilder, Situation, Source, Span,
    State, Time, Usual, Whole,
};

const OUTCOMES: [Outcome; 7] = [
    Outcome::Complete,
    Outcome::Failed,
    Outcome::Killed,
    Outcome::ForcedComplete,
    Outcome::Running,
    Outcome::Submitted,
    Outcome::Unknown,
];
const ORIGINS: [Origin; 6] =
    [Origin::Messages, Origin::ServerLog, Origin::Slurm, Origin::TableWithCycles, Origin::Airflow, Origin::Table];
const STATES: [State; 6] =
    [State::Initial, State::Submit, State::Active, State::Complete, State::Error, State::Unknown];
const MARKS: [EventKind; 3] = [EventKind::Event, EventKind::Meter, EventKind::Label];

/// A run mostly begins at the hour of the one before, and takes as long.
#[derive(Default)]
struct Guesses {
    cycle: i32,
    next: Option<Time>,
    length: Span,
}

impl Guesses {
    fn begin_run(&mut self, cycle: Day, before: Option<Time>) {
        let days = Span::seconds(86_400 * i64::from(cycle.number() - self.cycle));
        (self.cycle, self.next) = (cycle.number(), Some(before.unwrap_or(Time::ZERO) + days));
    }

    /// Visits the times that an attempt has, each with its column and its guess.
    fn times<E>(
        &mut self,
        has: [bool; 3],
        mut visit: impl FnMut(usize, Column, Time) -> Result<Time, E>,
    ) -> Result<[Option<Time>; 3], E> {
        let (mut times, mut last) = ([None; 3], None);
        for nth in (0..3).filter(|&nth| has[nth]) {
            let time = match last {
                None => visit(nth, Column::Firsts, self.next.unwrap_or(Time::ZERO))?,
                Some(last) if nth == 1 => visit(nth, Column::Waits, last)?,
                Some(last) => {
                    visit(nth, Column::Lengths, last + self.length).inspect(|&end| self.length = end - last)?
                }
            };
            (times[nth], last) = (Some(time), Some(time));
        }
        self.next = last;
        Ok(times)
    }
}

pub fn write(writer: &mut Writer, engine: &Engine, selection: &Selection, disguise: &Disguise) {
    let (runs, whole) = (&engine.runs, selection.whole);
    writer.maybe(Column::Sundry, runs.log_end, |writer, end| writer.time(Column::Sundry, end, Time::ZERO));
    writer.maybe(Column::Sundry, whole, |writer, Whole { cycles, daily, zone, failures, tasks }| {
        writer.number(Column::Sundry, cycles.0.number());
        writer.number(Column::Sundry, cycles.1.since(cycles.0));
        writer.flags(Column::Sundry, [daily]);
        writer.text(&zone.to_string());
        [failures.0, failures.1, tasks].into_iter().for_each(|count| writer.number(Column::Sundry, count));
    });
    let usuals = whole.map(|whole| engine.usual(whole.zone));
    let (mut guesses, mut before) = (Guesses::default(), None);
    writer.list(Column::Tasks, &selection.tasks, |writer, (index, kept)| {
        let task = &runs.tasks()[*index];
        writer.name(Column::Tasks, &disguise.task(runs.path(task)));
        writer.name(Column::Tasks, &disguise.host(runs.server(task)));
        writer.name(Column::Tasks, &disguise.group(runs.names.get(task.group)));
        writer.flags(Column::Tasks, [task.daily]);
        writer.maybe(Column::Tasks, usuals.as_ref().and_then(|usuals| usuals[*index]), write_usual);
        if let Some(whole) = whole.filter(|_| task.daily) {
            write_left_out(writer, &left_out(runs, task, kept), whole);
        }
        let mut cycle = 0;
        writer.list(Column::Tasks, kept, |writer, run| {
            writer.number(Column::Runs, run.cycle.number() - std::mem::replace(&mut cycle, run.cycle.number()));
            guesses.begin_run(run.cycle, before.replace(runs.attempts(run)[0].first_time()));
            write_run(writer, runs, run, &mut guesses, disguise, selection.has_marks);
        });
    });
}

fn write_usual(writer: &mut Writer, Usual { submit, start, end, median, timed }: Usual) {
    for span in [submit, start - submit, end - start] {
        writer.signed(Column::Sundry, span.0 / Span::MILLISECOND.0);
    }
    writer.number(Column::Sundry, median.0 / Span::MILLISECOND.0);
    writer.number(Column::Tasks, timed);
}

fn write_left_out(writer: &mut Writer, left_out: &LeftOut, whole: Whole) {
    let mut after = whole.cycles.0;
    writer.list(Column::Tasks, left_out.stretches(), |writer, stretch| {
        let last = stretch.end.plus(-1);
        writer.number(Column::Tasks, stretch.start.since(std::mem::replace(&mut after, last)));
        writer.number(Column::Tasks, last.since(stretch.start));
    });
}

fn read_left_out(reader: &mut Reader, whole: Whole) -> Result<LeftOut, Damage> {
    let mut last = whole.cycles.0;
    let stretches = reader.list(Column::Tasks, |reader| {
        let first = reader.day(Column::Tasks, last.number())?;
        last = reader.day(Column::Tasks, first.number())?;
        ensure(last <= whole.cycles.1).map(|()| first..last.plus(1))
    })?;
    Ok(LeftOut::new(stretches))
}

fn write_run(writer: &mut Writer, runs: &Runs, run: &Run, guesses: &mut Guesses, disguise: &Disguise, has_marks: bool) {
    let (attempts, text) = (runs.attempts(run), |name: Name| runs.names.get(name));
    writer.name(Column::Runs, &disguise.group(text(run.group)));
    writer.list(Column::Runs, attempts, |writer, attempt| {
        // Without its own table, a dispatched task or a pilot's script is a row like any other, and never a retry.
        let attempt = &if attempt.origin.is_derived() {
            Attempt { origin: Origin::Table, number: 1, ..*attempt }
        } else {
            *attempt
        };
        let times = attempt.milestones();
        let has = times.map(|time| time.is_some());
        let reason = disguise.secret(text(attempt.reason));
        let is_rare = attempt.number > 0 || attempt.paused != 0 || !reason.is_empty();
        let is_placed = attempt.cores > 0 || attempt.resources != Name::EMPTY;
        writer.flags(Column::Attempts, [has[0], has[1], has[2], is_rare, is_placed]);
        writer.code(Column::Attempts, &OUTCOMES, attempt.outcome);
        writer.code(Column::Attempts, &ORIGINS, attempt.origin);
        let _ = guesses
            .times(has, |nth, column, guess| times[nth].inspect(|&time| writer.time(column, time, guess)).ok_or(()));
        writer.job(attempt.job, || disguise.job(attempt.job.text(&runs.names)));
        if is_rare {
            writer.number(Column::Attempts, attempt.number);
            writer.signed(Column::Attempts, attempt.paused.into());
            writer.name(Column::Attempts, reason);
        }
        if is_placed {
            writer.number(Column::Resources, attempt.cores);
            writer.name(Column::Resources, &disguise.hosts(text(attempt.resources)));
        }
    });
    let (situation, mut last) = (runs.situation(run), attempts[0].first_time());
    let derived = [Situation::of_attempts(attempts.iter()), Situation::of_row(&attempts[0]), situation];
    writer.code(Column::Runs, &derived, situation);
    if !derived[..2].contains(&situation) {
        writer.code(Column::Runs, &STATES, situation.state);
        for time in [situation.submit, situation.init, situation.end] {
            writer.maybe(Column::Runs, time, |writer, time| writer.time(Column::Sundry, time, last));
        }
    }
    writer.list(Column::Marks, if has_marks { runs.marks(run) } else { &[] }, |writer, mark| {
        writer.code(Column::Marks, &MARKS, mark.kind);
        writer.number(Column::Marks, mark.attempt);
        writer.name(Column::Marks, &disguise.mark(mark.kind, text(mark.text)));
        writer.time(Column::MarkTimes, mark.time, std::mem::replace(&mut last, mark.time));
    });
}

pub fn read(reader: &mut Reader, version: u8, source: &mut Source, most_attempts: usize) -> Result<(), Damage> {
    source.written = reader.maybe(Column::Sundry, |reader| reader.time(Column::Sundry, Time::ZERO))?;
    let whole = reader.maybe(Column::Sundry, |reader| {
        let first = reader.day(Column::Sundry, 0)?;
        let (last, [daily]) = (reader.day(Column::Sundry, first.number())?, reader.flags(Column::Sundry)?);
        let (zone, failures) = (
            reader.text()?.parse().map_err(|_| Damage::Content)?,
            (reader.number(Column::Sundry)?, reader.number(Column::Sundry)?),
        );
        Ok(Whole { cycles: (first, last), daily, zone, failures, tasks: reader.number(Column::Sundry)? })
    })?;
    // An attempt takes three bytes of its column at least, and so does a mark.
    let [attempts, marks] =
        [Column::Attempts, Column::Marks].map(|column| (reader.bytes_left(column) / 3).min(most_attempts));
    source.kept = RunsBuilder::with_room_for(attempts, marks);
    whole.into_iter().for_each(|whole| source.kept.remember_whole(whole));
    let mut tasks = TaskReader {
        kept: &mut source.kept,
        version,
        most_attempts,
        guesses: Guesses::default(),
        before: None,
        attempts: Vec::new(),
        marks: Vec::new(),
    };
    reader.list(Column::Tasks, |reader| tasks.read_task(reader)).map(drop)
}

struct TaskReader<'a> {
    kept: &'a mut RunsBuilder,
    version: u8,
    most_attempts: usize,
    guesses: Guesses,
    /// When the run before began.
    before: Option<Time>,
    /// Of the run at hand.
    attempts: Vec<Attempt>,
    marks: Vec<Mark>,
}

impl TaskReader<'_> {
    #[inline(never)]
    fn read_task(&mut self, reader: &mut Reader) -> Result<(), Damage> {
        let [path, server, group] =
            [reader.name(Column::Tasks)?, reader.name(Column::Tasks)?, reader.name(Column::Tasks)?];
        let [daily] = reader.flags(Column::Tasks)?;
        self.kept.begin_task((path, server), group, daily);
        let usual = reader.maybe(Column::Tasks, read_usual)?;
        let (whole, mut after) = (self.kept.so_far().whole, 0);
        let left_out = match whole {
            Some(whole) if daily && self.version >= 2 => read_left_out(reader, whole)?,
            _ => LeftOut::default(),
        };
        self.kept.remember_of_task(usual, left_out);
        let runs = reader.list(Column::Tasks, |reader| {
            let cycle = reader.day(Column::Runs, after)?;
            ensure(!(daily && after > 0 && cycle.number() == after))?;
            ensure(whole.is_none_or(|whole| (whole.cycles.0..=whole.cycles.1).contains(&cycle)))?;
            after = cycle.number();
            self.read_run(reader, cycle)
        })?;
        ensure(!runs.is_empty())
    }

    fn read_run(&mut self, reader: &mut Reader, cycle: Day) -> Result<(), Damage> {
        let TaskReader { kept, most_attempts, guesses, before, attempts, marks, .. } = self;
        let group = reader.name(Column::Runs)?;
        guesses.begin_run(cycle, *before);
        attempts.clear();
        for _ in 0..reader.number::<usize>(Column::Runs)? {
            if kept.so_far().all_attempts().len() + attempts.len() >= *most_attempts {
                return Err(Damage::TooManyAttempts);
            }
            attempts.push(read_attempt(reader, guesses)?);
        }
        let mut last = *before.insert(attempts.first().ok_or(Damage::Content)?.first_time());
        let situation = read_situation(reader, attempts, last)?;
        marks.clear();
        for _ in 0..reader.number::<usize>(Column::Marks)? {
            let (kind, attempt) = (reader.code(Column::Marks, &MARKS)?, reader.number(Column::Marks)?);
            let text = reader.name(Column::Marks)?;
            last = reader.time(Column::MarkTimes, last)?;
            ensure((attempt as usize) < attempts.len())?;
            marks.push(Mark { time: last, text, attempt, kind });
        }
        kept.push_run((cycle, group), situation, attempts, marks);
        Ok(())
    }
}

fn read_usual(reader: &mut Reader) -> Result<Usual, Damage> {
    let mut span = || {
        reader
            .signed(Column::Sundry)
            .and_then(|ms| ensure(ms.unsigned_abs() < 1 << 43).map(|()| Span(ms * Span::MILLISECOND.0)))
    };
    let (submit, wait, length) = (span()?, span()?, span()?);
    let median = Span(reader.number::<i64>(Column::Sundry)?.saturating_mul(Span::MILLISECOND.0));
    Ok(Usual {
        submit,
        start: submit + wait,
        end: submit + wait + length,
        median,
        timed: reader.number(Column::Tasks)?,
    })
}

fn read_attempt(reader: &mut Reader, guesses: &mut Guesses) -> Result<Attempt, Damage> {
    let [has @ .., is_rare, is_placed] = reader.flags::<5>(Column::Attempts)?;
    ensure(has.contains(&true))?;
    let (outcome, origin) = (reader.code(Column::Attempts, &OUTCOMES)?, reader.code(Column::Attempts, &ORIGINS)?);
    let [submitted, started, ended] = guesses.times(has, |_, column, guess| reader.time(column, guess))?;
    let mut attempt = Attempt { submitted, started, ended, outcome, origin, job: reader.job()?, ..Attempt::default() };
    if is_rare {
        attempt.number = reader.number(Column::Attempts)?;
        attempt.paused = reader.signed(Column::Attempts)?.try_into().map_err(|_| Damage::Content)?;
        attempt.reason = reader.name(Column::Attempts)?;
    }
    if is_placed {
        (attempt.cores, attempt.resources) = (reader.number(Column::Resources)?, reader.name(Column::Resources)?);
        ensure(reader.is_short_list(attempt.resources))?;
    }
    Ok(attempt)
}

fn read_situation(reader: &mut Reader, attempts: &[Attempt], first: Time) -> Result<Situation, Damage> {
    match reader.number(Column::Runs)? {
        0 => Ok(Situation::of_attempts(attempts.iter())),
        1 => Ok(Situation::of_row(&attempts[0])),
        2 => {
            let state = reader.code(Column::Runs, &STATES)?;
            let mut time = || reader.maybe(Column::Runs, |reader| reader.time(Column::Sundry, first));
            Ok(Situation { state, submit: time()?, init: time()?, end: time()? })
        }
        _ => Err(Damage::Content),
    }
}
