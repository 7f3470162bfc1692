//! Writes sentences, [`Tile`]s, [`Table`]s and [`Figure`]s as HTML. Every text goes through [`escaped`].

use crate::analysis::tasks::Spark;
use crate::model::Zone;
use crate::present::chart::{Chart, Key, Palette, Scene, Size, Sparkline, escaped};
use crate::present::table::{Badge, Cell, Column, Row, RowRole, Style};
use crate::present::{Caption, Figure, Table, Tile};
use crate::words::{Language, text};

/// Every report begins so, by which the command line knows a file that it may replace.
pub const REPORT_MAGIC: &str = "<!doctype html>\n<!-- A report by Runlens -->\n";
/// The browser then refuses any script or request, even if a name should slip through as markup.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const THEME: &str = include_str!("../../../style/theme.css");
const STYLE: &str = include_str!("report.css");

/// The width of an A4 page within its margins, in CSS pixels. A chart is so printed at its own size.
const CHART_WIDTH: f64 = 680.0;
const SWATCH: Size = Size { width: 16.0, height: 12.0 };
const SPARKLINE: Size = Size { width: 124.0, height: 22.0 };
/// A table with more columns than this is set in smaller type, as is one with small print under its figures.
const MAX_ROOMY_COLUMNS: usize = 7;

/// The height of a chart that has none of its own.
#[derive(Clone, Copy)]
pub enum Height {
    Low = 130,
    Full = 200,
}

/// Markup, to which only this file can add.
#[derive(Default)]
pub struct Html {
    markup: String,
    /// The name and the definition of each tile so far.
    terms: Vec<(String, &'static str)>,
}

impl Html {
    pub fn is_empty(&self) -> bool {
        self.markup.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.markup.len()
    }

    pub fn append(&mut self, other: Html) {
        self.markup += &other.markup;
        self.terms.extend(other.terms);
    }

    /// `tag` is an element's name, and any attributes.
    pub fn within(&mut self, tag: &str, fill: impl FnOnce(&mut Html)) {
        self.open(tag);
        fill(self);
        self.close(tag);
    }

    fn open(&mut self, tag: &str) {
        self.markup.extend(["<", tag, ">"]);
    }

    fn close(&mut self, tag: &str) {
        self.markup.extend(["</", tag.split(' ').next().unwrap_or(tag), ">"]);
    }

    pub fn text(&mut self, text: &str) {
        self.markup += &escaped(text);
    }

    /// It writes nothing for an empty text.
    pub fn element(&mut self, tag: &str, text: &str) {
        if !text.is_empty() {
            self.within(tag, |html| html.text(text));
        }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.element("p", text);
    }

    pub fn note(&mut self, text: &str) {
        self.element("p class=note", text);
    }

    pub fn badge(&mut self, badge: &Badge) {
        self.element(&format!("span class=\"badge {}\"", badge.class), badge.text);
    }

    /// Each tile comes with what it was in the period before, which may be empty.
    pub fn tiles(&mut self, tiles: Vec<(Tile, String)>) {
        self.open("dl class=tiles");
        for (Tile { name, value, note, definition }, before) in tiles {
            self.terms.push((name.clone(), definition));
            self.open("div");
            self.element("dt", &name);
            self.element("dd class=value", &value);
            self.element("dd class=note", &note);
            self.element("dd class=before", &before);
            self.close("div");
        }
        self.close("dl");
    }

    /// Defines each of the tiles so far, once, since a reader cannot ask a file what they mean.
    pub fn definitions(&mut self) {
        let terms = std::mem::take(&mut self.terms);
        for (_, (name, definition)) in terms.iter().enumerate().filter(|(index, term)| !terms[..*index].contains(term))
        {
            self.note(&text!(title_in_context, heading = name, title = *definition));
        }
    }

    /// An empty title is left out, for what stands right under a heading that says the same.
    pub fn caption(&mut self, caption: &Caption) {
        self.element("h3", &caption.title);
        caption.notes.iter().for_each(|note| self.note(note));
        if let Some(part) = caption.part.filter(|part| part.is_partial()) {
            self.note(&text!(report_first_rows, shown = part.rows_per_page, total = part.total_rows));
        }
    }

    pub fn figure<C: Chart>(&mut self, figure: &Figure<C>, height: Height) {
        let height = C::OWN_HEIGHT.map_or(f64::from(height as u8), |own| own(&figure.chart));
        let drawing = figure.chart.scene(Size { width: CHART_WIDTH, height }).take_shapes();
        self.drawn_figure(&figure.caption, &figure.description, &drawing, &figure.chart.keys());
    }

