//! Shows the library's tables, figures and tiles. What these components show is also what Export offers.

mod definition;
mod figure;
mod lane_pager;
mod on_screen;
mod pager;
mod table;

use leptos::prelude::*;
use runlens::present::{Caption, Tile};

use crate::address::Address;
use crate::reactive::{derived, memo};
pub use definition::definition;
pub use figure::{FigurePanel, FigureView};
pub use lane_pager::LanePager;
pub use on_screen::{ExportedFigure, OnScreen};
pub use pager::Pager;
pub use table::{TablePanel, TableView, badge};

/// A panel's title, with its notes and its definition.
#[component]
pub fn Heading(#[prop(into)] caption: Signal<Option<Caption>>) -> impl IntoView {
    view! {
        <h3>{move || caption.with(|caption| caption.as_ref().map(|caption| caption.title.clone()))}</h3>
        <Notes caption />
    }
}

/// A caption's notes and definition alone, for a panel that sets its title beside some controls.
#[component]
pub fn Notes(#[prop(into)] caption: Signal<Option<Caption>>) -> impl IntoView {
    let paragraph = |note: String| view! { <p class="muted">{note}</p> };
    let notes = move || caption.get().map(|caption| caption.notes.into_iter().map(paragraph).collect_view());
    // The definition stays open while the figures change.
    let defined_as = memo(move || caption.read().as_ref().map_or("", |caption| caption.definition));
    (notes, move || definition(defined_as.get()))
}

/// A row of headline figures.
#[component]
pub fn Tiles(
    tiles: Vec<Tile>,
    /// What their export is called, if they are about one thing or one period.
    #[prop(optional)]
    caption: Option<Caption>,
) -> impl IntoView {
    let caption = caption.unwrap_or_else(|| Tile::caption(&expect_context::<Address>().view.read_untracked().scope()));
    let table = Tile::table(&tiles, caption);
    expect_context::<OnScreen>().add_tiles(derived(move || Some(table.clone())));
    let tile = |Tile { name, value, note, definition: defined_as }| {
        view! {
            <div class="card">
                <dt>{name}</dt>
                <dd>{value}<small>{note}</small>{definition(defined_as)}</dd>
            </div>
        }
    };
    view! { <dl class="tiles">{tiles.into_iter().map(tile).collect_view()}</dl> }
}
