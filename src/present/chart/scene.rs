//! A chart's shapes, and what lies under a point.

use std::cmp::Reverse;

use super::Ink;
use crate::support::sorting::set_of;

/// By how many CSS pixels the pointer may miss a mark, so that a hairline can be hit.
const POINTER_TOLERANCE: f64 = 5.0;
/// A generous guess at the width of a label's character, in CSS pixels.
const CHARACTER_WIDTH: f64 = 6.6;
/// The same for a Chinese, Japanese or Korean character, which is as wide as the font is high.
const WIDE_CHARACTER_WIDTH: f64 = 12.0;
/// This keeps a text that fits exactly from being cut by a rounding error.
const ROUNDING: f64 = 0.01;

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
    /// The rectangle between two x and two y coordinates. Each pair may be in either order.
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

    /// Grows it about its centre to at least this size.
    pub fn at_least(self, width: f64, height: f64) -> Rect {
        let dx = (width - self.width()).max(0.0) / 2.0;
        let dy = (height - self.height()).max(0.0) / 2.0;
        Rect { left: self.left - dx, right: self.right + dx, top: self.top - dy, bottom: self.bottom + dy }
    }

    /// How far a point lies outside it, along the axis on which that is farthest.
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
    /// A fill whose colour goes from the grid's at 0 to a run's at 1.
    Shade(Rect, f64),
    Outline(Rect, Ink),
    Stroke(Vec<(f64, f64)>, Ink),
    /// A label, which is centred vertically on its point.
    Text(String, (f64, f64), Align, Ink),
    /// The title of an exported figure.
    Title(String, (f64, f64)),
}

/// A drawing in CSS pixels. A `Mark` stands for something in it that the pointer can be on.
#[derive(Debug, PartialEq)]
pub struct Scene<Mark> {
    pub size: Size,
    /// They are painted in this order.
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

    pub(super) fn shade(&mut self, rect: Rect, strength: f64) {
        self.shapes.push(Shape::Shade(rect, strength));
    }

    pub(super) fn outline(&mut self, rect: Rect, ink: Ink) {
        self.shapes.push(Shape::Outline(rect, ink));
    }

    pub(super) fn stroke(&mut self, points: impl IntoIterator<Item = (f64, f64)>, ink: Ink) {
        self.shapes.push(Shape::Stroke(points.into_iter().collect(), ink));
    }

    /// Adds a label, and moves it sideways if it would stick out of the scene.
    pub(super) fn text(&mut self, text: String, (x, y): (f64, f64), align: Align, ink: Ink) {
        let width = text_width(&text);
        let (room_left, room_right) = match align {
            Align::Left => (0.0, width),
            Align::Centre => (width / 2.0, width / 2.0),
            Align::Right => (0.0, 0.0),
        };
        let x = x.min(self.size.width - room_right).max(room_left);
        self.shapes.push(Shape::Text(text, (x, y), align, ink));
    }

    pub(super) fn mark(&mut self, rect: Rect, mark: Mark) {
        self.marks.push((rect, mark));
    }

    /// Moves the shapes into a scene of their own, to be painted. The marks stay here.
    pub fn take_shapes(&mut self) -> Scene<()> {
        Scene { shapes: std::mem::take(&mut self.shapes), ..Scene::new(self.size) }
    }

    /// The nearest mark, if any is near enough. Of two under the point, the later one is on top.
    pub fn mark_at(&self, x: f64, y: f64) -> Option<Mark> {
        let by_distance = self.marks.iter().rev().map(|(rect, mark)| (rect.distance(x, y), *mark));
        let near = by_distance.filter(|(distance, _)| *distance <= POINTER_TOLERANCE);
        near.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, mark)| mark)
    }
}

/// An estimate that errs on the wide side. Measuring each label would be too slow.
pub(super) fn text_width(text: &str) -> f64 {
    let wide = text.chars().filter(|&character| is_wide(character)).count();
    CHARACTER_WIDTH * (text.chars().count() - wide) as f64 + WIDE_CHARACTER_WIDTH * wide as f64
}

