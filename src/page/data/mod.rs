//! What is loaded, and the loading of more.

mod choices;
mod clock;
mod cluster;
mod fetch;
mod input;
mod links;
mod load;
mod readers;
mod saved;
pub mod store;
mod visit;

use std::rc::Rc;
use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::analysis::summary::Summary;
use runlens::model::{ColumnChoice, Format, SourceInfo};
use runlens::view::{Page, View};
use runlens::{ReadOptions, Refusal};
use web_sys::Blob;

use crate::address::Address;
use clock::Clock;
pub use cluster::{Connection, Heard};
pub use input::Input;
use input::{Origin, Part};
pub use saved::Saving;
use worker::{Reply, Request, Stopped, Worker};

#[derive(Clone, PartialEq)]
pub struct Progress {
    pub doing: String,
    /// How much is read and how much there is, where that is known.
    pub amounts: Option<(f64, f64)>,
    /// Or else in messages.
    pub in_bytes: bool,
}

#[derive(Clone, Copy)]
pub struct Data {
    pub summary: RwSignal<Option<Arc<Summary>>>,
    pub progress: RwSignal<Option<Progress>>,
    /// What could not be used, each with its file. Those that ask a question stay until it is answered or dismissed.
    pub refusals: RwSignal<Vec<(Refusal, Input)>, LocalStorage>,
    pub crashed: RwSignal<bool>,
    /// Whether the view has drawn what is loaded.
    pub shown: RwSignal<bool>,
    /// The wasm memory of the page and all workers, at the end of the latest load.
    pub memory: RwSignal<f64>,
    pub saving: RwSignal<Saving>,
    pub heard: RwSignal<Heard>,
    /// Counts the loads that need a new view. What Follow brings only updates the one that is there.
    pub edition: RwSignal<u32>,
    pub updates: RwSignal<u32>,
    address: Address,
    choices: StoredValue<Vec<ColumnChoice>>,
    /// That of the files which are loaded.
    read_with: StoredValue<Clock>,
    inputs: RwSignal<Vec<Input>, LocalStorage>,
    /// What was loaded and shown before a plan took its place.
    aside: RwSignal<Option<(Vec<Input>, View)>, LocalStorage>,
    engine: StoredValue<Option<Rc<Worker>>, LocalStorage>,
    /// The load under way, and what it is to end with.
    loading: StoredValue<Option<(AbortHandle, Vec<Input>)>, LocalStorage>,
}

impl Data {
    pub fn new(address: Address) -> Data {
        let data = Data {
            address,
            choices: StoredValue::new(choices::stored()),
            read_with: StoredValue::new(address.view.with_untracked(Clock::of)),
            summary: RwSignal::new(None),
            progress: RwSignal::new(None),
            refusals: RwSignal::new_local(Vec::new()),
            crashed: RwSignal::new(false),
            shown: RwSignal::new(false),
            memory: RwSignal::new(0.0),
            saving: RwSignal::default(),
            heard: RwSignal::default(),
            edition: RwSignal::new(0),
            updates: RwSignal::new(0),
            inputs: RwSignal::new_local(Vec::new()),
            aside: RwSignal::new_local(None),
            engine: StoredValue::new_local(None),
            loading: StoredValue::new_local(None),
        };
        data.follow_clock();
        data.prepare_next_views();
        data.follow_visits();
        data.fill_in_summaries();
        data.follow_cluster();
        data
    }

    /// Starts the workers of the first load while the user picks a file, and ends the unused ones with the calling view.
    pub fn expect_files(self) {
        Effect::new(move || {
            if self.progress.read_untracked().is_none() {
                Worker::keep_spare(1 + readers::most_readers());
            }
        });
        on_cleanup(|| Worker::keep_spare(0));
    }

    /// While the user looks at the first chart.
    fn prepare_next_views(self) {
        let is_shown = Memo::new(move |_| self.shown.get());
        Effect::new(move || {
            if is_shown.get() {
                self.prepare(Page::Timeline);
                self.prepare(Page::Task);
            }
        });
    }

    /// Has the engine start on a page before that asks.
    fn prepare(self, page: Page) {
        if let Some(engine) = self.engine() {
            engine.tell(&Request::Prepare(View { page, ..self.address.view.get_untracked() }.to_fragment()));
        }
    }

    pub fn engine(self) -> Option<Rc<Worker>> {
        self.engine.get_value()
    }

    /// Has the engine write a file.
    pub async fn file(self, request: Request) -> Result<Blob, String> {
        let engine = self.engine().ok_or("Nothing is loaded.")?;
        match engine.call(&request, &[], drop).await {
            Ok((Reply::Written(result), mut files)) => result.map(|()| files.remove(0)),
            _ => {
                self.crashed.set(true);
                Err("The analysis stopped.".to_owned())
            }
        }
    }

