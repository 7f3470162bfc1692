//! Looks wording up in the catalogue, which is the [Fluent](https://projectfluent.org) files in `en/` and `zh/`.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue};

use super::bundles;
use crate::model::{Phrase, Span, Zone};
use crate::support::text::printable;

/// An entry of the catalogue in the thread's [language](crate::Language), by its id and with a value for each of its
/// placeholders.
///
/// An entry without placeholders gives a `&'static str`, and any other a `String`. As in a struct, `tasks` is short
/// for `tasks = tasks`.
///
/// ```
/// use runlens::words::text;
/// assert_eq!(text!(count_tasks, count = 1), "1 task");
/// assert_eq!(text!(count_tasks, count = 6500), "6,500 tasks");
/// ```
///
/// An id or a placeholder that the catalogue lacks does not compile, and neither does a placeholder with no value.
///
/// ```compile_fail,E0560
/// runlens::words::text!(count_tasks, number = 1);
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! catalogue_text {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:ident) => {{
        let _ = $crate::words::catalogue::entries::$id {};
        $crate::words::catalogue::fixed(stringify!($id))
    }};
    ($id:ident, $($name:ident $(= $value:expr)?),+ $(,)?) => {{
        let _ = $crate::words::catalogue::entries::$id { $($name: ()),+ };
        $crate::words::catalogue::filled(
            stringify!($id),
            &[$((stringify!($name), &$crate::catalogue_text!(@value $name $($value)?))),+],
        )
    }};
}

/// A struct for each entry, with a field for each placeholder. `src/build.rs` writes them.
#[expect(non_camel_case_types)]
pub mod entries {
    include!(concat!(env!("OUT_DIR"), "/entries.rs"));
}

/// A value that can fill a placeholder.
///
/// A whole number is a count: it is written with separators, and it picks the plural. A number that counts nothing,
/// such as a year or an id, must be passed as text. Text has its control characters spelled out.
pub trait Placeholder {
    fn phrase(&self) -> Phrase;
}

impl Placeholder for Phrase {
    fn phrase(&self) -> Phrase {
        self.clone()
    }
}

impl<T: Placeholder + ?Sized> Placeholder for &T {
    fn phrase(&self) -> Phrase {
        T::phrase(self)
    }
}

macro_rules! placeholders {
    ($($kind:ty),+ => |$this:ident| $phrase:expr) => {
        $(impl Placeholder for $kind {
            fn phrase(&self) -> Phrase {
                let $this = self;
                $phrase
            }
        })+
    };
}

placeholders!(str, String, Cow<'_, str>, Zone => |text| Phrase::text(text));
placeholders!(u8, u16, u32, u64, usize, i32, i64 => |number| count(*number));
placeholders!(Span => |length| Phrase::Length(*length));

fn count(number: impl TryInto<u64>) -> Phrase {
    Phrase::Count(number.try_into().unwrap_or(0))
}

/// It is `None` if no catalogue has the id.
fn format<'a>(id: &str, values: Option<&FluentArgs>) -> Option<Cow<'a, str>> {
    let (bundle, pattern) = bundles::in_order().find_map(|bundle| Some((bundle, bundle.get_message(id)?.value()?)))?;
    Some(bundle.format_pattern(pattern, values, &mut Vec::new()))
}

/// Use [`text!`](super::text) instead, which checks the id.
pub fn fixed(id: &str) -> &'static str {
    match format(id, None) {
        Some(Cow::Borrowed(text)) => text,
        _ => unreachable!("`text!` checks each id, and an entry without placeholders is one line of plain text"),
    }
}

/// Use [`text!`](super::text) instead, which checks the id and the placeholders.
pub fn filled(id: &str, values: &[(&'static str, &dyn Placeholder)]) -> String {
    worded(id, &phrases_of(values))
}

pub(super) fn phrases_of(values: &[(&'static str, &dyn Placeholder)]) -> Vec<(Cow<'static, str>, Phrase)> {
    values.iter().map(|&(name, value)| (name.into(), value.phrase())).collect()
}

/// It is empty if there is no such entry, as for a phrase that another release has stored.
pub(super) fn worded(id: &str, values: &[(Cow<str>, Phrase)]) -> String {
    let values = FluentArgs::from_iter(values.iter().map(|(name, value)| (&**name, fluent_value(value))));
    format(id, Some(&values)).unwrap_or_default().into_owned()
}

fn fluent_value(phrase: &Phrase) -> FluentValue<'_> {
    match phrase {
        Phrase::Count(count) => count.into(),
        Phrase::Text(text) => printable(text).into(),
        other => printable(&other.to_string()).into_owned().into(),
    }
}
