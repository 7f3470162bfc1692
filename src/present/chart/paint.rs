//! Puts a scene on a plotters backend, in whole device pixels so that it is sharp.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontFamily,
};

use super::scene::{Align, Rect, Scene, Shape, text_width};

/// The Chinese fonts are named, since a saved figure has no page around it to say that its characters are Simplified.
pub(super) const FONT: &str = "Inter, system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
// These sizes are in CSS pixels.
pub(super) const FONT_SIZE: f64 = 11.0;
pub(super) const TITLE_SIZE: f64 = 15.0;
const STROKE_WIDTH: f64 = 1.6;

/// The grey of an ink whose colour cannot be read from the style sheet.
const FALLBACK_COLOUR: u32 = 0x80_80_80;

/// What a colour means. The style sheet says which colour that is, under the ink's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Ran,
    /// An attempt that is still running.
    Open,
    Waited,
    Failed,
    Killed,
    /// An attempt that an operator forced to be complete.
    Forced,
    Unusual,
    /// The ground of a usual range, or of a selection.
    Band,
    Usual,
    Grid,
    Muted,
    Text,
    /// The ground that a chart is drawn on.
    Surface,
    /// The critical path.
    Path,
    /// What a forecast expects.
    Expected,
    /// A deadline.
    Due,
    /// These tell the largest groups of a chart apart, and mean nothing else.
    Group1,
    Group2,
    Group3,
    Group4,
    Group5,
    Group6,
}

/// The inks' names in the style sheet, in the order of [`Ink`].
const INK_NAMES: [&str; 22] = [
    "ran", "open", "waited", "failed", "killed", "forced", "unusual", "band", "usual", "grid", "muted", "text",
    "surface", "path", "expected", "due", "group1", "group2", "group3", "group4", "group5", "group6",
];

/// Red, green and blue, as plotters has them.
type Rgb = (u8, u8, u8);

/// The colour of each ink in one theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette([Rgb; INK_NAMES.len()]);

impl Palette {
    /// `hex_of` gives `#rrggbb` for an ink's name.
    pub fn new(hex_of: impl Fn(&str) -> String) -> Palette {
        Palette(INK_NAMES.map(|name| {
            let rgb = u32::from_str_radix(hex_of(name).trim().trim_start_matches('#'), 16).unwrap_or(FALLBACK_COLOUR);
            let [_, red, green, blue] = rgb.to_be_bytes();
            (red, green, blue)
        }))
    }

    pub(super) fn of(&self, ink: Ink) -> Rgb {
        self.0[ink as usize]
    }

    /// A mix that goes from the grid's colour at a strength of 0 to a run's colour at 1.
    pub(super) fn shade(&self, strength: f64) -> Rgb {
        let mix = |from: u8, to: u8| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * strength.clamp(0.0, 1.0)).round() as u8
        };
        let (grid_red, grid_green, grid_blue) = self.of(Ink::Grid);
        let (red, green, blue) = self.of(Ink::Ran);
        (mix(grid_red, red), mix(grid_green, green), mix(grid_blue, blue))
    }
}

type Painted<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

impl<Mark> Scene<Mark> {
    /// `ratio` is the number of device pixels to a CSS pixel.
    pub fn paint<B: DrawingBackend>(&self, backend: &mut B, palette: &Palette, ratio: f64) -> Painted<B> {
        let mut painter = Painter { backend, palette, ratio };
        for shape in &self.shapes {
            painter.paint(shape)?;
        }
        backend.present()
    }
}

struct Painter<'a, B> {
    backend: &'a mut B,
    palette: &'a Palette,
    ratio: f64,
}

impl<B: DrawingBackend> Painter<'_, B> {
    fn paint(&mut self, shape: &Shape) -> Painted<B> {
        match shape {
            Shape::Fill(rect, ink) => self.fill(rect, self.palette.of(*ink)),
            Shape::Shade(rect, strength) => self.fill(rect, self.palette.shade(*strength)),
            Shape::Outline(rect, ink) => self.outline(rect, *ink),
            Shape::Stroke(points, ink) => self.stroke(points, *ink),
            Shape::Title(text, at) => self.text(text, *at, TITLE_SIZE, Align::Left, Ink::Text),
            Shape::Text(text, at, align, ink) => self.text(text, *at, FONT_SIZE, *align, *ink),
        }
    }

    fn fill(&mut self, rect: &Rect, rgb: Rgb) -> Painted<B> {
        let (top_left, bottom_right) = self.corners(rect);
        self.backend.draw_rect(top_left, bottom_right, &opaque(rgb), true)
    }

    /// Fills each of the four sides, since a stroke would straddle two pixels.
    fn outline(&mut self, rect: &Rect, ink: Ink) -> Painted<B> {
        let ((left, top), (right, bottom)) = self.corners(rect);
        let thickness = self.ratio.round().max(1.0) as i32;
        for (top_left, bottom_right) in [
            ((left, top), (right, top + thickness)),
            ((left, bottom - thickness), (right, bottom)),
            ((left, top), (left + thickness, bottom)),
            ((right - thickness, top), (right, bottom)),
        ] {
            self.backend.draw_rect(top_left, bottom_right, &opaque(self.palette.of(ink)), true)?;
        }
        Ok(())
    }

    fn stroke(&mut self, points: &[(f64, f64)], ink: Ink) -> Painted<B> {
        let pen = Pen { colour: opaque(self.palette.of(ink)), width: (STROKE_WIDTH * self.ratio).round() as u32 };
        self.backend.draw_path(points.iter().map(|&point| to_device(point, self.ratio)), &pen)
    }

    fn text(&mut self, text: &str, at: (f64, f64), size: f64, align: Align, ink: Ink) -> Painted<B> {
        let font = Font { colour: opaque(self.palette.of(ink)), size: size * self.ratio, align };
        self.backend.draw_text(text, &font, to_device(at, self.ratio))
    }

    /// The top left and bottom right corners. They are at least a device pixel apart, so that nothing vanishes.
    fn corners(&self, rect: &Rect) -> (BackendCoord, BackendCoord) {
        let (left, top) = to_device((rect.left, rect.top), self.ratio);
        let (right, bottom) = to_device((rect.right, rect.bottom), self.ratio);
        ((left, top), (right.max(left + 1), bottom.max(top + 1)))
    }
}

fn to_device((x, y): (f64, f64), ratio: f64) -> BackendCoord {
    ((x * ratio).round() as i32, (y * ratio).round() as i32)
}

fn opaque(rgb: Rgb) -> BackendColor {
    BackendColor { alpha: 1.0, rgb }
}

struct Pen {
    colour: BackendColor,
    width: u32,
}

impl BackendStyle for Pen {
    fn color(&self) -> BackendColor {
        self.colour
    }

    fn stroke_width(&self) -> u32 {
        self.width
    }
}

/// A font that draws no pixels itself, and so suits only backends that set text, as the canvas does.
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
        let width = text_width(text) * self.size / FONT_SIZE;
        Ok(((0, 0), (width as i32, self.size as i32)))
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
