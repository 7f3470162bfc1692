//! One load: reads what has not been read, and has a new engine put it all together.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use runlens::support::limits;
use runlens::view::View;
use runlens::{ReadOptions, Refusal};
use web_sys::Blob;
use worker::{Reply, Request, Stopped, Worker};

use super::fetch::fetch;
use super::readers::Readers;
use super::{Data, Input, Origin, Part, Saving, cluster};

impl Data {
    pub(super) async fn load(self, mut inputs: Vec<Input>, is_update: bool) -> Result<(), Stopped> {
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
            let refusal = Refusal::new("The data", &runlens::read::advice_for_too_much());
            self.refusals.write().push((refusal, Input::hosted("")));
            return Ok(());
        }
        let sources = inputs.iter().flat_map(Input::parts).map(|part| (part.info.clone(), part.packing)).collect();
        if !is_update {
            self.report("Putting the attempts together".to_owned(), (bytes > 0.0).then_some((bytes, bytes)));
        }
        let (Reply::Assembled { summary, memory }, _) =
            engine.call(&Request::Assemble(sources), &packed(&inputs), drop).await?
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
        let is_opened = is_link && self.address.link_data.try_update_untracked(Option::take).flatten().is_some();
        if let Some(packed) = summary.snapshot().filter(|packed| (is_opened || is_fresh) && !packed.view.is_empty()) {
            self.address.adopt(View::from_fragment(&packed.view).unwrap_or_default());
        }
        self.prepare(self.address.view.with_untracked(|view| view.page));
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
            let found = readers.read(&input.name, file, self.options(input, attempts), on_progress).await?;
            let (mut parts, mut refusals) = found.unwrap_or_else(|| self.without_full_reader(input));
            parts.retain(|part| !input.removed.contains(&part.info.name));
            refusals.retain(|refusal| !input.removed.contains(&refusal.file));
            input.parts = Some(parts);
            self.refusals.write().extend(refusals.into_iter().map(|refusal| (refusal, input.clone())));
            attempts += attempts_in(input);
            done += size;
        }
        Ok((readers.memory(), total))
    }

    /// A file that was to be read again keeps what it had, and the answers that went with that.
    fn without_full_reader(self, input: &mut Input) -> (Vec<Part>, Vec<Refusal>) {
        let mut cause = "The part of Runlens that reads zips, workbooks and other encodings could not be fetched. \
            Check the connection, reload the page, and add the file again."
            .to_owned();
        if let Some(loaded) = self.inputs.read_untracked().iter().find(|loaded| loaded.origin == input.origin) {
            input.clone_from(loaded);
            cause += " Until then, it is shown as it was read before.";
        }
        (input.parts().to_vec(), vec![Refusal::new(&input.name, &cause)])
    }

    pub(super) fn options(self, input: &Input, attempts_loaded: usize) -> ReadOptions {
        let (mut options, view) = (input.answers.clone(), self.address.view.read_untracked());
        (options.source_zone, options.day_starts) = (view.source_zone, view.day_starts);
        (options.choices, options.attempts_loaded) = (self.choices.get_value(), attempts_loaded);
        options
    }
}
