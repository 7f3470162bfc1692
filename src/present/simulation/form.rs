//! The form in which a scenario is edited: its sections, and their fields.

use crate::model::scenario::DowntimeKind;
use crate::model::standard::{Class, ServerType};
use crate::present::dispatch::terms;
use crate::words::text;

#[derive(Clone)]
pub struct Section {
    pub title: &'static str,
    /// If this is set, the section is a table, and each of its rows has the fields.
    pub list: Option<RowList>,
    /// Whether it only says how tasks are generated, so that a replay has no use for it.
    pub is_for_generated_work: bool,
    pub fields: Vec<Field>,
}

/// One of a scenario's lists.
#[derive(Clone, Copy, PartialEq)]
pub enum RowList {
    Servers,
    Downtimes,
    Work,
}

impl RowList {
    /// Its field in a scenario's file.
    pub fn key(self) -> &'static str {
        match self {
            RowList::Servers => "servers",
            RowList::Downtimes => "downtimes",
            RowList::Work => "work",
        }
    }

    pub fn add_label(self) -> String {
        text!(simulator_add_row, list = self.key())
    }
}

/// A row of one of those lists.
#[derive(Clone, Copy)]
pub struct FormRow {
    pub list: RowList,
    /// Rows are counted from 0.
    pub index: usize,
}

impl FormRow {
    pub fn remove_label(self) -> String {
        text!(simulator_remove_row, list = self.list.key(), row = self.number())
    }

    fn number(self) -> String {
        (self.index + 1).to_string()
    }
}

#[derive(Clone, Copy)]
pub struct Field {
    /// Its name in a scenario's file. A dot leads into an object.
    key: &'static str,
    pub label: &'static str,
    pub kind: FieldKind,
}

impl Field {
    fn new(key: &'static str, label: &'static str, kind: FieldKind) -> Field {
        Field { key, label, kind }
    }

    /// Names the field as a scenario's errors do: `settings.silence_ms`, or `servers[2].cores`.
    pub fn path(self, row: Option<FormRow>) -> String {
        match row {
            Some(FormRow { list, index }) => format!("{}[{index}].{}", list.key(), self.key),
            None => self.key.to_owned(),
        }
    }

