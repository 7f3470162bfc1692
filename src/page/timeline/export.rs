//! Offers the timeline to Export.

use leptos::prelude::*;
use runlens::present::timeline::{rows_figure, rows_figure_query, strip_figure};

use super::Timeline;
use crate::ask::use_answer;
use crate::reactive::derived;
use crate::show::OnScreen;

/// The page holds only the rows around those in view, so the engine is asked for more. That happens only while Export
/// is open, and so costs nothing during a gesture.
pub fn offer_figures(timeline: Timeline, first_row_in_view: Signal<usize>) {
    let Timeline { address, frame, .. } = timeline;
    let on_screen = expect_context::<OnScreen>();
    let rows = use_answer(move || {
        on_screen.is_exporting().then(|| rows_figure_query(&address.view.read(), first_row_in_view.get()))
    });
    on_screen.add_figure(derived(move || Some(rows_figure(&*frame.get()?, rows.get()?, &address.view.read()))));
    on_screen.add_figure(derived(move || {
        // The strip waits for the rows, or its buttons would move under the pointer when they arrive.
        rows.get()?;
        Some(strip_figure(frame.get()?, &address.view.read().scope()))
    }));
}
