//! What a table or a figure says of itself.

use crate::analysis::frame::Scope;
use crate::words::{self, text};

/// The title and the scope of a table or a figure. They go with it wherever it is shown or exported.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub title: String,
    /// How its figures are defined, in a sentence or two. Only a table that no page shows may have none.
    pub definition: &'static str,
    /// The headings above it on the page, the outermost first, such as the task that it is about.
    pub context: Vec<String>,
    /// Each is a paragraph that says how to read it.
    pub notes: Vec<String>,
    /// The filters, the cycles and the zone that it was made with.
    pub scope: Scope,
    /// Set if it holds only some of the rows.
    pub part: Option<Part>,
}

impl Caption {
    pub fn new(title: impl Into<String>, scope: &Scope) -> Caption {
        Caption {
            title: title.into(),
            definition: "",
            context: Vec::new(),
            notes: Vec::new(),
            scope: scope.clone(),
            part: None,
        }
    }

    pub fn defined_as(self, definition: &'static str) -> Caption {
        Caption { definition, ..self }
    }

    /// Adds a note of these sentences, unless they are all empty.
    pub fn with_note(mut self, sentences: impl IntoIterator<Item = impl AsRef<str>>) -> Caption {
        self.notes.extend(Some(words::paragraph(sentences)).filter(|note| !note.is_empty()));
        self
    }

    /// Adds a heading that stands above the title and the headings so far.
    pub fn under(mut self, heading: impl Into<String>) -> Caption {
        self.context.insert(0, heading.into());
        self
    }

    pub fn with_part(self, part: Part) -> Caption {
        Caption { part: Some(part), ..self }
    }

    /// The title with its context, for use away from the page: "/s/fetch: Duration".
    pub fn full_title(&self) -> String {
        self.context.iter().rfold(self.title.clone(), |title, heading| text!(title_in_context, heading, title))
    }

    /// What an export says under its title: the notes, which rows it has, and then the text of the view's
    /// [`Provenance`](super::provenance::Provenance).
    pub fn export_notes(&self, provenance: &str) -> Vec<String> {
        // The provenance names the zone, and once is enough.
        let zone = text!(times_in_zone, zone = self.scope.zone);
        let mut notes = Vec::from_iter(self.notes.iter().map(|note| note.replace(&zone, "").trim().to_owned()));
        notes.extend(
            self.part.filter(|part| part.is_partial()).map(|part| text!(lanes_rows_shown, range = part.text())),
        );
        notes.push(provenance.to_owned());
        notes.retain(|note| !note.is_empty());
        notes
    }
}

/// One page of a long list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Part {
    /// Counted from 0.
    pub page: usize,
    pub rows_per_page: usize,
    pub total_rows: usize,
}

impl Part {
    /// Whether there is more than this page.
    pub fn is_partial(self) -> bool {
        self.total_rows > self.rows_per_page
    }

    pub fn is_first(self) -> bool {
        self.page == 0
    }

    pub fn is_last(self) -> bool {
        (self.page + 1) * self.rows_per_page >= self.total_rows
    }

    /// "21 to 40 of 105"
    pub fn text(self) -> String {
        let first = self.page * self.rows_per_page + 1;
        let last = self.total_rows.min((self.page + 1) * self.rows_per_page);
        text!(part_of_rows, first, last, total = self.total_rows)
    }
}
