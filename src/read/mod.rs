//! Turns a file's bytes into a [`Source`](crate::model::Source) for each thing in it. The content decides the format.
//!
//! From the outside in:
//!
//! | Module | Its job |
//! |---|---|
//! | `archive` | Unpacks gzip, zip and xlsx, and decodes text |
//! | `pieces` | Splits a large file among workers |
//! | `detect` | Asks each format in turn whether the content is its own, and hands it to the first that says so |
//! | `formats` | The list of formats, and a file or folder for each |
//! | `description`, `reader` | What a format must say about itself |
//! | `columns` | Which column of a table of tasks holds what |
//! | `grid`, `json` | Find the rows of a table, and the records in a stream of JSON |
//! | `intake` | Collects what a reader finds, counts the damage, and holds the limits |
//! | `values` | Parses times, lengths of time and numbers |
//! | `lookahead`, `scan` | Buffer and search the bytes |
//!
//! No module imports one that imports it back, and `tests/library/layers.rs` holds that.

mod archive;
mod columns;
mod description;
mod detect;
mod error;
mod formats;
mod grid;
mod intake;
mod json;
mod length;
mod lookahead;
mod memory;
mod options;
pub mod pieces;
mod reader;
mod refusal;
mod repeated_names;
mod scan;
mod values;

pub(crate) use archive::Unpacker;
pub use archive::is_hidden;
pub use error::advice_for_too_much;
pub use formats::messages::agreement::quick_path_agrees;
pub(crate) use formats::messages::stream::{Hits, read_hits};
pub use formats::scenario;
pub(crate) use formats::slurm::state::{outcome_of as slurm_outcome, slurm_state};
pub use length::Length;
pub use options::{DateOrder, DayStart, DecimalMark, Encoding, ReadOptions, Settings};
pub use refusal::{Doubt, Refusal};
pub(crate) use repeated_names::warn_of_repeated_names;
pub use values::times::parse_moment;
