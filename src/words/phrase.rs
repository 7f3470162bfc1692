//! Makes a [`Phrase`] from an entry of the catalogue, and puts it into words.

use std::fmt;

use super::catalogue::{self, Placeholder};
use super::{Language, count, days, list, list_with_and, paragraph, span};
use crate::model::{Joint, Phrase};

/// Like [`text!`](super::text), but it gives a [`Phrase`], which gets its language only when it is shown.
///
/// ```
/// use runlens::Language;
/// use runlens::words::phrase;
///
/// let tasks = phrase!(count_tasks, count = 6500);
/// assert_eq!(tasks.to_string(), "6,500 tasks");
/// assert_eq!(Language::Chinese.during(|| tasks.to_string()), "6,500个任务");
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! catalogue_phrase {
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = $crate::words::catalogue::entries::$id { $($name: ()),* };
        $crate::model::Phrase::of_entry(
            stringify!($id),
            &[$((stringify!($name), &$crate::catalogue_text!(@value $name $($value)?))),*],
        )
    }};
}

impl Phrase {
    /// Use [`phrase!`](super::phrase) instead, which checks the id and the placeholders.
    pub fn of_entry(id: &'static str, values: &[(&'static str, &dyn Placeholder)]) -> Phrase {
        Phrase::Entry(id.into(), catalogue::phrases_of(values))
    }

    pub fn in_english(&self) -> String {
        Language::English.during(|| self.to_string())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Phrase::Text(text) => text.clone(),
            Phrase::Count(number) => count(*number),
            Phrase::Length(length) => span(*length),
            Phrase::Days(first, last) => days(*first, *last),
            Phrase::Entry(id, values) => catalogue::worded(id, values),
            Phrase::Joined(joint, parts) => {
                let parts = Vec::from_iter(parts.iter().map(Phrase::to_string));
                match joint {
                    Joint::Paragraph => paragraph(&parts),
                    Joint::List => list(&parts),
                    Joint::ListWithAnd => list_with_and(&parts),
                }
            }
        })
    }
}
