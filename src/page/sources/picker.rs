//! Shows a table's first rows, and lets the user say which column holds what.

use leptos::prelude::*;
use runlens::Role;
use runlens::model::{ColumnChoice, Preview};
use runlens::words::{self, text};

use super::settings::{keyed, optional_select};
use crate::shell::parts::plain;

/// The roles that the user can give to a column, each with its title.
fn roles() -> [(Role, &'static str); 10] {
    [
        (Role::Task, text!(picker_role_task)),
        (Role::Start, text!(picker_role_start)),
        (Role::End, text!(picker_role_end)),
        (Role::Duration, text!(picker_role_duration)),
        (Role::Submit, text!(picker_role_submit)),
        (Role::Status, text!(picker_role_status)),
        (Role::Resource, text!(picker_role_resource)),
        (Role::Group, text!(picker_role_group)),
        (Role::Cycle, text!(picker_role_cycle)),
        (Role::Attempt, text!(picker_role_attempt)),
    ]
}

/// The roles whose date may stand in a column of its own, each with the title of that column.
fn date_titles() -> [(Role, &'static str); 3] {
    [
        (Role::Start, text!(picker_date_of_start)),
        (Role::End, text!(picker_date_of_end)),
        (Role::Submit, text!(picker_date_of_submit)),
    ]
}

#[component]
pub fn ColumnPicker(preview: Preview, on_picked: Callback<ColumnChoice>) -> impl IntoView {
    let Preview { choice, rows } = preview;
    let choice = RwSignal::new(choice);
    let table = move || {
        let choice = choice.read();
        let heading =
            |(column, name): (usize, &String)| Heading { name: name.clone(), role: role_title(&choice, column) };
        first_rows(choice.header.iter().enumerate().map(heading).collect(), &rows)
    };
    let selects = roles().map(|(role, title)| view! { <RoleSelect role title choice /> });
    let status = move || match choice.read().lacks() {
        Some(roles) => text!(picker_still_to_choose, roles),
        None => text!(picker_is_remembered).to_owned(),
    };
    let confirm = move |_| on_picked.run(choice.get_untracked());
    view! {
        <div class="question">
            {table}
            <div class="fields roles">{selects.collect_view()}</div>
            <div class="fields roles">{move || details(choice)}</div>
            <div class="dialog-foot">
                <p class="muted" role="status">{status}</p>
                <button class="primary" disabled=move || choice.read().lacks().is_some() on:click=confirm>
                    {text!(picker_read)}
                </button>
            </div>
        </div>
    }
}

/// Asks for the date of each time that has a column, and for the unit of the duration.
fn details(choice: RwSignal<ColumnChoice>) -> Vec<AnyView> {
    let current = choice.get();
    let columns =
        Vec::from_iter(current.header.iter().enumerate().map(|(at, name)| (at.to_string(), column_title(at, name))));
    let date_select = |(role, label): (Role, &str)| {
        let pick = move |key: Option<String>| {
            let dates = &mut choice.write().dates;
            dates.remove(&role);
            dates.extend(key.and_then(|key| Some((role, key.parse().ok()?))));
        };
        let chosen = current.dates.get(&role).map(usize::to_string);
        optional_select(label.to_owned(), words::DASH, columns.clone(), chosen, Box::new(pick))
    };
    let mut selects = Vec::from_iter(
        date_titles().into_iter().filter(|(role, _)| current.columns.contains_key(role)).map(date_select),
    );
    if current.columns.contains_key(&Role::Duration) {
        let seconds_in_units = keyed(&[
            ("0.001", text!(picker_unit_milliseconds)),
            ("1", text!(picker_unit_seconds)),
            ("60", text!(picker_unit_minutes)),
            ("3600", text!(picker_unit_hours)),
            ("86400", text!(picker_unit_days)),
        ]);
        let pick = move |key: Option<String>| choice.write().unit_seconds = key.and_then(|key| key.parse().ok());
        let chosen = current.unit_seconds.map(|seconds| seconds.to_string());
        let label = text!(picker_unit).to_owned();
        selects.push(optional_select(label, words::DASH, seconds_in_units, chosen, Box::new(pick)));
    }
    selects
}

fn column_title(column: usize, name: &str) -> String {
    if name.is_empty() { text!(picker_unnamed_column, number = (column + 1).to_string()) } else { plain(name) }
}

fn role_title(choice: &ColumnChoice, column: usize) -> Option<&'static str> {
    let of_role = roles().into_iter().find(|(role, _)| choice.columns.get(role) == Some(&column));
    let of_date = || date_titles().into_iter().find(|(role, _)| choice.dates.get(role) == Some(&column));
    of_role.or_else(of_date).map(|(_, title)| title)
}

/// Picks the column for one role.
#[component]
fn RoleSelect(role: Role, title: &'static str, choice: RwSignal<ColumnChoice>) -> impl IntoView {
    let chosen = move || choice.read().columns.get(&role).copied();
    let option = |(column, name): (usize, &String)| {
        let name = column_title(column, name);
        view! { <option value=column prop:selected=move || chosen() == Some(column)>{name}</option> }
    };
    let options = choice.read_untracked().header.iter().enumerate().map(option).collect_view();
    let pick = move |event| choice.write().set(role, event_target_value(&event).parse().ok());
    view! {
        <label>
            {title}
            <select aria-label=title on:change=pick>
                <option value="" prop:selected=move || chosen().is_none()>{words::DASH}</option>
                {options}
            </select>
        </label>
    }
}

/// The heading of one of a file's columns.
pub struct Heading {
    pub name: String,
    /// The title of the role that the column has been given.
    pub role: Option<&'static str>,
}

pub fn first_rows(headings: Vec<Heading>, rows: &[Vec<String>]) -> impl IntoView + use<> {
    let heading = |Heading { name, role }| {
        let badge = role.map(|role| view! { <span class="badge complete">{role}</span> });
        view! { <th>{plain(&name)}" "{badge}</th> }
    };
    let cell = |cell: &String| view! { <td>{cell.clone()}</td> };
    let row = |row: &Vec<String>| view! { <tr>{row.iter().map(cell).collect_view()}</tr> };
    view! {
        <div class="scroll preview" tabindex="0" role="region" aria-label=text!(picker_first_rows)>
            <table>
                <thead><tr>{headings.into_iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}
