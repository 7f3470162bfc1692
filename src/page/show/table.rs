//! Shows a [`Table`].

use leptos::prelude::*;
use runlens::Zone;
use runlens::present::Table;
use runlens::present::chart::Sparkline;
use runlens::present::table::{Badge, Cell, Column, Row, RowRole, Style, Target};
use runlens::support::text::printable;

use super::{Heading, OnScreen};
use crate::address::Address;
use crate::canvas::icon;
use crate::reactive::{derived, memo};
use crate::shell::parts::{history_link, task_link};

const SPARKLINE_WIDTH: f64 = 124.0;
const SPARKLINE_HEIGHT: f64 = 22.0;

/// A card with the table's title, notes and rows.
#[component]
pub fn TablePanel(
    #[prop(into)] table: Signal<Option<Table>>,
    /// Further classes for the card, such as `wide`.
    #[prop(optional)]
    class: &'static str,
    /// What stands under the rows.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let caption = derived(move || table.read().as_ref().map(|table| table.caption.clone()));
    view! {
        <section class=format!("card {class}")>
            <Heading caption />
            <TableView table />
            {children.map(|children| children())}
        </section>
    }
}

/// The rows alone, in a region that scrolls, for a panel that sets its own heading.
#[component]
pub fn TableView(
    #[prop(into)] table: Signal<Option<Table>>,
    /// Further classes for the region, such as `long`.
    #[prop(optional)]
    class: &'static str,
    /// What a screen reader calls the region, if not the table's title.
    #[prop(optional)]
    label: Option<&'static str>,
) -> impl IntoView {
    expect_context::<OnScreen>().add_table(table);
    let title = move || table.read().as_ref().map(|table| label.unwrap_or(&table.caption.title).to_owned());
    // The headings stay while the rows change, so that one that was just clicked keeps the focus.
    let columns = memo(move || table.read().as_ref().map(|table| table.columns.clone()).unwrap_or_default());
    view! {
        <div class=format!("scroll {class}") tabindex="0" role="region" aria-label=title>
            <table>
                <thead><tr>{move || columns.get().into_iter().map(column_heading).collect_view()}</tr></thead>
                {move || table.read().as_ref().map(row_groups)}
            </table>
        </div>
    }
}

fn column_heading(Column { key, label, style, sorts }: Column) -> AnyView {
    let label = label.to_string();
    let is_number = matches!(style, Style::Number | Style::MinorNumber);
    let Some(sorts) = sorts else {
        // To a screen reader, an empty heading is a fault.
        return if label.is_empty() {
            view! { <td></td> }.into_any()
        } else {
            view! { <th class:number=is_number>{label}</th> }.into_any()
        };
    };
    let address = expect_context::<Address>();
    let own_key = key.clone();
    let direction = address.part(move |view| {
        let is_ascending = sorts.is_ascending(&own_key, is_number, view)?;
        Some(if is_ascending { "ascending" } else { "descending" })
    });
    view! {
        <th class:number=is_number aria-sort=direction>
            <button on:click=move |_| address.go(|view| sorts.apply(&key, view))>{label}</button>
        </th>
    }
    .into_any()
}

/// Each heading begins a new group of rows, and totals have a group of their own.
fn row_groups(table: &Table) -> impl IntoView + use<> {
    let group = |rows: &[Row]| {
        let shown = rows.iter().map(|row| table_row(table, row)).collect_view();
        match rows[0].role {
            RowRole::Total => view! { <tfoot>{shown}</tfoot> }.into_any(),
            _ => view! { <tbody>{shown}</tbody> }.into_any(),
        }
    };
    table.rows.chunk_by(|_, next| matches!(next.role, RowRole::Data | RowRole::Selected)).map(group).collect_view()
}

fn table_row(table: &Table, row: &Row) -> AnyView {
    let zone = table.caption.scope.zone;
    if row.role == RowRole::Heading {
        let heading = row.cells.first().map(|cell| content(cell, zone));
        return view! { <tr><th scope="rowgroup" colspan=table.columns.len()>{heading}</th></tr> }.into_any();
    }
    let cell = |(index, (column, cell)): (usize, (&Column, &Cell))| {
        let class = style_class(column.style);
        // A name may be cut short, so the pointer shows it in full.
        let title = (column.style == Style::Name).then(|| cell.as_shown(zone));
        match index {
            0 => view! { <th scope="row" class=class title=title>{content(cell, zone)}</th> }.into_any(),
            _ => view! { <td class=class title=title>{content(cell, zone)}</td> }.into_any(),
        }
    };
    let cells = table.columns.iter().zip(&row.cells).enumerate().map(cell).collect_view();
    view! { <tr class:selected=row.role == RowRole::Selected>{cells}</tr> }.into_any()
}

fn style_class(style: Style) -> Option<&'static str> {
    match style {
        Style::Plain => None,
        Style::Number => Some("number"),
        Style::MinorNumber => Some("number muted"),
        Style::Name => Some("name"),
        Style::Path => Some("path"),
        Style::Prose => Some("prose"),
        Style::Sparkline => Some("spark"),
    }
}

fn content(cell: &Cell, zone: Zone) -> AnyView {
    match cell {
        Cell::Task(task) => history_link(task),
        Cell::Link(text, target) => {
            if let Target::Run { task, .. } = &**target
                && text.starts_with(&task.path)
            {
                let target = target.clone();
                return task_link(task, move |view| target.apply(view));
            }
            let address = expect_context::<Address>();
            let target = target.clone();
            // Such a link may show only the task's own name, so the pointer shows its path.
            let title =
                if let Target::Select(task) = &*target { Some(printable(&task.path).into_owned()) } else { None };
            let href = move || address.href_after(|view| target.apply(view));
            view! { <a href=href title=title>{cell.as_shown(zone)}</a> }.into_any()
        }
        Cell::Badge(value) => badge(value.clone()).into_any(),
        Cell::Warning(text) => view! { <span class="badge warning">{text.clone()}</span> }.into_any(),
        Cell::Sparkline(runs) => icon(&Sparkline(runs.clone()), SPARKLINE_WIDTH, SPARKLINE_HEIGHT).into_any(),
        Cell::Joined(cells) => {
            let spaced = |(index, cell): (usize, &Cell)| ((index > 0).then_some(" "), content(cell, zone));
            cells.iter().enumerate().map(spaced).collect_view().into_any()
        }
        Cell::WithAside(value, aside) => view! { {content(value, zone)}<small>{aside.clone()}</small> }.into_any(),
        _ => cell.as_shown(zone).into_any(),
    }
}

pub fn badge(Badge { text, class, hint }: Badge) -> impl IntoView {
    view! { <span class=format!("badge {class}") title=hint>{text}</span> }
}
