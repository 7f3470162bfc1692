//! What is loaded, and the loading of more.

mod choices;
mod cluster;
mod fetch;
mod input;
mod links;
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
use runlens::model::{Choice, Format, SourceInfo};
use runlens::view::View;
use runlens::{ReadOptions, Refusal, limits};
use web_sys::Blob;

use crate::address::Address;
pub use cluster::{Connection, Heard};
use fetch::fetch;
pub use input::Input;
use input::{Origin, Part};
use readers::Readers;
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
    choices: StoredValue<Vec<Choice>>,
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
        let settings = address.part(|view| (view.source_zone, view.day_starts));
        Effect::watch(
            move || settings.get(),
            move |_, _, _| data.read_again(|info| info.depends_on_zone(), |_| {}),
            false,
        );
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

    pub fn remember(self, choice: Choice) {
        choices::remember(&mut self.choices.write_value(), choice);
    }

    pub fn restart(self) {
        self.change(|_| {});
    }

    pub fn cancel(self) {
        if let Some((load, _)) = self.loading.write_value().take() {
            load.abort();
        }
        self.progress.set(None);
    }

    pub fn clear(self) {
        self.cancel();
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
        self.cancel();
        let is_read_again =
            |file: &Input| inputs.iter().any(|input| input.parts.is_none() && input.origin == file.origin);
        self.refusals.write().retain(|(refusal, file)| refusal.doubt.is_some() && !is_read_again(file));
        self.report("Starting".to_owned(), None);
        self.start_load(inputs, false);
    }

    fn start_load(self, inputs: Vec<Input>, is_update: bool) {
        let (load, handle) = abortable(self.load(inputs.clone(), is_update));
        self.loading.set_value(Some((handle, inputs)));
        spawn_local(async move {
            if let Ok(result) = load.await {
                self.crashed.set(result.is_err());
                self.loading.set_value(None);
                self.progress.set(None);
            }
        });
    }

    fn report(self, doing: String, bytes: Option<(f64, f64)>) {
        self.progress.set(Some(Progress { doing, amounts: bytes, in_bytes: true }));
    }

    async fn load(self, mut inputs: Vec<Input>, is_update: bool) -> Result<(), Stopped> {
        let engine = Worker::start()?;
        let (reader_memory, bytes) = self.read_all(&mut inputs, Readers::beside(&engine)).await?;
        let is_link = matches!(&inputs[..], [Input { origin: Origin::Link(_), .. }]);
        inputs.retain(|input| !input.parts().is_empty());
        cluster::keep_latest_connection(&mut inputs);
        let packed = |inputs: &[Input]| -> Vec<Blob> {
            inputs.iter().flat_map(Input::parts).flat_map(|part| part.packed.clone()).collect()
        };
        let unchanged = packed(&inputs) == self.inputs.with_untracked(|inputs| packed(inputs));
        // A link that is refused leaves what was loaded.
        if (is_link && inputs.is_empty()) || (unchanged && (inputs.is_empty() || !self.crashed.get_untracked())) {
            return Ok(());
        }

        if packed(&inputs).iter().map(Blob::size).sum::<f64>() > limits::PACKED_BYTES {
            let refusal = Refusal::new("The data", &limits::WHAT_THEN);
            self.refusals.write().push((refusal, Input::hosted("")));
            return Ok(());
        }
        let sources = inputs.iter().flat_map(Input::parts).map(|part| (part.info.clone(), part.packing)).collect();
        if !is_update {
            self.report("Putting the attempts together".to_owned(), (bytes > 0.0).then_some((bytes, bytes)));
        }
        let (Reply::Assembled { summary, memory }, _) = engine
            .call(&Request::Assemble(sources, self.address.view.get_untracked().to_fragment()), &packed(&inputs), drop)
            .await?
        else {
            return Err(Stopped);
        };
        self.memory.set(worker::memory() + reader_memory + memory);
        self.engine.set_value(Some(Rc::new(engine)));
        if is_update {
            *self.updates.write() += 1;
        } else {
            self.shown.set(false);
            *self.edition.write() += 1;
        }
        self.saving.set(Saving::Nothing);
        let is_fresh =
            self.summary.read_untracked().is_none() && *self.address.view.read_untracked() == View::default();
        let is_opened = is_link && self.address.carried.try_update_untracked(Option::take).flatten().is_some();
        if let Some(packed) = summary.packed().filter(|packed| (is_opened || is_fresh) && !packed.view.is_empty()) {
            self.address.adopt(View::from_fragment(&packed.view).unwrap_or_default());
        }
        self.summary.set((!inputs.is_empty()).then(|| Arc::new(summary)));
        self.inputs.set(inputs);
        Ok(())
    }

    /// Says how much memory the readers came to use, and how many bytes they read.
    async fn read_all(self, inputs: &mut [Input], mut readers: Readers<'_>) -> Result<(f64, f64), Stopped> {
        let (mut done, mut total) = (0.0, inputs.iter().map(Input::bytes_to_read).sum::<f64>());

        let attempts_in = |input: &Input| input.parts().iter().map(|part| part.info.attempts).sum::<usize>();
        let mut attempts = inputs.iter().map(attempts_in).sum();
        for input in inputs.iter_mut().filter(|input| input.parts.is_none()) {
            let file = match &input.origin {
                Origin::Cluster(connection) => match self.pull(connection, self.options(input, attempts)).await? {
                    Ok(part) => {
                        attempts += part.info.attempts;
                        input.parts = Some(vec![part]);
                        continue;
                    }
                    Err(cause) => Err(cause),
                },
                Origin::File(file) | Origin::Link(file) | Origin::Saved(file, _) => Ok(file.clone()),
                Origin::Address(address) => {
                    let doing = format!("Fetching {}", input.name);
                    self.report(doing.clone(), None);
                    let on_progress = |done, total: Option<f64>| match total {
                        Some(total) => self.report(doing.clone(), Some((done, total))),
                        None => self.report(format!("{doing}: {}", runlens::words::bytes(done)), None),
                    };
                    fetch(address, on_progress).await.inspect(|file| total += file.size())
                }
            };
            let file = match file {
                Ok(file) => file,
                Err(cause) => {
                    self.refusals.write().push((Refusal::new(&input.name, &cause), input.clone()));
                    continue;
                }
            };
            let (doing, size) = (format!("Reading {}", input.name), file.size());
            let on_progress = move |bytes: f64| self.report(doing.clone(), Some((done + bytes, total)));
            on_progress(0.0);
            let (mut parts, mut refusals) =
                readers.read(&input.name, file, self.options(input, attempts), on_progress).await?;
            parts.retain(|part| !input.removed.contains(&part.info.name));
            refusals.retain(|refusal| !input.removed.contains(&refusal.file));
            input.parts = Some(parts);
            self.refusals.write().extend(refusals.into_iter().map(|refusal| (refusal, input.clone())));
            attempts += attempts_in(input);
            done += size;
        }
        Ok((readers.memory(), total))
    }

    fn options(self, input: &Input, attempts_loaded: usize) -> ReadOptions {
        let (mut options, view) = (input.answers.clone(), self.address.view.read_untracked());
        (options.source_zone, options.day_starts) = (view.source_zone, view.day_starts);
        (options.choices, options.attempts_loaded) = (self.choices.get_value(), attempts_loaded);
        options
    }
}
