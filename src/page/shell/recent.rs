//! The data sets that this browser has saved.

use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::words;
use wasm_bindgen::JsValue;

use super::parts::plain;
use crate::data::Data;
use crate::data::store::{self, Record};

#[component]
pub fn Recent() -> impl IntoView {
    let (data, records) = (expect_context::<Data>(), RwSignal::new_local(Vec::<Record>::new()));
    let forget = move |gone: Vec<Record>| {
        spawn_local(async move {
            for record in gone {
                // What could not be forgotten stays in the list.
                let _ = store::forget(&record.id).await;
            }
            records.try_set(store::all().await.unwrap_or_default());
        })
    };
    forget(Vec::new());
    let row = move |(place, record): (usize, &Record)| {
        let this = move || records.read_untracked()[place].clone();
        let saved = js_sys::Date::new(&record.saved.into()).to_locale_string("en-GB", &JsValue::UNDEFINED);
        let origin = if record.from_link { " · from a link" } else { "" };
        let (title, about) = (
            plain(&record.title),
            format!("Saved {}, local time · {}{origin}", String::from(saved), words::bytes(record.snapshot.size())),
        );
        let label = format!("Forget {title}");
        view! {
            <li>
                <div><button class="link" on:click=move |_| data.reopen(this())>{title}</button><small>{about}</small></div>
                <button aria-label=label on:click=move |_| forget(vec![this()])>"Forget"</button>
            </li>
        }
    };
    view! {
        <Show when=move || !records.read().is_empty()>
            <div class="chart-head">
                <h3>"Recent, saved in this browser"</h3>
                <button class="quiet" on:click=move |_| forget(records.get_untracked())>"Forget all"</button>
            </div>
            <ul class="card rows" aria-label="Recent data sets">{move || records.read().iter().enumerate().map(row).collect_view()}</ul>
        </Show>
    }
}
