//! What the text of the task filter matches: a path, or the user or process of a task with a mere name.

use glob::{MatchOptions, Pattern};

use crate::support::text::is_same_word;

/// The text, once it is known whether it is the whole of some name.
pub(crate) struct TaskPattern {
    text: String,
    lowercase: String,
    /// One glob for a path's last parts and one for the whole path. It is empty if the text is not a glob.
    globs: Vec<Pattern>,
    paths: Strictness,
    groups: Strictness,
}

/// How closely a name must fit. The closest fit that any name has is asked of all, so that `/s/f04` does not also
/// bring `/s/f048`, nor the user `u1` the user `u10`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strictness {
    Part,
    WholeInAnyCase,
    Whole,
}

impl TaskPattern {
    pub fn new<'n>(text: &str, paths: impl Iterator<Item = &'n str>, groups: impl Iterator<Item = &'n str>) -> Self {
        let text = text.trim();
        let mut globs = Vec::new();
        if text.contains(['*', '?', '[']) {
            let glob = with_single_stars(text);
            globs.extend(Pattern::new(&format!("*/{glob}")).ok());
            globs.extend(Pattern::new(&glob).ok());
        }
        let (paths, groups) = (closest_fit(text, paths), closest_fit(text, groups));
        TaskPattern { text: text.to_owned(), lowercase: text.to_lowercase(), globs, paths, groups }
    }

    pub fn matches_path(&self, path: &str) -> bool {
        self.matches(path, self.paths)
    }

    /// A text that is a whole path means that task alone.
    pub fn matches_group(&self, group: &str) -> bool {
        self.paths == Strictness::Part && !group.is_empty() && self.matches(group, self.groups)
    }

    fn matches(&self, name: &str, strictness: Strictness) -> bool {
        let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
        match strictness {
            Strictness::Whole => name == self.text,
            Strictness::WholeInAnyCase => is_same_word(name, &self.text),
            Strictness::Part => {
                self.text.is_empty()
                    || name.to_lowercase().contains(&self.lowercase)
                    || self.globs.iter().any(|glob| glob.matches_with(name, options))
            }
        }
    }
}

fn closest_fit<'n>(text: &str, names: impl Iterator<Item = &'n str>) -> Strictness {
    if text.is_empty() {
        return Strictness::Part;
    }
    let fit = |name: &str| if name == text { Strictness::Whole } else { Strictness::WholeInAnyCase };
    names.filter(|name| is_same_word(name, text)).map(fit).max().unwrap_or(Strictness::Part)
}

/// Replaces each run of stars by one. One star already crosses slashes, and `glob` refuses `**` in most places.
pub(super) fn with_single_stars(glob: &str) -> String {
    let mut characters = Vec::from_iter(glob.chars());
    characters.dedup_by(|a, b| *a == '*' && *b == '*');
    String::from_iter(characters)
}
