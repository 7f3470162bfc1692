//! One thing that the user gave, and the sources in it.

use flate2::Crc;
use serde::{Deserialize, Serialize};

use crate::model::{Format, SourceInfo};
use crate::read::{Doubt, Refusal, Settings};

pub type InputId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A file that was dropped or picked.
    File,
    Hosted,
    /// A hosted file that makes way for the user's own.
    Sample,
    /// The data in a link.
    Link,
    /// Saved data whose files can no longer be told apart.
    Saved,
    /// The user's search of a cluster.
    Search,
    /// Messages that were fetched to go with that search.
    Addition,
}

impl Kind {
    /// Whether its bytes cannot be fetched again from anywhere.
    pub fn is_local(self) -> bool {
        matches!(self, Kind::File | Kind::Link | Kind::Saved)
    }

    pub fn is_hosted(self) -> bool {
        matches!(self, Kind::Hosted | Kind::Sample)
    }

    pub fn is_of_cluster(self) -> bool {
        matches!(self, Kind::Search | Kind::Addition)
    }
}

/// Enough to tell whether a file is another one again, perhaps with more at its end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    size: u64,
    /// The CRC-32 of the file's head.
    crc: u32,
}

impl Fingerprint {
    /// Stored fingerprints rest on this length.
    pub const HEAD_BYTES: usize = 64 << 10;

    pub(super) fn of(head: &[u8], size: u64) -> Fingerprint {
        let length = size.min(Self::HEAD_BYTES as u64) as usize;
        let mut crc = Crc::new();
        crc.update(&head[..length.min(head.len())]);
        Fingerprint { size, crc: crc.sum() }
    }

    pub(super) fn is_continued_by(self, head: &[u8], size: u64) -> bool {
        size >= self.size && Fingerprint::of(head, self.size) == self
    }
}

/// What came of reading one source.
#[derive(Clone, Serialize, Deserialize)]
pub enum Reading<P> {
    Read(Box<SourceInfo>, P),
    Refused(Refusal),
}

impl<P> Reading<P> {
    fn name(&self) -> &str {
        match self {
            Reading::Read(info, _) => &info.name,
            Reading::Refused(refusal) => &refusal.file,
        }
    }
}

/// How an input stands to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Relation {
    /// It has not been compared with them yet.
    New,
    /// It may be a newer copy of that one, and is not read until the user has said.
    Rivals(InputId),
    /// It takes that one's place once it has been loaded.
    Replaces(InputId),
    Own,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "", deserialize = "O: Default"))]
pub struct Input<O, P> {
    pub(super) id: InputId,
    /// What messages call it. A second file of the same name gets a number.
    pub name: String,
    /// The name that it came with.
    pub(super) file_name: String,
    pub kind: Kind,
    pub fingerprint: Option<Fingerprint>,
    pub(super) relation: Relation,
    pub(super) sources: Vec<Entry<P>>,
    #[serde(skip)]
    pub origin: O,
    /// Which state of a hosted file it was read from.
    #[serde(skip)]
    pub version: Option<String>,
    /// Once it has been loaded, the other sources of this format go.
    #[serde(skip)]
    pub(super) replaces_format: Option<Format>,
    /// False if it is yet to be read, or to be read again. Its sources keep their earlier readings until then.
    #[serde(skip)]
    pub(super) is_read: bool,
}

/// One source of an input.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Entry<P> {
    /// What follows the input's name in its own, such as `/night.csv`. It is empty for the input itself.
    pub path: String,
    pub settings: Settings,
    pub is_skipped: bool,
    /// A removed source of an archive is remembered, so that it stays out when the archive is read again.
    pub is_removed: bool,
    /// Whether the user has been told why it is not loaded.
    pub is_seen: bool,
    /// The top of a file that has no header, to show with the names of its columns.
    pub first_rows: Vec<Vec<String>>,
    /// It is `None` if the latest reading of the input did not find it.
    #[serde(skip)]
    pub reading: Option<Reading<P>>,
}

impl<P> Entry<P> {
    pub fn new(path: &str) -> Self {
        Entry {
            path: path.to_owned(),
            settings: Settings::default(),
            is_skipped: false,
            is_removed: false,
            is_seen: false,
            first_rows: Vec::new(),
            reading: None,
        }
    }

