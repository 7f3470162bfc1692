//! Lets the user say what the words for a status mean that Runlens does not know.

use leptos::prelude::*;
use runlens::Outcome;
use runlens::model::StatusWord;
use runlens::words::{self, text};

use crate::data::Data;
use crate::shell::parts::plain;

#[component]
pub fn StatusWords(file: String, words: Vec<StatusWord>) -> impl IntoView {
    let select = |status: StatusWord| view! { <MeaningSelect file=file.clone() status /> };
    (!words.is_empty()).then(|| view! { <div class="fields">{words.into_iter().map(select).collect_view()}</div> })
}

/// A choice reads the file again.
#[component]
fn MeaningSelect(file: String, status: StatusWord) -> impl IntoView {
    let data = expect_context::<Data>();
    let StatusWord { word, meaning } = status;
    let title = text!(sources_status_means, word = plain(&word));
    let option = |outcome: Outcome| {
        view! { <option value=outcome.name() selected=meaning == Some(outcome)>{words::outcome(outcome)}</option> }
    };
    let options = Outcome::ALL.map(option).collect_view();
    let choose = move |event| {
        let meaning = event_target_value(&event).parse::<Outcome>().ok();
        data.read_again(
            |source| source.name == file,
            |answers| {
                answers.statuses.retain(|(other, _)| *other != word);
                answers.statuses.extend(meaning.map(|meaning| (word.clone(), meaning)));
            },
        );
    };
    view! {
        <label>
            {title.clone()}
            <select aria-label=title on:change=choose>
                <option value="" selected=meaning.is_none()>{words::DASH}</option>
                {options}
            </select>
        </label>
    }
}
