//! One job's line, which has 18 numbers.

use crate::model::{Outcome, ProblemKind};
use crate::read::error::Flaw;
use crate::read::formats::batch::job::Measures;
use crate::read::formats::batch::lines::stops_short;
use crate::read::formats::batch::state::State;
use crate::read::formats::batch::values::{KIB, is_digits, not_a_job_id, not_a_number, number};
use crate::read::intake::Intake;
use crate::words::phrase;

pub const SUBMIT_TIME: &str = "Submit Time";
pub const WAIT_TIME: &str = "Wait Time";
pub const RUN_TIME: &str = "Run Time";
pub const FIELDS: [&str; 18] = [
    "Job Number",
    SUBMIT_TIME,
    WAIT_TIME,
    RUN_TIME,
    "Allocated Processors",
    "Average CPU Time",
    "Used Memory",
    "Requested Processors",
    "Requested Time",
    "Requested Memory",
    "Status",
    "User ID",
    "Group ID",
    "Executable Number",
    "Queue Number",
    "Partition Number",
    "Preceding Job Number",
    "Think Time",
];

/// A figure is `None` where the line has -1, and a text is then empty. Amounts are for each processor.
pub struct Row<'a> {
    pub id: &'a str,
    pub submit: Option<f64>,
    pub wait: Option<f64>,
    pub run: Option<f64>,
    pub processors: Option<f64>,
    cpu_seconds: Option<f64>,
    used_kibibytes: Option<f64>,
    requested_processors: Option<f64>,
    requested_seconds: Option<f64>,
    requested_kibibytes: Option<f64>,
    pub status: &'a str,
    pub user: &'a str,
    pub group: &'a str,
    pub executable: &'a str,
    pub queue: &'a str,
}

impl Row<'_> {
    pub fn parse(line: &str) -> Result<Row<'_>, Flaw> {
        if !line.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_swf_line)));
        }
        let mut words = line.split_ascii_whitespace();
        let mut texts = [""; FIELDS.len()];
        let mut figures = [None; FIELDS.len()];
        for (index, field) in FIELDS.iter().enumerate() {
            let word = words.next().ok_or_else(stops_short)?;
            figures[index] =
                Some(number(word).ok_or_else(|| not_a_number(field, word))?).filter(|&figure| figure >= 0.0);
            texts[index] = figures[index].map_or("", |_| word.strip_suffix(".0").unwrap_or(word));
        }
        let [id, .., status, user, group, executable, queue, partition, _, _] = texts;
        if !is_digits(id) {
            return Err(not_a_job_id(FIELDS[0], id));
        }
        Ok(Row {
            id,
            submit: figures[1],
            wait: figures[2],
            run: figures[3],
            processors: figures[4].filter(|&count| count > 0.0),
            cpu_seconds: figures[5],
            used_kibibytes: figures[6],
            requested_processors: figures[7].filter(|&count| count > 0.0),
            requested_seconds: figures[8],
            requested_kibibytes: figures[9],
            status,
            user,
            group,
            executable,
            queue: if queue.is_empty() { partition } else { queue },
        })
    }

    /// Whether it tells of one of the stretches in which a job ran that was swapped out between them.
    pub fn is_part(&self) -> bool {
        matches!(self.status, "2" | "3" | "4")
    }

    pub fn state(&self, intake: &mut Intake) -> State {
        match self.status {
            "1" | "3" => State::Completed,
            "0" | "4" => State::Failed,
            "5" => State::Cancelled,
            "" if self.run.is_some() => {
                intake.remark(phrase!(read_remark_swf_no_status));
                State::Unstated(Outcome::Complete)
            }
            "" | "2" => State::Unstated(Outcome::Unknown),
            other => State::of_unknown_code("Status", other, intake),
        }
    }

    pub fn measures(&self) -> Measures {
        let cores = self.processors.or(self.requested_processors);
        let times = |each: Option<f64>, count: Option<f64>| Some(each? * count?);
        Measures {
            cores,
            time_limit: self.requested_seconds,
            memory_requested: times(self.requested_kibibytes, self.requested_processors.or(cores)).map(|sum| sum * KIB),
            memory_peak: times(self.used_kibibytes, cores).map(|sum| sum * KIB),
            cpu_time: times(self.cpu_seconds, cores),
            ..Measures::default()
        }
    }
}