    /// What was read, even if it is skipped.
    pub fn data(&self) -> Option<(&SourceInfo, &P)> {
        if let Some(Reading::Read(info, packed)) = &self.reading { Some((info, packed)) } else { None }
    }

    pub fn loaded(&self) -> Option<(&SourceInfo, &P)> {
        self.data().filter(|_| !self.is_skipped)
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        if let Some(Reading::Refused(refusal)) = &self.reading { Some(refusal) } else { None }
    }

    pub fn remove(&mut self) {
        self.is_removed = true;
        self.reading = None;
    }

    fn take_in(&mut self, reading: Reading<P>) {
        match &reading {
            Reading::Read(info, _) => {
                self.is_seen = false;
                // The columns are its own from now on, whatever is picked later for another table with this header.
                if let Some(preview) = &info.preview {
                    self.settings.columns = Some(preview.choice.clone());
                }
            }
            Reading::Refused(Refusal { doubt: Some(Doubt::NoHeader(rows)), .. }) => self.first_rows.clone_from(rows),
            Reading::Refused(_) => {}
        }
        self.reading = Some(reading).filter(|_| !self.is_removed);
    }
}

impl<O, P> Input<O, P> {
    pub fn new(name: &str, kind: Kind, origin: O) -> Self {
        Input {
            id: 0,
            name: name.to_owned(),
            file_name: name.to_owned(),
            kind,
            fingerprint: None,
            relation: Relation::New,
            sources: Vec::new(),
            origin,
            version: None,
            replaces_format: None,
            is_read: false,
        }
    }

    pub fn id(&self) -> InputId {
        self.id
    }

    pub fn needs_reading(&self) -> bool {
        !self.is_read && !matches!(self.relation, Relation::Rivals(_))
    }

    /// Has the next load read it again.
    pub fn mark_as_changed(&mut self) {
        self.is_read = false;
    }

    pub fn loaded(&self) -> impl Iterator<Item = (&SourceInfo, &P)> {
        self.sources.iter().filter_map(Entry::loaded)
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded().next().is_some()
    }

    pub fn has_data(&self) -> bool {
        self.sources.iter().any(|source| source.data().is_some())
    }

    pub fn readings(&self) -> impl Iterator<Item = &Reading<P>> {
        self.sources.iter().filter_map(|source| source.reading.as_ref())
    }

    /// Gives each source its new reading. One that is no longer there keeps its settings, in case it comes back.
    pub fn take_in(&mut self, readings: Vec<Reading<P>>) {
        let mut earlier = std::mem::take(&mut self.sources);
        for reading in readings {
            let path = reading.name().strip_prefix(&self.name).unwrap_or_default();
            let known = earlier.iter().position(|source| source.path == path);
            let mut source = known.map_or_else(|| Entry::new(path), |at| earlier.remove(at));
            source.take_in(reading);
            self.sources.push(source);
        }
        self.sources.extend(earlier.into_iter().map(|source| Entry { reading: None, ..source }));
        self.is_read = true;
    }

    pub(super) fn attempts(&self) -> usize {
        self.loaded().map(|(info, _)| info.attempts).sum()
    }

    pub(super) fn is_waiting(&self) -> bool {
        let asks = |source: &Entry<P>| source.refusal().is_some_and(|refusal| refusal.doubt.is_some());
        !self.is_read || self.sources.iter().any(asks)
    }

    /// Makes it the newer copy of `older`, with that one's settings.
    pub(super) fn succeed(&mut self, older: &Self) {
        let inherit = |source: &Entry<P>| Entry {
            settings: source.settings.clone(),
            first_rows: source.first_rows.clone(),
            // A sheet that was of no use stays so, while a file that is given again is wanted again.
            is_skipped: source.is_skipped && source.refusal().is_some() && !source.path.is_empty(),
            ..Entry::new(&source.path)
        };
        self.sources = older.sources.iter().map(inherit).collect();
        self.relation = Relation::Replaces(older.id);
        if self.file_name == older.file_name {
            self.name.clone_from(&older.name);
        }
    }
}
