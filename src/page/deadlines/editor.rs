//! The form that sets a deadline, with what the history suggests.

use leptos::prelude::*;
use leptos::{ev, html};
use runlens::analysis::deadlines::{Suggestion, SuggestionsQuery};
use runlens::model::Deadline;
use runlens::present::deadlines as present;
use runlens::words::{self, text};

use super::Answer;
use crate::address::Address;
use crate::ask::use_answer;

const COMPLETIONS_ID: &str = "deadline-targets";

/// What is typed, and not yet set.
#[derive(Clone, Copy, Default)]
pub struct Draft {
    target: RwSignal<String>,
    time: RwSignal<String>,
    /// Why it could not be set.
    error: RwSignal<String>,
    /// The mistyped target that is being corrected, whose deadline goes once another is set.
    mistyped: RwSignal<Option<String>>,
    time_field: NodeRef<html::Input>,
}

impl Draft {
    /// Puts a deadline into the fields, to be given another time or, if it is mistyped, another target.
    pub fn edit(self, deadline: &Deadline, is_mistyped: bool) {
        self.mistyped.set(is_mistyped.then(|| deadline.target.clone()));
        self.fill(deadline.target.clone(), Deadline::due_text(deadline.due));
        if let Some(field) = self.time_field.get_untracked() {
            let _ = field.focus();
        }
    }

    fn fill(self, target: String, time: String) {
        self.target.set(target);
        self.time.set(time);
        self.error.set(String::new());
    }

    fn set(self, deadline: Deadline, address: Address) {
        self.fill(String::new(), String::new());
        let mistyped = self.mistyped.write().take();
        address.go(|view| {
            if let Some(target) = mistyped {
                view.restore_deadline(&target);
            }
            view.set_deadline(deadline);
        });
    }

    fn deadline(self) -> Result<Deadline, String> {
        let target = self.target.read_untracked().trim().to_owned();
        let time = self.time.get_untracked();
        if target.is_empty() {
            return Err(text!(deadlines_needs_target).to_owned());
        } else if time.trim().is_empty() {
            return Err(text!(deadlines_needs_time).to_owned());
        }
        let due = Deadline::parse_due(&time).ok_or_else(|| text!(deadlines_typed_time_unreadable, time))?;
        Ok(Deadline { target, due })
    }
}

#[component]
pub fn Editor(draft: Draft, answer: Answer) -> impl IntoView {
    let address = expect_context::<Address>();
    let own = address.part(|view| view.deadlines.clone());
    let suggestions = use_answer(move || Some(SuggestionsQuery { target: draft.target.get(), own: own.get() }));
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        match draft.deadline() {
            Ok(deadline) => draft.set(deadline, address),
            Err(error) => draft.error.set(error),
        }
    };
    let store = move |field: RwSignal<String>| {
        move |event: ev::Event| {
            field.set(event_target_value(&event));
            draft.error.set(String::new());
        }
    };
    let completions = move || {
        let option = |path: &String| view! { <option value=path.clone()></option> };
        suggestions.get().map(|suggestions| suggestions.completions.iter().map(option).collect_view())
    };
    let suggested = move || {
        // Targets are offered unasked only until there is a deadline, so that the answer stays near the top.
        let has_deadlines = answer.get()?.total > 0;
        if has_deadlines && draft.target.read().is_empty() {
            return None;
        }
        Some(match &suggestions.get()?.suggested {
            Ok(suggested) => suggested.iter().map(|own| suggestion_item(own, draft)).collect_view().into_any(),
            Err(error) => view! { <li class="muted">{error.to_string()}</li> }.into_any(),
        })
    };
    let switched_off =
        move || answer.get().map(|answer| answer.switched_off.iter().map(|target| off_item(target)).collect_view());
    view! {
        <form class="card settings deadline-editor" aria-label=text!(deadlines_editor) on:submit=submit>
            <div class="fields">
                <label class="wide">
                    {text!(deadlines_field_target)}
                    <input
                        list=COMPLETIONS_ID
                        placeholder=text!(deadlines_field_target_example)
                        autocomplete="off"
                        spellcheck="false"
                        prop:value=move || draft.target.get()
                        on:input=store(draft.target)
                    />
                </label>
                <label>
                    {text!(deadlines_field_time)}
                    <input
                        class="figure"
                        placeholder=text!(deadlines_field_time_example)
                        autocomplete="off"
                        node_ref=draft.time_field
                        prop:value=move || draft.time.get()
                        on:input=store(draft.time)
                    />
                </label>
                <button class="primary" type="submit">{text!(deadlines_set)}</button>
            </div>
            <datalist id=COMPLETIONS_ID>{completions}</datalist>
            <p class="refusal" role="alert">{move || draft.error.get()}</p>
            <ul aria-label=text!(deadlines_suggestions)>{suggested}{switched_off}</ul>
        </form>
    }
}

fn suggestion_item(suggestion: &Suggestion, draft: Draft) -> AnyView {
    let address = expect_context::<Address>();
    let deadline = suggestion.deadline.clone();
    let label = text!(deadlines_use_suggestion, deadline = present::title(&deadline));
    item(label, present::suggestion_reason(suggestion), Box::new(move || draft.set(deadline.clone(), address)))
}

fn off_item(target: &str) -> AnyView {
    let address = expect_context::<Address>();
    let note = text!(deadlines_is_switched_off, target = words::target(target));
    let target = target.to_owned();
    item(
        text!(deadlines_switch_on).to_owned(),
        note,
        Box::new(move || address.go(|view| view.restore_deadline(&target))),
    )
}

fn item(label: String, note: String, act: Box<dyn Fn()>) -> AnyView {
    view! {
        <li>
            <button type="button" on:click=move |_| act()>{label}</button>
            <span class="muted">{note}</span>
        </li>
    }
    .into_any()
}
