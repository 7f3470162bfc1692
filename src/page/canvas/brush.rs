//! plotters-canvas, but for one habit: it spells a colour out for every rectangle, which takes longer than filling it.

use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};
use plotters_canvas::CanvasBackend;
use web_sys::CanvasRenderingContext2d;

type Drawn = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;

pub struct Brush {
    canvas: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// What the context fills with, if that is known.
    fill: Option<((u8, u8, u8), f64)>,
}

impl Brush {
    pub fn on(context: CanvasRenderingContext2d) -> Option<Brush> {
        Some(Brush { canvas: CanvasBackend::with_canvas_object(context.canvas()?)?, context, fill: None })
    }
}

impl DrawingBackend for Brush {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        let colour = (style.color().rgb, style.color().alpha);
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
        self.canvas.draw_path(path, style)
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
