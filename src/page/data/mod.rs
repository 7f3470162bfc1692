//! What is loaded, and how it gets there.
//!
//! The data set is the library's list of sources, which [`runlens::sources`] describes with its rules. This module does
//! its I/O. Every change takes the same way:
//!
//! | Step | Module | What happens |
//! |---|---|---|
//! | 1 | [`edit`] | The user's step is taken on a copy of the list. |
//! | 2 | [`read`] | Each input that the copy asks for is fetched if need be, and [`readers`] turn it into `Part`s. |
//! | 3 | [`load`] | A new engine puts all the parts together. It and the copy then take the place of the old ones. |
//! | 4 | [`saved`] | Once the view has drawn it, the list is saved as a [`record`] in the browser's [`store`]. |
//!
//! Until step 3 ends the page shows the old data, so a load can be cancelled or fail without any loss.
//!
//! The user's own actions are not the only edits. [`clock`] reads files again for another source zone, [`links`] and
//! [`visit`] swap the whole list, [`cluster`] fills in a summary, and [`follow`] takes in what is new at a source.

mod choices;
mod claim;
mod clock;
mod cluster;
mod edit;
mod fetch;
mod follow;
mod input;
mod links;
mod load;
mod pieces;
mod progress;
mod read;
mod readers;
mod record;
mod saved;
pub mod store;
mod visit;

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::summary::Summary;
use runlens::elastic::Search;
use runlens::model::ColumnChoice;
use runlens::sources::{Clock, Failure, InputId, Listed};
use runlens::view::{Page, View};
use runlens::words::text;
use web_sys::Blob;

use crate::address::Address;
use crate::reactive::{effect, memo};
pub use cluster::Connection;
pub use follow::{Contact, clock_time};
pub use input::Input;
use input::{Origin, SourceList};
use load::Load;
pub use progress::Progress;
use saved::LastSave;
pub use saved::Saving;
use visit::SetAside;
use worker::{Reply, Request, Worker};

#[derive(Clone, Copy)]
pub struct Data {
    /// The outline of what is loaded, or `None` on the empty page.
    pub summary: RwSignal<Option<Arc<Summary>>>,
    /// Set while the user waits for a load.
    pub progress: RwSignal<Option<Progress>>,
    /// Every source, whether it is loaded or not.
    pub listed: Memo<Vec<Listed>>,
    /// What the latest step could not do, where the list does not show it.
    pub failures: RwSignal<Vec<Failure>>,
    /// Whether the engine or a reader has stopped.
    pub crashed: RwSignal<bool>,
    /// Whether the view has drawn what is loaded.
    pub shown: RwSignal<bool>,
    /// The bytes of wasm memory that the page and all workers had at the end of the latest load.
    pub memory: RwSignal<f64>,
    pub saving: RwSignal<Saving>,
    pub cluster_contact: RwSignal<Contact>,
    pub host_contact: RwSignal<Contact>,
    /// Counts the loads after which the view is built anew.
    pub edition: RwSignal<u32>,
    /// Counts the loads by Follow, after which the view stays and only asks its questions again.
    pub updates: RwSignal<u32>,

    address: Address,
    /// The list whose loaded sources the engine holds.
    sources: RwSignal<SourceList, LocalStorage>,
    engine: StoredValue<Option<Rc<Worker>>, LocalStorage>,
    /// The load that is under way.
    load: StoredValue<Option<Load>, LocalStorage>,
    /// Gives each data set of this tab its identity.
    data_sets_begun: StoredValue<u32>,
    last_saves: StoredValue<Vec<LastSave>>,
    keeps_view: StoredValue<bool>,
    /// The search whose filter the view gets once it has been read.
    search_to_filter_by: StoredValue<Option<Search>>,
    /// The columns that the user has picked, the latest first.
    column_choices: StoredValue<Vec<ColumnChoice>>,
    /// Set while a plan or a simulation takes the place of the user's data.
    set_aside: RwSignal<Option<SetAside>, LocalStorage>,
}

