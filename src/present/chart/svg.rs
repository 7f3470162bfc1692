//! Writes a scene as an SVG file.
//!
//! The SVG backend of plotters would round every point to a whole pixel, which shows when a report scales the figure.

use super::paint::{FONT, FONT_SIZE, TITLE_SIZE};
use super::scene::{Align, Rect, Scene, Shape, Size};
use super::{Ink, Palette};
use crate::support::text::printable;

impl Scene<()> {
    pub fn to_svg(&self, palette: &Palette) -> String {
        let Size { width, height } = self.size;
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let font = format!(r#"font-family="{FONT}" font-size="{FONT_SIZE}""#);
        let elements = String::from_iter(self.shapes.iter().map(|shape| element(shape, palette) + "\n"));
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {font}>\n{elements}</svg>\n")
    }
}

fn element(shape: &Shape, palette: &Palette) -> String {
    let colour = |ink: &Ink| hex_colour(palette.of(*ink));
    match shape {
        Shape::Fill(rect, ink) => rect_element(rect, &format!(r#"fill="{}""#, colour(ink))),
        Shape::Shade(rect, strength) => {
            rect_element(rect, &format!(r#"fill="{}""#, hex_colour(palette.shade(*strength))))
        }
        Shape::Outline(rect, ink) => rect_element(rect, &format!(r#"fill="none" stroke="{}""#, colour(ink))),
        Shape::Stroke(points, ink) => {
            let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
            format!(r#"<polyline points="{points}" fill="none" stroke="{}" stroke-width="1.6"/>"#, colour(ink))
        }
        Shape::Text(text, point, align, ink) => {
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            text_element(text, *point, &format!(r#"text-anchor="{anchor}" fill="{}""#, colour(ink)))
        }
        Shape::Title(text, point) => {
            text_element(text, *point, &format!(r#"font-size="{TITLE_SIZE}" fill="{}""#, colour(&Ink::Text)))
        }
    }
}

fn hex_colour((red, green, blue): (u8, u8, u8)) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A grid line is a rectangle of no width, so each side is given at least one pixel.
fn rect_element(rect: &Rect, style: &str) -> String {
    let Rect { left, top, .. } = rect;
    let size = format!(r#"width="{:.1}" height="{:.1}""#, rect.width().max(1.0), rect.height().max(1.0));
    format!(r#"<rect x="{left:.1}" y="{top:.1}" {size} {style} shape-rendering="crispEdges"/>"#)
}

/// The `dy` centres the text on its y.
fn text_element(text: &str, (x, y): (f64, f64), style: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" dy="0.35em" {style}>{}</text>"#, escaped(text))
}

/// Makes users' text safe between tags. XML forbids most control characters, and U+FFFE and U+FFFF, even as references.
pub(in crate::present) fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
