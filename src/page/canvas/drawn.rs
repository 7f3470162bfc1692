//! The charts and legends that are on the page, so that Export can find them.

use std::rc::Rc;

use leptos::html;
use leptos::prelude::*;
use runlens::present::chart::{Key, Scene, Size};
use web_sys::Element;

pub type Draw = Rc<dyn Fn(Size) -> Option<Scene<()>>>;
type Legend = (NodeRef<html::Ul>, Memo<Vec<Key>>);

#[derive(Clone, Copy)]
pub struct Drawn {
    charts: StoredValue<Vec<(NodeRef<html::Div>, Draw)>, LocalStorage>,
    legends: StoredValue<Vec<Legend>>,
}

impl Default for Drawn {
    fn default() -> Drawn {
        Drawn { charts: StoredValue::new_local(Vec::new()), legends: StoredValue::default() }
    }
}

impl Drawn {
    pub fn add_chart(self, holder: NodeRef<html::Div>, draw: impl Fn(Size) -> Option<Scene<()>> + 'static) {
        self.charts.write_value().retain(|(holder, _)| !holder.is_disposed());
        self.charts.write_value().push((holder, Rc::new(draw)));
    }

    pub fn add_legend(self, list: NodeRef<html::Ul>, keys: Memo<Vec<Key>>) {
        self.legends.write_value().retain(|(list, _)| !list.is_disposed());
        self.legends.write_value().push((list, keys));
    }

    pub fn chart_in(self, element: &Element) -> Option<Draw> {
        let is_it = |holder: &NodeRef<html::Div>| {
            holder.try_get_untracked().flatten().is_some_and(|holder| holder.is_same_node(Some(element)))
        };
        self.charts.read_value().iter().find(|(holder, _)| is_it(holder)).map(|(_, draw)| draw.clone())
    }

    pub fn keys_within(self, panel: &Element) -> Vec<Key> {
        let is_within = |list: &NodeRef<html::Ul>| {
            list.try_get_untracked().flatten().is_some_and(|list| panel.contains(Some(&list)))
        };
        self.legends
            .read_value()
            .iter()
            .filter(|(list, _)| is_within(list))
            .flat_map(|(_, keys)| keys.get_untracked())
            .collect()
    }
}
