//! The tables and figures that the page shows now, so that Export can offer those same values.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::present::Table;
use runlens::present::chart::Scene;

/// Draws a figure for export, given the data set's title. It gives the figure's full title too, or `None` if the
/// figure is not there at present.
type DrawFigure = Arc<dyn Fn(&str) -> Option<(String, Scene<()>)> + Send + Sync>;

#[derive(Clone)]
enum Item {
    Figure(DrawFigure),
    Table(Signal<Option<Table>>),
}

/// Each item stays listed for as long as the component that added it.
#[derive(Clone, Copy, Default)]
pub struct OnScreen {
    /// In the order in which they appeared, each with an id.
    items: RwSignal<Vec<(u64, Item)>>,
    next_id: StoredValue<u64>,
}

impl OnScreen {
    pub(super) fn add_figure(self, draw: DrawFigure) {
        self.add(Item::Figure(draw));
    }

    pub(super) fn add_table(self, table: Signal<Option<Table>>) {
        self.add(Item::Table(table));
    }

    fn add(self, item: Item) {
        let id = self.next_id.get_value();
        self.next_id.set_value(id + 1);
        self.items.write().push((id, item));
        on_cleanup(move || _ = self.items.try_update(|items| items.retain(|(other, _)| *other != id)));
    }

    /// Each figure's full title, and its drawing.
    pub fn figures(self, data_set: &str) -> Vec<(String, Scene<()>)> {
        let figure = |(_, item)| if let Item::Figure(draw) = item { draw(data_set) } else { None };
        self.items.get().into_iter().filter_map(figure).collect()
    }

    pub fn tables(self) -> Vec<Table> {
        let table = |(_, item)| if let Item::Table(table) = item { table.try_get()? } else { None };
        self.items.get().into_iter().filter_map(table).collect()
    }
}
