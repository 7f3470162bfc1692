//! Tasks' paths as links.

use leptos::prelude::*;
use runlens::analysis::keys::TaskKey;
use runlens::view::{Page, View};
use runlens::words::text;

use super::plain;
use crate::address::Address;

/// A link to the view that `edit` makes. Inside an element of class `path`, it loses its start if it is too long.
pub fn task_link(task: &TaskKey, edit: impl Fn(&mut View) + Send + Sync + 'static) -> AnyView {
    let address = expect_context::<Address>();
    let (families, name) = task.split();
    let server = (!task.server.is_empty()).then(|| view! { <small>{plain(&task.server)}</small> });
    let scroll_to_top = |_| window().scroll_to_with_x_and_y(0.0, 0.0);
    view! {
        <bdi>
            <a href=move || address.href_after(&edit) title=plain(&task.path) on:click=scroll_to_top>
                <span class="muted">{plain(families)}</span>
                {plain(name)}
            </a>
            {server}
        </bdi>
    }
    .into_any()
}

/// A short link to a family's history, to stand beside its name.
pub fn family_link(family: TaskKey) -> AnyView {
    let address = expect_context::<Address>();
    let name = text!(task_open_family, family = plain(&family.path));
    let href = move || address.href_after(|view| view.open_task(family.clone()));
    // The style sheet shows `data-text`, which keeps that word out of the row's own text.
    view! { <a class="family-link" tabindex="-1" href=href aria-label=name data-text=text!(task_open_family_short)></a> }
        .into_any()
}

/// A link to the task's history. The table keeps its page, since the link may be in Task's own table.
pub fn history_link(task: &TaskKey) -> AnyView {
    let target = task.clone();
    task_link(task, move |view| {
        view.page = Page::Task;
        view.task = Some(target.clone());
        view.run = None;
    })
}