    /// What a screen reader calls the field: "Cores, row 3 of servers".
    pub fn full_label(self, row: Option<FormRow>) -> String {
        match row {
            Some(row) => text!(simulator_field_in_row, field = self.label, row = row.number(), list = row.list.key()),
            None => self.label.to_owned(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum FieldKind {
    Text,
    Number,
    /// A fraction, which may be typed as a percentage.
    Share,
    Switch,
    /// Several texts, with commas between them.
    List,
    Choice(Choices),
}

/// The set of values that a field offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Choices {
    ServerTypes,
    DowntimeKinds,
    Classes,
}

pub struct Choice {
    /// The value in a scenario's file.
    pub key: &'static str,
    pub label: &'static str,
}

impl Choices {
    pub fn all(self) -> Vec<Choice> {
        let of_server_type = |&kind: &ServerType| Choice { key: kind.name(), label: terms::server_type(kind) };
        let of_downtime = |&kind: &DowntimeKind| Choice { key: kind.key(), label: downtime_label(kind) };
        let of_class = |&class: &Class| Choice { key: class.name(), label: terms::class(class) };
        match self {
            Choices::ServerTypes => ServerType::ALL.iter().map(of_server_type).collect(),
            Choices::DowntimeKinds => DowntimeKind::ALL.iter().map(of_downtime).collect(),
            Choices::Classes => Class::ALL.iter().map(of_class).collect(),
        }
    }
}

fn downtime_label(kind: DowntimeKind) -> &'static str {
    match kind {
        DowntimeKind::Outage => text!(simulator_downtime_outage),
        DowntimeKind::Maintenance => text!(simulator_downtime_maintenance),
    }
}

/// Between them, the sections have every field of a scenario but its version.
pub fn sections() -> [Section; 5] {
    [settings(), servers(), downtimes(), period(), work()]
}

fn settings() -> Section {
    let fields = vec![
        Field::new("settings.longest_dwell_ms", text!(simulator_field_longest_dwell), FieldKind::Number),
        Field::new("settings.longest_response_ms", text!(simulator_field_longest_response), FieldKind::Number),
        Field::new("settings.most_reassignments", text!(simulator_field_most_reassignments), FieldKind::Number),
        Field::new("settings.silence_ms", text!(simulator_field_silence), FieldKind::Number),
        Field::new("settings.tolerance", text!(simulator_field_tolerance), FieldKind::Share),
        Field::new("seed", text!(simulator_field_seed), FieldKind::Number),
        Field::new("replay", text!(simulator_field_replay), FieldKind::Switch),
    ];
    Section { title: text!(simulator_settings), list: None, is_for_generated_work: false, fields }
}

fn servers() -> Section {
    let fields = vec![
        Field::new("address", text!(simulator_field_address), FieldKind::Text),
        Field::new("port", text!(simulator_field_port), FieldKind::Number),
        Field::new("type", text!(simulator_field_type), FieldKind::Choice(Choices::ServerTypes)),
        Field::new("cores", text!(simulator_field_cores), FieldKind::Number),
        Field::new("gpus", text!(simulator_field_gpus), FieldKind::Number),
        Field::new("memory_gb", text!(simulator_field_memory_gb), FieldKind::Number),
        Field::new("contents", text!(simulator_field_contents), FieldKind::List),
        Field::new("queue", text!(simulator_field_queue), FieldKind::Number),
        Field::new("latency_ms", text!(simulator_field_latency), FieldKind::Number),
        Field::new("refusal_rate", text!(simulator_field_refusal_rate), FieldKind::Share),
        Field::new("registers_at_s", text!(simulator_field_registers_at), FieldKind::Number),
        Field::new("deregisters_at_s", text!(simulator_field_deregisters_at), FieldKind::Number),
    ];
    Section { title: text!(simulator_servers), list: Some(RowList::Servers), is_for_generated_work: false, fields }
}

fn downtimes() -> Section {
    let fields = vec![
        Field::new("server", text!(simulator_field_server), FieldKind::Text),
        Field::new("kind", text!(simulator_field_kind), FieldKind::Choice(Choices::DowntimeKinds)),
        Field::new("from_s", text!(simulator_field_from), FieldKind::Number),
        Field::new("to_s", text!(simulator_field_to), FieldKind::Number),
    ];
    Section { title: text!(simulator_downtimes), list: Some(RowList::Downtimes), is_for_generated_work: false, fields }
}

fn period() -> Section {
    let fields = vec![
        Field::new("start", text!(simulator_field_start), FieldKind::Text),
        Field::new("duration_s", text!(simulator_field_duration), FieldKind::Number),
        Field::new("peak.from_s", text!(simulator_field_peak_from), FieldKind::Number),
        Field::new("peak.to_s", text!(simulator_field_peak_to), FieldKind::Number),
        Field::new("peak.factor", text!(simulator_field_peak_factor), FieldKind::Number),
    ];
    Section { title: text!(simulator_period), list: None, is_for_generated_work: true, fields }
}

fn work() -> Section {
    let fields = vec![
        Field::new("content", text!(simulator_field_content), FieldKind::Text),
        Field::new("class", text!(simulator_field_class), FieldKind::Choice(Choices::Classes)),
        Field::new("priority", text!(simulator_field_priority), FieldKind::Number),
        Field::new("module", text!(simulator_field_module), FieldKind::Text),
        Field::new("source", text!(simulator_field_source), FieldKind::Text),
        Field::new("per_second", text!(simulator_field_per_second), FieldKind::Number),
        Field::new("run_ms", text!(simulator_field_run), FieldKind::Number),
        Field::new("fixed", text!(simulator_field_fixed), FieldKind::Switch),
        Field::new("bytes", text!(simulator_field_bytes), FieldKind::Number),
        Field::new("memory_mb", text!(simulator_field_memory_mb), FieldKind::Number),
        Field::new("gpu", text!(simulator_field_gpu), FieldKind::Switch),
        Field::new("failure_rate", text!(simulator_field_failure_rate), FieldKind::Share),
    ];
    Section { title: text!(simulator_work), list: Some(RowList::Work), is_for_generated_work: true, fields }
}
