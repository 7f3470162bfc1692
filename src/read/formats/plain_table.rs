//! A table of tasks from no tool that Runlens knows, such as a spreadsheet that someone keeps.

use super::task_table::{self, dialect::Dialect};
use crate::model::Origin;
use crate::read::columns::facts::{FactKeys, TagColumns, USUAL_FACTS};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_table),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: Some(Origin::PlainTable),
    export_command: None,
    readers: &[task_table::reader::<PlainTable>()],
};

struct PlainTable;

impl Dialect for PlainTable {
    const VOCABULARY: Vocabulary = Vocabulary { submit_may_be_length: true, ..Vocabulary::USUAL };
    const HAS_FREE_COLUMNS: bool = true;
    const FACTS: FactKeys = USUAL_FACTS;
    const TAGS: TagColumns = TagColumns::Any;

    fn recognise(_: &Header) -> bool {
        true
    }

    fn new(_: &Header) -> PlainTable {
        PlainTable
    }
}
