//! The logs of pilot jobs, single or joined. `docs/pilots.md` has the format.

use foldhash::HashMap;

use super::spelling::Sequence;
use super::{Intake, Lookahead, ReadError, ReadOptions, RecordError, lookahead};
use crate::model::{Format, Pilot, ProblemKind, Script, Source, Time};
use crate::support::sorting::Sorting;

enum Line<'a> {
    PilotStarts(&'a str),
    PilotEnds(&'a str),
    ScriptStarts(u32, &'a str),
    ScriptEnds(u32, &'a str),
    TimeOut,
}

impl Line<'_> {
    fn of(text: &str) -> Option<Line<'_>> {
        let text = text.trim_start_matches('\u{feff}');
        let pilot = |word| Some(after(after(text, "DAEMON")?, word)?.trim_start_matches([':', ' ']));
        let script = |word| {
            let (number, rest) = after(after(text, word)?, "#")?.split_once(char::is_whitespace)?;
            Some((number.parse().ok()?, after(rest, "at")?))
        };
        (pilot("START").map(Line::PilotStarts))
            .or_else(|| pilot("END").map(Line::PilotEnds))
            .or_else(|| script("START").map(|(number, time)| Line::ScriptStarts(number, time)))
            .or_else(|| script("END").map(|(number, time)| Line::ScriptEnds(number, time)))
            .or_else(|| after(after(after(text, "*")?, "TIME")?, "OUT").map(|_| Line::TimeOut))
    }
}

fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim())
}

pub fn recognise(head: &[u8]) -> bool {
    let is_pilots =
        |line| matches!(Line::of(&String::from_utf8_lossy(line)), Some(Line::PilotStarts(_) | Line::ScriptStarts(..)));
    lookahead::lines(head).take(200).any(is_pilots)
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let intake = Intake::new(name, Format::Pilots, options);
    let mut reader = Reader { intake, sequence: Sequence::new(false), scripts: HashMap::default(), count: 0 };
    reader.intake.line = 1;
    while let Some((line, length)) = input.peek_line(reader.intake.line)? {
        let text = String::from_utf8_lossy(line);
        // A time that has lost its seconds would still be read.
        let is_cut =
            line.len() == length && text.rsplit(' ').next().is_some_and(|clock| clock.matches(':').count() < 2);
        if !text.trim().is_empty() {
            let result = match Line::of(&text) {
                Some(Line::TimeOut) => Ok(()),
                Some(_) if is_cut => Err(RecordError::Skip(ProblemKind::BadRow, "it stops short".to_owned())),
                Some(line) => reader.take(line),
                None => Err(RecordError::Skip(
                    ProblemKind::NotARecord,
                    "expected DAEMON START, START #, END # or DAEMON END".to_owned(),
                )),
            };
            reader.intake.settle(result, || line)?;
        }
        input.consume(length);
        reader.intake.line += 1;
    }
    reader.intake.source.pilots.iter_mut().for_each(|pilot| pilot.scripts.order_by_key(|script| script.started));
    reader.intake.finish()
}

struct Reader<'a> {
    intake: Intake<'a>,
    sequence: Sequence,
    /// Where the latest pilot's scripts are, by number.
    scripts: HashMap<u32, usize>,
    count: usize,
}

impl Reader<'_> {
    fn time(&mut self, text: &str) -> Result<Time, RecordError> {
        Ok(self.sequence.next(self.intake.time("the time", text, None)?))
    }

    /// The pilot that a line at this time is about.
    fn pilot(&mut self, time: Time) -> Result<&mut Pilot, RecordError> {
        let pilot = self.intake.source.pilots.last_mut().filter(|pilot| pilot.ended.is_none());
        let pilot = pilot
            .ok_or_else(|| RecordError::Skip(ProblemKind::Unmatched, "no DAEMON START comes before it".to_owned()))?;
        if time < pilot.started { Err(out_of_order("it lies before its pilot’s start")) } else { Ok(pilot) }
    }

    fn take(&mut self, line: Line) -> Result<(), RecordError> {
        match line {
            Line::PilotStarts(time) => {
                // Joined logs need not be in order.
                (self.sequence, self.scripts) = (Sequence::new(false), HashMap::default());
                let started = self.time(time)?;
                self.intake.source.pilots.push(Pilot { started, ended: None, scripts: Vec::new() });
            }
            Line::PilotEnds(time) => {
                let time = self.time(time)?;
                let pilot = self.pilot(time)?;
                if time < pilot.life().to {
                    return Err(out_of_order("it lies before a script’s line"));
                }
                pilot.ended = Some(time);
            }
            Line::ScriptStarts(number, time) => {
                let (started, place) = (self.time(time)?, self.scripts.len());
                let is_repeat = self.scripts.contains_key(&number);
                let pilot = self.pilot(started)?;
                if is_repeat {
                    return Err(RecordError::Skip(
                        ProblemKind::RepeatedId,
                        format!("#{number} has started in this pilot before"),
                    ));
                }
                pilot.scripts.push(Script { number, started, ended: None });
                self.scripts.insert(number, place);
                self.count += 1;
                self.intake.count_attempts(self.count)?;
            }
            Line::ScriptEnds(number, time) => {
                let (ended, place) = (self.time(time)?, self.scripts.get(&number).copied());
                let pilot = self.pilot(ended)?;
                match place.map(|place| &mut pilot.scripts[place]) {
                    None => {
                        return Err(RecordError::Skip(ProblemKind::Unmatched, format!("END #{number} has no START")));
                    }
                    Some(Script { ended: Some(_), .. }) => {
                        return Err(RecordError::Skip(ProblemKind::RepeatedId, format!("#{number} has ended before")));
                    }
                    Some(script) if ended < script.started => {
                        return Err(out_of_order("it lies before its script’s start"));
                    }
                    Some(script) => script.ended = Some(ended),
                }
            }
            Line::TimeOut => {}
        }
        Ok(())
    }
}

fn out_of_order(cause: &str) -> RecordError {
    RecordError::Skip(ProblemKind::OutOfOrder, cause.to_owned())
}