/// These are the main wide blocks of Unicode's East Asian Width. Its full tables would weigh on the download.
pub(super) fn is_wide(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff60}'
            | '\u{1f300}'..='\u{3fffd}'
    )
}

fn fits(text: &str, width: f64) -> bool {
    text_width(text) <= width + ROUNDING
}

/// As many of the first characters as fit into a width.
fn fitting(characters: impl Iterator<Item = char>, mut width: f64) -> impl Iterator<Item = char> {
    characters.take_while(move |&character| {
        width -= if is_wide(character) { WIDE_CHARACTER_WIDTH } else { CHARACTER_WIDTH };
        width >= -ROUNDING
    })
}

/// The start of a text that fits into `head_width`, an ellipsis, and as much of its end as then fits into `width`.
fn with_ellipsis(text: &str, head_width: f64, width: f64) -> String {
    let head = String::from_iter(fitting(text.chars(), head_width).chain(['…']));
    let tail = Vec::from_iter(fitting(text.chars().rev(), width - text_width(&head)));
    head.chars().chain(tail.into_iter().rev()).collect()
}

/// Fits a name into a width. A host name first loses its domain. What is still too wide loses its start, since paths
/// and the names of nodes differ at their end.
pub(super) fn shortened(text: &str, width: f64) -> String {
    if fits(text, width.max(0.0)) {
        text.to_owned()
    } else if let Some(host) = without_domain(text) {
        shortened(host, width)
    } else {
        with_ellipsis(text, 0.0, width)
    }
}

/// Fits several names into a width. All are cut at the one place that leaves the most of them different.
pub(super) fn shortened_apart(names: &[String], width: f64) -> Vec<String> {
    let width = width.max(CHARACTER_WIDTH);
    let cut_after = |head: usize| {
        let head_width = head as f64 * CHARACTER_WIDTH;
        let cut = |name: &String| if fits(name, width) { name.clone() } else { with_ellipsis(name, head_width, width) };
        Vec::from_iter(names.iter().map(cut))
    };
    // Of equally good places, the earliest keeps the most of each name's end.
    (0..(width / CHARACTER_WIDTH) as usize)
        .map(cut_after)
        .min_by_key(|cut| Reverse(set_of(cut).len()))
        .unwrap_or_default()
}

/// "node7" of "node7.example.org". An IP address, a path or a file's name gives `None`.
fn without_domain(name: &str) -> Option<&str> {
    let (host, domain) = name.split_once('.')?;
    (host.contains(char::is_alphabetic) && !host.contains('/') && domain.contains('.')).then_some(host)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_near_their_start_stay_different() {
        let names = ["/a/00/post/long/plot", "/b/00/post/long/plot", "/b/00/post/long/grib", "/c"].map(String::from);
        assert_eq!(
            shortened_apart(&names, 12.5 * CHARACTER_WIDTH),
            ["/a…long/plot", "/b…long/plot", "/b…long/grib", "/c"]
        );
    }

    #[test]
    fn a_shortened_name_fits_however_wide_its_characters_are() {
        let mut random = fastrand::Rng::with_seed(21);
        for _ in 0..500 {
            let name =
                String::from_iter((0..random.usize(..30)).map(|_| random.choice(['a', '/', '岸', '（']).unwrap()));
            let width = f64::from(random.u8(7..));
            for cut in [shortened(&name, width), shortened_apart(std::slice::from_ref(&name), width).remove(0)] {
                // A Chinese character is as wide as the font's size, and Inter's letters are about 6 pixels wide.
                let drawn: f64 = cut.chars().map(|c| if c.is_ascii() || c == '…' { 6.0 } else { 11.0 }).sum();
                assert!(drawn <= width && name.ends_with(cut.trim_start_matches('…')), "{name} in {width}: {cut}");
            }
        }
    }
}
