//! The jobs of the batch simulator Batsim, as in its `out_jobs.csv`.

use super::task_table::{self, dialect::Dialect, fact_columns::BareUnits};
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Attributes, Name, Names, Origin, hostlist};
use crate::read::columns::facts::{Fact, FactKeys, TagColumns};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_batsim),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::PlainTable),
    export_command: None,
    readers: &[task_table::reader::<Batsim>()],
};

struct Batsim;

impl Dialect for Batsim {
    const FACTS: FactKeys =
        &[(Fact::Label(Label::State), &["finalstate"]), (Fact::Measure(Measure::TimeLimit), &["requestedtime"])];
    const BARE_UNITS: BareUnits = BareUnits { seconds: Some(1.0), bytes: None };
    const TAGS: TagColumns = TagColumns::Only(&["profile"]);

    fn recognise(header: &Header) -> bool {
        header.has_all(&["jobid", "startingtime", "allocatedresources"])
    }

    fn new(_: &Header) -> Batsim {
        Batsim
    }

    /// Each of its resources counts as a core.
    fn complete_attributes(attributes: &mut Attributes, attempt: &Attempt, _: Name, names: &Names) {
        let allocated = hostlist::count(names.get(attempt.resources)).filter(|&count| count > 0);
        attributes[Measure::Cores] = attributes[Measure::Cores].or(allocated.map(|count| count as f64));
    }

    /// It numbers its machines, and lists them as `0-3 7`.
    fn node_list(text: &str) -> String {
        format!("[{}]", text.replace(' ', ","))
    }
}
