//! A faster plotters backend for the canvas.
//!
//! plotters-canvas sets the colour as a string for every shape, which takes longer than drawing the shape. This backend
//! remembers the colour, and goes through plotters-canvas only when that changes.

use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};
use plotters_canvas::CanvasBackend;
use web_sys::CanvasRenderingContext2d;

type DrawResult = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;

pub struct Brush {
    canvas: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// What the context fills with, if that is known.
    fill: Option<Colour>,
    /// What the context strokes with, if that is known.
    pen: Option<Pen>,
}

#[derive(Clone, Copy, PartialEq)]
struct Colour {
    rgb: (u8, u8, u8),
    alpha: f64,
}

impl Colour {
    fn of(style: &impl BackendStyle) -> Colour {
        let BackendColor { rgb, alpha } = style.color();
        Colour { rgb, alpha }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Pen {
    colour: Colour,
    width: u32,
}

impl Brush {
    pub fn new(context: CanvasRenderingContext2d) -> Option<Brush> {
        Some(Brush { canvas: CanvasBackend::with_canvas_object(context.canvas()?)?, context, fill: None, pen: None })
    }
}

impl DrawingBackend for Brush {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        if !fill {
            self.pen = None;
            return self.canvas.draw_rect(from, to, style, false);
        }
        let colour = Some(Colour::of(style));
        if self.fill != colour {
            self.fill = colour;
            return self.canvas.draw_rect(from, to, style, true);
        }
        let (left, top) = from;
        let (right, bottom) = to;
        self.context.fill_rect(left.into(), top.into(), (right - left).into(), (bottom - top).into());
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> DrawResult {
        // Text is filled in a colour of its own.
        self.fill = None;
        self.canvas.draw_text(text, style, at)
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> DrawResult {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> DrawResult {
        let mut path = path.into_iter().peekable();
        // plotters-canvas sets no pen for an empty path, so none must be remembered for it.
        if path.peek().is_none() {
            return self.canvas.draw_path(path, style);
        }
        let pen = Some(Pen { colour: Colour::of(style), width: style.stroke_width() });
        if self.pen != pen {
            self.pen = pen;
            return self.canvas.draw_path(path, style);
        }
        self.context.begin_path();
        for (x, y) in path {
            self.context.line_to(x.into(), y.into());
        }
        self.context.stroke();
        Ok(())
    }

    fn get_size(&self) -> (u32, u32) {
        self.canvas.get_size()
    }

    fn ensure_prepared(&mut self) -> DrawResult {
        self.canvas.ensure_prepared()
    }

    fn present(&mut self) -> DrawResult {
        self.canvas.present()
    }
}
