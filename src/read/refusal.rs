//! A file that cannot be used, as the user is told of it.

use serde::{Deserialize, Serialize};

use crate::model::{Phrase, Preview};
use crate::support::text::printable;

/// A file that cannot be used. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}: {cause}", printable(.file))]
pub struct Refusal {
    #[doc(hidden)]
    pub file: String,
    #[doc(hidden)]
    pub cause: Phrase,
    /// Set if the file can be read once the user has answered a question.
    #[doc(hidden)]
    pub doubt: Option<Doubt>,
}

/// What the user must say before a file can be read.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    WhichColumns(Box<Preview>),
    /// The columns need names. It holds the first rows, to show with the question.
    NoHeader(Vec<Vec<String>>),
    DateOrder,
    DecimalMark,
    Encoding,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(file: &str, cause: Phrase) -> Refusal {
        Refusal { file: file.to_owned(), cause, doubt: None }
    }
}
