//! What one value shows of a convention of its file, such as the decimal mark.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence<T> {
    /// The value has nothing to do with the convention.
    None,
    /// The value depends on the convention, and fits either.
    Ambiguous,
    /// The value fits only this one.
    Shows(T),
}
