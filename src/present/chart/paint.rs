//! Puts a scene on a plotters backend, in whole device pixels so that it is sharp.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontFamily,
};

use super::scene::{Align, Rect, Scene, Shape};

pub(super) const FONT: &str = "Inter, system-ui, sans-serif";
pub(super) const FONT_SIZE: f64 = 11.0;
pub(super) const TITLE_SIZE: f64 = 15.0;

/// What a colour means. The style sheet says which colour that is, under the ink's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Ran,
    Open,
    Waited,
    Failed,
    Killed,
    Forced,
    Unusual,
    Band,
    Usual,
    Grid,
    Muted,
    Text,
    Surface,
    Path,
}

/// In the order of [`Ink`].
const INK_NAMES: [&str; 14] = [
    "ran", "open", "waited", "failed", "killed", "forced", "unusual", "band", "usual", "grid", "muted", "text",
    "surface", "path",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette([(u8, u8, u8); INK_NAMES.len()]);

impl Palette {
    /// `hex_of` gives `#rrggbb` for an ink's name.
    pub fn new(hex_of: impl Fn(&str) -> String) -> Palette {
        Palette(INK_NAMES.map(|name| {
            let rgb = u32::from_str_radix(hex_of(name).trim().trim_start_matches('#'), 16).unwrap_or(0x80_80_80);
            let [_, red, green, blue] = rgb.to_be_bytes();
            (red, green, blue)
        }))
    }

    pub(super) fn of(&self, ink: Ink) -> (u8, u8, u8) {
        self.0[ink as usize]
    }

    pub(super) fn shade(&self, share: f64) -> (u8, u8, u8) {
        let (none, all) = (self.of(Ink::Grid), self.of(Ink::Ran));
        let mix = |none: u8, all: u8| {
            (f64::from(none) + (f64::from(all) - f64::from(none)) * share.clamp(0.0, 1.0)).round() as u8
        };
        (mix(none.0, all.0), mix(none.1, all.1), mix(none.2, all.2))
    }
}

impl<Mark> Scene<Mark> {
    /// `ratio` is device pixels per CSS pixel.
    pub fn paint<B: DrawingBackend>(
        &self,
        backend: &mut B,
        palette: &Palette,
        ratio: f64,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        let device_from_css = |(x, y): (f64, f64)| ((x * ratio).round() as i32, (y * ratio).round() as i32);
        // Nothing is so thin that it vanishes.
        let corners = |rect: &Rect| {
            let (from, to) = (device_from_css((rect.left, rect.top)), device_from_css((rect.right, rect.bottom)));
            (from, (to.0.max(from.0 + 1), to.1.max(from.1 + 1)))
        };
        let colour = |ink: &Ink| BackendColor { alpha: 1.0, rgb: palette.of(*ink) };
        for shape in &self.shapes {
            match shape {
                Shape::Fill(rect, ink) => backend.draw_rect(corners(rect).0, corners(rect).1, &colour(ink), true)?,
                Shape::Shade(rect, share) => {
                    let rgb = palette.shade(*share);
                    backend.draw_rect(corners(rect).0, corners(rect).1, &BackendColor { alpha: 1.0, rgb }, true)?;
                }
                // Four fills, as a stroke would straddle two pixels.
                Shape::Outline(rect, ink) => {
                    let (((left, top), (right, bottom)), line) = (corners(rect), ratio.round().max(1.0) as i32);
                    for (from, to) in [
                        ((left, top), (right, top + line)),
                        ((left, bottom - line), (right, bottom)),
                        ((left, top), (left + line, bottom)),
                        ((right - line, top), (right, bottom)),
                    ] {
                        backend.draw_rect(from, to, &colour(ink), true)?;
                    }
                }
                Shape::Stroke(points, ink) => {
                    backend.draw_path(
                        points.iter().copied().map(device_from_css),
                        &Pen(colour(ink), (1.6 * ratio).round() as u32),
                    )?;
                }
                Shape::Title(text, at) => {
                    let font = Font { colour: colour(&Ink::Text), size: TITLE_SIZE * ratio, align: Align::Left };
                    backend.draw_text(text, &font, device_from_css(*at))?;
                }
                Shape::Text(text, at, align, ink) => {
                    backend.draw_text(
                        text,
                        &Font { colour: colour(ink), size: FONT_SIZE * ratio, align: *align },
                        device_from_css(*at),
                    )?;
                }
            }
        }
        backend.present()
    }
}

struct Pen(BackendColor, u32);

impl BackendStyle for Pen {
    fn color(&self) -> BackendColor {
        self.0
    }

    fn stroke_width(&self) -> u32 {
        self.1
    }
}

/// For backends that set text themselves, as the canvas does.
struct Font {
    colour: BackendColor,
    size: f64,
    align: Align,
}

impl BackendTextStyle for Font {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.colour
    }

    fn size(&self) -> f64 {
        self.size
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(FONT)
    }

    fn anchor(&self) -> Pos {
        let across = match self.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        Pos::new(across, VPos::Center)
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), ((super::scene::text_width(text) * self.size / FONT_SIZE) as i32, self.size as i32)))
    }

    fn draw<E, F: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        _: &str,
        _: BackendCoord,
        _: F,
    ) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}
