//! Finds the format of some content, and has that format's reader read it.

mod nothing_found;
pub mod table;
pub mod text;
