//! Nextflow's trace file, in its readable form or its raw one.

use super::task_table::{
    self,
    dialect::{Dialect, TaskName},
    fact_columns::BareUnits,
};
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Attributes, Name, Names, Origin, Outcome, Role};
use crate::read::columns::facts::{Fact, FactKeys, TagColumns};
use crate::read::columns::status::{Status, parse_status};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::continued::Continuation;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_nextflow),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: Some(Origin::PlainTable),
    export_command: Some("nextflow run main.nf -with-trace"),
    readers: &[task_table::reader::<Nextflow>()],
};

struct Nextflow {
    /// Its column `duration`, which is the time from submit to end. The run time is `realtime`.
    duration: Option<usize>,
}

impl Dialect for Nextflow {
    const VOCABULARY: Vocabulary = Vocabulary {
        columns: &[(Role::Duration, &["realtime"])],
        // Nextflow aborts the tasks that are still running when another fails.
        statuses: &[("aborted", Outcome::Killed)],
        ..Vocabulary::USUAL
    };
    /// The raw trace counts milliseconds.
    const DURATION_UNIT_SECONDS: f64 = 0.001;
    const FACTS: FactKeys = &[
        (Fact::Label(Label::State), &["status"]),
        (Fact::Label(Label::Exit), &["exit"]),
        (Fact::Label(Label::Partition), &["queue"]),
        (Fact::Measure(Measure::TimeLimit), &["time"]),
        (Fact::Measure(Measure::MemoryRequested), &["memory"]),
        (Fact::Measure(Measure::MemoryPeak), &["peakrss"]),
        (Fact::CpuPercent, &["cpu"]),
    ];
    const BARE_UNITS: BareUnits = BareUnits { seconds: Some(Self::DURATION_UNIT_SECONDS), bytes: Some(1.0) };
    const TAGS: TagColumns = TagColumns::Only(&["tag", "container", "cpumodel"]);

    fn recognise(header: &Header) -> bool {
        // The user chooses the trace's fields, so any two that are its own must do.
        let own_keys = ["hash", "nativeid", "realtime", "peakrss", "peakvmem", "rchar", "wchar", "workdir"];
        let own = own_keys.iter().filter(|key| header.has_any(&[key])).count();
        let has_usual_field = header.has_any(&["taskid", "exit", "process", "tag"]);
        header.has_all(&["hash", "status"]) || own >= 2 || (own == 1 && has_usual_field)
    }

    fn new(header: &Header) -> Nextflow {
        Nextflow { duration: header.find(&["duration"]) }
    }

    /// Nextflow writes a task's script and its environment as they are, with their line breaks and tabs.
    fn continuation(header: &Header) -> Option<Continuation> {
        let text_column = header.find(&["script", "env"])?;
        let first_text_column = header.find(&["env"]).unwrap_or(text_column).min(text_column);
        let before_text = |key| header.find(&[key]).filter(|&column| column < first_text_column);
        let (id, status) = (before_text("taskid"), before_text("status"));
        let starts_row = move |row: &Row| {
            let is_known_status = |word| !matches!(parse_status(word, "", &Self::VOCABULARY), Status::Unrecognised);
            row.cells.len() > first_text_column
                && !row.cell(0).is_empty()
                && id.is_none_or(|id| row.cell(id).parse::<f64>().is_ok())
                && status.is_none_or(|status| is_known_status(row.cell(status)))
        };
        (first_text_column > 0).then(|| Continuation { text_column, starts_row: Box::new(starts_row) })
    }

    /// With no column for the process, the name `ALIGN (sample 1)` shows it.
    fn task_name<'r>(&self, task: &'r str, process: Option<&'r str>, _: &Row) -> TaskName<'r> {
        let group = process.unwrap_or_else(|| task.split(" (").next().unwrap_or(task));
        TaskName { task: task.into(), group }
    }

    fn complete_attributes(attributes: &mut Attributes, _: &Attempt, process: Name, _: &Names) {
        attributes[Label::Process] = process;
    }

    /// The raw trace has 0 for a time that was not reached.
    fn is_no_time(text: &str) -> bool {
        text == "0"
    }

    fn turnaround_column(&self) -> Option<usize> {
        self.duration
    }
}
