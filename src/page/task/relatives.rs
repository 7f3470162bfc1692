//! The links from a task or a family to those above and below it.

use leptos::prelude::*;
use runlens::analysis::history::{History, Members};
use runlens::analysis::keys::TaskKey;
use runlens::words::text;

use crate::address::Address;
use crate::shell::parts::plain;

/// The path, in which each family is a link. A task with a mere name has a link to its group.
pub fn heading(history: &History) -> impl IntoView + use<> {
    let (families, name) = history.task.split();
    let root = (!families.is_empty()).then_some("/");
    let links = history.task.families().into_iter().map(|family| (link(family), "/")).collect_view();
    let group =
        history.group.clone().map(|group| view! { <p class="relatives">{text!(task_group)}" "{link(group)}</p> });
    view! {
        <h2><span class="muted">{root}{links}</span>{plain(name)}</h2>
        {group}
    }
}

pub fn children(members: &Members) -> impl IntoView + use<> {
    let links = members.children.iter().map(|child| (" ", link(child.clone()))).collect_view();
    let more = members.children_left_out;
    let more = (more > 0).then(|| text!(task_more_children, more));
    view! { <p class="relatives">{text!(task_children)}{links}" "{more}</p> }
}

fn link(target: TaskKey) -> AnyView {
    let address = expect_context::<Address>();
    let name = plain(target.split().1);
    let href = move || address.href_after(|view| view.open_task(target.clone()));
    view! { <a href=href>{name}</a> }.into_any()
}
