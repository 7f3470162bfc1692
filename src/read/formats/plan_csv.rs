//! A plan, as `runlens plan --format csv` writes it. It is read as a log, so that the timeline can show it.

use super::task_table::{self, dialect::Dialect};
use crate::model::{Name, Origin, Span, Time, Zone};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{ReadError, RecordError};
use crate::read::grid::header::Header;
use crate::read::intake::Intake;
use crate::read::values::repeated_hour::Instants;
use crate::read::values::without_formula_guard;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_plan),
    record: RecordKind::Row,
    times: Times::FromZero,
    row_origin: Some(Origin::PlainTable),
    export_command: None,
    readers: &[task_table::reader::<PlanCsv>()],
};

const FIRST_COLUMNS: [&str; 5] = ["task", "worker", "cost", "start", "end"];
/// A numbered worker is named with this. Links and filters hold that name, so it is the same in every language.
const WORKER_PREFIX: &str = "Worker ";

struct PlanCsv;

impl Dialect for PlanCsv {
    fn recognise(header: &Header) -> bool {
        header.keys.first_chunk::<{ FIRST_COLUMNS.len() }>().is_some_and(|keys| *keys == FIRST_COLUMNS)
    }

    fn new(_: &Header) -> PlanCsv {
        PlanCsv
    }

    fn unescape(cell: &str) -> &str {
        without_formula_guard(cell)
    }

    /// Its times are sums of costs, which are shown as so many seconds from zero.
    fn own_time(field: &str, text: &str, intake: &Intake) -> Result<Option<Instants>, RecordError> {
        let seconds = intake.parser.number(text).map_err(|error| intake.value_error(error, field, text))?;
        let time = Time::ZERO + Span::from_secs_f64(seconds);
        if !Zone::UTC.day_of(time).is_relative() {
            return Err(ReadError::Unusable(phrase!(read_refusal_plan_too_long)).into());
        }
        Ok(Some(Instants::exactly(time)))
    }

    /// A task has one worker, so a machine's name must not be taken for a list of nodes.
    fn node_list(worker: &str) -> String {
        if worker.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("{WORKER_PREFIX}{worker}")
        } else {
            worker.replace(',', ";").replace('[', "(").replace(']', ")")
        }
    }

    /// A plan's tasks stand under their workers, as a log's do under their servers.
    fn server(_: Name, worker: Name) -> Name {
        worker
    }
}
