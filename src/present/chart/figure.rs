//! A chart as it leaves the page: with its title and its legend drawn in.

use std::fmt::Write;
use std::sync::Arc;

use super::scene::{Align, Rect, Scene, Shape, Size, shortened, text_width};
use super::{Chart, Ink, Key, Palette, ROW_HEIGHT, Strip, TimeAxis, TimelineChart};
use crate::analysis::frame::Frame;
use crate::analysis::timeline::Rows;
use crate::model::{Window, Zone};
use crate::support::text::printable;
use crate::words;

const MARGIN: f64 = 20.0;
const LINE: f64 = 17.0;
/// Of the chart itself, whatever the screen's.
pub const FIGURE_WIDTH: f64 = 920.0;
const LABELS: f64 = 230.0;
const STRIP_HEIGHT: f64 = 120.0;

impl Scene<()> {
    /// `notes` stand under the title.
    pub fn figure(title: &str, notes: &[String], chart: Scene<()>, keys: &[Key]) -> Scene<()> {
        let width = chart.size.width + 2.0 * MARGIN;
        let (mut parts, mut y) = (Scene::<()>::new(Size { width, height: 0.0 }), MARGIN + 8.0);
        parts.shapes.push(Shape::Title(shortened(&printable(title), chart.size.width / 1.3), (MARGIN, y)));
        y += 4.0;
        for line in notes.iter().flat_map(|note| wrapped(&printable(note), chart.size.width)) {
            y += LINE;
            parts.text(line, (MARGIN, y), Align::Left, Ink::Muted);
        }
        y += parts.place(chart, (MARGIN, y + LINE)) + 2.0 * LINE;
        let mut x = MARGIN;
        for key in keys {
            let room = 21.0 + text_width(key.label());
            if x + room > width - MARGIN {
                (x, y) = (MARGIN, y + LINE);
            }
            parts.place(key.scene(Size { width: 16.0, height: 12.0 }), (x, y - 6.0));
            parts.text(key.label().to_owned(), (x + 21.0, y), Align::Left, Ink::Muted);
            x += room + 10.0;
        }
        let mut figure = Scene::new(Size { width, height: (y + MARGIN).ceil() });
        figure.fill(Rect::between((0.0, width), (0.0, figure.size.height)), Ink::Surface);
        figure.place(parts, (0.0, 0.0));
        figure
    }

    /// The timeline with its clock and its names, which the page sets in HTML.
    pub fn of_timeline(rows: Arc<Rows>, window: Window, zone: Zone) -> Scene<()> {
        let chart = TimelineChart::new(rows, window, zone);
        let (width, height) = (FIGURE_WIDTH - LABELS, chart.rows.rows.len() as f64 * ROW_HEIGHT);
        let mut scene = Scene::new(Size { width: FIGURE_WIDTH, height: height + ROW_HEIGHT });
        scene.place(TimeAxis { window, zone }.scene(Size { width, height: ROW_HEIGHT }), (LABELS, 0.0));
        scene.place(chart.scene(Size { width, height }), (LABELS, ROW_HEIGHT));
        for (index, row) in chart.rows.rows.iter().enumerate() {
            let (x, ink) =
                (10.0 * row.depth.min(8) as f64, if row.subject.task().is_some() { Ink::Muted } else { Ink::Text });
            let label = shortened(&printable(&row.label), LABELS - x - 8.0);
            scene.text(label, (x, (index as f64 + 1.5) * ROW_HEIGHT), Align::Left, ink);
        }
        scene
    }

    /// The strip with a clock of its own, since it shows all of the time whatever the zoom.
    pub fn of_strip(frame: Arc<Frame>, zone: Zone) -> Scene<()> {
        let (window, size) = (frame.extent, |height| Size { width: FIGURE_WIDTH, height });
        let mut scene = Scene::new(size(STRIP_HEIGHT + 2.0 * ROW_HEIGHT));
        scene.text(
            format!("Up to {} at once", words::count(frame.peak())),
            (0.0, ROW_HEIGHT / 2.0),
            Align::Left,
            Ink::Muted,
        );
        scene.fill(Rect::between((0.0, FIGURE_WIDTH), (ROW_HEIGHT + 2.0, ROW_HEIGHT + 3.0)), Ink::Grid);
        scene.place(Strip { frame, window, zone }.scene(size(STRIP_HEIGHT)), (0.0, ROW_HEIGHT));
        scene.place(TimeAxis { window, zone }.scene(size(ROW_HEIGHT)), (0.0, ROW_HEIGHT + STRIP_HEIGHT));
        scene
    }

    /// Says how tall the other is.
    fn place<Mark>(&mut self, other: Scene<Mark>, (right, down): (f64, f64)) -> f64 {
        let point = |(x, y): (f64, f64)| (x + right, y + down);
        let rect =
            |rect: Rect| Rect::between((rect.left + right, rect.right + right), (rect.top + down, rect.bottom + down));
        self.shapes.extend(other.shapes.into_iter().map(|shape| match shape {
            Shape::Fill(at, ink) => Shape::Fill(rect(at), ink),
            Shape::Shade(at, share) => Shape::Shade(rect(at), share),
            Shape::Outline(at, ink) => Shape::Outline(rect(at), ink),
            Shape::Stroke(points, ink) => Shape::Stroke(points.into_iter().map(point).collect(), ink),
            Shape::Text(text, at, align, ink) => Shape::Text(text, point(at), align, ink),
            Shape::Title(text, at) => Shape::Title(text, point(at)),
        }));
        other.size.height
    }

    /// A plotters backend would round every point to a whole pixel, which shows when a report scales the figure.
    pub fn to_svg(&self, palette: &Palette) -> String {
        let Size { width, height } = self.size;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{}" font-size="{}">"#,
            super::paint::FONT,
            super::paint::FONT_SIZE
        );
        let hex = |(red, green, blue): (u8, u8, u8)| format!("#{red:02x}{green:02x}{blue:02x}");
        let ink = |ink: Ink| hex(palette.of(ink));
        let rect = |at: &Rect, paint: String| {
            format!(
                r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" {paint} shape-rendering="crispEdges"/>"#,
                at.left,
                at.top,
                at.width().max(1.0),
                at.height().max(1.0)
            )
        };
        let text = |text: &str, (x, y): (f64, f64), style: String| {
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
            format!(r#"<text x="{x:.1}" y="{y:.1}" dy="0.35em" {style}>{}</text>"#, printable(&text))
        };
        for shape in &self.shapes {
            let element = match shape {
                Shape::Fill(at, fill) => rect(at, format!(r#"fill="{}""#, ink(*fill))),
                Shape::Shade(at, share) => rect(at, format!(r#"fill="{}""#, hex(palette.shade(*share)))),
                Shape::Outline(at, line) => rect(at, format!(r#"fill="none" stroke="{}""#, ink(*line))),
                Shape::Stroke(points, line) => {
                    let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
                    format!(r#"<polyline points="{points}" fill="none" stroke="{}" stroke-width="1.6"/>"#, ink(*line))
                }
                Shape::Text(words, at, align, fill) => text(
                    words,
                    *at,
                    format!(r#"text-anchor="{}" fill="{}""#, ["start", "middle", "end"][*align as usize], ink(*fill)),
                ),
                Shape::Title(words, at) => {
                    text(words, *at, format!(r#"font-size="{}" fill="{}""#, super::paint::TITLE_SIZE, ink(Ink::Text)))
                }
            };
            let _ = write!(svg, "\n{element}");
        }
        svg + "\n</svg>\n"
    }
}

fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| text_width(line) + text_width(word) < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(shortened(word, width)),
        }
    }
    lines
}
