//! Small pieces that several views use.

mod controls;
mod dialog;
mod nothing;
mod task_links;
mod text;
mod zone_select;

use leptos::prelude::*;

pub use controls::{apply, modes, on_shortcut};
pub use dialog::Dialog;
pub use nothing::{Missing, NothingToShow, Refused};
pub use task_links::{history_link, task_link};
pub use text::{plain, with_bold};
pub use zone_select::ZoneSelect;

// TRANSITION: callers move to `show::Tiles`, and then this goes.
#[allow(dead_code)]
pub fn tile(name: &'static str, value: String, note: String) -> impl IntoView {
    view! { <div class="card"><dt>{name}</dt><dd>{value}<small>{note}</small></dd></div> }
}
