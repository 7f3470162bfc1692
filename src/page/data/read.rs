//! Step 2 of a load: gets the bytes of each input that the list asks for, and has them turned into parts.

use leptos::prelude::*;
use runlens::model::Phrase;
use runlens::sources::{Fingerprint, Host};
use runlens::words::{self, phrase, text};
use runlens::{ReadOptions, Refusal};
use web_sys::Blob;

use super::fetch::fetch;
use super::follow::Contact;
use super::input::{ListedInput, Origin, Part, Reading, SourceList};
use super::load::LoadKind;
use super::readers::{Readers, head_of};
use super::{Data, Progress};
use worker::{Worker, WorkerError};

/// The state of this step, as it goes from one input to the next. The readers end with it.
pub(super) struct BrowserHost<'a> {
    data: Data,
    kind: LoadKind,
    pub readers: Readers<'a>,
    bytes_done: f64,
    /// It grows as hosted files arrive, since their size is not known before.
    pub bytes_total: f64,
    has_fetched: bool,
}

impl Host<Origin, Part> for BrowserHost<'_> {
    type Error = WorkerError;

    async fn head(&mut self, origin: &Origin) -> Option<(Vec<u8>, u64)> {
        let file = origin.file()?;
        Some((head_of(&file, Fingerprint::HEAD_BYTES).await?, file.size() as u64))
    }

    async fn read(&mut self, input: &mut ListedInput, options: ReadOptions) -> Result<Vec<Reading>, WorkerError> {
        let found = match input.origin.clone() {
            Origin::Cluster(connection) => self.data.pull(&connection, options).await?.map(|reading| vec![reading]),
            origin => match self.bytes_of(input, &origin).await {
                Ok(file) => self.read_file(&input.name, file, options).await?,
                Err(cause) => Err(cause),
            },
        };
        Ok(found.unwrap_or_else(|cause| vec![Reading::Refused(Refusal::new(&input.name, cause))]))
    }
}

impl<'a> BrowserHost<'a> {
    pub fn new(data: Data, kind: LoadKind, engine: &'a Worker, list: &SourceList) -> Self {
        let files = list.inputs().iter().filter(|input| input.needs_reading()).filter_map(|input| input.origin.file());
        let bytes_total = files.map(|file| file.size()).sum();
        BrowserHost { data, kind, readers: Readers::new(engine), bytes_done: 0.0, bytes_total, has_fetched: false }
    }

    /// Notes the time, if a host has given a file that is now in use.
    pub fn note_contact(&self) {
        if self.has_fetched {
            self.data.host_contact.set(Contact::just_now());
        }
    }

    /// The error is a sentence for the user.
    async fn bytes_of(&mut self, input: &mut ListedInput, origin: &Origin) -> Result<Blob, Phrase> {
        let Some(address) = origin.address() else { return origin.file().ok_or(phrase!(load_drop_again)) };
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
        self.has_fetched = true;
        Ok(downloaded)
    }

    /// The inner error is a sentence for the user.
    async fn read_file(
        &mut self,
        name: &str,
        file: Blob,
        options: ReadOptions,
    ) -> Result<Result<Vec<Reading>, Phrase>, WorkerError> {
        let BrowserHost { data, bytes_done, bytes_total, .. } = *self;
        let reading = Progress::new(text!(load_reading, file = name));
        let on_progress = move |bytes: f64| data.report(reading.clone().with_bytes(bytes_done + bytes, bytes_total));
        on_progress(0.0);

        self.bytes_done += file.size();
        let found = self.readers.read(name, file, options, on_progress).await?;
        Ok(found.ok_or_else(|| phrase!(load_no_full_reader)))
    }
}
