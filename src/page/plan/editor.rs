//! The dialog in which machines or tasks are edited.

use gloo::file::Blob;
use leptos::prelude::*;
use runlens::plan::{EditableList, ListKind, MAX_EDITED_ROWS};
use runlens::present::plan::editor as present;
use runlens::words::text;

use crate::ask::use_answer;
use crate::data::{Data, Input};
use crate::shell::parts::Dialog;

/// The header is line 1, as in the reader's messages.
const FIRST_ROW_LINE: usize = 2;

/// What has been typed and not yet planned with, for each kind of list. It outlasts the dialog and the view.
#[derive(Clone, Copy, Default)]
pub struct Drafts(StoredValue<[Option<Draft>; 2]>);

#[derive(Clone)]
struct Draft {
    /// The list that was loaded when the typing began. Once another is, the draft no longer applies.
    loaded: EditableList,
    typed: ArcRwSignal<EditableList>,
}

impl Drafts {
    /// The draft of this list, which is begun if there is none.
    fn of(self, loaded: &EditableList) -> ArcRwSignal<EditableList> {
        let mut drafts = self.0.write_value();
        let slot = &mut drafts[loaded.kind as usize];
        slot.take_if(|draft| draft.loaded != *loaded);
        let begin = || Draft { loaded: loaded.clone(), typed: ArcRwSignal::new(with_a_row(loaded)) };
        slot.get_or_insert_with(begin).typed.clone()
    }

    fn forget(self, kind: ListKind) {
        self.0.write_value()[kind as usize] = None;
    }
}

fn with_a_row(list: &EditableList) -> EditableList {
    let mut list = list.clone();
    if list.rows.is_empty() {
        present::add_row(&mut list);
    }
    list
}

#[component]
pub fn EditButton(kind: ListKind) -> impl IntoView {
    let summary = expect_context::<Data>().summary.get_untracked();
    let is_loaded = summary.is_some();
    let loaded_rows = summary.map_or(0, |summary| kind.loaded_rows(&summary));
    let open = RwSignal::new(false);
    let answer = use_answer(move || (is_loaded && open.get()).then_some(kind));
    let content = move || {
        let list = if is_loaded { (*answer.get()?).clone() } else { Some(EditableList::empty(kind)) };
        Some(match list {
            Some(loaded) => view! { <Editor loaded open /> }.into_any(),
            None => text!(plan_editor_too_long, limit = MAX_EDITED_ROWS).into_any(),
        })
    };
    view! {
        <button on:click=move |_| open.set(true)>{present::button(kind, loaded_rows)}</button>
        <Dialog title=present::title(kind) open>{content}</Dialog>
    }
}

#[component]
fn Editor(loaded: EditableList, open: RwSignal<bool>) -> impl IntoView {
    let data = expect_context::<Data>();
    let drafts = expect_context::<Drafts>();
    let kind = loaded.kind;
    let headings = loaded.header.iter().map(|name| view! { <th>{name.clone()}</th> }).collect_view();
    let list = RwSignal::from(drafts.of(&loaded));
    let error = RwSignal::new(None);

    let rows = move || (0..list.read().rows.len()).map(|row| view! { <EditorRow list row /> }).collect_view();
    let is_full = move || list.read().rows.len() >= MAX_EDITED_ROWS;
    let add_row = move |_| present::add_row(&mut list.write());
    let undo = move |_| {
        list.set(with_a_row(&loaded));
        error.set(None);
    };
    let save = move |_| match list.read_untracked().to_csv() {
        Ok(csv) => {
            data.replace(kind.format(), Input::file(kind.file_name().to_owned(), Blob::new(&csv[..]).into()));
            drafts.forget(kind);
            open.set(false);
        }
        Err(refusal) => error.set(Some(refusal.cause.to_string())),
    };
    view! {
        <div class="question">
            <p class="muted">{present::hint(kind)}</p>
            <div class="scroll sheet" tabindex="0" role="region" aria-label=text!(plan_editor_rows)>
                <table>
                    <thead><tr><th>{text!(plan_editor_line)}</th>{headings}<td></td></tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            {move || error.get().map(|error| view! { <p class="notice bad" role="alert">{error}</p> })}
            <div class="dialog-foot">
                <button disabled=is_full on:click=add_row>{text!(plan_editor_add)}</button>
                <button on:click=undo>{text!(plan_editor_undo)}</button>
                <button class="primary" on:click=save>{text!(plan_editor_save)}</button>
            </div>
        </div>
    }
}

/// Typing changes the list without telling its readers, so only a row that comes or goes redraws the table.
#[component]
fn EditorRow(list: RwSignal<EditableList>, row: usize) -> impl IntoView {
    let line = (row + FIRST_ROW_LINE).to_string();
    let field = |(column, (name, value)): (usize, (&String, &String))| {
        let label = text!(plan_editor_cell, column = name, line);
        let edit = move |event| list.write_untracked().rows[row][column] = event_target_value(&event);
        view! { <td><input aria-label=label spellcheck="false" prop:value=value.clone() on:input=edit /></td> }
    };
    let fields =
        list.with_untracked(|list| list.header.iter().zip(&list.rows[row]).enumerate().map(field).collect_view());
    let remove_label = text!(plan_editor_remove, line);
    let remove = move |_| drop(list.write().rows.remove(row));
    view! {
        <tr>
            <th scope="row" class="muted">{line}</th>
            {fields}
            <td><button class="icon quiet" aria-label=remove_label on:click=remove>"×"</button></td>
        </tr>
    }
}
