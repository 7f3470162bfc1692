//! The scenario's form. An edit is simulated as soon as the whole is valid.

use leptos::prelude::*;
use runlens::model::scenario::Scenario;
use runlens::simulate::form::{self, Draft, Field, Kind, SECTIONS, Section};

use crate::address::Address;
use crate::shell::tables::table;

#[derive(Clone, Copy)]
struct Form {
    address: Address,
    draft: RwSignal<Option<Draft>>,
    /// The field at fault, and the sentence that says why.
    fault: Memo<Option<(String, String)>>,
}

impl Form {
    fn edit(self, edit: impl FnOnce(&mut Draft)) {
        if let Some(draft) = self.draft.write().as_mut() {
            edit(draft);
        }
        if let Some(Ok(scenario)) = self.draft.read_untracked().as_ref().map(Draft::scenario) {
            self.address.go(|view| view.scenario = Some(Box::new(scenario)));
        }
    }

    fn text(self, path: &str) -> String {
        self.draft.read().as_ref().map(|draft| draft.text(path)).unwrap_or_default()
    }

    fn input(self, row: Option<(&'static str, usize)>, &(key, label, kind): &Field) -> AnyView {
        let path = StoredValue::new(form::path(row, key));
        let label = row.map_or(label.to_owned(), |(list, nth)| format!("{label}, row {} of {list}", nth + 1));
        let text = Memo::new(move |_| self.text(&path.read_value()));
        let set = move |text: String| self.edit(|draft| draft.set(&path.read_value(), kind, &text));
        let is_at_fault =
            move || self.fault.read().as_ref().is_some_and(|(field, _)| *field == *path.read_value()).then_some("true");
        let option =
            move |&name: &&'static str| view! { <option prop:selected=move || text.get() == name>{name}</option> };
        match kind {
            Kind::Switch => view! {
                <input type="checkbox" aria-label=label prop:checked=move || text.get() == "true" on:change=move |event| set(event_target_checked(&event).to_string()) />
            }.into_any(),
            Kind::ColumnChoice(names) => view! {
                <select aria-label=label aria-invalid=is_at_fault on:change=move |event| set(event_target_value(&event))>
                    <option value="" prop:selected=move || text.read().is_empty()>"–"</option>
                    {names.iter().map(option).collect_view()}
                </select>
            }.into_any(),
            _ => view! {
                <input class:words=kind != Kind::Number aria-label=label aria-invalid=is_at_fault spellcheck="false" prop:value=text on:change=move |event| set(event_target_value(&event)) />
            }.into_any(),
        }
    }

    fn rows(self, section: &'static Section, list: &'static str) -> impl IntoView {
        let count = Memo::new(move |_| self.draft.read().as_ref().map_or(0, |draft| draft.rows(list)));
        let row = move |nth: usize| {
            view! {
                <tr>
                    {section.fields.iter().map(|field| view! { <td>{self.input(Some((list, nth)), field)}</td> }).collect_view()}
                    <td><button class="icon quiet" aria-label=format!("Remove row {} of {list}", nth + 1) on:click=move |_| self.edit(|draft| draft.remove_row(list, nth))>"×"</button></td>
                </tr>
            }
        };
        let header = Vec::from_iter(section.fields.iter().map(|&(_, label, _)| label));
        view! {
            <details>
                <summary>{section.title}" "<span class="muted">{count}</span></summary>
                {table(section.title, &header, view! { <For each=move || 0..count.get() key=|nth| *nth children=row /> })}
                <button on:click=move |_| self.edit(|draft| draft.add_row(list))>{format!("Add to {list}")}</button>
            </details>
        }
    }

    fn fields(self, section: &'static Section) -> impl IntoView {
        let field = |field: &Field| match field.2 {
            Kind::Switch => view! { <label class="switch">{self.input(None, field)}{field.1}</label> }.into_any(),
            _ => view! { <label>{field.1}{self.input(None, field)}</label> }.into_any(),
        };
        view! { <div class="fields" role="group" aria-label=section.title>{section.fields.iter().map(field).collect_view()}</div> }
    }
}

#[component]
pub fn ScenarioForm(scenario: Memo<Option<Scenario>>) -> impl IntoView {
    let draft = RwSignal::new(None);
    Effect::new(move || draft.set(scenario.read().as_ref().map(Draft::of)));
    let fault = Memo::new(move |_| {
        draft.read().as_ref()?.scenario().err().map(|fault| (fault.field.clone(), fault.to_string()))
    });
    let form = Form { address: expect_context(), draft, fault };
    let replays = Memo::new(move |_| form.text("replay") == "true");
    let section = move |section: &'static Section| {
        view! {
            <Show when=move || !(section.generates && replays.get())>
                {section.list.map_or_else(|| form.fields(section).into_any(), |list| form.rows(section, list).into_any())}
            </Show>
        }
    };
    view! {
        <div class="scenario">{SECTIONS.iter().map(section).collect_view()}</div>
        {move || fault.get().map(|(_, fault)| view! { <p class="notice bad" role="alert">{fault}" Below is the last scenario that could be run."</p> })}
    }
}
