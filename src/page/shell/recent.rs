//! The list of the data sets that this browser has saved.

use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::words::{self, text};
use wasm_bindgen::JsValue;

use super::parts::plain;
use crate::data::Data;
use crate::data::store::{self, Record};
use crate::reactive::Show;

type Records = RwSignal<Vec<Record>, LocalStorage>;

#[component]
pub fn Recent() -> impl IntoView {
    let records: Records = RwSignal::new_local(Vec::new());
    spawn_local(refresh(records));
    let rows = move || records.get().into_iter().map(|record| row(record, records)).collect_view();
    let forget_all = move |_| spawn_local(forget(records.get_untracked(), records));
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
    let title = plain(&record.title);
    let details = details(&record);
    let names = (!record.names.is_empty()).then(|| view! { <small>{plain(&record.names)}</small> });
    let forget_label = text!(recent_forget_one, title);
    let record = StoredValue::new_local(record);
    view! {
        <li>
            <div>
                <button class="link" on:click=move |_| data.reopen(record.get_value())>{title}</button>
                {names}
                <small>{details}</small>
            </div>
            <button aria-label=forget_label on:click=move |_| spawn_local(forget(vec![record.get_value()], records))>
                {text!(recent_forget)}
            </button>
        </li>
    }
}

fn details(record: &Record) -> String {
    let saved_at = js_sys::Date::new(&record.saved_at.into());
    let time = String::from(saved_at.to_locale_string(text!(recent_time_locale), &JsValue::UNDEFINED));
    let size = words::bytes(record.bytes());
    if record.from_link { text!(recent_details_of_link, time, size) } else { text!(recent_details, time, size) }
}

async fn forget(unwanted: Vec<Record>, records: Records) {
    for record in unwanted {
        // A record that cannot be deleted stays in the list, which says enough.
        let _ = store::forget(&record).await;
    }
    refresh(records).await;
}

async fn refresh(records: Records) {
    records.try_set(store::recent().await.unwrap_or_default());
}
