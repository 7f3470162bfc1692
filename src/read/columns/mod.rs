//! Which column of a table of tasks holds what, and what its statuses mean. `docs/tables.md` has the rules.

pub mod choose;
pub mod facts;
pub mod names;
pub mod status;
pub mod vocabulary;
pub mod work_order;
