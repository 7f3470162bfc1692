//! The small button in a panel's corner, which says how its figures are defined.

use leptos::prelude::*;
use runlens::words::text;

use crate::shell::parts::Popup;

/// [`Notes`](super::Notes) shows that of a caption, so only a panel without notes needs to call this itself.
pub fn definition(text: &'static str) -> Option<AnyView> {
    let popup = || view! { <Popup class="definition" icon_name=text!(define_button)><p>{text}</p></Popup> }.into_any();
    (!text.is_empty()).then(popup)
}
