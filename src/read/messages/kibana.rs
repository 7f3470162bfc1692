//! Messages as Kibana saves a search: dotted headers, `-` for null, and numbers in thousands.

use std::borrow::Cow;

use super::fields::{Fields, MessageReader};
use super::warn_if_cut;
use crate::model::{Format, Source};
use crate::read::grid::{Header, Layout, Row};
use crate::read::{Intake, ReadError};

/// The names that each field goes by, after any `_source.` or `data.` and before any `.keyword`.
const FIELDS: [&[&str]; 9] = [
    &["time", "timestamp"],
    &["ecfdate"],
    &["command"],
    &["ecfname"],
    &["type"],
    &["ecfhost"],
    &["ecfport"],
    &["ecfrid"],
    &["args"],
];

pub fn field(key: &str) -> Option<usize> {
    let key = key.trim_start_matches("source").trim_start_matches("data").trim_end_matches("keyword");
    FIELDS.iter().position(|names| names.contains(&key))
}

pub fn recognise(header: &Header) -> bool {
    header.keys.iter().any(|key| key.contains("ecfname"))
}

pub struct Kibana<'a> {
    reader: MessageReader<'a>,
    columns: [Option<usize>; 9],
}

impl<'a> Kibana<'a> {
    pub fn new(header: &Header, mut intake: Intake<'a>) -> Result<Kibana<'a>, ReadError> {
        // `_type` is Elasticsearch's own, and `@timestamp` gives way to `time`.
        let rank = |column: usize| header.names[column].starts_with('@');
        let named = |wanted| {
            (0..header.keys.len())
                .filter(move |&at| field(&header.keys[at]) == Some(wanted) && header.names[at] != "_type")
        };
        let columns: [_; 9] = std::array::from_fn(|wanted| named(wanted).min_by_key(|&column| rank(column)));
        if let Some((needed, _)) =
            ["time", "data.ecf_date", "data.command"].iter().zip(columns).find(|(_, column)| column.is_none())
        {
            return Err(ReadError::Unusable(format!(
                "messages from Kibana with no column {needed}. Add it to the search, and export again."
            )));
        }
        intake.source.info.format = Format::Kibana;
        Ok(Kibana { reader: MessageReader::new(intake), columns })
    }
}

fn ungrouped(text: &str) -> Cow<'_, str> {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    if is_number && text.contains(',') { text.replace(',', "").into() } else { text.into() }
}

impl<'a> Layout<'a> for Kibana<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.reader.intake
    }

    fn spelled_columns(&self) -> Vec<usize> {
        self.columns[0].into_iter().collect()
    }

    fn take(&mut self, row: &Row) -> Result<(), ReadError> {
        let [time, cycle, command, task, kind, host, port, job, args] = self
            .columns
            .map(|column| Some(row.cell(column)).filter(|&cell| cell != "-" && cell != "(empty)").unwrap_or(""));
        let args: Vec<String> =
            serde_json::from_str(args).unwrap_or_else(|_| args.split(", ").map(str::to_owned).collect());
        let (port, job) = (ungrouped(port), ungrouped(job));
        let [time, cycle, command, task, kind, host, port, job] =
            [time, cycle, command, task, kind, host, &port, &job].map(str::as_bytes);
        let args = args.iter().map(String::as_bytes).collect();
        self.reader.add(&Fields { kind, time, command, task, cycle, host, port, job, args }, || row.text())
    }

    fn finish(mut self: Box<Self>) -> Result<Source, ReadError> {
        warn_if_cut(&mut self.reader);
        self.reader.intake.finish()
    }
}
