//! What is particular to a row of Airflow's.

use foldhash::HashSet;

use crate::model::attribute::Label;
use crate::model::{Cycle, Outcome, Record, Role, Time};
use crate::read::columns::facts::{Fact, FactKeys, TagColumns};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::formats::task_table::dialect::{Dialect, TaskName};
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::is_blank;
use crate::read::values::repeated_hour::Milestones;
use crate::words::phrase;

pub struct Airflow {
    /// The column that numbers the copies of a mapped task.
    map_index: Option<usize>,
}

impl Dialect for Airflow {
    const VOCABULARY: Vocabulary = Vocabulary {
        columns: &[(Role::Task, &["taskid"]), (Role::Job, &["runid", "dagrunid", "logicaldate", "executiondate"])],
        statuses: &[("awaitinginput", Outcome::Running)],
        // With no run id, the logical date names both the cycle and the run.
        shares_columns: true,
        ..Vocabulary::USUAL
    };
    /// From 3.4 on, the next try has a row of its own while it waits for its turn.
    const HAS_ROWS_WITHOUT_TIMES: bool = true;
    /// A schedule that is a length of time counts from whenever its DAG was first run.
    const CYCLE_MAY_HAVE_SECONDS: bool = true;
    const FACTS: FactKeys = &[(Fact::Label(Label::User), &["unixname"]), (Fact::Label(Label::Partition), &["queue"])];
    const TAGS: TagColumns = TagColumns::Only(&["pool", "operator"]);

    fn recognise(header: &Header) -> bool {
        header.has_all(&["dagid", "taskid"])
    }

    fn new(header: &Header) -> Airflow {
        Airflow { map_index: header.find(&["mapindex"]) }
    }

    /// A task stands under its DAG, and each mapped copy is a task of its own.
    fn task_name<'r>(&self, task: &'r str, dag: Option<&'r str>, row: &Row) -> TaskName<'r> {
        let index = row.cell(self.map_index);
        // A task that is not mapped has the index -1.
        let is_mapped = !is_blank(index) && !index.starts_with('-');
        let path = match dag {
            Some(dag) if is_mapped => format!("/{dag}/{task}[{index}]").into(),
            Some(dag) => format!("/{dag}/{task}").into(),
            None => task.into(),
        };
        TaskName { task: path, group: "" }
    }

    /// A run's id says how it came about, and for when: `scheduled__2025-03-01T04:00:00+00:00`, `manual__2025-…`.
    fn cycle(stated: Option<Cycle>, run_id: &str) -> Option<Cycle> {
        let (kind, rest) = run_id.split_once("__").unwrap_or(("", run_id));
        // Airflow 3 puts a few random letters after the time of a run that has no logical date.
        let in_id =
            rest.split('_').next().and_then(|time| time.parse::<Cycle>().ok()).filter(|cycle| cycle.is_instant());
        let cycle = stated.filter(|cycle| cycle.is_instant()).or(in_id).or(stated)?;
        let is_triggered = kind == "manual" || kind.ends_with("triggered");
        Some(if is_triggered { Cycle::unscheduled(cycle.start()) } else { cycle })
    }

    /// Airflow keeps one row from try to try, so some of its times can be left over.
    fn times_of_this_try(times: Milestones<Option<Time>>, outcome: Option<Outcome>) -> Milestones<Option<Time>> {
        let Milestones { submit, start, end } = times;
        if outcome == Some(Outcome::Submitted) && end.is_some() {
            // It has waited since it was queued or, if it is only scheduled, since the try before it ended.
            return Milestones { submit: submit.max(end), start: None, end: None };
        }
        // A deferred task is queued again after its start, which leaves its first wait unknown.
        Milestones { submit: submit.filter(|&submit| start.is_none_or(|start| submit <= start)), start, end }
    }

    fn finish(intake: &mut Intake) {
        let try_of = |Record { task, attempt, .. }: &Record| (*task, attempt.job, attempt.number);
        let records = &intake.source.records;
        let retries = records.iter().map(try_of).filter(|&(.., number)| number > 1);
        let mut earlier_tries = HashSet::from_iter(retries.map(|(task, run, number)| (task, run, number - 1)));
        records.iter().for_each(|record| _ = earlier_tries.remove(&try_of(record)));
        if !earlier_tries.is_empty() {
            intake.remark(phrase!(read_remark_earlier_tries_missing, count = earlier_tries.len()));
        }
    }
}
