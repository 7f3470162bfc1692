//! Task: one task's history, and the table of all tasks that leads into it.

mod all_tasks;
mod history;
mod relatives;

use leptos::prelude::*;
use runlens::words::text;

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::reactive::memo;
use crate::reasons::ReasonsPanel;
use crate::shell::parts::{NothingToShow, Refused};
use all_tasks::AllTasks;
use history::TaskHistory;

#[component]
pub fn TaskView() -> impl IntoView {
    let address = expect_context::<Address>();
    let (history, has_no_history) = split(use_answer(move || Some(address.view.read().history_query())));
    let zone = address.part(|view| view.zone);
    let chosen_task = address.part(|view| view.task.clone());
    let content = move || {
        let chosen_task = chosen_task.get();
        if let Some(history) = history.get() {
            // Of the scope, only the zone shows. Following the filter too would draw the old history once more.
            zone.track();
            let scope = address.view.read_untracked().scope();
            return Some(view! { <TaskHistory history scope was_chosen=chosen_task.is_some() /> }.into_any());
        }
        has_no_history.get().then(|| match chosen_task {
            Some(task) => view! { <Refused cause=text!(task_not_found, task = task.path) /> }.into_any(),
            None => view! { <NothingToShow /> }.into_any(),
        })
    };
    let shown_task = memo(move || history.get().map(|history| history.task.clone()));
    view! {
        {content}
        {move || shown_task.get().map(|task| view! { <ReasonsPanel task /> })}
        <AllTasks shown_task />
    }
}
