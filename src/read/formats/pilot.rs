//! The logs of pilot jobs, single or joined. `docs/pilots.md` has the format.

use foldhash::HashMap;

use crate::model::{Pilot, ProblemKind, Script, Source, Time};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::lookahead::{self, Lookahead};
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::read::values::repeated_hour::Sequence;
use crate::support::sorting::Sorting;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_pilots),
    record: RecordKind::Line,
    times: Times::Local,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// A pilot or a script must start within so many first lines.
const SEARCHED_LINES: usize = 200;

/// What one line says. Each `time` is still text.
enum Entry<'a> {
    PilotStarts { time: &'a str },
    PilotEnds { time: &'a str },
    ScriptStarts { number: u32, time: &'a str },
    ScriptEnds { number: u32, time: &'a str },
    TimeOut,
}

impl Entry<'_> {
    fn parse(line: &str) -> Option<Entry<'_>> {
        // Logs that were joined end to end may each have a byte-order mark.
        let line = line.trim_start_matches('\u{feff}');
        if let Some(rest) = after_word(line, "DAEMON") {
            let time_after = |word| Some(after_word(rest, word)?.trim_start_matches([':', ' ']));
            let starts = time_after("START").map(|time| Entry::PilotStarts { time });
            starts.or_else(|| time_after("END").map(|time| Entry::PilotEnds { time }))
        } else if let Some(rest) = after_word(line, "START") {
            number_and_time(rest).map(|(number, time)| Entry::ScriptStarts { number, time })
        } else if let Some(rest) = after_word(line, "END") {
            number_and_time(rest).map(|(number, time)| Entry::ScriptEnds { number, time })
        } else {
            ["*", "TIME", "OUT"].into_iter().try_fold(line, after_word).map(|_| Entry::TimeOut)
        }
    }
}

/// Reads `#7 at 2026-03-17 08:00:00`.
fn number_and_time(text: &str) -> Option<(u32, &str)> {
    let (number, rest) = after_word(text, "#")?.split_once(char::is_whitespace)?;
    Some((number.parse().ok()?, after_word(rest, "at")?))
}

/// The rest of a text that starts with this word, in any letter case.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim())
}

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    lookahead::lines(head).take(SEARCHED_LINES).any(|line| {
        let line = String::from_utf8_lossy(line);
        matches!(Entry::parse(&line), Some(Entry::PilotStarts { .. } | Entry::ScriptStarts { .. }))
    })
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut log = PilotLog { intake, sequence: Sequence::oldest_first(), scripts: HashMap::default(), script_count: 0 };
    log.intake.line = 1;
    while let Some(line) = input.peek_line(log.intake.line)? {
        let text = String::from_utf8_lossy(line.text);
        if !text.trim().is_empty() {
            let result = log.add_line(&text, line.has_line_break());
            log.intake.end_record(result, || line.text)?;
        }
        let length = line.length;
        input.consume(length);
        log.intake.line += 1;
    }
    for pilot in &mut log.intake.source.pilots {
        pilot.scripts.order_by_key(|script| script.started);
    }
    log.intake.finish()
}

fn ends_in_seconds(line: &str) -> bool {
    line.rsplit(' ').next().is_some_and(|clock| clock.matches(':').count() >= 2)
}

struct PilotLog<'a> {
    intake: Intake<'a>,
    sequence: Sequence,
    /// The index of each of the latest pilot's scripts, by the script's number.
    scripts: HashMap<u32, usize>,
    /// How many scripts all the pilots have.
    script_count: usize,
}

