//! What the scenario's form holds, which need not be a valid scenario.

use serde_json::{Value, json};

use super::form::{self, FieldKind, FormRow, RowList};
use crate::model::scenario::{DowntimeKind, Scenario};
use crate::read::scenario::{ScenarioError, json_pointer};

/// A scenario's JSON while it is edited. A field is named by its [`path`](super::form::Field::path).
#[derive(Clone, PartialEq)]
pub struct Draft {
    json: Value,
}

impl Draft {
    pub fn of(scenario: &Scenario) -> Draft {
        Draft { json: scenario.to_json() }
    }

    pub fn to_scenario(&self) -> Result<Scenario, ScenarioError> {
        Scenario::from_json(self.json.clone())
    }

    /// Says what is wrong, and calls the field as the form does: "Cores, row 2 of servers: is 0, …".
    pub fn explain(&self, error: &ScenarioError) -> String {
        let field = self.label_of(&error.field).unwrap_or_else(|| error.field.clone());
        ScenarioError { field, cause: error.cause.clone() }.to_string()
    }

    fn label_of(&self, path: &str) -> Option<String> {
        form::sections().iter().find_map(|section| {
            let rows = match section.list {
                Some(list) if list.key() == path => return Some(section.title.to_owned()),
                Some(list) => Vec::from_iter((0..self.row_count(list)).map(|index| Some(FormRow { list, index }))),
                None => vec![None],
            };
            let mut fields = rows.into_iter().flat_map(|row| section.fields.iter().map(move |field| (field, row)));
            fields.find(|(field, row)| field.path(*row) == path).map(|(field, row)| field.full_label(row))
        })
    }

    pub fn is_replay(&self) -> bool {
        self.json["replay"] == true
    }

    /// What a field of the form shows. A switch gives `true` or `false`.
    pub fn text(&self, path: &str) -> String {
        match self.json.pointer(&json_pointer(path)).unwrap_or(&Value::Null) {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => Vec::from_iter(items.iter().filter_map(Value::as_str)).join(", "),
            // JSON would write a whole float as "2000.0".
            other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
        }
    }

    /// A field that is left empty takes its default.
    pub fn set(&mut self, path: &str, kind: FieldKind, text: &str) {
        let pointer = json_pointer(path);
        let Some((parent, key)) = pointer.rsplit_once('/') else { return };
        let Some(Value::Object(fields)) = self.json.pointer_mut(parent) else { return };
        match text.trim() {
            "" => fields.remove(key),
            text => fields.insert(key.to_owned(), parse_value(kind, text)),
        };
    }

    pub fn row_count(&self, list: RowList) -> usize {
        self.json[list.key()].as_array().map_or(0, Vec::len)
    }

    /// Appends a copy of the last row or, to an empty list, a plausible one. A server gets an address of its own.
    pub fn add_row(&mut self, list: RowList) {
        let plausible_row = self.plausible_row(list);
        let Some(rows) = self.json[list.key()].as_array_mut() else { return };
        let mut row = rows.last().cloned().unwrap_or(plausible_row);
        if list == RowList::Servers {
            row["address"] = unused_address(rows);
        }
        rows.push(row);
    }

    fn plausible_row(&self, list: RowList) -> Value {
        match list {
            RowList::Servers => json!({}),
            RowList::Downtimes => {
                let server = &self.json[RowList::Servers.key()][0]["address"];
                json!({"server": server, "kind": DowntimeKind::Outage, "from_s": 10, "to_s": 20})
            }
            RowList::Work => json!({"content": "data query", "per_second": 1, "run_ms": 100}),
        }
    }

    pub fn remove_row(&mut self, FormRow { list, index }: FormRow) {
        if let Some(rows) = self.json[list.key()].as_array_mut().filter(|rows| index < rows.len()) {
            rows.remove(index);
        }
    }
}

/// What should be a number and is not stays text, so that the scenario's error can quote it.
fn parse_value(kind: FieldKind, text: &str) -> Value {
    match kind {
        FieldKind::Text | FieldKind::Choice(_) => Value::from(text),
        FieldKind::List => {
            text.split([',', ';', '，', '；', '、']).map(str::trim).filter(|item| !item.is_empty()).collect()
        }
        // The exponent moves the decimal point exactly, which a division by 100 would not.
        FieldKind::Share => match text.strip_suffix('%').map(|percent| format!("{}e-2", percent.trim()).parse::<f64>())
        {
            Some(Ok(share)) if share.is_finite() => Value::from(share),
            _ => parse_value(FieldKind::Number, text),
        },
        // JSON keeps a whole number whole, but does not read forms such as ".5".
        FieldKind::Number | FieldKind::Switch => serde_json::from_str(text)
            .ok()
            .or_else(|| text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from))
            .unwrap_or_else(|| Value::from(text)),
    }
}

fn unused_address(servers: &[Value]) -> Value {
    let mut addresses = (servers.len() + 1..).map(|number| Value::from(format!("server-{number}")));
    addresses.find(|address| servers.iter().all(|server| server["address"] != *address)).unwrap_or_default()
}
