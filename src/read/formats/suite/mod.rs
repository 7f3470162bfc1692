//! An ecFlow suite definition, or a checkpoint. Only its tasks, triggers and deadlines are kept.

mod expression;
mod late;
mod statements;

use self::expression::Reference;
use self::late::{Late, OpenNode};
use self::statements::is_name_character;
use crate::model::server_log::MAX_LEVELS;
use crate::model::{Name, ProblemKind, Source, Trigger};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError};
use crate::read::intake::Intake;
use crate::read::lookahead::{self, Lookahead};
use crate::read::memory::try_push;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::read::scan::utf8_lossy;
use crate::support::limits;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_suite),
    record: RecordKind::Node,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// A suite and a node in it must open within so many first lines. Thousands of `extern` lines can come before them.
const SEARCHED_LINES: usize = 10_000;

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let mut has_suite = false;
    for line in lookahead::lines(head).take(SEARCHED_LINES).map(utf8_lossy) {
        // Most files that are tried here are something else, and should cost little.
        if !has_suite && !line.contains("suite") {
            continue;
        }
        for statement in statements::in_line(&line) {
            if has_suite && (opens_node(statement, "task") || opens_node(statement, "family")) {
                return true;
            }
            has_suite |= opens_node(statement, "suite");
        }
    }
    false
}

/// Whether the statement is this keyword and a name, and nothing more.
fn opens_node(statement: &str, keyword: &str) -> bool {
    let words = Vec::from_iter(statement.split_whitespace().take(3));
    matches!(words[..], [first, name] if first == keyword && name.chars().all(is_name_character))
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut definition = Definition { intake, path: Vec::new(), nodes: Vec::new() };
    let mut statement = String::new();
    while let Some(line) = input.peek_line(definition.intake.line + 1)? {
        definition.intake.line += 1;
        for part in statements::in_line(&utf8_lossy(line.text)) {
            statement += part;
            let goes_on = statement.ends_with('\\') && statement.len() < limits::RECORD_BYTES;
            if goes_on {
                statement.pop();
                statement.push(' ');
            } else {
                definition.add_statement(&statement)?;
                statement.clear();
            }
        }
        let length = line.length;
        input.consume(length);
    }
    if !definition.path.is_empty() {
        definition.intake.warn(phrase!(read_warning_no_endsuite));
    }
    definition.close_suite();
    if definition.intake.source.late.len() > limits::DEADLINES {
        // Its triggers are of use even so.
        definition.intake.source.late.clear();
        definition.intake.warn(phrase!(deadlines_too_many_in_file, limit = limits::DEADLINES));
    }
    definition.intake.finish()
}

struct Definition<'a> {
    intake: Intake<'a>,
    /// The names from the suite down to the current node.
    path: Vec<String>,
    /// There is one for each name in `path`.
    nodes: Vec<OpenNode>,
}

impl Definition<'_> {
    fn add_statement(&mut self, statement: &str) -> Result<(), ReadError> {
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        // `endtask` is optional, so any other start or end of a node ends a task too.
        let is_in_task = self.nodes.last().is_some_and(|node| node.is_task);
        if is_in_task && matches!(keyword, "suite" | "family" | "task" | "endsuite" | "endfamily" | "endtask") {
            self.close_node();
        }
        match keyword {
            "suite" => {
                self.close_suite();
                self.open_node(rest, false)?;
            }
            "endsuite" => self.close_suite(),
            "family" | "task" | "endfamily" | "trigger" | "late" if self.path.is_empty() => {
                let flaw = Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_outside_suite));
                self.intake.report(flaw, statement.as_bytes());
            }
            "family" => self.open_node(rest, false)?,
            "endfamily" => self.close_node(),
            "task" => {
                self.open_node(rest, true)?;
                // A trigger on nothing records that the definition has this task.
                self.push_trigger(Name::EMPTY, false)?;
            }
            "trigger" => self.add_triggers(statement, rest)?,
            "late" => self.add_late(rest),
            _ => {}
        }
        Ok(())
    }

    fn add_late(&mut self, options: &str) {
        let (Some(late), Some(node)) = (Late::parse(options), self.nodes.last_mut()) else {
            return self.intake.report(Flaw::showing_value(ProblemKind::BadValue, "late", options), options.as_bytes());
        };
        node.complete = late.complete.or(node.complete);
        if late.has_other_limits {
            self.intake.remark(phrase!(late_other_limits));
        }
    }

    fn close_node(&mut self) {
        if let Some(node) = self.nodes.pop() {
            let path = format!("/{}", self.path.join("/"));
            self.intake.source.late.extend(node.close(path, self.nodes.last_mut()));
            self.path.pop();
        }
    }

    fn close_suite(&mut self) {
        while !self.nodes.is_empty() {
            self.close_node();
        }
    }

    fn open_node(&mut self, after_keyword: &str, is_task: bool) -> Result<(), ReadError> {
        if self.path.len() >= MAX_LEVELS {
            let line = self.intake.line.to_string();
            return Err(ReadError::Unusable(phrase!(read_found_deep_families, limit = MAX_LEVELS, line)));
        }
        self.path.push(after_keyword.split_whitespace().next().unwrap_or_default().to_owned());
        self.nodes.push(OpenNode::new(is_task));
        self.intake.source.info.records += 1;
        Ok(())
    }

    /// Adds a trigger for each node in the expression.
    fn add_triggers(&mut self, statement: &str, expression: &str) -> Result<(), ReadError> {
        for Reference { path, on_progress } in expression::references(expression) {
            if let Some(path) = self.absolute(path) {
                let on = self.intake.name(path);
                self.push_trigger(on, on_progress)?;
            } else {
                let flaw = Flaw::new(ProblemKind::BadValue, || phrase!(read_cause_path_out_of_suites));
                self.intake.report(flaw, statement.as_bytes());
            }
        }
        Ok(())
    }

    /// A relative path starts from the current node's parent. `None` if it leads above every suite.
    fn absolute(&self, path: &str) -> Option<String> {
        let base = if path.starts_with('/') { &[] } else { &self.path[..self.path.len() - 1] };
        let mut parts = Vec::from_iter(base.iter().map(String::as_str));
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." => {
                    parts.pop()?;
                }
                name => parts.push(name),
            }
        }
        (!parts.is_empty()).then(|| format!("/{}", parts.join("/")))
    }

    fn push_trigger(&mut self, on: Name, on_progress: bool) -> Result<(), ReadError> {
        let node = self.intake.name(format!("/{}", self.path.join("/")));
        try_push(&mut self.intake.source.triggers, Trigger { node, on, on_progress, is_inferred: false })
    }
}
