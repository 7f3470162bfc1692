//! One source in the list: its state, how it was read, what was wrong with it, and what can be done about it.

use leptos::prelude::*;
use runlens::Refusal;
use runlens::model::{Example, Phrase, Problem, Problems, SourceInfo};
use runlens::present::sources;
use runlens::read::Doubt;
use runlens::sources::{Kind, Listed, State};
use runlens::words::{self, text};

use super::settings::{source_settings, status_words};
use super::{Dialogs, why_not_loaded};
use crate::data::Data;
use crate::shell::files::open_picker_to_replace;
use crate::shell::parts::plain;

/// `info` is `None` unless the source is loaded.
pub fn source_card(source: &Listed, info: Option<&SourceInfo>) -> impl IntoView + use<> {
    let data = expect_context::<Data>();
    let badge = match source.state {
        State::Loaded(_) => None,
        State::Waiting(_) | State::Rival(_) => Some(("badge warning", text!(sources_state_waiting))),
        State::Refused(_) => Some(("badge failed", text!(sources_state_refused))),
        State::Skipped => Some(("badge", text!(sources_state_skipped))),
    };
    let is_gone = data.is_gone(source.id.input);
    let has_settings = !source.kind.is_of_cluster()
        && !is_gone
        && !matches!(source.state, State::Skipped | State::Rival(_))
        && info.is_none_or(|info| info.snapshot.is_none());
    let why_not = source.is_missing().then(|| view! { <p class="cause">{why_not_loaded(source)}</p> });
    view! {
        <article class="source" aria-label=plain(&source.name)>
            <div class="source-head">
                <h3>{plain(&source.name)}" "{badge.map(|(class, state)| view! { <span class=class>{state}</span> })}</h3>
                <div class="actions">{buttons(source, info, has_settings)}</div>
            </div>
            {why_not}
            {source.replaces.as_ref().map(|file| view! { <p class="muted">{text!(sources_will_replace, file)}</p> })}
            {info.map(how_it_was_read)}
            {info.filter(|_| has_settings).map(|info| status_words(&source.id, &info.status_words))}
            {is_gone.then(|| view! { <p class="muted">{text!(sources_not_kept)}</p> })}
            {has_settings.then(|| source_settings(source, info))}
        </article>
    }
}

fn buttons(source: &Listed, info: Option<&SourceInfo>, has_settings: bool) -> Vec<AnyView> {
    let data = expect_context::<Data>();
    let dialogs = expect_context::<Dialogs>();
    let ids = StoredValue::new([source.id.clone()]);
    let mut all = Vec::new();
    let mut offer = |label: &'static str, act: Box<dyn Fn()>| {
        all.push(view! { <button on:click=move |_| act()>{label}</button> }.into_any());
    };
    let ask = |source: Listed| -> Box<dyn Fn()> { Box::new(move || dialogs.ask(source.clone())) };
    let ask_again = |doubt: Doubt| {
        let refusal = Refusal { doubt: Some(doubt), ..Refusal::new(&source.name, Phrase::EMPTY) };
        ask(Listed { state: State::Waiting(refusal), ..source.clone() })
    };

    if source.asks_question() {
        offer(text!(sources_answer), ask(source.clone()));
    }
    if source.kind.is_hosted() && matches!(source.state, State::Refused(_)) {
        offer(text!(sources_try_again), Box::new(move || data.correct(&ids.get_value(), &|_, _| {})));
    }
    if has_settings && !source.settings.column_names.is_empty() {
        offer(text!(sources_column_names), ask_again(Doubt::NoHeader(source.first_rows.clone())));
    }
    if let Some(preview) = info.and_then(|info| info.preview.clone()).filter(|_| has_settings) {
        offer(text!(picker_title), ask_again(Doubt::WhichColumns(Box::new(preview))));
    }
    let is_rival = matches!(source.state, State::Rival(_));
    if source.kind == Kind::File && source.id.path.is_empty() && !is_rival {
        let input = source.id.input;
        offer(text!(sources_replace), Box::new(move || open_picker_to_replace(input)));
    }
    if source.state == State::Skipped {
        offer(text!(sources_include), Box::new(move || data.set_skipped(&ids.get_value(), false)));
    } else if !source.kind.is_of_cluster() && !is_rival {
        offer(text!(sources_skip), Box::new(move || data.set_skipped(&ids.get_value(), true)));
    }
    offer(text!(sources_remove), Box::new(move || data.remove(&ids.get_value())));
    all
}

fn how_it_was_read(info: &SourceInfo) -> impl IntoView + use<> {
    let warning = |warning: &Phrase| view! { <div class="problem damage"><h4>{warning.to_string()}</h4></div> };
    view! {
        <p class="muted">{sources::how_read(info)}</p>
        <p class="muted">{words::paragraph(info.remarks.iter().map(Phrase::to_string))}</p>
        {info.warnings.iter().map(warning).collect_view()}
        {problem_list(&info.problems)}
    }
}

pub fn problem_list(problems: &Problems) -> impl IntoView + use<> {
    problems.iter().map(problem_with_examples).collect_view()
}

fn problem_with_examples(problem: &Problem) -> impl IntoView + use<> {
    let example = |Example { line, cause, text, .. }: &Example| {
        let cause = if *line == 0 { cause.to_string() } else { text!(sources_example, line, cause) };
        view! { <li>{cause}<code>{text.clone()}</code></li> }
    };
    let unlisted = problem.count - problem.examples.len() as u64;
    let more = (unlisted > 0 && !problem.examples.is_empty())
        .then(|| view! { <li class="muted">{text!(sources_more_examples, count = unlisted)}</li> });
    view! {
        <div class="problem" class:damage=problem.kind.is_damage()>
            <h4>{words::problem(problem).to_string()}</h4>
            <ul>{problem.examples.iter().map(example).collect_view()}{more}</ul>
        </div>
    }
}