    /// The addresses of the hosted files that are loaded.
    pub fn addresses(self) -> Vec<String> {
        let address =
            |input: &Input| if let Origin::Address(address) = &input.origin { Some(address.clone()) } else { None };
        self.inputs.with(|inputs| inputs.iter().filter_map(address).collect())
    }

    pub fn add(self, more: Vec<Input>) {
        if !more.is_empty() {
            self.change(|inputs| inputs.extend(more));
        }
    }

    /// Takes out the source at this place in the summary.
    pub fn remove(self, source: usize) {
        let Some(removed) =
            self.inputs.with_untracked(|inputs| inputs.iter().flat_map(Input::parts).nth(source).cloned())
        else {
            return;
        };
        self.change(|inputs| inputs.iter_mut().for_each(|input| input.remove(|part| *part == removed)));
    }

    /// Takes out every source of this format, and adds a file in their place.
    pub fn replace(self, format: Format, file: Input) {
        self.change(|inputs| {
            inputs.iter_mut().for_each(|input| input.remove(|part| part.info.format == format));
            inputs.push(file);
        });
    }

    /// Reads again each file with such a source, after editing what is said about it.
    pub fn read_again(self, such: impl Fn(&SourceInfo) -> bool, edit: impl Fn(&mut ReadOptions)) {
        if self
            .wanted_inputs()
            .iter()
            .any(|input| input.parts.is_none() || input.parts().iter().any(|part| such(&part.info)))
        {
            self.change(|inputs| {
                for input in inputs.iter_mut().filter(|input| input.parts().iter().any(|part| such(&part.info))) {
                    edit(&mut input.answers);
                    input.parts = None;
                }
            });
        }
    }

    /// Gives one answer to each file whose refusal `asks` for it.
    pub fn answer(self, asks: impl Fn(&Refusal) -> bool, edit: impl Fn(&mut ReadOptions)) {
        let askers: Vec<Input> = self
            .refusals
            .read_untracked()
            .iter()
            .filter(|(refusal, _)| asks(refusal))
            .map(|(_, input)| input.clone())
            .collect();
        self.change(|inputs| {
            for mut input in askers {
                edit(&mut input.answers);
                input.parts = None;
                inputs.retain(|other| other.origin != input.origin);
                inputs.push(input);
            }
        });
    }

    pub fn remember(self, choice: ColumnChoice) {
        choices::remember(&mut self.choices.write_value(), choice);
    }

    pub fn restart(self) {
        self.change(|_| {});
    }

    pub fn cancel(self) {
        self.stop_load();
        self.put_clock_back();
    }

    fn stop_load(self) {
        if let Some((load, _)) = self.loading.write_value().take() {
            load.abort();
        }
        self.progress.set(None);
    }

    pub fn clear(self) {
        self.stop_load();
        self.refusals.set(Vec::new());
        self.crashed.set(false);
        self.summary.set(None);
        self.inputs.set(Vec::new());
        self.aside.set(None);
        self.engine.set_value(None);
        self.note_open(Saving::Nothing);
    }

    /// Those that are loaded, or that the load under way is to end with.
    fn wanted_inputs(self) -> Vec<Input> {
        let under_way = self.loading.with_value(|loading| loading.as_ref().map(|(_, inputs)| inputs.clone()));
        under_way.unwrap_or_else(|| self.inputs.get_untracked())
    }

    /// What is loaded stays as it is until the changed set is ready.
    fn change(self, edit: impl FnOnce(&mut Vec<Input>)) {
        let mut inputs = self.wanted_inputs();
        edit(&mut inputs);
        self.stop_load();
        let is_read_again =
            |file: &Input| inputs.iter().any(|input| input.parts.is_none() && input.origin == file.origin);
        self.refusals.write().retain(|(refusal, file)| refusal.doubt.is_some() && !is_read_again(file));
        self.report("Starting".to_owned(), None);
        self.start_load(inputs, false);
    }

    fn start_load(self, inputs: Vec<Input>, is_update: bool) {
        let (load, handle) = abortable(self.load(inputs.clone(), is_update));
        self.loading.set_value(Some((handle, inputs)));
        let clock = self.address.view.with_untracked(Clock::of);
        spawn_local(async move {
            if let Ok(result) = load.await {
                self.crashed.set(result.is_err());
                match result {
                    Ok(()) => {
                        self.read_with.set_value(clock);
                        self.stop_load();
                    }
                    Err(Stopped) => self.cancel(),
                }
            }
        });
    }

    fn report(self, doing: String, bytes: Option<(f64, f64)>) {
        self.progress.set(Some(Progress { doing, amounts: bytes, in_bytes: true }));
    }
}
