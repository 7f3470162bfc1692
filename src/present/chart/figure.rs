//! A chart as it leaves the page, with its title, notes and legend drawn in.

use super::scene::{Align, Rect, Scene, Shape, Size, is_wide, text_width};
use super::{Chart, Ink, Key};
use crate::support::text::printable;

/// The width of an exported chart without its margins. It does not depend on the screen.
pub const FIGURE_WIDTH: f64 = 920.0;
const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 17.0;
/// The y of the title's centre line, and the extra room under that line.
const TITLE_Y: f64 = MARGIN + 8.0;
const TITLE_GAP: f64 = 4.0;
const TITLE_LINE_HEIGHT: f64 = 21.0;
/// The title's letters are about this many times as wide as those that `text_width` measures.
const TITLE_SCALE: f64 = 1.3;
const SWATCH: Size = Size { width: 16.0, height: 12.0 };
/// How far a key's label begins from the left of its swatch.
const KEY_LABEL_OFFSET: f64 = SWATCH.width + 5.0;
const GAP_BETWEEN_KEYS: f64 = 10.0;

impl Scene<()> {
    /// Stacks the title, the notes, the chart and the legend on a plain background.
    pub fn figure(title: &str, notes: &[String], chart: Scene<()>, keys: &[Key]) -> Scene<()> {
        let chart_size = chart.size;
        let width = chart_size.width + 2.0 * MARGIN;
        let mut contents = Scene::new(Size { width, height: 0.0 });

        let mut y = TITLE_Y - TITLE_LINE_HEIGHT;
        for line in wrap(&printable(title), chart_size.width / TITLE_SCALE) {
            y += TITLE_LINE_HEIGHT;
            contents.shapes.push(Shape::Title(line, (MARGIN, y)));
        }
        y += TITLE_GAP;
        for line in notes.iter().flat_map(|note| wrap(&printable(note), chart_size.width)) {
            y += LINE_HEIGHT;
            contents.text(line, (MARGIN, y), Align::Left, Ink::Muted);
        }
        contents.place(chart, MARGIN, y + LINE_HEIGHT);
        y += chart_size.height + 2.0 * LINE_HEIGHT;
        let last_line_y = contents.draw_legend(keys, y);

        // The background must be drawn first, but its height is known only now.
        let height = (last_line_y + MARGIN).ceil();
        let mut figure = Scene::new(Size { width, height });
        figure.fill(Rect::between((0.0, width), (0.0, height)), Ink::Surface);
        figure.place(contents, 0.0, 0.0);
        figure
    }

    /// Sets the keys in lines between the margins, with the first line centred on `y`. Returns the y of the last.
    fn draw_legend(&mut self, keys: &[Key], mut y: f64) -> f64 {
        let mut x = MARGIN;
        for key in keys {
            let width = KEY_LABEL_OFFSET + text_width(key.label());
            if x + width > self.size.width - MARGIN {
                x = MARGIN;
                y += LINE_HEIGHT;
            }
            self.place(key.scene(SWATCH), x, y - SWATCH.height / 2.0);
            self.text(key.label().to_owned(), (x + KEY_LABEL_OFFSET, y), Align::Left, Ink::Muted);
            x += width + GAP_BETWEEN_KEYS;
        }
        y
    }

    /// Draws another scene into this one, with its corner at `left` and `top`. Its marks are dropped.
    pub(super) fn place<Mark>(&mut self, other: Scene<Mark>, left: f64, top: f64) {
        let move_point = |(x, y): (f64, f64)| (x + left, y + top);
        let move_rect =
            |rect: Rect| Rect::between((rect.left + left, rect.right + left), (rect.top + top, rect.bottom + top));
        self.shapes.extend(other.shapes.into_iter().map(|shape| match shape {
            Shape::Fill(rect, ink) => Shape::Fill(move_rect(rect), ink),
            Shape::Shade(rect, strength) => Shape::Shade(move_rect(rect), strength),
            Shape::Outline(rect, ink) => Shape::Outline(move_rect(rect), ink),
            Shape::Stroke(points, ink) => Shape::Stroke(points.into_iter().map(move_point).collect(), ink),
            Shape::Text(text, point, align, ink) => Shape::Text(text, move_point(point), align, ink),
            Shape::Title(text, point) => Shape::Title(text, move_point(point)),
        }));
    }
}

/// Breaks a text into lines at its spaces, and between Chinese characters. A word that is wider than a line, such as a
/// long path, is broken too.
fn wrap(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (index, word) in text.split_whitespace().flat_map(|spaced| words_in(spaced).enumerate()) {
        let space = if index == 0 { " " } else { "" };
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) < width => line.extend([space, word]),
            _ => lines.extend(pieces(word, width)),
        }
    }
    lines
}

fn pieces(word: &str, width: f64) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    for letter in word.chars() {
        if text_width(&piece) >= width {
            pieces.push(std::mem::take(&mut piece));
        }
        piece.push(letter);
    }
    pieces.push(piece);
    pieces
}

/// A line may begin at any Chinese character, but not at the punctuation that ends a clause.
fn words_in(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let may_begin_line = |&(_, character): &(usize, char)| is_wide(character) && character.is_alphabetic();
        let end = rest.char_indices().skip(1).find(may_begin_line).map_or(rest.len(), |(index, _)| index);
        let word;
        (word, rest) = rest.split_at(end);
        (!word.is_empty()).then_some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_is_wrapped_whole_and_no_line_begins_with_punctuation() {
        let note = "每个任务与其自身的历史相比。等待重试的排在最前，其余按损失的时间排序。";
        for width in 40..200_u8 {
            let lines = wrap(note, width.into());
            assert_eq!(lines.concat(), note);
            assert!(
                lines.iter().all(|line| 11 * line.chars().count() <= width as usize && !line.starts_with(['，', '。']))
            );
        }
    }
}
