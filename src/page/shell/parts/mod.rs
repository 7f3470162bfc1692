//! Small pieces that several views use.

mod controls;
mod dialog;
mod nothing;
mod task_links;
mod text;
mod zone_select;

use leptos::prelude::*;
use runlens::Outcome;
use runlens::model::State;
use runlens::present::badges;

use crate::show::badge;
pub use controls::{apply, modes, on_shortcut};
pub use dialog::Dialog;
#[allow(unused_imports)] // TRANSITION
pub use nothing::{Missing, NothingToShow, Refused};
#[allow(unused_imports)] // TRANSITION
pub use task_links::{history_link, task_link};
pub use text::{plain, with_bold};
pub use zone_select::ZoneSelect;

// TRANSITION: callers move to `present::badges` and `show::Tiles`, and then these three go.
#[allow(dead_code)]
pub fn outcome_badge(outcome: Outcome) -> impl IntoView {
    badge(badges::outcome(outcome))
}

#[allow(dead_code)]
pub fn situation_badge(state: State) -> impl IntoView {
    badge(badges::situation(state))
}

#[allow(dead_code)]
pub fn tile(name: &'static str, value: String, note: String) -> impl IntoView {
    view! { <div class="card"><dt>{name}</dt><dd>{value}<small>{note}</small></dd></div> }
}
