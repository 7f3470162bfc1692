//! Asks what a file cannot say about itself. The answer is for that file, unless the user extends it to others.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use runlens::model::ColumnChoice;
use runlens::read::{Doubt, Settings};
use runlens::sources::{Kind, Listed, SourceId, State};
use runlens::words::text;
use runlens::{DateOrder, DecimalMark};

use super::picker::{ColumnPicker, Heading, first_rows};
use super::settings::EncodingSelect;
use super::{about_file, why_not_loaded};
use crate::data::Data;
use crate::reactive::memo;

/// An example of what to type. These are sacct's own names of fields.
const EXAMPLE_COLUMNS: &str = "JobID,JobName,State,Submit,Start,End";

/// The source that is asked about, and the others that wait with the same question.
#[derive(Clone, Copy)]
struct Asked {
    data: Data,
    source: StoredValue<Listed>,
    others: StoredValue<Vec<SourceId>>,
    is_for_all: RwSignal<bool>,
}

impl Asked {
    fn ids(self) -> Vec<SourceId> {
        let mut ids = if self.is_for_all.get_untracked() { self.others.get_value() } else { Vec::new() };
        ids.insert(0, self.source.read_value().id.clone());
        ids
    }

    fn answer(self, edit: &dyn Fn(&mut Settings)) {
        let source = self.source.get_value();
        self.data.correct(&self.ids(), &|id, settings| {
            // The question may have come of a correction that is not in force yet.
            if *id == source.id {
                settings.clone_from(&source.settings);
            }
            edit(settings);
        });
    }

    fn button(self, label: &'static str, edit: fn(&mut Settings)) -> impl IntoView {
        view! { <button on:click=move |_| self.answer(&edit)>{label}</button> }
    }
}

#[component]
pub fn Question(source: Listed) -> impl IntoView {
    let data = expect_context::<Data>();
    let listed = data.listed.get_untracked();
    let others = listed.iter().filter(|other| other.id != source.id && other.asks_the_same_as(&source));
    let others = Vec::from_iter(others.map(|other| other.id.clone()));
    let count = others.len();
    let is_skippable = listed.iter().any(|own| own.id == source.id && matches!(own.state, State::Waiting(_)));
    let about = about_file(&source.name, &why_not_loaded(&source));
    let asked = Asked {
        data,
        source: StoredValue::new(source.clone()),
        others: StoredValue::new(others),
        is_for_all: RwSignal::new(false),
    };
    let for_all = (count > 0).then(|| {
        let tick = move |event| asked.is_for_all.set(event_target_checked(&event));
        view! { <label class="for-all"><input type="checkbox" prop:checked=asked.is_for_all on:change=tick />{text!(question_for_all, count)}</label> }
    });
    let skip = is_skippable.then(|| {
        actions(
            view! { <button on:click=move |_| data.set_skipped(&asked.ids(), true)>{text!(question_skip)}</button> },
        )
    });
    view! {
        <div class="question">
            <p>{about}</p>
            {for_all}
            {form(asked, source)}
            {skip}
        </div>
    }
}

fn form(asked: Asked, source: Listed) -> AnyView {
    let doubt = match source.state {
        State::Rival(kind) => return rivalry_buttons(asked, kind),
        State::Waiting(refusal) => refusal.doubt,
        _ => None,
    };
    match doubt {
        Some(Doubt::WhichColumns(preview)) => {
            let pick = move |choice: ColumnChoice| {
                asked.data.remember_columns(choice.clone());
                // The choice is remembered for this header, so it serves the tables that wait with it too.
                asked.is_for_all.set(true);
                asked.answer(&|settings| settings.columns = Some(choice.clone()));
            };
            view! { <ColumnPicker preview=*preview on_picked=Callback::new(pick) /> }.into_any()
        }
        Some(Doubt::NoHeader(rows)) => {
            let name = move |names: Vec<String>| asked.answer(&|settings| settings.column_names.clone_from(&names));
            view! { <ColumnNames rows given=source.settings.column_names on_named=Callback::new(name) /> }.into_any()
        }
        Some(Doubt::DateOrder) => actions([
            asked.button(text!(question_day_first), |settings| settings.date_order = Some(DateOrder::DayFirst)),
            asked.button(text!(question_month_first), |settings| settings.date_order = Some(DateOrder::MonthFirst)),
        ]),
        Some(Doubt::DecimalMark) => actions([
            asked.button(text!(question_decimal_comma), |settings| settings.decimal_mark = Some(DecimalMark::Comma)),
            asked.button(text!(question_decimal_point), |settings| settings.decimal_mark = Some(DecimalMark::Point)),
        ]),
        Some(Doubt::Encoding) | None => {
            let choose = move |encoding: Option<_>| asked.answer(&|settings| settings.encoding.clone_from(&encoding));
            let chosen = source.settings.encoding;
            view! { <div class="fields"><EncodingSelect chosen on_change=Callback::new(choose) /></div> }.into_any()
        }
    }
}

fn rivalry_buttons(asked: Asked, older: Kind) -> AnyView {
    let data = asked.data;
    let replace = if older == Kind::Saved { text!(question_replace_saved) } else { text!(question_replace_older) };
    actions(view! {
        <button class="primary" on:click=move |_| data.settle_rivalry(&asked.ids(), true)>{replace}</button>
        <button on:click=move |_| data.settle_rivalry(&asked.ids(), false)>{text!(question_keep_both)}</button>
        <button on:click=move |_| data.remove(&asked.ids())>{text!(question_leave_out)}</button>
    })
}

fn actions(controls: impl IntoView + 'static) -> AnyView {
    view! { <div class="actions">{controls}</div> }.into_any()
}

/// Asks for the names of the columns of a file that has no header, and shows them over its first rows.
#[component]
fn ColumnNames(rows: Vec<Vec<String>>, given: Vec<String>, on_named: Callback<Vec<String>>) -> impl IntoView {
    let given = given.join(",");
    let typed = RwSignal::new(given.clone());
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
                <input required spellcheck="false" placeholder=EXAMPLE_COLUMNS prop:value=given on:input=edit />
            </label>
            <button class="primary">{text!(question_read_file)}</button>
        </form>
    }
}
