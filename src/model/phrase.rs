//! Wording that is kept, and so must not be tied to one language.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Day, Span};

/// The id of an entry in the catalogue, or the name of one of its placeholders.
pub type Id = Cow<'static, str>;

/// A sentence or a label that is not in any language yet. It displays in the thread's current language.
///
/// A reader's remark is a phrase, since the user may switch the language later or send it on in a link.
/// [`phrase!`](crate::words::phrase) makes one from an entry of the catalogue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phrase {
    /// What no language changes, such as a name or a message of the system.
    Text(String),
    Count(u64),
    Length(Span),
    /// The first and the last of some days.
    Days(Day, Day),
    /// An entry of the catalogue, with a value for each of its placeholders.
    Entry(Id, Vec<(Id, Phrase)>),
    Joined(Joint, Vec<Phrase>),
}

/// What stands between the parts of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Joint {
    Paragraph,
    List,
    ListWithAnd,
}

impl Phrase {
    pub const EMPTY: Phrase = Phrase::Text(String::new());

    pub fn text(text: impl ToString) -> Phrase {
        Phrase::Text(text.to_string())
    }

    pub fn paragraph(sentences: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::Joined(Joint::Paragraph, sentences.into_iter().collect())
    }

    /// "a, b, c"
    pub fn list(items: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::Joined(Joint::List, items.into_iter().collect())
    }

    /// "a, b, and c"
    pub fn list_with_and(items: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::Joined(Joint::ListWithAnd, items.into_iter().collect())
    }
}
