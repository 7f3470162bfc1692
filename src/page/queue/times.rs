//! Queue time by partition and size.

use leptos::prelude::*;
use runlens::present::queue::times as present;
use runlens::view::View;

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::reactive::{Show, memo};
use crate::show::TablePanel;

/// A wide card for a grid of panels. It is absent if no job has a queue time.
#[component]
pub fn QueueTimesPanel() -> impl IntoView {
    let address = expect_context::<Address>();
    let (times, _) = split(use_answer(move || Some(address.view.read().queue_times_query())));
    let scope = address.part(View::scope);
    let table = memo(move || Some(present::table(&*times.get()?, &scope.read())));
    view! {
        <Show when=move || times.read().is_some()>
            <TablePanel table class="figures wide" />
        </Show>
    }
}