impl Data {
    pub fn new(address: Address) -> Data {
        let sources = RwSignal::new_local(SourceList::new(0, Clock::default()));
        let data = Data {
            summary: RwSignal::new(None),
            progress: RwSignal::new(None),
            listed: memo(move || sources.read().listed()),
            failures: RwSignal::default(),
            crashed: RwSignal::new(false),
            shown: RwSignal::new(false),
            memory: RwSignal::new(0.0),
            saving: RwSignal::default(),
            cluster_contact: RwSignal::default(),
            host_contact: RwSignal::default(),
            edition: RwSignal::new(0),
            updates: RwSignal::new(0),
            address,
            sources,
            engine: StoredValue::new_local(None),
            load: StoredValue::new_local(None),
            data_sets_begun: StoredValue::new(0),
            last_saves: StoredValue::default(),
            keeps_view: StoredValue::new(false),
            search_to_filter_by: StoredValue::new(None),
            column_choices: StoredValue::new(choices::stored()),
            set_aside: RwSignal::new_local(None),
        };
        data.watch_clock();
        data.prepare_next_views();
        data.watch_visits();
        data.fill_in_summaries();
        data.watch_follow();
        data
    }

    pub fn engine(self) -> Option<Rc<Worker>> {
        self.engine.get_value()
    }

    /// Has the engine write a file. The error is a sentence for the user.
    pub async fn file(self, request: Request) -> Result<Blob, String> {
        let engine = self.engine().ok_or(text!(load_nothing_loaded))?;
        match engine.call(&request, &[], drop).await {
            Ok((Reply::Written(result), mut files)) => result.map(|()| files.remove(0)),
            _ => {
                self.crashed.set(true);
                Err(text!(load_engine_stopped).to_owned())
            }
        }
    }

    /// The addresses of the hosted files that are loaded.
    pub fn addresses(self) -> Vec<String> {
        let list = self.sources.read();
        let loaded = list.inputs().iter().filter(|input| input.is_loaded());
        loaded.filter_map(|input| input.origin.address()).map(str::to_owned).collect()
    }

    /// The addresses that a reload must fetch. They include those that failed, and those that a plan has set aside.
    pub fn wanted_addresses(self) -> Vec<String> {
        self.with_own_sources(|list| {
            list.inputs().iter().filter_map(|input| input.origin.address()).map(str::to_owned).collect()
        })
    }

    /// Looks at the user's own list, even while a plan is shown in its place.
    fn with_own_sources<T>(self, look: impl FnOnce(&SourceList) -> T) -> T {
        match &*self.set_aside.read() {
            Some(before) => look(&before.list),
            None => look(&self.sources.read()),
        }
    }

    /// Whether there is something that was not loaded, and that the user has yet to dismiss.
    pub fn has_refusals(self) -> bool {
        !self.failures.read().is_empty()
            || self.listed.read().iter().any(|source| source.is_missing() && !source.is_seen)
    }

    /// Whether the input's bytes were not saved, so that it must be dropped again to be read in another way.
    pub fn is_gone(self, id: InputId) -> bool {
        self.sources.read_untracked().inputs().iter().any(|input| input.id() == id && input.origin == Origin::Gone)
    }

    /// Starts the workers of the first load while the user picks a file. Unused ones end with the calling component.
    pub fn expect_files(self) {
        effect(move || {
            if self.progress.read_untracked().is_none() {
                let engine_and_readers = 1 + readers::max_readers();
                Worker::keep_spare(engine_and_readers);
            }
        });
        on_cleanup(|| Worker::keep_spare(0));
    }

    /// Has the engine work ahead on the likely next views, while the user looks at the first chart.
    fn prepare_next_views(self) {
        let is_shown = memo(move || self.shown.get());
        effect(move || {
            if is_shown.get() {
                self.prepare(Page::Timeline);
                self.prepare(Page::Task);
            }
        });
    }

    /// Has the engine start on a page's questions before the page asks them.
    fn prepare(self, page: Page) {
        // While a source is followed, the questions are about a moment that is not known yet.
        if let Some(engine) = self.engine().filter(|_| !self.address.view.read_untracked().follows) {
            engine.tell(&Request::Prepare(View { page, ..self.address.view.get_untracked() }.to_fragment()));
        }
    }
}
