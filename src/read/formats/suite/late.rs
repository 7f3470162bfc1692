//! The `late` attribute. Only a time of day by which tasks must be complete is a deadline.
//!
//! A family's `-c` holds for each task below it, unless a node further down has a `-c` of its own.

use crate::model::{Deadline, Span};

/// What a `-c` says.
#[derive(Clone, Copy)]
pub enum Complete {
    By(Span),
    /// It counts from the task's start, and so limits the run time.
    Relative,
}

#[derive(Default)]
pub struct Late {
    pub complete: Option<Complete>,
    /// Whether it limits a wait, a start or a run time.
    pub has_other_limits: bool,
}

impl Late {
    /// Reads what follows the keyword, such as `-s +00:15 -a 20:00 -c 23:00`.
    pub fn parse(options: &str) -> Option<Late> {
        let mut late = Late::default();
        for pair in Vec::from_iter(options.split_whitespace()).chunks(2) {
            let [option @ ("-s" | "-a" | "-c"), time] = *pair else { return None };
            let span = Deadline::parse_due(time.strip_prefix('+').unwrap_or(time))?;
            let is_deadline = option == "-c" && !time.starts_with('+');
            late.has_other_limits |= !is_deadline;
            if is_deadline {
                late.complete = Some(Complete::By(Some(span).filter(|&span| span < Span::DAY)?));
            } else if option == "-c" {
                late.complete = Some(Complete::Relative);
            }
        }
        Some(late)
    }
}

/// A suite, a family or a task whose end has not come yet.
#[derive(Default)]
pub struct OpenNode {
    pub complete: Option<Complete>,
    pub is_task: bool,
    /// The outermost nodes below it that have tasks, and no `-c` on or below them.
    heirs: Vec<String>,
    /// Whether some node below it has a `-c`.
    is_overridden: bool,
}

impl OpenNode {
    pub fn new(is_task: bool) -> OpenNode {
        OpenNode { is_task, ..OpenNode::default() }
    }

    /// Returns its deadlines. If it has no `-c`, its tasks are left to its parent's.
    pub fn close(self, path: String, parent: Option<&mut OpenNode>) -> Vec<Deadline> {
        let is_whole = self.is_task || !(self.is_overridden || self.heirs.is_empty());
        let mut heirs = if is_whole { vec![path] } else { self.heirs };
        if let Some(parent) = parent {
            parent.is_overridden |= self.is_overridden || self.complete.is_some();
            if self.complete.is_none() {
                parent.heirs.append(&mut heirs);
            }
        }
        let Some(Complete::By(due)) = self.complete else { return Vec::new() };
        heirs.into_iter().map(|target| Deadline { target, due }).collect()
    }
}
