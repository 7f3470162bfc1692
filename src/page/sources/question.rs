//! Asks what a file cannot say about itself. The answer goes to every file with the same kind of question.

use std::mem::discriminant;

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use runlens::read::Doubt;
use runlens::words::text;
use runlens::{DateOrder, DecimalMark, Encoding, ReadOptions, Refusal};

use super::about_file;
use super::picker::{ColumnPicker, Heading, first_rows};
use crate::data::Data;
use crate::reactive::memo;

/// An example of what to type. These are sacct's own names of fields.
const EXAMPLE_COLUMNS: &str = "JobID,JobName,State,Submit,Start,End";

#[component]
pub fn Question(refusal: Refusal) -> impl IntoView {
    let data = expect_context::<Data>();
    let kind = refusal.doubt.as_ref().map(discriminant);
    let answer = move |edit: &dyn Fn(&mut ReadOptions)| {
        data.answer(|other| other.doubt.as_ref().map(discriminant) == kind, edit)
    };
    let button = move |label: &'static str, edit: fn(&mut ReadOptions)| {
        view! { <button on:click=move |_| answer(&edit)>{label}</button> }
    };
    let form = match refusal.doubt {
        Some(Doubt::WhichColumns(preview)) => view! { <ColumnPicker preview=*preview /> }.into_any(),
        Some(Doubt::NoHeader(rows)) => {
            let name = move |columns: Vec<String>| answer(&|answers| answers.columns.clone_from(&columns));
            view! { <ColumnNames rows on_named=Callback::new(name) /> }.into_any()
        }
        Some(Doubt::DateOrder) => actions([
            button(text!(question_day_first), |answers| answers.date_order = Some(DateOrder::DayFirst)),
            button(text!(question_month_first), |answers| answers.date_order = Some(DateOrder::MonthFirst)),
        ]),
        Some(Doubt::DecimalMark) => actions([
            button(text!(question_decimal_comma), |answers| answers.decimal_mark = Some(DecimalMark::Comma)),
            button(text!(question_decimal_point), |answers| answers.decimal_mark = Some(DecimalMark::Point)),
        ]),
        Some(Doubt::Encoding) | None => {
            let choose = move |encoding: Option<Encoding>| answer(&|answers| answers.encoding.clone_from(&encoding));
            actions(view! { <EncodingSelect chosen="utf-8".to_owned() on_change=Callback::new(choose) /> })
        }
    };
    view! {
        <div class="question">
            <p>{about_file(&refusal.file, &refusal.cause)}</p>
            {form}
        </div>
    }
}

fn actions(controls: impl IntoView + 'static) -> AnyView {
    view! { <div class="actions">{controls}</div> }.into_any()
}

/// Asks for the names of the columns of a file that has no header, and shows them over its first rows.
#[component]
fn ColumnNames(rows: Vec<Vec<String>>, on_named: Callback<Vec<String>>) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let names = memo(move || Vec::from_iter(typed.read().split([',', '|']).map(|name| name.trim().to_owned())));
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let heading = move |column: usize| {
        let name = names.read().get(column).filter(|name| !name.is_empty()).cloned();
        Heading { name: name.unwrap_or_else(|| "?".to_owned()), role: None }
    };
    let edit = move |event| typed.set(event_target_value(&event));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        on_named.run(names.get());
    };
    view! {
        {move || first_rows((0..column_count).map(heading).collect(), &rows)}
        <form class="fields" on:submit=submit>
            <label class="wide">
                {text!(question_column_names)}
                <input required spellcheck="false" placeholder=EXAMPLE_COLUMNS on:input=edit />
            </label>
            <button class="primary">{text!(question_read_file)}</button>
        </form>
    }
}

#[component]
pub fn EncodingSelect(
    /// The standard label of the encoding to show as chosen, such as `utf-8`.
    chosen: String,
    on_change: Callback<Option<Encoding>>,
) -> impl IntoView {
    let encodings = [
        ("utf-8", text!(question_encoding_utf_8)),
        ("windows-1252", text!(question_encoding_western)),
        ("windows-1250", text!(question_encoding_central)),
        ("windows-1251", text!(question_encoding_cyrillic)),
        ("gb18030", text!(question_encoding_simplified)),
        ("big5", text!(question_encoding_traditional)),
        ("shift_jis", text!(question_encoding_japanese)),
        ("euc-kr", text!(question_encoding_korean)),
        ("utf-16le", text!(question_encoding_utf_16le)),
        ("utf-16be", text!(question_encoding_utf_16be)),
    ];
    let options = encodings.map(|(key, title)| view! { <option value=key selected=key == chosen>{title}</option> });
    let choose = move |event| on_change.run(event_target_value(&event).parse().ok());
    view! {
        <select aria-label=text!(question_encoding) title=text!(question_encoding) on:change=choose>
            {options.collect_view()}
        </select>
    }
}
