//! Tools that know nothing about schedulers.

pub mod limits;
pub mod progress;
pub mod sorting;
pub mod text;
pub(crate) mod threads;
pub mod zip;
