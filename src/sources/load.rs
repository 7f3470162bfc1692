//! Reads the inputs that a step has left unread.

use super::input::{Entry, Fingerprint, Input, Kind, Reading, Relation};
use super::{Listed, SourceList, State};
use crate::model::{ColumnChoice, Phrase};
use crate::read::{ReadOptions, Refusal};
use crate::words::phrase;

/// Does the I/O of a load.
pub trait Host<O, P> {
    /// Why no load can go on, such as a worker that has stopped.
    type Error;

    /// At least the first [`Fingerprint::HEAD_BYTES`] of a local input, and its size. `None` if they cannot be had.
    fn head(&mut self, origin: &O) -> impl Future<Output = Option<(Vec<u8>, u64)>>;

    /// Gives a reading of each source in the input, or one refusal of the whole.
    fn read(
        &mut self,
        input: &mut Input<O, P>,
        options: ReadOptions,
    ) -> impl Future<Output = Result<Vec<Reading<P>>, Self::Error>>;
}

/// Why something that the user asked for did not happen, where the list itself does not show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub refusal: Refusal,
    /// True if the file is loaded, and could not be read again.
    pub is_loaded: bool,
    /// The source with the settings that were tried, if an answer to a question may yet make them work.
    pub question: Option<Listed>,
}

impl Failure {
    pub fn new(name: &str, cause: Phrase) -> Failure {
        Failure::of(Refusal::new(name, cause))
    }

    fn of(refusal: Refusal) -> Failure {
        Failure { refusal, is_loaded: false, question: None }
    }
}

/// The list must be thrown away after either.
#[derive(Debug)]
pub enum LoadError<E> {
    Failed(Box<Failure>),
    Host(E),
}

impl<O: Clone + Default + PartialEq, P: Clone> SourceList<O, P> {
    pub fn needs_reading(&self) -> bool {
        self.inputs.iter().any(Input::needs_reading)
    }

    /// It fails if a source that was loaded would be lost. Otherwise it returns why any searches of a cluster gave
    /// nothing. `remembered` are the columns that the user has picked for tables with the same header.
    pub async fn load<H: Host<O, P>>(
        &mut self,
        host: &mut H,
        remembered: &[ColumnChoice],
    ) -> Result<Vec<Failure>, LoadError<H::Error>> {
        let mut failures = Vec::new();
        while let Some(mut at) = self.next_to_read() {
            let mut is_there = true;
            if self.inputs[at].kind.is_local() {
                let head = host.head(&self.inputs[at].origin).await;
                is_there = head.is_some_and(|(head, size)| self.recognise(&mut at, &head, size));
            }
            match self.inputs[at].relation {
                Relation::Rivals(_) => continue,
                Relation::New => self.stand_alone(at),
                Relation::Replaces(_) | Relation::Own => self.keep_name_apart(at),
            }
            let options = self.options_for(at, remembered);
            let input = &mut self.inputs[at];
            let id = input.id;
            let readings = match is_there {
                true => host.read(input, options).await.map_err(LoadError::Host)?,
                false => vec![Reading::Refused(Refusal::new(&input.name, phrase!(load_drop_again)))],
            };
            failures.extend(self.take_in(at, readings).map_err(LoadError::Failed)?);
            self.settle(id);
        }
        Ok(failures)
    }

    /// What is read for the first time comes first, since it may replace a file that cannot be read again.
    fn next_to_read(&self) -> Option<usize> {
        let first_time = self.inputs.iter().position(|input| input.needs_reading() && !input.has_data());
        first_time.or_else(|| self.inputs.iter().position(Input::needs_reading))
    }

    /// Places a new file among the others. It returns `false` if a known one has changed on disk.
    fn recognise(&mut self, at: &mut usize, head: &[u8], size: u64) -> bool {
        let input = &mut self.inputs[*at];
        let fingerprint = Fingerprint::of(head, size);
        let is_unchanged = *input.fingerprint.get_or_insert(fingerprint) == fingerprint;
        if input.relation == Relation::New && input.kind == Kind::File {
            *at = self.place_file(*at, head, size);
        }
        is_unchanged
    }

    fn options_for(&self, at: usize, remembered: &[ColumnChoice]) -> ReadOptions {
        let input = &self.inputs[at];
        let stays = |other: &&Input<O, P>| other.id != input.id && input.relation != Relation::Replaces(other.id);
        let mut options = ReadOptions {
            source_zone: self.clock.zone,
            day_starts: self.clock.day_starts,
            schedule_zone: self.clock.schedule_zone,
            choices: remembered.to_vec(),
            attempts_loaded: self.inputs.iter().filter(stays).map(Input::attempts).sum(),
            ..ReadOptions::default()
        };
        for Entry { path, settings, .. } in &input.sources {
            if path.is_empty() {
                settings.apply_to(&mut options);
            } else {
                options.inner_settings.push(([input.name.as_str(), path].concat(), settings.clone()));
            }
        }
        options
    }

    fn take_in(&mut self, at: usize, readings: Vec<Reading<P>>) -> Result<Option<Failure>, Box<Failure>> {
        let input = &mut self.inputs[at];
        let loaded_before = input.sources.iter().filter(|source| source.loaded().is_some());
        let loaded_before = Vec::from_iter(loaded_before.map(|source| source.path.clone()));
        input.take_in(readings);

        let is_all_lost = !input.has_data() && (!loaded_before.is_empty() || !is_listed_if_refused(input.kind));
        let is_lost = |source: &&Entry<P>| is_all_lost || loaded_before.contains(&source.path);
        let lost = input.sources.iter().filter(is_lost).find_map(|source| Some((source, source.refusal()?)));
        let Some((source, refusal)) = lost else { return Ok(None) };
        let question = Some(Listed::new(input, source, State::of_refusal(refusal))).filter(Listed::asks_question);
        let failure = Failure { is_loaded: !loaded_before.is_empty(), question, ..Failure::of(refusal.clone()) };
        if input.kind.is_of_cluster() && !failure.is_loaded {
            self.inputs.remove(at);
            return Ok(Some(failure));
        }
        Err(Box::new(failure))
    }
}

/// Nothing that the user could set would make a link or a search readable.
fn is_listed_if_refused(kind: Kind) -> bool {
    kind == Kind::File || kind.is_hosted()
}
