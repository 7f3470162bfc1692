//! A link's data takes the place of what is loaded, and the browser's Back brings that back.

use std::collections::BTreeMap;

use gloo::file::Blob;
use leptos::prelude::*;
use runlens::Refusal;

use super::{Data, Input, Origin};

const LINK: &str = "The link";

impl Data {
    pub(super) fn follow_links(self) {
        let (mut shown, mut left) = (self.address.history_section.get_untracked(), BTreeMap::new());
        Effect::new(move || {
            let (chapter, carried) = (self.address.history_section.get(), self.address.link_data.get());
            if chapter != shown {
                left.insert(shown, (self.inputs.get_untracked(), self.aside.get_untracked()));
                shown = chapter;
            }
            match (carried, left.remove(&chapter)) {
                (Some(Ok(bytes)), _) => {
                    let link = Input::new(LINK.to_owned(), Origin::Link(Blob::new(&bytes[..]).into()));
                    self.aside.set(None);
                    self.change(|inputs| *inputs = vec![link]);
                }
                (Some(Err(damage)), _) => {
                    self.refusals.write().push((Refusal::new(LINK, &damage), Input::hosted(LINK)));
                }
                // Files that were loaded in the link's place stay, as they do on any other step back.
                (None, Some((before, aside)))
                    if !before.is_empty() && (has_link(&before) || has_link(&self.wanted_inputs())) =>
                {
                    self.aside.set(aside);
                    self.change(|inputs| *inputs = before);
                }
                (None, _) => {}
            }
        });
    }
}

fn has_link(inputs: &[Input]) -> bool {
    inputs.iter().any(|input| matches!(input.origin, Origin::Link(_)))
}
