//! The scenario's form. An edit is simulated as soon as the whole scenario is valid.

use leptos::prelude::*;
use runlens::model::scenario::Scenario;
use runlens::present::simulation::draft::Draft;
use runlens::present::simulation::form::{self, Choice, Choices, Field, FieldKind, FormRow, RowList, Section};
use runlens::words::{self, text};

use super::simulator::simulate;
use crate::address::Address;
use crate::reactive::{Show, effect, memo};

/// Why the draft is not a valid scenario.
#[derive(Clone, PartialEq)]
struct DraftError {
    /// The path of the field that is wrong.
    path: String,
    sentence: String,
}

/// What all the form's controls share.
#[derive(Clone, Copy)]
struct Form {
    address: Address,
    draft: RwSignal<Option<Draft>>,
    error: Memo<Option<DraftError>>,
}

impl Form {
    fn edit(self, change: impl FnOnce(&mut Draft)) {
        if let Some(draft) = self.draft.write().as_mut() {
            change(draft);
        }
        if let Some(Ok(scenario)) = self.draft.read_untracked().as_ref().map(Draft::to_scenario) {
            simulate(self.address, scenario);
        }
    }
}

#[component]
pub fn ScenarioForm(scenario: Memo<Option<Scenario>>) -> impl IntoView {
    let draft = RwSignal::new(None);
    effect(move || draft.set(scenario.read().as_ref().map(Draft::of)));
    let error = memo(move || {
        let draft = draft.read();
        let draft = draft.as_ref()?;
        let error = draft.to_scenario().err()?;
        Some(DraftError { sentence: draft.explain(&error), path: error.field })
    });
    let form = Form { address: expect_context(), draft, error };

    let is_replay = memo(move || draft.read().as_ref().is_some_and(Draft::is_replay));
    let section_view = move |section: Section| {
        let is_for_generated_work = section.is_for_generated_work;
        view! {
            <Show when=move || !(is_for_generated_work && is_replay.get())>
                {match section.list {
                    Some(list) => list_section(form, &section, list).into_any(),
                    None => plain_section(form, &section).into_any(),
                }}
            </Show>
        }
    };
    let notice = move || {
        let text = words::paragraph([&*error.get()?.sentence, text!(simulator_showing_last_valid)]);
        Some(view! { <p class="notice bad" role="alert">{text}</p> })
    };
    view! {
        <div class="scenario">{form::sections().into_iter().map(section_view).collect_view()}</div>
        {notice}
    }
}

fn plain_section(form: Form, section: &Section) -> impl IntoView + use<> {
    let labelled = |&field: &Field| {
        let input = input(form, field, None);
        if field.kind == FieldKind::Switch {
            view! { <label class="switch">{input}{field.label}</label> }.into_any()
        } else {
            view! { <label>{field.label}{input}</label> }.into_any()
        }
    };
    view! {
        <div class="fields" role="group" aria-label=section.title>
            {section.fields.iter().map(labelled).collect_view()}
        </div>
    }
}

fn list_section(form: Form, section: &Section, list: RowList) -> impl IntoView + use<> {
    let count = memo(move || form.draft.read().as_ref().map_or(0, |draft| draft.row_count(list)));
    let headings = section.fields.iter().map(|field| view! { <th>{field.label}</th> }).collect_view();
    let fields = section.fields.clone();
    let row = move |index: usize| list_row(form, &fields, FormRow { list, index });
    view! {
        <details>
            <summary>{section.title}" "<span class="muted">{count}</span></summary>
            <div class="scroll long" tabindex="0" role="region" aria-label=section.title>
                <table>
                    <thead><tr>{headings}</tr></thead>
                    <tbody><For each=move || 0..count.get() key=|index| *index children=row /></tbody>
                </table>
            </div>
            <button on:click=move |_| form.edit(|draft| draft.add_row(list))>{list.add_label()}</button>
        </details>
    }
}

fn list_row(form: Form, fields: &[Field], row: FormRow) -> impl IntoView + use<> {
    let cell = |&field: &Field| view! { <td>{input(form, field, Some(row))}</td> };
    let remove = move |_| form.edit(|draft| draft.remove_row(row));
    view! {
        <tr>
            {fields.iter().map(cell).collect_view()}
            <td><button class="icon quiet" aria-label=row.remove_label() on:click=remove>"×"</button></td>
        </tr>
    }
}

/// Ties a control to one field of the draft.
#[derive(Clone, Copy)]
struct Binding {
    form: Form,
    path: StoredValue<String>,
    kind: FieldKind,
    text: Memo<String>,
}

impl Binding {
    fn new(form: Form, field: Field, row: Option<FormRow>) -> Binding {
        let path = StoredValue::new(field.path(row));
        let text =
            memo(move || form.draft.read().as_ref().map(|draft| draft.text(&path.read_value())).unwrap_or_default());
        Binding { form, path, kind: field.kind, text }
    }

    fn set(self, text: &str) {
        self.form.edit(|draft| draft.set(&self.path.read_value(), self.kind, text));
    }

    /// The value of the control's `aria-invalid`.
    fn invalid(self) -> Option<&'static str> {
        let is_wrong = self.form.error.read().as_ref().is_some_and(|error| error.path == *self.path.read_value());
        is_wrong.then_some("true")
    }
}

fn input(form: Form, field: Field, row: Option<FormRow>) -> AnyView {
    let binding = Binding::new(form, field, row);
    let label = field.full_label(row);
    match field.kind {
        FieldKind::Switch => switch(binding, label).into_any(),
        FieldKind::Choice(choices) => select(binding, label, choices).into_any(),
        FieldKind::Text | FieldKind::Number | FieldKind::Share | FieldKind::List => {
            text_input(binding, label).into_any()
        }
    }
}

fn switch(binding: Binding, label: String) -> impl IntoView {
    view! {
        <input
            type="checkbox"
            aria-label=label
            prop:checked=move || binding.text.get() == "true"
            on:change=move |event| binding.set(&event_target_checked(&event).to_string())
        />
    }
}

/// The first option leaves the field to its default.
fn select(binding: Binding, label: String, choices: Choices) -> impl IntoView {
    let option = move |Choice { key, label }| {
        view! { <option value=key prop:selected=move || binding.text.get() == key>{label}</option> }
    };
    let options = [Choice { key: "", label: words::DASH }].into_iter().chain(choices.all());
    view! {
        <select
            aria-label=label
            aria-invalid=move || binding.invalid()
            on:change=move |event| binding.set(&event_target_value(&event))
        >
            {options.map(option).collect_view()}
        </select>
    }
}

fn text_input(binding: Binding, label: String) -> impl IntoView {
    view! {
        <input
            class:words=matches!(binding.kind, FieldKind::Text | FieldKind::List)
            aria-label=label
            aria-invalid=move || binding.invalid()
            spellcheck="false"
            prop:value=binding.text
            on:change=move |event| binding.set(&event_target_value(&event))
        />
    }
}
