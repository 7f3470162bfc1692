//! The controls of the what-if, and its verdict.

use leptos::prelude::*;
use runlens::analysis::speed_up::{Adjustment, ChangeKind, TaskChange};
use runlens::present::speed_up::what_if;
use runlens::words::text;

use super::{Advised, SUGGESTIONS};
use crate::address::Address;
use crate::reactive::memo;
use crate::shell::parts::apply;

#[component]
pub fn Changes(advice: Advised) -> impl IntoView {
    let address = expect_context::<Address>();
    // The rows are built again only when their number changes, so that a field keeps the focus as it is edited.
    let count = address.part(|view| view.changes.len());
    let add = move |_| {
        if let Some(advice) = advice.get_untracked() {
            address.go(|view| view.changes.push(advice.next_change(&view.changes)));
        }
    };
    let verdict = move || advice.get().map(|advice| what_if::sentence(&advice.what_if, &advice.basis));
    let warning = move || {
        let idle = what_if::idle_changes(&advice.get()?.what_if);
        (!idle.is_empty()).then(|| view! { <p class="notice warning">{idle}</p> })
    };
    let hint = move || advice.get()?.what_if.on_time.is_none().then_some(text!(speed_up_no_deadline));
    view! {
        <section class="card wide settings" aria-label=text!(speed_up_what_if)>
            <div class="chart-head">
                <h3>{text!(speed_up_what_if)}</h3>
                <button on:click=add>{text!(speed_up_add_change)}</button>
            </div>
            {move || (0..count.get()).map(|index| view! { <ChangeFields index /> }).collect_view()}
            {warning}
            <div>
                <p class="verdict" role="status">{verdict}</p>
                <p class="hint">{hint}</p>
            </div>
        </section>
    }
}

#[component]
fn ChangeFields(index: usize) -> impl IntoView {
    let address = expect_context::<Address>();
    let change = address.part(move |view| view.changes.get(index).cloned());
    let tasks = move || change.get().map(|change| change.tasks).unwrap_or_default();
    let kind = memo(move || change.get().map_or(ChangeKind::Faster, |change| change.adjustment.kind()));
    let size = move || change.get().map(|change| change.adjustment.size().to_string()).unwrap_or_default();
    let edit =
        move |edit: &dyn Fn(&mut TaskChange)| address.go(|view| view.changes.get_mut(index).into_iter().for_each(edit));

    let set_tasks = move |event| {
        apply(&event, |typed| {
            let typed = Some(typed.trim()).filter(|typed| !typed.is_empty()).ok_or(text!(speed_up_expected_tasks))?;
            edit(&|change| change.tasks = typed.to_owned());
            Ok(())
        })
    };
    let set_kind = move |event| {
        if let Some(&kind) = event_target_value(&event).parse().ok().and_then(|place: usize| ChangeKind::ALL.get(place))
        {
            edit(&|change| change.adjustment = Adjustment::new(kind, change.adjustment.size().ceil() as u32));
        }
    };
    let set_size = move |event| {
        apply(&event, |typed| {
            let kind = kind.get_untracked();
            let most = kind.max_size();
            let size = typed.trim().parse().ok().filter(|size| (1..=most).contains(size));
            let size = size.ok_or_else(|| text!(speed_up_expected_amount, most))?;
            edit(&|change| change.adjustment = Adjustment::new(kind, size));
            Ok(())
        })
    };
    let remove = move |_| {
        if change.read_untracked().is_some() {
            address.go(|view| drop(view.changes.remove(index)));
        }
    };
    let remove_label = move || text!(speed_up_remove_change, tasks = tasks());
    let option = move |own: ChangeKind| {
        view! { <option value=own as usize prop:selected=move || kind.get() == own>{own.title()}</option> }
    };
    let unit =
        move || if kind.get().moves_start() { text!(speed_up_field_minutes) } else { text!(speed_up_field_percent) };
    view! {
        <div class="fields">
            <label class="wide">
                {text!(speed_up_field_tasks)}
                <input list=SUGGESTIONS spellcheck="false" prop:value=tasks on:change=set_tasks />
            </label>
            <label>
                {text!(speed_up_field_kind)}
                <select on:change=set_kind>{ChangeKind::ALL.map(option)}</select>
            </label>
            <label>
                {unit}
                <input class="figure" type="number" min="1" prop:value=size on:change=set_size />
            </label>
            <button class="icon" aria-label=remove_label title=remove_label on:click=remove>"×"</button>
        </div>
    }
}
