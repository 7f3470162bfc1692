//! What Runlens refuses to read or work out. `docs/formats.md` states the same figures.

pub const RECORD_BYTES: usize = 1 << 20;
pub const JSON_DEPTH: usize = 64;
/// A file must show its format within this much of its start.
pub const SNIFF_BYTES: usize = 1 << 20;
/// Nodes in one list, and pending elements of one array job.
pub const LIST_ITEMS: usize = 100_000;
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
/// Wasm memory ends at 4 GiB.
pub const ATTEMPTS: usize = if IN_BROWSER { 10_000_000 } else { 20_000_000 };
/// What the browser's engine can put together, in bytes of packed sources.
pub const PACKED_BYTES: f64 = 1e9;
/// Archives within archives.
pub const NESTING: usize = 4;
/// What cannot be streamed: a zip inside another file or from a pipe, and a workbook's shared texts.
pub const UNSTREAMED_BYTES: u64 = 256 << 20;
/// Resources in Balance, and workers in a plan.
pub const RESOURCES: usize = 1_000_000;
/// Pairs of an attempt and a resource in Balance, and of a task and a machine in a plan.
pub const PLACEMENTS: usize = 100_000_000;
/// Rows in a list, and tasks in a plan.
pub const PLANNED: usize = 1_000_000;
/// Tasks in a simulation.
pub const SIMULATED: usize = 2_000_000;
/// Servers, downtimes and kinds of work in a scenario.
pub const SCENARIO_ROWS: usize = 200;
/// What a link unpacks to.
pub const LINK_BYTES: u64 = 64_000_000;
/// What a snapshot unpacks to.
pub const SNAPSHOT_BYTES: u64 = 2_000_000_000;