impl PilotLog<'_> {
    fn add_line(&mut self, line: &str, has_line_break: bool) -> Result<(), RecordError> {
        match Entry::parse(line) {
            None => Err(Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_pilot_line)).into()),
            Some(Entry::TimeOut) => Ok(()),
            // A time that has lost its seconds would still be read, and be wrong.
            Some(_) if !has_line_break && !ends_in_seconds(line) => {
                Err(Flaw::new(ProblemKind::BadRow, || phrase!(read_cause_stops_short)).into())
            }
            Some(Entry::PilotStarts { time }) => self.start_pilot(time),
            Some(Entry::PilotEnds { time }) => self.end_pilot(time),
            Some(Entry::ScriptStarts { number, time }) => self.start_script(number, time),
            Some(Entry::ScriptEnds { number, time }) => self.end_script(number, time),
        }
    }

    fn start_pilot(&mut self, time: &str) -> Result<(), RecordError> {
        // Logs that were joined need not be in order of time.
        self.sequence = Sequence::oldest_first();
        self.scripts = HashMap::default();
        let started = self.time(time)?;
        self.intake.source.pilots.push(Pilot { started, ended: None, scripts: Vec::new() });
        Ok(())
    }

    fn end_pilot(&mut self, time: &str) -> Result<(), RecordError> {
        let ended = self.time(time)?;
        let pilot = open_pilot(&mut self.intake, ended)?;
        if ended < pilot.life().to {
            return Err(Flaw::new(ProblemKind::OutOfOrder, || phrase!(read_cause_before_script_line)).into());
        }
        pilot.ended = Some(ended);
        Ok(())
    }

    fn start_script(&mut self, number: u32, time: &str) -> Result<(), RecordError> {
        let started = self.time(time)?;
        let pilot = open_pilot(&mut self.intake, started)?;
        if self.scripts.contains_key(&number) {
            let wording = move || phrase!(read_cause_script_started_before, number = number.to_string());
            return Err(Flaw::new(ProblemKind::RepeatedId, wording).into());
        }
        self.scripts.insert(number, pilot.scripts.len());
        pilot.scripts.push(Script { number, started, ended: None });
        self.script_count += 1;
        Ok(self.intake.count_attempts(self.script_count)?)
    }

    fn end_script(&mut self, number: u32, time: &str) -> Result<(), RecordError> {
        let ended = self.time(time)?;
        let pilot = open_pilot(&mut self.intake, ended)?;
        let Some(script) = self.scripts.get(&number).map(|&index| &mut pilot.scripts[index]) else {
            let wording = move || phrase!(read_cause_script_never_started, number = number.to_string());
            return Err(Flaw::new(ProblemKind::Unmatched, wording).into());
        };
        if script.ended.is_some() {
            let wording = move || phrase!(read_cause_script_ended_before, number = number.to_string());
            return Err(Flaw::new(ProblemKind::RepeatedId, wording).into());
        }
        if ended < script.started {
            return Err(Flaw::new(ProblemKind::OutOfOrder, || phrase!(read_cause_before_script_start)).into());
        }
        script.ended = Some(ended);
        Ok(())
    }

    fn time(&mut self, text: &str) -> Result<Time, RecordError> {
        let wording = |value: &str| phrase!(read_cause_not_a_time, field = phrase!(read_field_time), value);
        match self.intake.time("", text, None) {
            // A line has no named fields, so the cause speaks of “the time”.
            Err(RecordError::Skip(flaw)) => Err(Flaw::quoting(flaw.kind, text, wording).into()),
            instants => Ok(self.sequence.next(instants?)),
        }
    }
}

/// The pilot that a line with this time is about.
fn open_pilot<'i>(intake: &'i mut Intake, time: Time) -> Result<&'i mut Pilot, Flaw> {
    match intake.source.pilots.last_mut().filter(|pilot| pilot.ended.is_none()) {
        None => Err(Flaw::new(ProblemKind::Unmatched, || phrase!(read_cause_no_pilot_start))),
        Some(pilot) if time < pilot.started => {
            Err(Flaw::new(ProblemKind::OutOfOrder, || phrase!(read_cause_before_pilot_start)))
        }
        Some(pilot) => Ok(pilot),
    }
}
