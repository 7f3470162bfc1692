//! Why a value cannot be parsed.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueError {
    NotATime,
    NotALength,
    NotANumber,
    /// It is like `03/04/2026`, and the file has not shown whether the day or the month comes first.
    AmbiguousDate,
    /// It is like `1,250`, and the file has not shown whether a comma marks decimals or thousands.
    AmbiguousComma,
}
