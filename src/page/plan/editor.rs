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

#[component]
pub fn EditButton(kind: ListKind) -> impl IntoView {
    let summary = expect_context::<Data>().summary.get_untracked();
    let loaded_rows = summary.map_or(0, |summary| kind.loaded_rows(&summary));
    let open = RwSignal::new(false);
    let answer = use_answer(move || open.get().then_some(kind));
    let content = move || {
        Some(match &*answer.get()? {
            Some(list) => view! { <Editor list=list.clone() open /> }.into_any(),
            None => text!(plan_editor_too_long, limit = MAX_EDITED_ROWS).into_any(),
        })
    };
    view! {
        <button on:click=move |_| open.set(true)>{present::button(kind, loaded_rows)}</button>
        <Dialog title=present::title(kind) open>{content}</Dialog>
    }
}

#[component]
fn Editor(mut list: EditableList, open: RwSignal<bool>) -> impl IntoView {
    if list.rows.is_empty() {
        present::add_row(&mut list);
    }
    let data = expect_context::<Data>();
    let kind = list.kind;
    let headings = list.header.iter().map(|name| view! { <th>{name.clone()}</th> }).collect_view();
    let list = RwSignal::new(list);
    let error = RwSignal::new(None);

    let rows = move || (0..list.read().rows.len()).map(|row| view! { <EditorRow list row /> }).collect_view();
    let is_full = move || list.read().rows.len() >= MAX_EDITED_ROWS;
    let add_row = move |_| present::add_row(&mut list.write());
    let save = move |_| match list.read_untracked().to_csv() {
        Ok(csv) => {
            data.replace(kind.format(), Input::file(kind.file_name().to_owned(), Blob::new(&csv[..]).into()));
            open.set(false);
        }
        Err(refusal) => error.set(Some(refusal.cause)),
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
