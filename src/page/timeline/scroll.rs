//! Keeps the rows' scroll position and the view's top row the same, and the selected row in sight.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use runlens::Filter;
use runlens::analysis::keys::TaskKey;
use runlens::analysis::timeline::Rows;
use runlens::present::chart::{ROW_HEIGHT, Size};
use runlens::view::View;
use web_sys::HtmlElement;

use super::lanes::HEAD_HEIGHT;
use crate::address::Address;
use crate::reactive::effect;

/// The parts of a view that say where the rows should be scrolled to.
#[derive(Clone, PartialEq)]
struct Position {
    top_row: Option<usize>,
    task: Option<TaskKey>,
    filter: Filter,
}

impl Position {
    fn of(view: &View) -> Position {
        Position { top_row: view.top_row, task: view.task.clone(), filter: view.filter.clone() }
    }
}

#[derive(Clone, Copy)]
pub struct Scroll {
    address: Address,
    scroller: NodeRef<html::Div>,
    rows: Memo<Option<Arc<Rows>>>,
    /// The position that the rows are at. If the view has another, as after Back, they have yet to follow.
    reached: StoredValue<Option<Position>>,
}

impl Scroll {
    /// `are_current` says whether `rows` are those of the view. Earlier ones may be too few to scroll that far.
    pub fn follow(
        scroller: NodeRef<html::Div>,
        size: Signal<Size>,
        rows: Memo<Option<Arc<Rows>>>,
        are_current: Signal<bool>,
    ) -> Scroll {
        let address = expect_context::<Address>();
        let scroll = Scroll { address, scroller, rows, reached: StoredValue::new(None) };
        let wanted = address.part(Position::of);
        effect(move || {
            let wanted = wanted.get();
            if are_current.get() && rows.read().is_some() && !scroll.has_reached(&wanted) {
                scroll.go_to(wanted.top_row);
            }
        });
        // The run's panel takes room from the rows when it opens, which must not push its own row out of sight.
        Effect::new(move |height_before: Option<f64>| {
            let height = size.get().height;
            if let Some(before) = height_before.filter(|&before| height < before) {
                scroll.keep_selection_in_sight(before);
            }
            height
        });
        scroll
    }

    /// Call this when the rows have been scrolled.
    pub fn record(self) {
        if self.has_reached(&Position::of(&self.address.view.read_untracked())) {
            self.write_to_view();
        }
    }

    fn has_reached(self, position: &Position) -> bool {
        self.reached.read_value().as_ref() == Some(position)
    }

    fn selected_row(self) -> Option<usize> {
        Some(self.rows.get_untracked()?.selected.as_ref()?.index)
    }

    fn go_to(self, top_row: Option<usize>) {
        let Some(scroller) = self.scroller.get_untracked() else { return };
        let height = f64::from(scroller.client_height());
        match (top_row, self.selected_row()) {
            (Some(row), _) if row == top_row_of(&scroller) => {}
            (Some(row), _) => scroller.set_scroll_top((row as f64 * ROW_HEIGHT) as i32),
            (None, Some(selected)) if is_in_sight(&scroller, selected, height) => {}
            // A third of the way down leaves room for what came before it, and more for what it held up.
            (None, Some(selected)) => {
                scroller.set_scroll_top((selected as f64 * ROW_HEIGHT - last_offset(height) / 3.0) as i32);
            }
            (None, None) => scroller.set_scroll_top(0),
        }
        let task_before = self.reached.get_value().and_then(|reached| reached.task);
        if self.selected_row().is_some() && task_before != self.address.view.read_untracked().task {
            // On a narrow screen, the run's panel would otherwise cover the rows.
            scroller.scroll_into_view_with_bool(false);
        }
        self.write_to_view();
    }

    fn keep_selection_in_sight(self, height_before: f64) {
        let Some((scroller, selected)) = self.scroller.get_untracked().zip(self.selected_row()) else { return };
        let height = f64::from(scroller.client_height());
        // A row that was cut by the edge could still be clicked.
        if is_in_sight(&scroller, selected, height_before + ROW_HEIGHT) && !is_in_sight(&scroller, selected, height) {
            scroller.set_scroll_top((selected as f64 * ROW_HEIGHT - last_offset(height)) as i32);
        }
    }

    fn write_to_view(self) {
        let Some(scroller) = self.scroller.get_untracked() else { return };
        let row = top_row_of(&scroller);
        let height = f64::from(scroller.client_height());
        let is_default =
            row == 0 && self.selected_row().is_none_or(|selected| is_in_sight(&scroller, selected, height));
        let top_row = (!is_default).then_some(row);
        if self.address.view.read_untracked().top_row != top_row {
            self.address.go(|view| view.top_row = top_row);
        }
        self.reached.set_value(Some(Position::of(&self.address.view.read_untracked())));
    }
}

fn top_row_of(scroller: &HtmlElement) -> usize {
    (f64::from(scroller.scroll_top()) / ROW_HEIGHT).round() as usize
}

/// How far below the first row in view the last whole one can begin, in a scroller of this height.
fn last_offset(height: f64) -> f64 {
    height - HEAD_HEIGHT - ROW_HEIGHT
}

fn is_in_sight(scroller: &HtmlElement, row: usize, height: f64) -> bool {
    (0.0..=last_offset(height)).contains(&(row as f64 * ROW_HEIGHT - f64::from(scroller.scroll_top())))
}
