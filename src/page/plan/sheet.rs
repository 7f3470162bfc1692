//! The editable tables of machines and of tasks.

use gloo::file::Blob;
use leptos::prelude::*;
use runlens::plan::{MAX_EDITED, Sheet, SheetOf};
use runlens::words;

use crate::ask::use_answer;
use crate::data::{Data, Input};
use crate::shell::parts::Dialog;

#[component]
pub fn EditButton(of: SheetOf) -> impl IntoView {
    let (open, (tasks, machines)) =
        (RwSignal::new(false), expect_context::<Data>().summary.get_untracked().map_or((0, 0), |summary| summary.pool));
    let (title, count, thing) =
        if of == SheetOf::Machines { ("Machines", machines, "machine") } else { ("Tasks", tasks, "task") };
    let sheet = use_answer(move || open.get().then_some(of));
    let content = move || {
        sheet.get().map(|sheet| match (*sheet).clone() {
            Some(sheet) => view! { <Editor sheet open /> }.into_any(),
            None => format!(
                "A table of more than {MAX_EDITED} rows cannot be edited here. Edit its file, and drop that again."
            )
            .into_any(),
        })
    };
    view! {
        <button on:click=move |_| open.set(true)>{if count == 0 { format!("Enter {thing}s") } else { format!("Edit {}", words::counted(count, thing)) }}</button>
        <Dialog title open>{content}</Dialog>
    }
}

#[component]
fn Editor(mut sheet: Sheet, open: RwSignal<bool>) -> impl IntoView {
    if sheet.rows.is_empty() {
        sheet.add_row();
    }
    let (data, of, header) = (expect_context::<Data>(), sheet.of, sheet.header.clone());
    // Typing changes a cell in place. Only a row that comes or goes redraws the table.
    let (sheet, fault) = (RwSignal::new(sheet), RwSignal::new(None));
    // The header is line 1, as in the reader's messages.
    let line = |row: usize| row + 2;
    let rows = move || {
        let Sheet { header, rows, .. } = sheet.get();
        let row = |(row, cells): (usize, Vec<String>)| {
            let cell = |(column, text): (usize, String)| {
                let edit = move |event| sheet.write_untracked().rows[row][column] = event_target_value(&event);
                view! { <td><input aria-label=format!("{} on line {}", header[column], line(row)) spellcheck="false" prop:value=text on:input=edit /></td> }
            };
            view! {
                <tr>
                    <th scope="row" class="muted">{line(row)}</th>
                    {cells.into_iter().enumerate().map(cell).collect_view()}
                    <td><button class="icon quiet" aria-label=format!("Remove line {}", line(row)) on:click=move |_| drop(sheet.write().rows.remove(row))>"×"</button></td>
                </tr>
            }
        };
        rows.into_iter().enumerate().map(row).collect_view()
    };
    let save = move |_| match sheet.read_untracked().to_csv() {
        Ok(csv) => {
            data.replace(of.format(), Input::file(of.file_name().to_owned(), Blob::new(&csv[..]).into()));
            open.set(false);
        }
        Err(refusal) => fault.set(Some(refusal.cause)),
    };
    let hint = match of {
        SheetOf::Machines => "Speed is in MIPS, reliability from 0 to 1, and security from 1 to 4.",
        SheetOf::Tasks => {
            "Size is in million instructions, and times in seconds. Priority 3 is the highest. An empty weight is the plan’s."
        }
    };
    view! {
        <div class="question">
            <p class="muted">{hint}</p>
            <div class="scroll sheet" tabindex="0" role="region" aria-label="Rows">
                <table>
                    <thead><tr><th>"Line"</th>{header.into_iter().map(|name| view! { <th>{name}</th> }).collect_view()}<td></td></tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            {move || fault.get().map(|fault| view! { <p class="notice bad" role="alert">{fault}</p> })}
            <div class="dialog-foot">
                <button disabled=move || { sheet.read().rows.len() >= MAX_EDITED } on:click=move |_| sheet.write().add_row()>"Add a row"</button>
                <button class="primary" on:click=save>"Plan with these"</button>
            </div>
        </div>
    }
}
