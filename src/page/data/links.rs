//! A link's data takes the place of what is loaded, and the browser's Back brings that back.

use std::collections::BTreeMap;

use gloo::file::Blob;
use leptos::prelude::*;
use runlens::sources::{Failure, Kind};
use runlens::words::text;

use super::Data;
use super::input::{ListedInput, Origin, SourceList};
use super::visit::SetAside;
use crate::reactive::effect;

/// What was loaded when the user left a section of the browser's history.
struct LeftBehind {
    list: SourceList,
    set_aside: Option<SetAside>,
}

impl Data {
    pub(super) fn watch_links(self) {
        let mut shown_section = self.address.history_section.get_untracked();
        let mut left_by_section = BTreeMap::new();
        effect(move || {
            let section = self.address.history_section.get();
            let link_data = self.address.link_data.get();
            if section != shown_section {
                let left = LeftBehind { list: self.sources.get_untracked(), set_aside: self.set_aside.get_untracked() };
                left_by_section.insert(shown_section, left);
                shown_section = section;
            }
            match (link_data, left_by_section.remove(&section)) {
                (Some(Ok(bytes)), _) => self.open_link(&bytes),
                (Some(Err(error)), _) => {
                    self.failures.write().push(Failure::new(text!(load_name_of_link), error.phrase()));
                }
                (None, Some(left)) => self.return_to(left),
                (None, None) => {}
            }
        });
    }

    fn open_link(self, bytes: &[u8]) {
        let mut list = self.new_list();
        list.add(ListedInput::new(
            text!(load_name_of_link),
            Kind::Link,
            Origin::of_file(Blob::new(bytes).into(), true),
        ));
        self.set_aside.set(None);
        self.switch_to(list);
    }

    fn return_to(self, left: LeftBehind) {
        // If the user has loaded files in the link's place, those stay, as they do on any other step back.
        let has_link = |list: &SourceList| list.inputs().iter().any(|input| input.kind == Kind::Link);
        if (has_link(&left.list) || has_link(&self.wanted_sources())) && !left.list.inputs().is_empty() {
            self.set_aside.set(left.set_aside);
            self.switch_to(left.list);
        }
    }
}
