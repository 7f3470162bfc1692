//! The Export dialog.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Zone;
use runlens::present::chart::Scene;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::file_stem;
use super::on_page::{self, Figure};
use crate::address::Address;
use crate::canvas::{Drawn, paint, palette};
use crate::data::Data;
use crate::shell::take_away::{download, download_blob};
use crate::show::OnScreen;
use worker::Request;

/// Sharp enough for print.
const PIXEL_RATIO: f64 = 2.0;

#[component]
pub fn Exports() -> impl IntoView {
    let (address, data, drawn) = (expect_context::<Address>(), expect_context::<Data>(), expect_context::<Drawn>());
    let (view, status) = (address.view.get_untracked(), RwSignal::new(String::new()));
    let on_screen = expect_context::<OnScreen>();
    on_screen.begin_export();
    let data_set = data.summary.get_untracked().map(|summary| summary.title()).unwrap_or_default();
    let source = format!("{data_set}. Times in {}.", view.zone);
    let entry = move |(title, scene): (String, Scene<()>)| {
        let figure = Arc::new((file_stem(&title), scene));
        let other = figure.clone();
        view! {
            <li aria-label=title.clone()>
                <span>{title.clone()}</span>
                <div class="actions">
                    <button on:click=move |_| save_png(&figure.0, &figure.1)>"PNG"</button>
                    <button on:click=move |_| download(&format!("{}.svg", other.0), other.1.to_svg(&palette()).as_bytes())>"SVG"</button>
                </div>
            </li>
        }
    };
    // TRANSITION: `on_page` and `Drawn` go once every view shows `Figure`s and `Table`s.
    let chart = move |Figure { title, mut notes, keys, chart }: Figure| {
        notes.push(source.clone());
        let scene = Scene::figure(&title, &notes, chart, &keys);
        entry((title, scene))
    };
    let charts = on_page::figures(drawn).into_iter().map(chart).collect_view();
    let listed = move || on_screen.figures(&data_set).into_iter().map(entry).collect_view();
    let table = |title: String, about: String, save: Box<dyn Fn(String)>| {
        let name = format!("{}.csv", file_stem(&title));
        view! { <li aria-label=title.clone()><span>{title.clone()}<small>{about}</small></span><button on:click=move |_| save(name.clone())>"CSV"</button></li> }
    };
    let shown = on_page::tables().into_iter().map(|(title, rows)| {
        table(
            title,
            "As the page shows it".to_owned(),
            Box::new(move |name| download(&name, &on_page::as_table(&rows).to_csv_as_shown().unwrap_or_default())),
        )
    });
    let listed_tables = untrack(|| on_screen.tables()).into_iter().map(|shown| {
        table(
            shown.caption.full_title(),
            "As the page shows it".to_owned(),
            Box::new(move |name| download(&name, &shown.to_csv_as_shown().unwrap_or_default())),
        )
    });
    let times = match view.zone {
        Zone::UTC => "times in UTC".to_owned(),
        zone => format!("timestamps in UTC. Times of day are in {zone}"),
    };
    let whole = view.reports().into_iter().enumerate().map(|(which, (title, ..))| {
        let fragment = view.to_fragment();
        let save = move |name| super::save(data, name, Request::Report(fragment.clone(), which), status);
        table(title.to_owned(), format!("All rows, with plain numbers and {times}"), Box::new(save))
    });
    view! {
        <div class="question exports">
            <ul class="rows" aria-label="Charts">{charts}{listed}</ul>
            <ul class="rows" aria-label="Tables">{shown.chain(listed_tables).chain(whole).collect_view()}</ul>
            <p role="status">{status}</p>
        </div>
    }
}

fn save_png(stem: &str, figure: &Scene<()>) {
    let canvas: HtmlCanvasElement = document().create_element("canvas").expect("canvas is an element").unchecked_into();
    paint(figure, canvas.clone(), &palette(), PIXEL_RATIO);
    let name = format!("{stem}.png");
    let _ = canvas.to_blob(Closure::once_into_js(move |png: web_sys::Blob| download_blob(&name, png)).unchecked_ref());
}
