//! Step 4 of a load: saves the data set in the browser, so that a reload or a later visit can bring it back.

use std::rc::Rc;

use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::PackOptions;
use runlens::model::Phrase;
use runlens::pack::Purpose;
use runlens::sources::{Kind, State};
use runlens::view::View;
use runlens::words::{phrase, text};

use super::clock::set_clock;
use super::input::{ListedInput, Origin, SourceList};
use super::record::{copy_small_files, lacks_files};
use super::store::{self, Note, Record};
use super::{Data, Input, Progress, claim};
use crate::address;
use crate::reactive::{effect, memo};
use worker::Request;

/// Recent names no more of a data set's files.
const MAX_NAMES: usize = 12;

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

/// The latest record of one of this tab's data sets.
#[derive(Clone)]
pub(super) struct LastSave {
    state: ListState,
    id: String,
}

/// A list's identity and revision.
pub(super) type ListState = (u32, u32);

pub(super) fn state_of(list: &SourceList) -> ListState {
    (list.identity, list.revision())
}

impl Data {
    /// Loads what the page starts with: the link in the address, or else what this tab had before a reload, or else
    /// the `hosted` files that the address names. From then on it opens links, and saves what is loaded.
    pub fn start(self, hosted: Vec<Input>) {
        if self.address.link_data.read_untracked().is_none() {
            let open = id_open_in_this_tab();
            self.keeps_view.set_value(address::has_fragment() && (open.is_some() || !hosted.is_empty()));
            match open {
                Some(id) => self.restore(id, hosted),
                None => {
                    self.add(hosted);
                    // A tab that was closed may have left files that were never read.
                    spawn_local(async { _ = store::tidy().await });
                }
            }
        }
        claim::watch_page();
        self.watch_links();
        self.save_when_drawn();
        self.save_each_view();
    }

    /// Opens a saved data set on the view that it last had.
    pub fn reopen(self, record: Record) {
        let last_view = Note::View(&record.id).get().and_then(|fragment| View::from_fragment(&fragment).ok());
        self.address.go(|view| *view = last_view.unwrap_or_default());
        self.keeps_view.set_value(true);
        let list = self.list_in(record);
        self.address.go(|view| set_clock(view, list.clock()));
        self.switch_to(list);
    }

    /// Whether the view came with the data, from an address or from Recent, so that the data must not change it.
    pub fn keeps_view(self) -> bool {
        self.keeps_view.get_value()
    }

    fn restore(self, id: String, hosted: Vec<Input>) {
        self.report(Progress::new(text!(load_restoring)));
        spawn_local(async move {
            let record = store::all().await.unwrap_or_default().into_iter().find(|record| record.id == id);
            // A file that was dropped meanwhile joins the saved data.
            let dropped = self.wanted_sources();
            let Some(record) = record else {
                if !self.is_loading() {
                    self.progress.set(None);
                }
                return self.add(hosted);
            };
            let mut list = self.list_in(record);
            for input in dropped.inputs() {
                list.add(ListedInput::new(&input.name, input.kind, input.origin.clone()));
            }
            self.switch_to(list);
        });
    }

    fn list_in(self, Record { id, list, snapshot, .. }: Record) -> SourceList {
        // A record has a snapshot only if some of its files cannot be read again.
        let usable = list.filter(|list| list.is_of_this_build() || snapshot.is_none());
        let mut list = usable.and_then(|stored| stored.open()).unwrap_or_else(|| {
            let origin = snapshot.map_or(Origin::Gone, |snapshot| Origin::of_file(snapshot, true));
            let mut list = self.new_list();
            list.add(ListedInput::new(text!(load_name_of_saved), Kind::Saved, origin));
            list
        });
        list.identity = self.new_identity();
        self.last_saves.write_value().push(LastSave { state: state_of(&list), id });
        list
    }

    /// Saves the list after each step, but only once its data is drawn, so as not to hold up the first chart.
    fn save_when_drawn(self) {
        let drawn = memo(move || {
            let is_drawn = self.summary.read().is_none() || self.shown.get();
            (is_drawn && !self.is_visiting() && self.progress.read().is_none()).then(|| self.sources.with(state_of))
        });
        // Each record must know the one before it, so one is saved at a time.
        let turn = Rc::new(Mutex::new(()));
        effect(move || {
            let Some(state) = drawn.get() else { return };
            let turn = turn.clone();
            spawn_local(async move {
                let _turn = turn.lock().await;
                self.save_if_needed(state).await;
            });
        });
    }

