//! A modal dialog.

use leptos::html;
use leptos::prelude::*;
use runlens::words::text;

use crate::reactive::effect;

/// Its content is built anew each time that it opens.
#[component]
pub fn Dialog(title: &'static str, open: RwSignal<bool>, children: ChildrenFn) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    effect(move || {
        let Some(dialog) = dialog.get() else { return };
        if open.get() {
            let _ = dialog.show_modal();
        } else {
            dialog.close();
        }
    });
    view! {
        <dialog node_ref=dialog aria-label=title on:close=move |_| open.set(false)>
            <div class="dialog-head">
                <h2>{title}</h2>
                <button on:click=move |_| open.set(false)>{text!(shell_close)}</button>
            </div>
            {move || open.get().then(|| children())}
        </dialog>
    }
}
