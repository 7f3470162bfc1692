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
//! The library reads no clock, opens no file and knows no browser. Its modules are layers, and each imports only from
//! those listed before it:
//!
//! | Layer | Its job |
//! |---|---|
//! | `support` | Sorting, threads, limits, and making users' text safe to show |
//! | `model` | The nouns: times, attempts and their attributes, `Runs`, problems, scenarios |
//! | `words` | The catalogue of all wording, and figures and times as people write them |
//! | `read` | A file's bytes → a `Source` for each thing in it |
//! | `elastic` | Requests to Elasticsearch or OpenSearch, and their replies → a `Source` |
//! | `sources` | The files of a data set with their settings, and the steps of adding, correcting and removing them |
//! | `load` | Sources → `Runs`: pairs events into attempts, drops repeats, and merges what two files both tell |
//! | `analysis` | `Runs` → typed facts |
//! | `plan` | A list of work, or `Runs` → who should run what |
//! | `simulate` | A scenario → a dispatch table, pilots' scripts → what other timeouts would cost, and jobs → their queue on other cores |
//! | `view` | The page's state, and its form as an address |
//! | `pack` | The data, or the part that a view shows ↔ a snapshot or a link |
//! | `present` | Facts → sentences, tables and figures |
//! | `engine` | Holds the data, and answers queries, reports and long jobs |
//!
//! Only what is documented here is stable. The layers are public only because the page is a program of its own, and
//! they change with it.

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod elastic;
#[doc(hidden)]
pub mod engine;
mod load;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod pack;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod present;
#[doc(hidden)]
pub mod read;
#[doc(hidden)]
pub mod simulate;
#[doc(hidden)]
pub mod sources;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod words;

#[doc(inline)]
pub use {
    analysis::audit::DispatchOptions,
    analysis::compare::{CompareOptions, Period},
    analysis::condition::Condition,
    analysis::filter::Filter,
    analysis::speed_up::{SpeedUpOptions, TaskChange},
    analysis::usage::UsageOptions,
    engine::{Engine, Notice, NoticeExample, NoticeKind, Report, Reported, read, read_file},
    model::{Day, Outcome, OwnDeadline, Role, Source, Zone},
    pack::PackOptions,
    plan::{PlanOptions, Strategy, Weights, Workers},
    present::ReportError,
    present::report::{ReportOptions, ReportSection},
    present::table::Output,
    read::{DateOrder, DayStart, DecimalMark, Encoding, Length, ReadOptions, Refusal},
    simulate::queue::{QueueOptions, QueuePolicy},
    simulate::{PilotRules, SimulateOptions, SimulatedTable},
};
