//! Runlens turns job scheduler logs into timelines, durations and reports.
//!
//! ```
//! use runlens::{Engine, Filter, Output, ReadOptions, Report, Zone};
//!
//! let log = r#"{"time":"2021-01-01T04:51:15Z","data":{"command":"submit","ecf_name":"/s/t","ecf_date":"20210101"}}"#;
//! let sources = runlens::read("log.ndjson", log.as_bytes(), &ReadOptions::default());
//! let engine = Engine::new(sources.into_iter().collect::<Result<_, _>>()?);
//! let mut csv = Vec::new();
//! engine.report(Report::Runs, &Filter::default(), Zone::UTC, Output::Csv, &mut csv)?;
//! assert!(String::from_utf8(csv)?.contains("/s/t,2021-01-01,1,2021-01-01T04:51:15Z,,,submitted"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library reads no clock, opens no file and knows no browser. From bytes to chart:
//!
//! | Module | Its job |
//! |---|---|
//! | `model` | The nouns: times, names, events, attempts, `Runs`, problems. |
//! | `read` | A file's bytes → a `Source` for each thing in it. |
//! | `cluster` | Requests to Elasticsearch or OpenSearch, and their replies → a `Source`. Others carry them. |
//! | `load` | Sources → `Runs`: pair events into attempts, drop repeats, join what two files both tell. |
//! | `analysis` | `Runs` → what a view shows. |
//! | `plan` | A list of work, or `Runs` → who should run what. |
//! | `simulate` | A scenario → a dispatch table. Pilots' scripts → what other timeouts would cost. |
//! | `job` | The long work of those two, as it goes to a worker. |
//! | `query`, `engine` | What may be asked, and the holder of the data that answers. |
//! | `report` | The command line's tables. |
//! | `view` | The page's state, and its form as a link. |
//! | `pack` | The data, or the part that a view shows, as a snapshot or a link, and back. |
//! | `chart` | An answer → shapes on any plotters backend, and what is under the pointer. |
//! | `cores` | The same work for many tasks, on several threads outside the browser. |
//! | `sorting` | Sorts that are compiled once, to keep the download small. |
//! | `words` | Figures as people write them. |
//!
//! Only what is documented here is stable. The hidden modules serve the page, and change with it.

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod chart;
#[doc(hidden)]
pub mod cluster;
mod cores;
mod engine;
#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod limits;
mod load;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod pack;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod query;
mod read;
mod report;
#[doc(hidden)]
pub mod simulate;
#[doc(hidden)]
pub mod sorting;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod words;

pub use analysis::compare::{CompareOptions, Period};
pub use analysis::filter::Filter;
pub use engine::Engine;
pub use model::{Day, Outcome, Role, Source, Zone};
pub use pack::PackOptions;
pub use plan::{PlanOptions, Strategy, Weights, Workers};
#[doc(hidden)]
pub use query::Unanswerable;
pub use read::{DateOrder, DayStart, DecimalMark, Doubt, Encoding, ReadOptions, Refusal, is_hidden, read, read_file};
#[doc(hidden)]
pub use read::{pieces, quick_path_agrees, read_plain};
#[doc(hidden)]
pub use report::{BYTE_ORDER_MARK, texts_as_csv};
pub use report::{DispatchOptions, Output, Report, ReportError, Reported};
pub use simulate::{Length, PilotRules, SimulateOptions, SimulatedTable};
