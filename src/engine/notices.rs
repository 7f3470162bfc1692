//! What was skipped or assumed while the files were read.

use std::fmt;

use super::Engine;
use crate::model::{Example, Problem, SourceInfo};
use crate::support::text::printable;
use crate::words::{self, text};

/// Something that the user should know about how the files were read. It displays as the command line prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    /// The name of the file, or `None` for what showed only when the files were put together.
    pub file: Option<String>,
    /// How much it matters.
    pub kind: NoticeKind,
    /// What happened, in words for people. The wording may change.
    pub text: String,
    /// How many records it is about, if it is about single records.
    pub records: Option<u64>,
    /// The first few of those records.
    pub examples: Vec<NoticeExample>,
}

/// What kind of thing a [`Notice`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// Records were damaged, and were skipped or kept only in part.
    Damage,
    /// Records were sound and of no use, such as those that two files both hold.
    Unused,
    /// The file may hold less than it seems to, or something else.
    Warning,
    /// The file could have been read in another way.
    Assumption,
    /// Some of the file's times have no offset, and were read in [`ReadOptions::source_zone`](crate::read::ReadOptions).
    AssumedZone,
}

/// One record that a [`Notice`] is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoticeExample {
    /// Its line in the file, counted from 1. It is 0 for what showed only once the whole file was read.
    pub line: u64,
    /// What was wrong with it.
    pub cause: String,
}

impl Engine {
    /// What was skipped or assumed, file by file. A file that could not be used at all gave a
    /// [`Refusal`](crate::read::Refusal) instead.
    ///
    /// ```
    /// use runlens::{Engine, NoticeKind, ReadOptions};
    ///
    /// let table = "task,start,end,status\n\
    ///     fetch,2026-10-12T04:00:00Z,2026-10-12T04:05:00Z,ok\n\
    ///     plot,soon,2026-10-12T04:09:00Z,ok\n";
    /// let sources = runlens::read("night.csv", table.as_bytes(), &ReadOptions::default());
    /// let notices = Engine::new(sources.into_iter().collect::<Result<_, _>>()?).notices();
    /// assert_eq!((notices[0].kind, notices[0].records), (NoticeKind::Damage, Some(1)));
    /// assert_eq!(notices[0].examples[0].line, 3);
    /// # Ok::<(), runlens::Refusal>(())
    /// ```
    pub fn notices(&self) -> Vec<Notice> {
        let summary = &self.data.summary;
        let of_sources = summary.sources.iter().flat_map(notices_of_source);
        of_sources.chain(summary.problems.iter().map(Notice::of_problem)).collect()
    }
}

fn notices_of_source(source: &SourceInfo) -> impl Iterator<Item = Notice> {
    let zone = source.zone.map(|zone| Notice::new(NoticeKind::AssumedZone, text!(notice_assumed_zone, zone)));
    let warnings = source.warnings.iter().map(|text| Notice::new(NoticeKind::Warning, text.to_string()));
    let assumptions = source.remarks.iter().map(|text| Notice::new(NoticeKind::Assumption, text.to_string()));
    let all = warnings.chain(assumptions).chain(zone).chain(source.problems.iter().map(Notice::of_problem));
    all.map(|notice| Notice { file: Some(source.name.clone()), ..notice })
}

impl Notice {
    fn new(kind: NoticeKind, text: String) -> Notice {
        Notice { file: None, kind, text, records: None, examples: Vec::new() }
    }

    fn of_problem(problem: &Problem) -> Notice {
        let kind = if problem.kind.is_damage() { NoticeKind::Damage } else { NoticeKind::Unused };
        let example = |Example { line, cause, text }: &Example| match line {
            // With no line, only its task shows where it is.
            0 if !text.is_empty() => {
                NoticeExample { line: 0, cause: text!(notice_example_of_task, task = text, cause) }
            }
            _ => NoticeExample { line: *line, cause: cause.to_string() },
        };
        Notice {
            records: Some(problem.count),
            examples: problem.examples.iter().map(example).collect(),
            ..Notice::new(kind, words::problem(problem).to_string())
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        f.write_str(&self.text)?;
        for NoticeExample { line, cause } in &self.examples {
            match line {
                0 => write!(f, "\n  {cause}")?,
                _ => write!(f, "\n  {}", text!(notice_example, line = line.to_string(), cause))?,
            }
        }
        Ok(())
    }
}
