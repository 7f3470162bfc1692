//! The Export dialog.

use leptos::prelude::*;
use runlens::Zone;
use runlens::present::chart::Scene;
use runlens::present::{Table, now};
use runlens::view::View;
use runlens::words::text;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{file_stem, save};
use crate::address::Address;
use crate::canvas::{paint, palette};
use crate::data::Data;
use crate::now::Moment;
use crate::shell::take_away::{download, download_blob};
use crate::show::OnScreen;
use worker::Request;

/// Device pixels to a CSS pixel in a PNG. Two is sharp enough for print.
const PIXEL_RATIO: f64 = 2.0;

#[component]
pub fn Exports() -> impl IntoView {
    let data = expect_context::<Data>();
    let Moment(moment) = expect_context();
    let view = View { now: moment.get_untracked(), ..expect_context::<Address>().view.get_untracked() };
    let on_screen = expect_context::<OnScreen>();
    let status = RwSignal::new(String::new());
    on_screen.begin_export();

    let data_set = data.summary.get_untracked().map(|summary| summary.title()).unwrap_or_default();
    let data_set = match view.now {
        Some(now) => text!(now_data_set, data_set, time = now::moment(now, view.zone)),
        None => data_set,
    };
    let figures = move || on_screen.figures(&data_set).into_iter().map(figure_entry).collect_view();
    let shown_tables = untrack(|| on_screen.tables()).into_iter().map(shown_table_entry);
    let full_tables = data.summary.get_untracked().map(|summary| view.full_tables(&summary)).unwrap_or_default();
    let full_tables = full_tables.into_iter().enumerate().map(|(index, table)| {
        let about = match view.zone {
            Zone::UTC => text!(export_all_rows).to_owned(),
            zone => text!(export_all_rows_with_zone, zone),
        };
        let fragment = view.to_fragment();
        let on_save = move |name| save(data, name, Request::Report(fragment.clone(), index), status);
        table_entry(table.title.to_owned(), about, on_save)
    });
    view! {
        <div class="question exports">
            <ul class="rows" aria-label=text!(export_charts)>{figures}</ul>
            <ul class="rows" aria-label=text!(export_tables)>{shown_tables.chain(full_tables).collect_view()}</ul>
            <p role="status">{status}</p>
        </div>
    }
}

fn figure_entry((title, scene): (String, Scene<()>)) -> impl IntoView {
    let stem = StoredValue::new(file_stem(&title));
    let scene = StoredValue::new(scene);
    let as_png = move |_| save_png(&stem.read_value(), &scene.read_value());
    let as_svg = move |_| save_svg(&stem.read_value(), &scene.read_value());
    view! {
        <li aria-label=title.clone()>
            <span>{title.clone()}</span>
            <div class="actions">
                <button on:click=as_png>"PNG"</button>
                <button on:click=as_svg>"SVG"</button>
            </div>
        </li>
    }
}

fn shown_table_entry(table: Table) -> AnyView {
    let title = table.caption.full_title();
    let on_save = move |name: String| download(&name, &table.to_csv_as_shown().unwrap_or_default());
    table_entry(title, text!(export_as_shown).to_owned(), on_save)
}

/// `on_save` gets the name of the file to write.
fn table_entry(title: String, about: String, on_save: impl Fn(String) + 'static) -> AnyView {
    let name = format!("{}.csv", file_stem(&title));
    view! {
        <li aria-label=title.clone()>
            <span>{title.clone()}<small>{about}</small></span>
            <button on:click=move |_| on_save(name.clone())>"CSV"</button>
        </li>
    }
    .into_any()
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
