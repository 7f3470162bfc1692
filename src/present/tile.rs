//! A headline figure.

/// One of the figures at the top of a view, such as "Runs", "962", "of 34 tasks".
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub name: &'static str,
    pub value: String,
    /// The small print under the value. It may be empty.
    pub note: String,
    /// How the value is defined, in a sentence or two.
    pub definition: &'static str,
}

impl Tile {
    pub fn new(
        name: &'static str,
        value: impl Into<String>,
        note: impl Into<String>,
        definition: &'static str,
    ) -> Tile {
        Tile { name, value: value.into(), note: note.into(), definition }
    }
}
