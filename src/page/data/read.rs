//! Step 2 of a load: gets the bytes of each input that is yet to be read, and has them turned into parts.

use leptos::prelude::*;
use runlens::ReadOptions;
use runlens::words::{self, text};
use web_sys::Blob;

use super::fetch::fetch;
use super::input::Origin;
use super::load::LoadKind;
use super::readers::Readers;
use super::{Connection, Data, Input, Progress, RefusedFile};
use worker::{Worker, WorkerError};

/// What it took to read the inputs.
pub(super) struct ReadCost {
    /// The size of the files that were read.
    pub file_bytes: f64,
    /// The bytes of wasm memory that the readers came to use.
    pub memory: f64,
}

/// The state of this step, as it goes from one input to the next.
struct Reading<'a> {
    data: Data,
    kind: LoadKind,
    readers: Readers<'a>,
    bytes_done: f64,
    /// It grows as hosted files arrive, since their size is not known before.
    bytes_total: f64,
    /// The attempts in all parts so far. A reader refuses a file that would take them past the limit.
    attempts: usize,
}

impl Data {
    /// Gives parts to each input that has none, or else records why it is refused. The readers end with this.
    pub(super) async fn read_inputs(
        self,
        inputs: &mut [Input],
        kind: LoadKind,
        engine: &Worker,
    ) -> Result<ReadCost, WorkerError> {
        let mut reading = Reading {
            data: self,
            kind,
            readers: Readers::new(engine),
            bytes_done: 0.0,
            bytes_total: inputs.iter().map(Input::bytes_to_read).sum(),
            attempts: inputs.iter().map(Input::attempts).sum(),
        };
        for input in inputs.iter_mut().filter(|input| !input.is_read()) {
            reading.read(input).await?;
            reading.attempts += input.attempts();
        }
        Ok(ReadCost { file_bytes: reading.bytes_total, memory: reading.readers.memory() })
    }
}

impl Reading<'_> {
    async fn read(&mut self, input: &mut Input) -> Result<(), WorkerError> {
        let file = match input.origin.clone() {
            Origin::Cluster(connection) => return self.read_cluster(input, &connection).await,
            Origin::File(file) | Origin::Link(file) | Origin::Saved { snapshot: file, .. } => Ok(file),
            Origin::Address(address) => self.download(input, &address).await,
        };
        match file {
            Ok(file) => self.read_file(input, file).await?,
            Err(cause) => self.refuse(input, &cause),
        }
        Ok(())
    }

    async fn read_cluster(&self, input: &mut Input, connection: &Connection) -> Result<(), WorkerError> {
        match self.data.pull(connection, self.options_for(input)).await? {
            Ok(part) => input.parts = Some(vec![part]),
            Err(cause) => self.refuse(input, &cause),
        }
        Ok(())
    }

    async fn download(&mut self, input: &mut Input, address: &str) -> Result<Blob, String> {
        let data = self.data;
        let file = &input.name;
        let fetching = Progress::new(text!(load_fetching, file));
        data.report(fetching.clone());
        let on_progress = |done, total| match total {
            Some(total) => data.report(fetching.clone().with_bytes(done, total)),
            None => data.report(Progress::new(text!(load_fetching_unsized, file, done = words::bytes(done)))),
        };
        let (downloaded, version) = fetch(address, self.kind, on_progress).await?;
        // The version that Follow was told stays, since a host may give a download other headers.
        input.version.get_or_insert(version);
        self.bytes_total += downloaded.size();
        Ok(downloaded)
    }

    async fn read_file(&mut self, input: &mut Input, file: Blob) -> Result<(), WorkerError> {
        let Reading { data, bytes_done, bytes_total, .. } = *self;
        let reading = Progress::new(text!(load_reading, file = input.name));
        let on_progress = move |bytes: f64| data.report(reading.clone().with_bytes(bytes_done + bytes, bytes_total));
        on_progress(0.0);

        let size = file.size();
        let options = self.options_for(input);
        match self.readers.read(&input.name, file, options, on_progress).await? {
            Some(mut found) => {
                found.parts.retain(|part| !input.removed.contains(&part.info.name));
                found.refusals.retain(|refusal| !input.removed.contains(&refusal.file));
                input.parts = Some(found.parts);
                for refusal in found.refusals {
                    self.record(input, RefusedFile { refusal, input: Some(input.clone()) });
                }
            }
            None => self.do_without_full_reader(input),
        }
        self.bytes_done += size;
        Ok(())
    }

    /// Refuses the input. If it was loaded before, it keeps the parts that it had, and the answers that gave those.
    fn do_without_full_reader(&self, input: &mut Input) {
        let mut cause = vec![text!(load_no_full_reader)];
        if let Some(loaded) = self.data.inputs.read_untracked().iter().find(|loaded| loaded.origin == input.origin) {
            input.clone_from(loaded);
            cause.push(text!(load_shown_as_before));
        }
        self.refuse(input, &words::paragraph(cause));
    }

    fn refuse(&self, input: &Input, cause: &str) {
        self.record(input, RefusedFile::new(&input.name, cause));
    }

    fn record(&self, input: &Input, refused: RefusedFile) {
        let is_known = || self.data.refusals.read_untracked().iter().any(|known| known.refusal == refused.refusal);
        match self.kind {
            LoadKind::Update if input.parts().is_empty() => {
                self.data.host_contact.write().error = Some(refused.refusal.to_string());
            }
            // Follow reads an archive many times, and would name its bad files each time.
            LoadKind::Update if is_known() => {}
            _ => self.data.refusals.write().push(refused),
        }
    }

    /// The input's own answers, with the settings that all inputs share.
    fn options_for(&self, input: &Input) -> ReadOptions {
        let view = self.data.address.view.read_untracked();
        let mut options = input.answers.clone();
        options.source_zone = view.source_zone;
        options.day_starts = view.day_starts;
        options.schedule_zone = view.schedule_zone;
        options.choices = self.data.column_choices.get_value();
        options.attempts_loaded = self.attempts;
        options
    }
}