    fn is_loaded_in(self, state: ListState) -> bool {
        self.sources.with_untracked(state_of) == state
    }

    async fn save_if_needed(self, state: ListState) {
        // The page's first list is empty while a link or saved data is on its way, or could not be opened.
        if !self.is_loaded_in(state) || state == (0, 0) {
            return;
        }
        let list = self.sources.read_untracked().for_storage();
        if !list.is_only_a_link() && !list.inputs().is_empty() {
            self.address.forget_link();
        }
        let last = self.last_saves.read_value().iter().rfind(|last| last.state.0 == list.identity).cloned();
        if let Some(last) = last.as_ref().filter(|last| last.state == state) {
            // A record that the user forgets while it is open stays forgotten.
            let is_open = matches!(*self.saving.read_untracked(), Saving::Saved { .. });
            if is_open || store::has(&last.id).await {
                return self.open_record(&last.id, state);
            }
            if !self.is_loaded_in(state) {
                return;
            }
        }
        if !list.is_worth_storing() {
            self.close_record();
            // This deletes the copies of files that were given up before they could be read.
            let _ = store::tidy().await;
            return;
        }
        if last.is_none() {
            self.close_record();
        }

        copy_small_files(&list).await;
        if !self.is_loaded_in(state) {
            return;
        }
        match self.save(&list, last.map(|last| last.id)).await {
            Some(id) => {
                self.open_record(&id, state);
                self.last_saves.write_value().push(LastSave { state, id });
                // What cannot be deleted now is tried again after the next save.
                let _ = store::tidy().await;
            }
            None if self.is_loaded_in(state) => {
                self.close_record();
                self.saving.set(Saving::Refused);
            }
            None => {}
        }
    }

    /// Returns the id of the new record.
    async fn save(self, list: &SourceList, earlier: Option<String>) -> Option<String> {
        let mut listed = list.listed();
        // The title counts only the loaded files.
        if list.loaded().next().is_some() {
            listed.retain(|source| matches!(source.state, State::Loaded(_)));
        }
        let names = listed.iter().take(MAX_NAMES).map(|source| Phrase::text(&source.name));
        let more = (listed.len() > MAX_NAMES).then(|| phrase!(sources_more_examples, count = listed.len() - MAX_NAMES));
        let names = Phrase::list(names.chain(more));
        let title = self.summary.get_untracked().map_or_else(|| names.clone(), |summary| summary.title());
        let mut record = Record::new(title, list);
        if listed.len() > 1 && !record.from_link {
            record.names = names;
        }
        if lacks_files(list) {
            let mut options = PackOptions::default();
            options.reasons = true;
            record.snapshot = Some(self.file(Request::Pack(options, Purpose::Saved)).await.ok()?);
        }
        store::keep(record, earlier.as_deref()).await.ok()
    }

    /// Notes the view beside the saved data whenever it changes.
    fn save_each_view(self) {
        effect(move || {
            if let Saving::Saved { id } = &*self.saving.read()
                && !self.address.view.read().of_plan
            {
                Note::View(id).set(Some(&self.address.view.read().to_fragment()));
            }
        });
    }

    /// Notes for a reload, and for other tabs, that this tab has the record open. It holds the list in this state.
    fn open_record(self, id: &str, state: ListState) {
        let is_its_data_set = untrack(|| self.with_own_sources(|list| list.identity == state.0));
        if !is_its_data_set {
            return;
        }
        claim::claim(Some(id));
        if !Note::Open.set(Some(&format!("{id} {}", address::query()))) {
            self.saving.set(Saving::Refused);
        } else if self.is_loaded_in(state) {
            self.saving.set(Saving::Saved { id: id.to_owned() });
        }
    }

    /// Notes that a reload has nothing to bring back.
    pub(super) fn close_record(self) {
        Note::Open.set(None);
        claim::claim(None);
        self.saving.set(Saving::Nothing);
    }
}

/// The record that this tab had open, unless the address's query has changed since and so asks for other data.
fn id_open_in_this_tab() -> Option<String> {
    Some(Note::Open.get()?.strip_suffix(&format!(" {}", address::query()))?.to_owned())
}
