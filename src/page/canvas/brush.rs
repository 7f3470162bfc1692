//! plotters-canvas, but for one habit: it spells a colour out for every shape, which takes longer than drawing it.

use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};
use plotters_canvas::CanvasBackend;
use web_sys::CanvasRenderingContext2d;

type Drawn = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;

pub struct Brush {
    canvas: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// What the context fills with, if that is known.
    fill: Option<Colour>,
    /// And what it strokes with, and how wide.
    pen: Option<(Colour, u32)>,
}

type Colour = ((u8, u8, u8), f64);

fn colour_of(style: &impl BackendStyle) -> Colour {
    (style.color().rgb, style.color().alpha)
}

impl Brush {
    pub fn on(context: CanvasRenderingContext2d) -> Option<Brush> {
        Some(Brush { canvas: CanvasBackend::with_canvas_object(context.canvas()?)?, context, fill: None, pen: None })
    }
}

impl DrawingBackend for Brush {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        let colour = colour_of(style);
        self.pen.take_if(|_| !fill);
        if !fill || self.fill.replace(colour) != Some(colour) {
            return self.canvas.draw_rect(from, to, style, fill);
        }
        self.context.fill_rect(from.0.into(), from.1.into(), (to.0 - from.0).into(), (to.1 - from.1).into());
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        self.fill = None;
        self.canvas.draw_text(text, style, at)
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect(at, (at.0 + 1, at.1 + 1), &colour, true)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let (pen, mut path) = ((colour_of(style), style.stroke_width()), path.into_iter().peekable());
        if path.peek().is_none() || self.pen.replace(pen) != Some(pen) {
            return self.canvas.draw_path(path, style);
        }
        self.context.begin_path();
        path.for_each(|(x, y)| self.context.line_to(x.into(), y.into()));
        self.context.stroke();
        Ok(())
    }

    fn get_size(&self) -> (u32, u32) {
        self.canvas.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.canvas.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.canvas.present()
    }
}
