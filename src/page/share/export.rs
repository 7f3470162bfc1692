//! The Export dialog.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::timeline::RowsQuery;
use runlens::present::chart::{FIGURE_WIDTH, ROW_HEIGHT, Scene};
use runlens::view::Page;
use runlens::{Zone, words};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::file_stem;
use super::on_page::{self, Figure};
use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::canvas::{Drawn, paint, palette};
use crate::data::Data;
use crate::shell::take_away::{download, download_blob};
use crate::show::OnScreen;
use worker::Request;

/// More would not fit a canvas.
const MAX_ROWS: usize = 300;
/// Sharp enough for print.
const PIXEL_RATIO: f64 = 2.0;

#[component]
pub fn Exports() -> impl IntoView {
    let (address, data, drawn) = (expect_context::<Address>(), expect_context::<Data>(), expect_context::<Drawn>());
    let (view, status) = (address.view.get_untracked(), RwSignal::new(String::new()));
    let on_screen = expect_context::<OnScreen>();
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
    // TRANSITION: `on_page`, `Drawn` and `timeline_figures` go once every view shows `Figure`s and `Table`s.
    let chart = move |Figure { title, mut notes, keys, chart }: Figure| {
        notes.push(source.clone());
        let scene = Scene::figure(&title, &notes, chart, &keys);
        entry((title, scene))
    };
    let charts = on_page::figures(drawn).into_iter().map(&chart).collect_view();
    let listed = move || on_screen.figures(&data_set).into_iter().map(entry).collect_view();
    let timeline = timeline_figures(address, drawn);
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
            <ul class="rows" aria-label="Charts">{move || timeline().into_iter().flatten().map(&chart).collect_view()}{charts}{listed}</ul>
            <ul class="rows" aria-label="Tables">{shown.chain(listed_tables).chain(whole).collect_view()}</ul>
            <p role="status">{status}</p>
        </div>
    }
}

/// The page holds only the rows in view, so the engine is asked for more.
fn timeline_figures(address: Address, drawn: Drawn) -> impl Fn() -> Option<[Figure; 2]> + Copy {
    let scope = address.part(|view| (view.page == Page::Timeline).then(|| view.scope()));
    let (frame, _) = split(use_answer(move || scope.get()));
    let scrolled = document().query_selector(".lanes").ok().flatten().map_or(0, |lanes| lanes.scroll_top());
    let (first_row, width) = ((f64::from(scrolled) / ROW_HEIGHT) as usize, FIGURE_WIDTH as usize);
    let rows = use_answer(move || {
        Some(RowsQuery { first_row, row_count: MAX_ROWS, width, ..address.view.read().rows_query() })
            .filter(|_| scope.read().is_some())
    });
    move || {
        let (frame, rows, view) = (frame.get()?, rows.get()?, address.view.get());
        let cut = (rows.total > MAX_ROWS).then(|| {
            let [first, last, total] = [rows.first + 1, rows.first + MAX_ROWS, rows.total].map(words::count);
            format!(", rows {first} to {last} of {total}")
        });
        let days =
            frame.cycle.map_or_else(|| words::days(frame.cycles[0], frame.cycles[frame.cycles.len() - 1]), words::day);
        let lanes = Figure {
            title: format!("Timeline: {days}{}", cut.unwrap_or_default()),
            notes: vec![frame.sentence()],
            keys: drawn.keys_within(&document().query_selector(".timeline").ok()??),
            chart: Scene::of_timeline(rows, frame.extent.narrowed_to(view.zoom), view.zone),
        };
        let chart = Scene::of_strip(frame, view.zone);
        Some([lanes, Figure { title: format!("Running at once: {days}"), notes: Vec::new(), keys: Vec::new(), chart }])
    }
}

fn save_png(stem: &str, figure: &Scene<()>) {
    let canvas: HtmlCanvasElement = document().create_element("canvas").expect("canvas is an element").unchecked_into();
    paint(figure, canvas.clone(), &palette(), PIXEL_RATIO);
    let name = format!("{stem}.png");
    let _ = canvas.to_blob(Closure::once_into_js(move |png: web_sys::Blob| download_blob(&name, png)).unchecked_ref());
}
