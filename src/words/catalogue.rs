//! Looks wording up in the catalogue, which is the [Fluent](https://projectfluent.org) files in `en/` and `zh/`.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue};

use super::{bundles, span};
use crate::model::{Span, Zone};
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
    fn value(&self) -> FluentValue<'_>;
}

impl<T: Placeholder + ?Sized> Placeholder for &T {
    fn value(&self) -> FluentValue<'_> {
        T::value(self)
    }
}

macro_rules! placeholders {
    ($($kind:ty),+ => |$this:ident| $value:expr) => {
        $(impl Placeholder for $kind {
            fn value(&self) -> FluentValue<'_> {
                let $this = self;
                $value.into()
            }
        })+
    };
}

placeholders!(str, String, Cow<'_, str> => |text| printable(text));
placeholders!(u8, u16, u32, u64, usize, i32, i64 => |number| *number);
placeholders!(Span => |length| span(*length));
placeholders!(Zone => |zone| zone.to_string());

fn format<'a>(id: &str, values: Option<&FluentArgs>) -> Cow<'a, str> {
    let (bundle, pattern) = bundles::in_order()
        .find_map(|bundle| Some((bundle, bundle.get_message(id)?.value()?)))
        .expect("`text!` checks each id");
    bundle.format_pattern(pattern, values, &mut Vec::new())
}

/// Use [`text!`](super::text) instead, which checks the id.
pub fn fixed(id: &str) -> &'static str {
    match format(id, None) {
        Cow::Borrowed(text) => text,
        Cow::Owned(_) => unreachable!("an entry without placeholders is one line of plain text"),
    }
}

/// Use [`text!`](super::text) instead, which checks the id and the placeholders.
pub fn filled(id: &str, values: &[(&'static str, &dyn Placeholder)]) -> String {
    let values = FluentArgs::from_iter(values.iter().map(|(name, value)| (*name, value.value())));
    format(id, Some(&values)).into_owned()
}
