//! Why there is no plan, and why an option was not understood. This is the only file of `plan` that has wording.

use crate::analysis::error::QueryError;
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words::{self, text};

/// How much of a task's name a refusal quotes.
const MAX_QUOTED_CHARS: usize = 60;

pub fn no_work() -> QueryError {
    QueryError::new(text!(plan_error_no_work))
}

pub fn no_task_passes() -> QueryError {
    QueryError::new(text!(plan_error_no_task_passes))
}

/// The two tasks measure their work in different ways.
pub fn mixed_units(one: &str, other: &str) -> QueryError {
    let quoted = |task: &str| excerpt(task.as_bytes(), MAX_QUOTED_CHARS);
    QueryError(text!(plan_error_mixed_units, one = quoted(one), other = quoted(other)))
}

pub fn too_few_rows_to_fit(needed: usize, found: usize) -> QueryError {
    QueryError(text!(plan_error_too_few_rows_to_fit, needed, found))
}

pub fn too_many_tasks() -> QueryError {
    QueryError(text!(plan_error_too_many_tasks, limit = limits::PLANNED))
}

pub fn too_many_attempts() -> QueryError {
    QueryError(text!(plan_error_too_many_attempts, limit = limits::PLANNED))
}

pub fn too_many_attempts_on_nodes() -> QueryError {
    QueryError(text!(plan_error_too_many_attempts_on_nodes, limit = limits::PLANNED))
}

pub fn no_machines() -> QueryError {
    QueryError::new(text!(plan_error_no_machines))
}

pub fn no_tasks_for_machines() -> QueryError {
    QueryError::new(text!(plan_error_no_tasks_for_machines))
}

pub fn repeated_machine(name: &str) -> QueryError {
    QueryError(text!(plan_error_repeated_machine, name))
}

pub fn pool_too_large(tasks: usize, machines: usize) -> QueryError {
    let max_tasks = limits::PLANNED;
    let max_pairs = limits::PLACEMENTS;
    QueryError(text!(plan_error_pool_too_large, tasks, machines, max_tasks, max_pairs))
}

pub fn expected_strategy(keys: &[&str]) -> String {
    text!(plan_expected_strategy, keys = words::list(keys))
}

pub fn expected_workers() -> String {
    text!(plan_expected_workers, limit = limits::RESOURCES)
}

pub fn expected_weight() -> String {
    text!(plan_expected_weight).to_owned()
}

pub fn expected_weights(count: usize) -> String {
    text!(plan_expected_weights, count)
}
