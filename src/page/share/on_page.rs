//! The charts and tables that the page shows now, with the words around them.

use leptos::prelude::*;
use runlens::present::chart::{FIGURE_WIDTH, Key, Scene, Size};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::canvas::Drawn;

/// The least height of a chart that stretches with its panel.
const HEIGHT: f64 = 340.0;

pub struct Figure {
    pub title: String,
    pub notes: Vec<String>,
    pub keys: Vec<Key>,
    pub chart: Scene<()>,
}

fn all(within: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(found) = within.query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|index| found.get(index)).map(JsCast::unchecked_into).collect()
}

fn text(element: &HtmlElement) -> String {
    // What a closed <details> holds has no rendered text.
    let shown = Some(element.inner_text()).filter(|text| !text.is_empty()).or(element.text_content());
    Vec::from_iter(shown.unwrap_or_default().split_whitespace()).join(" ")
}

fn first_text(within: &Element, selector: &str) -> Option<String> {
    all(within, selector).first().map(text)
}

/// Its panel's heading, after the page's subject and before that of its own small multiple.
fn title(element: &Element) -> Option<String> {
    let panel = element.closest("li, section").ok()??;
    let part = element.closest(".multiples > div").ok()?.and_then(|part| first_text(&part, "strong"));
    let subject = first_text(&document().body()?.into(), ".task-head h2")
        .filter(|_| panel.closest(".panels").is_ok_and(|panels| panels.is_some()));
    let badge = first_text(&panel, "h3 .badge").unwrap_or_default();
    let heading = first_text(&panel, "h3")
        .map(|heading| heading.trim_end_matches(&badge).trim_end().to_owned())
        .or_else(|| element.closest("[aria-label]").ok()??.get_attribute("aria-label"));
    Some(Vec::from_iter([subject, heading, part].into_iter().flatten()).join(": "))
}

pub fn figures(drawn: Drawn) -> Vec<Figure> {
    let figure = |holder: &HtmlElement| {
        let (draw, section) = (drawn.chart_in(holder)?, holder.closest("section").ok()??);
        let panel = holder.closest(".multiples > div").ok()?.unwrap_or(section.clone());
        let own = f64::from(holder.client_height());
        let height = if holder.matches(".sized").ok()? { own } else { own.max(HEIGHT) };
        let mut notes = Vec::from_iter(first_text(&section, ":scope > p.muted"));
        notes.extend(first_text(&panel, ":scope > p > .muted"));
        Some(Figure {
            title: title(holder)?,
            notes,
            keys: drawn.keys_within(&panel),
            chart: draw(Size { width: FIGURE_WIDTH, height })?,
        })
    };
    all(&gloo::utils::body(), "main .canvas:not(.lanes *, [data-listed])").iter().filter_map(figure).collect()
}

/// Each with its title.
pub fn tables() -> Vec<(String, Vec<Vec<String>>)> {
    let cell = |cell: &HtmlElement| match first_text(cell, "small").filter(|aside| !aside.is_empty()) {
        Some(aside) => format!("{} ({aside})", text(cell).trim_end_matches(&aside).trim_end()),
        None => text(cell),
    };
    let rows = |table: &HtmlElement| {
        all(table, "tr").iter().map(|row| all(row, "th, td").iter().map(cell).collect()).collect()
    };
    all(&gloo::utils::body(), "main table:not(dialog *, :has(input), [data-listed])")
        .iter()
        .filter_map(|table| Some((title(table)?, rows(table))))
        .collect()
}

pub fn as_table(rows: &[Vec<String>]) -> runlens::present::Table {
    use runlens::present::table::{Cell, Column, Row, Style};
    let columns = rows[0].iter().map(|label| Column::new("", label.clone(), Style::Plain));
    let rows = rows[1..].iter().map(|row| Row::new(row.iter().map(|text| Cell::text(text.clone())))).collect();
    runlens::present::Table::new(runlens::present::Caption::new("", &Default::default()), columns, rows)
}
