//! Small pieces that several views use.

mod capacity;
mod controls;
mod dialog;
mod instant_select;
mod nothing;
mod popup;
mod task_links;
mod text;
mod zone_select;

pub use capacity::{CapacityField, CoresField};
pub use controls::{apply, modes, on_shortcut};
pub use dialog::Dialog;
pub use instant_select::InstantSelect;
pub use nothing::{Missing, NothingToShow, Refused};
pub use popup::Popup;
pub use task_links::{family_link, history_link, task_link};
pub use text::{plain, with_bold};
pub use zone_select::ZoneSelect;
