//! The tables and figures that the page shows now, so that Export can offer those same values.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::present::chart::{Chart, Scene};
use runlens::present::{Figure, Table};

/// A figure, ready to be saved.
pub struct ExportedFigure {
    pub title: String,
    pub scene: Scene<()>,
    pub numbers: Option<Table>,
}

/// Draws a figure for export, given the view's provenance. It gives `None` if the figure is not there at present.
type DrawFigure = Arc<dyn Fn(&str) -> Option<ExportedFigure> + Send + Sync>;

#[derive(Clone)]
enum Item {
    Figure(DrawFigure),
    Tiles(Signal<Option<Table>>),
    Table(Signal<Option<Table>>),
}

/// Each item stays listed for as long as the component that added it.
#[derive(Clone, Copy, Default)]
pub struct OnScreen {
    /// In the order in which they appeared, each with an id.
    items: RwSignal<Vec<(u64, Item)>>,
    next_id: StoredValue<u64>,
    is_exporting: RwSignal<bool>,
}

impl OnScreen {
    /// Only a view whose export differs from what it draws needs to call this itself.
    pub fn add_figure<C: Chart + Clone + Send + Sync + 'static>(self, figure: Signal<Option<Figure<C>>>) {
        self.add(Item::Figure(Arc::new(move |provenance| {
            let figure = figure.try_get()??;
            Some(ExportedFigure {
                title: figure.caption.full_title(),
                scene: figure.for_export(provenance),
                numbers: figure.numbers(),
            })
        })));
    }

    pub(super) fn add_table(self, table: Signal<Option<Table>>) {
        self.add(Item::Table(table));
    }

    pub(super) fn add_tiles(self, table: Signal<Option<Table>>) {
        self.add(Item::Tiles(table));
    }

    fn add(self, item: Item) {
        let id = self.next_id.get_value();
        self.next_id.set_value(id + 1);
        self.items.write().push((id, item));
        on_cleanup(move || _ = self.items.try_update(|items| items.retain(|(other, _)| *other != id)));
    }

    /// Tells the views that Export is open, for as long as the calling component exists.
    pub fn begin_export(self) {
        self.is_exporting.set(true);
        on_cleanup(move || _ = self.is_exporting.try_set(false));
    }

    /// A view can put off until this is true what only an export needs.
    pub fn is_exporting(self) -> bool {
        self.is_exporting.get()
    }

    pub fn figures(self, provenance: &str) -> Vec<ExportedFigure> {
        let figure = |(_, item)| if let Item::Figure(draw) = item { draw(provenance) } else { None };
        self.items.get().into_iter().filter_map(figure).collect()
    }

    /// The headline figures come first, although they are built anew after the tables.
    pub fn tables(self) -> Vec<Table> {
        let mut tables = Vec::new();
        for (_, item) in self.items.get() {
            match item {
                Item::Tiles(table) => drop(tables.splice(..0, table.try_get().flatten())),
                Item::Table(table) => tables.extend(table.try_get().flatten()),
                Item::Figure(_) => {}
            }
        }
        tables
    }
}
