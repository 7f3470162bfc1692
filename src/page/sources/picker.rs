//! A table's first rows, and which column holds what.

use leptos::prelude::*;
use runlens::model::{ColumnChoice, Preview};
use runlens::read::Doubt;
use runlens::{Refusal, Role};

use super::Dialogs;
use crate::data::Data;
use crate::shell::parts::plain;

const ROLES: [(Role, &str); 10] = [
    (Role::Task, "Task"),
    (Role::Start, "Start"),
    (Role::End, "End"),
    (Role::Duration, "Duration"),
    (Role::Submit, "Submitted"),
    (Role::Status, "Status"),
    (Role::Resource, "Ran on"),
    (Role::Group, "Group"),
    (Role::Cycle, "Cycle or date"),
    (Role::Attempt, "Attempt"),
];

#[component]
pub fn ColumnPicker(preview: Preview) -> impl IntoView {
    let (data, dialogs) = (expect_context::<Data>(), expect_context::<Dialogs>());
    let (header, rows) = (preview.choice.header.clone(), preview.rows);
    let choice = RwSignal::new(preview.choice);
    let field = |(role, title): (Role, &'static str)| {
        let option = |(column, name): (usize, &String)| {
            let name = if name.is_empty() { format!("Column {}", column + 1) } else { plain(name) };
            view! { <option value=column prop:selected=move || choice.read().columns.get(&role) == Some(&column)>{name}</option> }
        };
        let pick = move |event| choice.write().set(role, event_target_value(&event).parse().ok());
        view! {
            <label>
                {title}
                <select aria-label=title on:change=pick>
                    <option value="" prop:selected=move || !choice.read().columns.contains_key(&role)>"–"</option>
                    {header.iter().enumerate().map(option).collect_view()}
                </select>
            </label>
        }
    };
    let fields = ROLES.map(field).collect_view();
    let role_of = move |column: usize| {
        ROLES.iter().find(|(role, _)| choice.read().columns.get(role) == Some(&column)).map(|&(_, title)| title)
    };
    let read = move |_| {
        let ColumnChoice { header, .. } = choice.get();
        let has_header = |preview: &Preview| preview.choice.header == header;
        data.remember(choice.get());
        dialogs.columns.set(false);
        data.answer(
            |refusal: &Refusal| matches!(&refusal.doubt, Some(Doubt::WhichColumns(preview)) if has_header(preview)),
            |_| {},
        );
        data.read_again(|source| source.preview.as_ref().is_some_and(has_header), |_| {});
    };
    let lacks = move || choice.read().lacks();
    view! {
        <div class="question">
            {move || first_rows(header.clone(), &rows, role_of)}
            <div class="fields roles">{fields}</div>
            <div class="dialog-foot">
                <p class="muted" role="status">
                    {move || lacks().map_or_else(|| "The choice is remembered for files with this header.".to_owned(), |lacks| format!("Still to choose: {lacks}."))}
                </p>
                <button class="primary" disabled=move || lacks().is_some() on:click=read>"Read the table"</button>
            </div>
        </div>
    }
}

pub fn first_rows<F: Fn(usize) -> Option<&'static str>>(
    header: Vec<String>,
    rows: &[Vec<String>],
    role_of: F,
) -> impl IntoView + use<F> {
    let heading = |(column, name): (usize, String)| view! { <th>{plain(&name)}" "{role_of(column).map(|role| view! { <span class="badge complete">{role}</span> })}</th> };
    let row = |row: &Vec<String>| view! { <tr>{row.iter().map(|cell| view! { <td>{cell.clone()}</td> }).collect_view()}</tr> };
    view! {
        <div class="scroll preview" tabindex="0" role="region" aria-label="First rows">
            <table>
                <thead><tr>{header.into_iter().enumerate().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}
