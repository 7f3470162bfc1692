//! Failures by reason, as a panel of Overview and of Task.

use leptos::prelude::*;
use runlens::analysis::keys::TaskKey;
use runlens::analysis::reasons::ReasonsQuery;
use runlens::present::reasons;

use crate::address::Address;
use crate::ask::use_answer;
use crate::reactive::{Show, memo};
use crate::show::TablePanel;

/// It shows nothing if nothing failed.
#[component]
pub fn ReasonsPanel(
    /// A task or a family. Without one, the panel is about all that passes the filter.
    #[prop(optional)]
    task: Option<TaskKey>,
) -> impl IntoView {
    let address = expect_context::<Address>();
    let heading = task.as_ref().map(|task| task.path.clone());
    let answer =
        use_answer(move || Some(ReasonsQuery { filter: address.view.read().filter.clone(), task: task.clone() }));
    let table = memo(move || {
        let mut table = reasons::table(&*answer.get()?, &address.view.read().scope())?;
        table.caption.context.extend(heading.clone());
        Some(table)
    });
    view! {
        <Show when=move || table.read().is_some()>
            <TablePanel table class="wide reasons" />
        </Show>
    }
}
