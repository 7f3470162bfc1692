//! Runlens's own table of attempts, as `runlens runs --format csv` writes it.

use super::task_table::{self, dialect::Dialect};
use crate::model::{Origin, Role};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::read::values::without_formula_guard;
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_runlens),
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

    fn recognise(header: &Header) -> bool {
        header.has_all(&["task", "cycle", "attempt", "outcome", "runs", "resources"])
    }

    fn new(_: &Header) -> RunsCsv {
        RunsCsv
    }

    fn unescape(cell: &str) -> &str {
        without_formula_guard(cell)
    }

    fn node_list(text: &str) -> String {
        text.replace(' ', ",")
    }
}