    /// This is apart from [`Html::figure`] so that it is compiled once for all kinds of chart.
    fn drawn_figure(&mut self, caption: &Caption, description: &str, drawing: &Scene<()>, keys: &[Key]) {
        let palette = palette();
        self.open("figure");
        self.within("figcaption", |html| html.caption(caption));
        self.open(&format!("div class=chart role=img aria-label=\"{}\"", escaped(description).replace('"', "&quot;")));
        self.markup += &drawing.to_svg(&palette);
        self.close("div");
        self.open("p class=legend aria-hidden=true");
        for key in keys {
            self.open("span");
            self.markup += &key.scene(SWATCH).take_shapes().to_svg(&palette);
            self.text(key.label());
            self.close("span");
        }
        self.close("p");
        self.close("figure");
    }

    pub fn sparkline(&mut self, runs: &[Option<Spark>]) {
        let drawing = Sparkline(runs.to_vec()).scene(SPARKLINE).to_svg(&palette());
        self.within("span class=spark aria-hidden=true", |html| html.markup += &drawing);
    }

    pub fn table(&mut self, table: &Table) {
        self.open("div class=table");
        self.within("header", |html| html.caption(&table.caption));
        self.open("div class=scroll tabindex=0");
        let has_aside = |row: &Row| row.cells.iter().skip(1).any(|cell| matches!(cell, Cell::WithAside(..)));
        let is_dense = table.columns.len() > MAX_ROOMY_COLUMNS || table.rows.iter().any(has_aside);
        self.open(if is_dense { "table class=dense" } else { "table" });
        self.markup += "<thead><tr>";
        for Column { label, style, .. } in &table.columns {
            let label = &label.to_string();
            // To a screen reader, an empty heading is a fault.
            let name = if label.is_empty() { "td" } else { "th" };
            self.within(&format!("{name} class={}", style_class(*style)), |html| html.text(label));
        }
        self.markup += "</tr></thead><tbody>";
        table.rows.iter().for_each(|row| self.row(table, row));
        self.markup += "</tbody></table></div></div>\n";
    }

    fn row(&mut self, table: &Table, row: &Row) {
        self.open(match row.role {
            RowRole::Heading => "tr class=heading",
            RowRole::Total => "tr class=total",
            RowRole::Data | RowRole::Selected => "tr",
        });
        for (index, (column, cell)) in table.columns.iter().zip(&row.cells).enumerate() {
            let class = style_class(column.style);
            let tag = match index {
                _ if row.role == RowRole::Heading => format!("th colspan={}", table.columns.len()),
                0 => format!("th scope=row class={class}"),
                _ => format!("td class={class}"),
            };
            self.within(&tag, |html| html.cell(cell, table.caption.scope.zone));
        }
        self.markup += "</tr>\n";
    }

    fn cell(&mut self, cell: &Cell, zone: Zone) {
        match cell {
            Cell::Badge(badge) => self.badge(badge),
            Cell::WithAside(value, aside) => {
                self.cell(value, zone);
                self.element("small", aside);
            }
            _ => self.text(&cell.as_shown(zone)),
        }
    }

    /// The whole file, with this as its body.
    pub fn into_document(self, title: &str) -> String {
        let colours = light_theme();
        let language = Language::current().tag();
        format!(
            "{REPORT_MAGIC}<html lang=\"{language}\"><head><meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\"><title>{}</title>\n\
             <style>{colours}\n{STYLE}</style></head>\n<body>{}</body></html>\n",
            escaped(title),
            self.markup
        )
    }
}

fn style_class(style: Style) -> &'static str {
    match style {
        Style::Number | Style::MinorNumber => "number",
        Style::Name | Style::Path => "name",
        Style::Prose => "prose",
        Style::Plain | Style::Sparkline => "plain",
    }
}

/// The style sheet's first rule. A report is light in any theme, as paper is.
fn light_theme() -> &'static str {
    THEME.split_inclusive('}').next().unwrap_or_default()
}

fn palette() -> Palette {
    let value_of = |ink: &str| light_theme().split_once(&format!("--{ink}:"))?.1.split(';').next();
    Palette::new(|ink| value_of(ink).unwrap_or_default().to_owned())
}
