//! An ecFlow suite definition, or a checkpoint. Only its triggers are kept.

use super::{Intake, Lookahead, ReadError, ReadOptions, intake, lookahead, lossy};
use crate::model::server_log::MAX_LEVELS;
use crate::model::{Format, Name, ProblemKind, Source, Trigger};

/// The words of an expression that are no paths.
const OPERATORS: [&str; 12] = ["and", "or", "not", "eq", "ne", "lt", "le", "gt", "ge", "set", "clear", "cal"];
const STATES: [&str; 7] = ["complete", "aborted", "active", "queued", "submitted", "suspended", "unknown"];

pub fn recognise(head: &[u8]) -> bool {
    let opens = |line: &[u8], keyword: &str| {
        let line = lossy(line);
        line.trim_start().starts_with(keyword)
            && matches!(Vec::from_iter(code(&line).split_whitespace())[..], [first, name] if first == keyword && name.chars().all(is_in_name))
    };
    let mut lines = lookahead::lines(head).take(10_000).skip_while(|line| !opens(line, "suite"));
    lines.next().is_some() && lines.any(|line| opens(line, "task") || opens(line, "family"))
}

fn code(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let mut suite = Suite { intake: Intake::new(name, Format::Suite, options), open: Vec::new(), in_task: false };
    let mut statement = String::new();
    while let Some((line, length)) = input.peek_line(suite.intake.line + 1)? {
        suite.intake.line += 1;
        statement += code(&String::from_utf8_lossy(line));
        input.consume(length);
        if statement.ends_with('\\') && statement.len() < crate::support::limits::RECORD_BYTES {
            statement.replace_range(statement.len() - 1.., " ");
        } else {
            suite.take(&std::mem::take(&mut statement))?;
        }
    }
    if !suite.open.is_empty() {
        suite.intake.warn("It ends before its “endsuite”, so some triggers may be missing.".to_owned());
    }
    suite.intake.finish()
}

struct Suite<'a> {
    intake: Intake<'a>,
    /// The names from the suite down to the node at hand.
    open: Vec<String>,
    in_task: bool,
}

impl Suite<'_> {
    fn take(&mut self, statement: &str) -> Result<(), ReadError> {
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let opens = matches!(keyword, "suite" | "family" | "task");
        if (opens || matches!(keyword, "endtask" | "endfamily" | "endsuite")) && std::mem::take(&mut self.in_task) {
            self.open.pop();
        }
        match keyword {
            "suite" | "endsuite" => self.open.clear(),
            "family" | "task" | "endfamily" | "trigger" if self.open.is_empty() => {
                self.intake.problem(ProblemKind::NotARecord, statement.as_bytes(), "it stands outside any suite");
                return Ok(());
            }
            "endfamily" => drop(self.open.pop()),
            "trigger" => self.take_trigger(statement, rest)?,
            _ => {}
        }
        if opens {
            if self.open.len() >= MAX_LEVELS {
                return Err(ReadError::Unusable(format!(
                    "families nested deeper than the limit of {MAX_LEVELS}, on line {}.",
                    self.intake.line
                )));
            }
            self.open.push(rest.split_whitespace().next().unwrap_or_default().to_owned());
            self.intake.source.info.records += 1;
            self.in_task = keyword == "task";
            if self.in_task {
                self.push(Name::EMPTY, false)?;
            }
        }
        Ok(())
    }

    /// Which of its nodes released a run shows from the times, so the operators do not matter.
    fn take_trigger(&mut self, statement: &str, expression: &str) -> Result<(), ReadError> {
        let expression = expression.trim_start();
        let expression = ["-a ", "-o "].iter().find_map(|more| expression.strip_prefix(more)).unwrap_or(expression);
        let words = Vec::from_iter(
            expression
                .split(|letter| !(is_in_name(letter) || matches!(letter, '/' | ':')))
                .filter(|word| !word.is_empty()),
        );
        for (index, word) in words.iter().enumerate() {
            let (path, attribute) = word.split_once(':').unwrap_or((word, ""));
            // Families are often called 00 or 12. A number is one only if a state follows it.
            let has_state = words[index + 1..]
                .iter()
                .take(2)
                .find(|next| !matches!(**next, "eq" | "ne"))
                .is_some_and(|next| STATES.contains(next));
            let is_number = word.parse::<f64>().is_ok() && !has_state;
            if is_number
                || matches!(path, "" | "/")
                || OPERATORS.iter().chain(&STATES).any(|keyword| keyword.eq_ignore_ascii_case(path))
            {
                continue;
            }
            match self.resolve(path) {
                Some(on) => {
                    let on = self.intake.name(on);
                    self.push(on, !attribute.is_empty())?;
                }
                None => self.intake.problem(
                    ProblemKind::BadValue,
                    statement.as_bytes(),
                    "a path in the trigger leads out of the suites",
                ),
            }
        }
        Ok(())
    }

    /// A relative path starts from the node's parent.
    fn resolve(&self, path: &str) -> Option<String> {
        let parent = if path.starts_with('/') { &[] } else { &self.open[..self.open.len() - 1] };
        let mut parts = Vec::from_iter(parent.iter().map(String::as_str));
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                name => parts.push(name),
            }
        }
        (!parts.is_empty()).then(|| format!("/{}", parts.join("/")))
    }

    fn push(&mut self, on: Name, on_progress: bool) -> Result<(), ReadError> {
        let node = self.intake.name(format!("/{}", self.open.join("/")));
        intake::push(&mut self.intake.source.triggers, Trigger { node, on, on_progress, is_inferred: false })
    }
}
