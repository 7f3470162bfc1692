//! Runlens's own table of attempts, as `runlens runs --format csv` writes it.

use super::task_table::{self, dialect::Dialect};
use crate::model::attribute::{Label, Measure};
use crate::model::{Origin, Role};
use crate::read::columns::facts::{Fact, FactKeys, TagColumns};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::read::values::without_formula_guard;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_runlens),
    record: RecordKind::Row,
    times: Times::WithCycles,
    row_origin: Some(Origin::PlainTable),
    export_command: None,
    readers: &[task_table::reader::<RunsCsv>()],
};

struct RunsCsv;

impl Dialect for RunsCsv {
    const VOCABULARY: Vocabulary = Vocabulary { columns: &[(Role::Server, &["server"])], ..Vocabulary::USUAL };
    const DURATION_LEAVES_OUT_PAUSES: bool = true;
    const FACTS: FactKeys = &[
        (Fact::Label(Label::User), &["user"]),
        (Fact::Label(Label::Account), &["account"]),
        (Fact::Label(Label::Partition), &["partition"]),
        (Fact::Label(Label::Qos), &["qos"]),
        (Fact::Label(Label::State), &["state"]),
        (Fact::Label(Label::Exit), &["exit"]),
        (Fact::Label(Label::Process), &["process"]),
        (Fact::Measure(Measure::Nodes), &["nodes"]),
        (Fact::Measure(Measure::Gpus), &["gpus"]),
        (Fact::Measure(Measure::Held), &["held"]),
        (Fact::Measure(Measure::TimeLimit), &["timelimit"]),
        (Fact::Measure(Measure::MemoryRequested), &["memoryrequested"]),
        (Fact::Measure(Measure::MemoryPeak), &["memorypeak"]),
        (Fact::Measure(Measure::CpuTime), &["cpu"]),
    ];
    const TAGS: TagColumns = TagColumns::Written;

    fn recognise(header: &Header) -> bool {
        header.has_all(&["task", "cycle", "attempt", "outcome", "runs", "resources"])
    }

    fn new(_: &Header) -> RunsCsv {
        RunsCsv
    }

    fn unescape(cell: &str) -> &str {
        without_formula_guard(cell)
    }

    /// The names have spaces between them, and one that holds a space is in quotes.
    fn node_list(text: &str) -> String {
        if !text.contains('"') {
            return text.replace(' ', ",");
        }
        let mut reader = csv::ReaderBuilder::new().delimiter(b' ').has_headers(false).from_reader(text.as_bytes());
        let names = reader.records().next().and_then(Result::ok).unwrap_or_default();
        Vec::from_iter(&names).join(",")
    }
}
