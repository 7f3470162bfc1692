//! What Runlens refuses to read or work out. `docs/formats.md` states the same figures.

/// The longest line, row or JSON record.
pub const RECORD_BYTES: usize = 1 << 20;
/// How deep JSON may be nested.
pub const JSON_DEPTH: usize = 64;
/// A file must show its format within this much of its start.
pub const SNIFF_BYTES: usize = 1 << 20;
/// The most nodes in one list, and the most pending elements of one array job.
pub const LIST_ITEMS: usize = 100_000;
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
/// The most attempts in a data set. A browser allows fewer, since wasm memory ends at 4 GiB.
pub const ATTEMPTS: usize = if IN_BROWSER { 10_000_000 } else { 20_000_000 };
/// The most bytes of packed sources that the browser's engine can put together.
pub const PACKED_BYTES: f64 = 1e9;
/// How deep archives may lie within archives.
pub const NESTING: usize = 4;
/// The largest input that must be held in memory: a zip inside another file or from a pipe, and a workbook's shared texts.
pub const UNSTREAMED_BYTES: u64 = 256 << 20;
/// The most resources in Balance, and the most workers in a plan.
pub const RESOURCES: usize = 1_000_000;
/// The most pairs of an attempt and a resource in Balance, and of a task and a machine in a plan.
pub const PLACEMENTS: usize = 100_000_000;
/// The most rows in a list, and the most tasks in a plan.
pub const PLANNED: usize = 1_000_000;
/// The most tasks in a simulation.
pub const SIMULATED: usize = 2_000_000;
/// The most servers, downtimes or kinds of work in a scenario.
pub const SCENARIO_ROWS: usize = 200;
/// The most deadlines in one file.
pub const DEADLINES: usize = 10_000;
/// Once deadlines have covered this many runs and searched tasks in all, further ones are refused.
pub const DEADLINE_STEPS: usize = 10_000_000;
/// The most that a link may unpack to.
pub const LINK_BYTES: u64 = 64_000_000;
/// The most that a snapshot may unpack to.
pub const SNAPSHOT_BYTES: u64 = 2_000_000_000;
