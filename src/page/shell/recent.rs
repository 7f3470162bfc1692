//! The list of the data sets that this browser has saved.

use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::words::{self, text};
use wasm_bindgen::JsValue;

use super::parts::plain;
use crate::data::Data;
use crate::data::store::{self, Record};
use crate::reactive::{Show, effect};

type Records = RwSignal<Vec<Record>, LocalStorage>;

#[component]
pub fn Recent() -> impl IntoView {
    let records: Records = RwSignal::new_local(Vec::new());
    let saving = expect_context::<Data>().saving;
    // Files that wait for an answer are saved while this list is shown, so it is read again after each save.
    effect(move || {
        saving.track();
        spawn_local(refresh(records));
    });
    let rows = move || records.get().into_iter().map(|record| row(record, records)).collect_view();
    let forget_all = move |_| spawn_local(refresh_after(store::forget_all(), records));
    view! {
        <Show when=move || !records.read().is_empty()>
            <div class="chart-head">
                <h3>{text!(recent_title)}</h3>
                <button class="quiet" on:click=forget_all>{text!(recent_forget_all)}</button>
            </div>
            <ul class="card rows" aria-label=text!(recent_list)>{rows}</ul>
        </Show>
    }
}

fn row(record: Record, records: Records) -> impl IntoView {
    let data = expect_context::<Data>();
    let title = plain(&record.title.to_string());
    let details = details(&record);
    let names = Some(record.names.to_string()).filter(|names| !names.is_empty());
    // The user may insist only once they have been told.
    let is_open = store::is_open_in_another_tab(&record);
    let (forget_text, forget_label) = if is_open {
        (text!(recent_forget_anyway), text!(recent_forget_one_anyway, title))
    } else {
        (text!(recent_forget), text!(recent_forget_one, title))
    };
    let record = StoredValue::new_local(record);
    let forget = move |_| {
        let record = record.get_value();
        spawn_local(refresh_after(async move { store::forget(&record, is_open).await }, records));
    };
    view! {
        <li>
            <div>
                <button class="link" on:click=move |_| data.reopen(record.get_value())>{title}</button>
                {names.map(|names| view! { <small>{plain(&names)}</small> })}
                <small>{details}</small>
                {is_open.then(|| view! { <small>{text!(recent_open_elsewhere)}</small> })}
            </div>
            <button aria-label=forget_label on:click=forget>{forget_text}</button>
        </li>
    }
}

fn details(record: &Record) -> String {
    let saved_at = js_sys::Date::new(&record.saved_at.into());
    let time = String::from(saved_at.to_locale_string(text!(recent_time_locale), &JsValue::UNDEFINED));
    let size = words::bytes(record.bytes());
    if record.from_link { text!(recent_details_of_link, time, size) } else { text!(recent_details, time, size) }
}

/// A record that cannot be deleted stays in the list, which says enough.
async fn refresh_after(deleting: impl Future<Output = Result<(), JsValue>>, records: Records) {
    let _ = deleting.await;
    refresh(records).await;
}

async fn refresh(records: Records) {
    records.try_set(store::recent().await.unwrap_or_default());
}
