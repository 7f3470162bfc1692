//! A chart's shapes, and what lies under a point.

use super::Ink;

/// How far the pointer may miss a mark, so that a hairline can be hit.
const REACH: f64 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// Between two x and two y, in either order.
    pub fn between((x1, x2): (f64, f64), (y1, y2): (f64, f64)) -> Rect {
        Rect { left: x1.min(x2), right: x1.max(x2), top: y1.min(y2), bottom: y1.max(y2) }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> (f64, f64) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// Grown about its centre to at least this size.
    pub fn at_least(self, width: f64, height: f64) -> Rect {
        let (x, y) = ((width - self.width()).max(0.0) / 2.0, (height - self.height()).max(0.0) / 2.0);
        Rect { left: self.left - x, right: self.right + x, top: self.top - y, bottom: self.bottom + y }
    }

    fn distance(self, x: f64, y: f64) -> f64 {
        (self.left - x).max(x - self.right).max(self.top - y).max(y - self.bottom).max(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, PartialEq)]
pub(super) enum Shape {
    Fill(Rect, Ink),
    /// From the grid's ink at 0 to that of a run at 1.
    Shade(Rect, f64),
    Outline(Rect, Ink),
    Stroke(Vec<(f64, f64)>, Ink),
    /// Centred on its y.
    Text(String, (f64, f64), Align, Ink),
    /// Of an exported figure.
    Title(String, (f64, f64)),
}

#[derive(Debug, PartialEq)]
pub struct Scene<Mark> {
    pub size: Size,
    pub(super) shapes: Vec<Shape>,
    marks: Vec<(Rect, Mark)>,
}

impl<Mark: Copy> Scene<Mark> {
    pub(super) fn new(size: Size) -> Self {
        Scene { size, shapes: Vec::new(), marks: Vec::new() }
    }

    pub(super) fn fill(&mut self, rect: Rect, ink: Ink) {
        self.shapes.push(Shape::Fill(rect, ink));
    }

    pub(super) fn shade(&mut self, rect: Rect, share: f64) {
        self.shapes.push(Shape::Shade(rect, share));
    }

    pub(super) fn outline(&mut self, rect: Rect, ink: Ink) {
        self.shapes.push(Shape::Outline(rect, ink));
    }

    pub(super) fn stroke(&mut self, points: impl IntoIterator<Item = (f64, f64)>, ink: Ink) {
        self.shapes.push(Shape::Stroke(points.into_iter().collect(), ink));
    }

    /// Moved sideways, if it must be, to stay inside the scene.
    pub(super) fn text(&mut self, text: String, (x, y): (f64, f64), align: Align, ink: Ink) {
        let width = text_width(&text);
        let (before, after) = match align {
            Align::Left => (0.0, width),
            Align::Centre => (width / 2.0, width / 2.0),
            Align::Right => (0.0, 0.0),
        };
        self.shapes.push(Shape::Text(text, (x.min(self.size.width - after).max(before), y), align, ink));
    }

    pub(super) fn mark(&mut self, rect: Rect, mark: Mark) {
        self.marks.push((rect, mark));
    }

    /// All that there is to paint. The marks stay.
    pub fn take_shapes(&mut self) -> Scene<()> {
        Scene { shapes: std::mem::take(&mut self.shapes), ..Scene::new(self.size) }
    }

    /// The nearest mark within reach. Of two under the point, the later is on top.
    pub fn mark_at(&self, x: f64, y: f64) -> Option<Mark> {
        let near = self.marks.iter().rev().map(|(rect, mark)| (rect.distance(x, y), *mark));
        near.filter(|(distance, _)| *distance <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mark)| mark)
    }
}

/// A generous guess, which spares the cost of measuring.
pub(super) fn text_width(text: &str) -> f64 {
    6.6 * text.chars().count() as f64
}

/// If it is too wide, a host loses its domain, and then any text its start. Paths and the names of nodes differ at their end.
pub(super) fn shortened(text: &str, width: f64) -> String {
    let (count, most) = (text.chars().count(), (width / text_width("x") + 0.01) as usize);
    if count <= most {
        text.to_owned()
    } else if let Some((host, _)) = text
        .split_once('.')
        .filter(|(host, domain)| host.contains(char::is_alphabetic) && domain.contains('.') && !host.contains('/'))
    {
        shortened(host, width)
    } else {
        ['…'].into_iter().chain(text.chars().skip(count + 1 - most)).collect()
    }
}
