//! The Export dialog.

use leptos::prelude::*;
use runlens::Zone;
use runlens::engine::full_tables::{Exports, ExportsQuery};
use runlens::present::Table;
use runlens::present::chart::Scene;
use runlens::view::View;
use runlens::words::text;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::save;
use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::{paint, palette};
use crate::data::Data;
use crate::now::Moment;
use crate::shell::take_away::{download, download_blob};
use crate::show::{ExportedFigure, OnScreen};
use worker::Request;

/// Device pixels to a CSS pixel in a PNG. Two is sharp enough for print.
const PIXEL_RATIO: f64 = 2.0;

#[component]
pub fn ExportList() -> impl IntoView {
    let address = expect_context::<Address>();
    let Moment(moment) = expect_context();
    let shown_view = move || View { now: moment.get(), ..address.view.get() };
    let answer = use_answer(move || Some(ExportsQuery { view: shown_view().to_fragment() }));
    let status = RwSignal::new(String::new());
    expect_context::<OnScreen>().begin_export();
    view! {
        <div class="question exports">
            {move || answer.get().map(|exports| lists(&exports, &untrack(shown_view), status))}
            <p role="status">{status}</p>
        </div>
    }
}

/// The charts, the tables as they are shown, and the tables with all rows.
fn lists(Exports { provenance, full_tables }: &Exports, view: &View, status: RwSignal<String>) -> AnyView {
    let data = expect_context::<Data>();
    let on_screen = expect_context::<OnScreen>();
    let figures = on_screen.figures(&provenance.text);
    let tables = on_screen.tables();
    let table_titles = Vec::from_iter(tables.iter().map(|table| table.caption.full_title()));
    let titles = figures.iter().map(|figure| &figure.title).chain(&table_titles).chain(full_tables);
    let mut stems = provenance.file_stems(titles.map(String::as_str)).into_iter();

    let figures =
        figures.into_iter().zip(&mut stems).map(|(figure, stem)| figure_entry(figure, stem, &provenance.text));
    let figures = figures.collect_view();
    let mut entries = Vec::new();
    for ((table, title), stem) in tables.into_iter().zip(table_titles).zip(&mut stems) {
        entries.push(entry(title, text!(export_as_shown).to_owned(), csv_button(table, &stem, &provenance.text)));
    }
    let about = match view.zone {
        Zone::UTC => text!(export_all_rows).to_owned(),
        zone => text!(export_all_rows_with_zone, zone),
    };
    for ((index, title), stem) in full_tables.iter().enumerate().zip(stems) {
        let fragment = view.to_fragment();
        let on_save = move || save(data, format!("{stem}.csv"), Request::Report(fragment.clone(), index), status);
        entries.push(entry(title.clone(), about.clone(), button("CSV", Box::new(on_save))));
    }
    view! {
        <p class="muted provenance">{provenance.text.clone()}</p>
        <ul class="rows" aria-label=text!(export_charts)>{figures}</ul>
        <ul class="rows" aria-label=text!(export_tables)>{entries}</ul>
    }
    .into_any()
}

fn figure_entry(ExportedFigure { title, scene, numbers }: ExportedFigure, stem: String, provenance: &str) -> AnyView {
    let as_csv = numbers.map(|table| csv_button(table, &stem, provenance));
    let drawing = StoredValue::new((stem, scene));
    let picture = |format, save: fn(&str, &Scene<()>)| {
        button(format, Box::new(move || drawing.with_value(|(stem, scene)| save(stem, scene))))
    };
    entry(title, String::new(), (as_csv, picture("PNG", save_png), picture("SVG", save_svg)).into_any())
}

fn entry(title: String, about: String, buttons: AnyView) -> AnyView {
    view! {
        <li aria-label=title.clone()>
            <span>{title.clone()}{(!about.is_empty()).then(|| view! { <small>{about}</small> })}</span>
            <div class="actions">{buttons}</div>
        </li>
    }
    .into_any()
}

fn csv_button(table: Table, stem: &str, provenance: &str) -> AnyView {
    let name = format!("{stem}.csv");
    let provenance = provenance.to_owned();
    button("CSV", Box::new(move || download(&name, &table.to_csv_as_shown(&provenance).unwrap_or_default())))
}

fn button(format: &'static str, on_click: Box<dyn Fn()>) -> AnyView {
    view! { <button on:click=move |_| on_click()>{format}</button> }.into_any()
}

fn save_svg(stem: &str, figure: &Scene<()>) {
    download(&format!("{stem}.svg"), figure.to_svg(&palette()).as_bytes());
}

fn save_png(stem: &str, figure: &Scene<()>) {
    let canvas: HtmlCanvasElement = document().create_element("canvas").expect("canvas is an element").unchecked_into();
    paint(figure, canvas.clone(), &palette(), PIXEL_RATIO);
    let name = format!("{stem}.png");
    let _ = canvas.to_blob(Closure::once_into_js(move |png: web_sys::Blob| download_blob(&name, png)).unchecked_ref());
}
