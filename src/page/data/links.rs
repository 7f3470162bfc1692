//! A link's data takes the place of what is loaded, and the browser's Back brings that back.

use std::collections::BTreeMap;

use gloo::file::Blob;
use leptos::prelude::*;
use runlens::words::text;

use super::input::Origin;
use super::visit::SetAside;
use super::{Data, Input, RefusedFile};
use crate::reactive::effect;

/// What was loaded when the user left a section of the browser's history.
struct LeftBehind {
    inputs: Vec<Input>,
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
                let left =
                    LeftBehind { inputs: self.inputs.get_untracked(), set_aside: self.set_aside.get_untracked() };
                left_by_section.insert(shown_section, left);
                shown_section = section;
            }
            match (link_data, left_by_section.remove(&section)) {
                (Some(Ok(bytes)), _) => self.open_link(&bytes),
                (Some(Err(error)), _) => {
                    self.refusals.write().push(RefusedFile::new(text!(load_name_of_link), &error.to_string()));
                }
                (None, Some(left)) => self.return_to(left),
                (None, None) => {}
            }
        });
    }

    fn open_link(self, bytes: &[u8]) {
        let link = Input::new(text!(load_name_of_link).to_owned(), Origin::Link(Blob::new(bytes).into()));
        self.set_aside.set(None);
        self.edit_inputs(|inputs| *inputs = vec![link]);
    }

    fn return_to(self, left: LeftBehind) {
        // If the user has loaded files in the link's place, those stay, as they do on any other step back.
        let involves_link = left.inputs.iter().chain(&self.wanted_inputs()).any(Input::is_link);
        if involves_link && !left.inputs.is_empty() {
            self.set_aside.set(left.set_aside);
            self.edit_inputs(|inputs| *inputs = left.inputs);
        }
    }
}
