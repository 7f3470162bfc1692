//! Tables of figures, and the pages of a long list.

use leptos::prelude::*;
use runlens::words;

use crate::address::Address;

/// Each row has a name, whether it is the chosen one, and its figures.
pub fn figures_table(
    label: &'static str,
    header: &[&'static str],
    rows: Vec<(String, bool, Vec<String>)>,
) -> impl IntoView + use<> {
    let heading = |(column, &title): (usize, &&'static str)| view! { <th class:number={column > 0}>{title}</th> };
    let row = |(name, is_chosen, figures): (String, bool, Vec<String>)| {
        let figures = figures.into_iter().map(|figure| view! { <td class="number">{figure}</td> });
        view! { <tr class:selected=is_chosen><th scope="row" class="name">{name}</th>{figures.collect_view()}</tr> }
    };
    view! {
        <div class="scroll" tabindex="0" role="region" aria-label=label>
            <table>
                <thead><tr>{header.iter().enumerate().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

/// A table that scrolls.
pub fn table<Rows: IntoView>(label: &'static str, header: &[&'static str], rows: Rows) -> impl IntoView + use<Rows> {
    let header = header.iter().map(|&title| view! { <th>{title}</th> }).collect_view();
    view! {
        <div class="scroll long" tabindex="0" role="region" aria-label=label>
            <table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
}

/// `place` is the page, and how many rows there are in all.
pub fn pager(place: Memo<(usize, usize)>, rows: usize) -> impl IntoView {
    let address = expect_context::<Address>();
    let turn = move |by: isize| address.go(|view| view.table_page = place.get_untracked().0.saturating_add_signed(by));
    view! {
        <div class="pager">
            <span class="muted">{move || range(place.get(), rows)}</span>
            <button disabled=move || place.get().0 == 0 on:click=move |_| turn(-1)>"Previous"</button>
            <button disabled=move || { (place.get().0 + 1) * rows >= place.get().1 } on:click=move |_| turn(1)>"Next"</button>
        </div>
    }
}

fn range((page, total): (usize, usize), rows: usize) -> String {
    let [first, last, total] = [page * rows + 1, total.min((page + 1) * rows), total].map(words::count);
    format!("{first} to {last} of {total}")
}
