//! The table of all tasks, a page at a time.

use leptos::prelude::*;
use runlens::analysis::keys::TaskKey;
use runlens::present::chart::Sparkline;
use runlens::present::task;

use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::Legend;
use crate::data::Data;
use crate::reactive::{Show, memo};
use crate::show::{Pager, TablePanel};

/// `shown_task` is the one whose history stands above the table. Its row is marked.
#[component]
pub fn AllTasks(shown_task: Memo<Option<TaskKey>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let is_cyclic = expect_context::<Data>().summary.get_untracked().is_some_and(|summary| summary.cyclic);
    let page = use_answer(move || Some(address.view.read().tasks_query()));
    let zone = address.part(|view| view.zone);
    let table = memo(move || {
        // Of the scope, only the zone shows. Following the filter too would draw the old rows once more.
        zone.track();
        let scope = address.view.read_untracked().scope();
        Some(task::all_tasks_table(&*page.get()?, shown_task.get().as_ref(), is_cyclic, &scope))
    });
    let part = memo(move || page.get().map(|page| task::part(&page)).unwrap_or_default());
    let has_tasks = move || part.get().total_rows > 0;
    view! {
        <Show when=has_tasks>
            <TablePanel table class="all-tasks">
                <Legend keys=Sparkline::legend() />
                <Pager part />
            </TablePanel>
        </Show>
    }
}
