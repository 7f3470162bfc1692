//! Step 4 of a load: saves the data set in the browser, so that a reload or a later visit can bring it back.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::PackOptions;
use runlens::analysis::summary::Summary;
use runlens::pack::Purpose;
use runlens::view::View;
use runlens::words::text;

use super::input::{Origin, is_only_a_link};
use super::store::{self, Note, Record};
use super::{Data, Input, Progress};
use crate::address;
use crate::reactive::{effect, memo};
use worker::Request;

/// Whether the loaded data is in the browser's storage.
#[derive(Clone, Default, PartialEq)]
pub enum Saving {
    /// It is not saved yet, or is not to be saved.
    #[default]
    Nothing,
    Saved {
        id: String,
    },
    /// The storage is full or denied.
    Refused,
}

impl Data {
    /// Loads what the page starts with: the link in the address, or else what this tab had before a reload. If there
    /// is neither, it calls `otherwise`. From then on it opens links, and saves what is loaded.
    pub fn start(self, otherwise: impl FnOnce() + 'static) {
        if self.address.link_data.read_untracked().is_none() {
            match id_open_in_this_tab() {
                Some(id) => self.restore(id, otherwise),
                None => otherwise(),
            }
        }
        self.watch_links();
        self.save_when_drawn();
        self.save_each_view();
    }

    /// Opens a saved data set on the view that it last had.
    pub fn reopen(self, record: Record) {
        let last_view = Note::View(&record.id).get().and_then(|fragment| View::from_fragment(&fragment).ok());
        self.address.go(|view| *view = last_view.unwrap_or_default());
        self.add(vec![input_of(record)]);
    }

    fn restore(self, id: String, otherwise: impl FnOnce() + 'static) {
        self.report(Progress::new(text!(load_restoring)));
        spawn_local(async move {
            let record = store::all().await.unwrap_or_default().into_iter().find(|record| record.id == id);
            // A file that was dropped meanwhile comes first.
            if self.is_loading() || self.summary.read_untracked().is_some() {
                return;
            }
            self.progress.set(None);
            match record {
                Some(record) => self.add(vec![input_of(record)]),
                None => otherwise(),
            }
        });
    }

    /// Saves each new data set, but only once it is drawn, since packing it would hold up the first chart.
    fn save_when_drawn(self) {
        let drawn = memo(move || {
            self.summary.get().filter(|_| self.shown.get() && !self.is_visiting() && self.progress.read().is_none())
        });
        effect(move || {
            if let Some(summary) = drawn.get() {
                self.save_if_needed(summary, drawn);
            }
        });
    }

    fn save_if_needed(self, summary: Arc<Summary>, drawn: Memo<Option<Arc<Summary>>>) {
        let inputs = self.inputs.get_untracked();
        let from_link = is_only_a_link(&inputs);
        if !from_link {
            self.address.forget_link();
        }
        if let Some(id) = id_if_saved_already(&inputs) {
            return self.set_saving(Saving::Saved { id });
        }
        self.set_saving(Saving::Nothing);
        if may_be_newer_next_time(&inputs) {
            return;
        }
        spawn_local(async move {
            let id = self.save(summary.title(), from_link).await;
            let is_still_shown = drawn.get_untracked() == Some(summary);
            if is_still_shown {
                self.set_saving(id.map_or(Saving::Refused, |id| Saving::Saved { id }));
            }
        });
    }

    /// Returns the id of the new record.
    async fn save(self, title: String, from_link: bool) -> Option<String> {
        let mut options = PackOptions::default();
        options.reasons = true;
        let snapshot = self.file(Request::Pack(options, Purpose::Saved)).await.ok()?;
        let record = Record::new(title, from_link, snapshot).await.ok()?;
        store::keep(&record).await.ok()?;
        Some(record.id)
    }

    /// Notes the view beside the saved data whenever it changes. The zoom changes too often, and is left out.
    fn save_each_view(self) {
        let view = self.address.part(|view| View { zoom: None, ..view.clone() });
        effect(move || {
            if let Saving::Saved { id } = &*self.saving.read()
                && !view.read().of_plan
            {
                Note::View(id).set(Some(&view.read().to_fragment()));
            }
        });
    }

    /// Sets the state, and notes for a reload which record this tab has open.
    pub(super) fn set_saving(self, saving: Saving) {
        let Saving::Saved { id } = &saving else {
            Note::Open.set(None);
            return self.saving.set(saving);
        };
        let is_noted = Note::Open.set(Some(&format!("{id} {}", address::query())));
        self.saving.set(if is_noted { saving } else { Saving::Refused });
    }
}

/// The record that this tab had open, unless the address's query has changed since and so asks for other data.
fn id_open_in_this_tab() -> Option<String> {
    Some(Note::Open.get()?.strip_suffix(&format!(" {}", address::query()))?.to_owned())
}

/// The id of the record that the inputs are, if nothing has been added to it or removed from it.
fn id_if_saved_already(inputs: &[Input]) -> Option<String> {
    match inputs {
        [Input { origin: Origin::Saved { id, .. }, removed, .. }] if removed.is_empty() => Some(id.clone()),
        _ => None,
    }
}

/// Hosted files and a cluster's messages are not saved, but fetched again.
fn may_be_newer_next_time(inputs: &[Input]) -> bool {
    inputs.iter().all(|input| input.address().is_some()) || inputs.iter().any(|input| input.connection().is_some())
}

fn input_of(Record { id, snapshot, .. }: Record) -> Input {
    Input::new(text!(load_name_of_saved).to_owned(), Origin::Saved { id, snapshot })
}
