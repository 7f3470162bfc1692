//! Asks what a file cannot say about itself. The answer goes to every file with the same question.

use std::mem::discriminant;

use leptos::prelude::*;
use runlens::read::Doubt;
use runlens::{DateOrder, DecimalMark, Encoding, ReadOptions, Refusal};

use super::picker::{ColumnPicker, first_rows};
use crate::data::Data;
use crate::shell::parts::plain;

const ENCODINGS: [(&str, &str); 10] = [
    ("utf-8", "UTF-8"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("gb18030", "Chinese, simplified"),
    ("big5", "Chinese, traditional"),
    ("shift_jis", "Japanese"),
    ("euc-kr", "Korean"),
    ("utf-16le", "UTF-16, little-endian"),
    ("utf-16be", "UTF-16, big-endian"),
];

#[component]
pub fn Question(refusal: Refusal) -> impl IntoView {
    let data = expect_context::<Data>();
    let kind = refusal.doubt.as_ref().map(discriminant);
    let answer = move |edit: &dyn Fn(&mut ReadOptions)| {
        data.answer(|other| other.doubt.as_ref().map(discriminant) == kind, edit)
    };
    let option = move |text: &'static str, edit: fn(&mut ReadOptions)| view! { <button on:click=move |_| answer(&edit)>{text}</button> };
    let form = match refusal.doubt {
        Some(Doubt::WhichColumns(preview)) => view! { <ColumnPicker preview=*preview /> }.into_any(),
        Some(Doubt::NoHeader(rows)) => {
            let named = move |columns: Vec<String>| answer(&|answers| answers.columns.clone_from(&columns));
            view! { <ColumnNames rows on_named=Callback::new(named) /> }.into_any()
        }
        Some(Doubt::DateOrder) => view! {
            <div class="actions">
                {option("Day first: 03/04 is 3 April", |answers| answers.date_order = Some(DateOrder::DayFirst))}
                {option("Month first: 03/04 is March 4", |answers| answers.date_order = Some(DateOrder::MonthFirst))}
            </div>
        }
        .into_any(),
        Some(Doubt::DecimalMark) => view! {
            <div class="actions">
                {option("Decimals: 1,250 is one and a quarter", |answers| answers.decimal_mark = Some(DecimalMark::Comma))}
                {option("Thousands: 1,250 is 1250", |answers| answers.decimal_mark = Some(DecimalMark::Point))}
            </div>
        }
        .into_any(),
        Some(Doubt::Encoding) | None => {
            let choose = move |encoding: Option<Encoding>| answer(&|answers| answers.encoding.clone_from(&encoding));
            view! { <div class="actions"><EncodingSelect chosen="utf-8".to_owned() on_change=Callback::new(choose) /></div> }.into_any()
        }
    };
    view! { <div class="question"><p><strong>{plain(&refusal.file)}": "</strong>{refusal.cause}</p>{form}</div> }
}

#[component]
fn ColumnNames(rows: Vec<Vec<String>>, on_named: Callback<Vec<String>>) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let names =
        Memo::new(move |_| text.read().split([',', '|']).map(|name| name.trim().to_owned()).collect::<Vec<_>>());
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let header = move || {
        (0..width)
            .map(|column| {
                names.read().get(column).filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| "?".to_owned())
            })
            .collect()
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        on_named.run(names.get());
    };
    view! {
        {move || first_rows(header(), &rows, |_| None)}
        <form class="fields" on:submit=submit>
            <label class="wide">
                "Column names in order, with commas between. For sacct, what came after --format"
                <input required spellcheck="false" placeholder="JobID,JobName,State,Submit,Start,End" on:input=move |event| text.set(event_target_value(&event)) />
            </label>
            <button class="primary">"Read the file"</button>
        </form>
    }
}

#[component]
pub fn EncodingSelect(chosen: String, on_change: Callback<Option<Encoding>>) -> impl IntoView {
    let option = |(label, name): (&'static str, &'static str)| view! { <option value=label selected=label == chosen>{name}</option> };
    view! {
        <select aria-label="Encoding" title="Encoding" on:change=move |event| on_change.run(event_target_value(&event).parse().ok())>
            {ENCODINGS.map(option).collect_view()}
        </select>
    }
}
