//! An ecFlow suite definition, or a checkpoint. Only its tasks and triggers are kept.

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
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_suite),
    record: RecordKind::Node,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// A suite and a node in it must open within so many first lines. Thousands of `extern` lines can come before them.
const SEARCHED_LINES: usize = 10_000;
/// The words of a trigger's expression that are no paths.
const OPERATORS: [&str; 12] = ["and", "or", "not", "eq", "ne", "lt", "le", "gt", "ge", "set", "clear", "cal"];
const STATES: [&str; 7] = ["complete", "aborted", "active", "queued", "submitted", "suspended", "unknown"];

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let mut lines = lookahead::lines(head).take(SEARCHED_LINES);
    lines.any(|line| opens_node(line, "suite"))
        && lines.any(|line| opens_node(line, "task") || opens_node(line, "family"))
}

/// Whether the line is this keyword and a name, and nothing more.
fn opens_node(line: &[u8], keyword: &str) -> bool {
    let line = utf8_lossy(line);
    if !line.trim_start().starts_with(keyword) {
        return false;
    }
    let words = Vec::from_iter(without_comment(&line).split_whitespace());
    matches!(words[..], [first, name] if first == keyword && name.chars().all(is_name_character))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut definition = Definition { intake, path: Vec::new(), is_in_task: false };
    let mut statement = String::new();
    while let Some(line) = input.peek_line(definition.intake.line + 1)? {
        definition.intake.line += 1;
        statement += without_comment(&String::from_utf8_lossy(line.text));
        let length = line.length;
        input.consume(length);
        let goes_on = statement.ends_with('\\') && statement.len() < limits::RECORD_BYTES;
        if goes_on {
            statement.pop();
            statement.push(' ');
        } else {
            definition.add_statement(&statement)?;
            statement.clear();
        }
    }
    if !definition.path.is_empty() {
        definition.intake.warn(text!(read_warning_no_endsuite));
    }
    definition.intake.finish()
}

struct Definition<'a> {
    intake: Intake<'a>,
    /// The names from the suite down to the current node.
    path: Vec<String>,
    is_in_task: bool,
}

impl Definition<'_> {
    fn add_statement(&mut self, statement: &str) -> Result<(), ReadError> {
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        // `endtask` is optional, so any other start or end of a node ends a task too.
        if self.is_in_task && matches!(keyword, "suite" | "family" | "task" | "endsuite" | "endfamily" | "endtask") {
            self.is_in_task = false;
            self.path.pop();
        }
        match keyword {
            "suite" => {
                self.path.clear();
                self.open_node(rest)?;
            }
            "endsuite" => self.path.clear(),
            "family" | "task" | "endfamily" | "trigger" if self.path.is_empty() => {
                let flaw = Flaw::new(ProblemKind::NotARecord, || text!(read_cause_outside_suite));
                self.intake.report(flaw, statement.as_bytes());
            }
            "family" => self.open_node(rest)?,
            "endfamily" => {
                self.path.pop();
            }
            "task" => {
                self.open_node(rest)?;
                self.is_in_task = true;
                // A trigger on nothing records that the definition has this task.
                self.push_trigger(Name::EMPTY, false)?;
            }
            "trigger" => self.add_triggers(statement, rest)?,
            _ => {}
        }
        Ok(())
    }

    fn open_node(&mut self, after_keyword: &str) -> Result<(), ReadError> {
        if self.path.len() >= MAX_LEVELS {
            let line = self.intake.line.to_string();
            return Err(ReadError::Unusable(text!(read_found_deep_families, limit = MAX_LEVELS, line)));
        }
        self.path.push(after_keyword.split_whitespace().next().unwrap_or_default().to_owned());
        self.intake.source.info.records += 1;
        Ok(())
    }

    /// Adds a trigger for each node in the expression. The times show which of them released a run, so the operators
    /// do not matter.
    fn add_triggers(&mut self, statement: &str, expression: &str) -> Result<(), ReadError> {
        let expression = expression.trim_start();
        // These flags join the expression to an earlier one, with "and" or with "or".
        let expression = ["-a ", "-o "].iter().find_map(|flag| expression.strip_prefix(flag)).unwrap_or(expression);
        let is_between_words = |character| !(is_name_character(character) || matches!(character, '/' | ':'));
        let words = Vec::from_iter(expression.split(is_between_words).filter(|word| !word.is_empty()));
        for (index, word) in words.iter().enumerate() {
            // An event or a meter follows its node's path after a colon.
            let (path, attribute) = word.split_once(':').unwrap_or((word, ""));
            // Families are often called 00 or 12, so a number is a node if it is compared with a state.
            let is_number = word.parse::<f64>().is_ok() && !starts_with_state(&words[index + 1..]);
            if is_number || matches!(path, "" | "/") || is_keyword(path) {
                continue;
            }
            if let Some(path) = self.absolute(path) {
                let on = self.intake.name(path);
                self.push_trigger(on, !attribute.is_empty())?;
            } else {
                let flaw = Flaw::new(ProblemKind::BadValue, || text!(read_cause_path_out_of_suites));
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

fn is_keyword(word: &str) -> bool {
    OPERATORS.iter().chain(&STATES).any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// An operator that is a word may come before the state. One such as `==` is not among the words.
fn starts_with_state(words: &[&str]) -> bool {
    match words {
        ["eq" | "ne", word, ..] | [word, ..] => STATES.contains(word),
        [] => false,
    }
}
