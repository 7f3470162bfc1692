//! A file once it is read: all that is kept of it.

use serde::{Deserialize, Serialize};

use super::server_log::ServerLog;
use super::{
    AttributeTable, Deadline, Events, Format, Inventory, JobId, Lists, Name, Names, Outcome, Phrase, Pilot, Preview,
    Problems, Record, RunsBuilder, Terminal, Time, Trigger, Zone,
};
use crate::support::text::is_same_word;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceInfo {
    pub name: String,
    pub format: Format,
    /// How many records were of use.
    pub records: u64,
    /// About how many attempts they make.
    pub attempts: usize,
    pub problems: Problems,
    /// Why the file may hold less than the user thinks.
    pub warnings: Vec<Phrase>,
    /// How it was read, where it could have been read otherwise.
    pub remarks: Vec<Phrase>,
    /// The zone that was assumed, if some of its times have none.
    pub zone: Option<Zone>,
    /// The encoding that the user named. If they named none and the text is not UTF-8, this is `utf-8`.
    pub encoding: Option<String>,
    /// Set for a table whose columns the user may pick.
    pub preview: Option<Preview>,
    /// Set if it came in a snapshot or a link.
    pub snapshot: Option<SnapshotInfo>,
    /// The first few words for a status that Runlens does not know, or whose meaning the user has given.
    pub status_words: Vec<StatusWord>,
    /// The time of its latest status message. It is set when the sources are put together.
    pub last_message: Option<Time>,
    /// The zone whose clock its schedules follow, if the user has said.
    pub schedule_zone: Option<Zone>,
    /// The zone that decides which date each time falls on, if the user or the file names one. Unlike `zone`, it also
    /// applies to times that have an offset.
    pub zone_of_dates: Option<Zone>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusWord {
    pub word: String,
    /// What the user has said that it means, if anything.
    pub meaning: Option<Outcome>,
}

impl SourceInfo {
    const MAX_STATUS_WORDS: usize = 20;

    pub(crate) fn note_status_word(&mut self, word: &str, meaning: Option<Outcome>) {
        let words = &mut self.status_words;
        if words.len() < Self::MAX_STATUS_WORDS && !words.iter().any(|known| is_same_word(&known.word, word)) {
            words.push(StatusWord { word: word.to_owned(), meaning });
        }
    }
}

/// The first bytes of a snapshot.
pub const SNAPSHOT_MAGIC: &[u8] = b"\x89RLN";

/// What a snapshot or a link says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SnapshotInfo {
    /// The view to open on, as an address's fragment.
    pub view: String,
    /// The headline of the data that it was made from.
    pub title: String,
    /// Which part of that data it holds, in words. This is empty if it holds all.
    pub extract: String,
    pub is_plan: bool,
}

/// One file, read but not yet put together with the others.
#[derive(Serialize, Deserialize)]
pub struct Source {
    #[doc(hidden)]
    pub info: SourceInfo,
    pub(crate) names: Names,
    pub(crate) events: Events,
    pub(crate) log: ServerLog,
    pub(crate) records: Vec<Record>,
    /// The labels and measures of the records, or of a snapshot's runs.
    pub(crate) attributes: AttributeTable,
    /// The cluster and the id of each batch job that has a record which other records may go on from.
    pub(crate) partial_jobs: Vec<(Name, JobId)>,
    pub(crate) inventory: Inventory,
    pub(crate) lists: Lists,
    pub(crate) terminal: Terminal,
    pub(crate) pilots: Vec<Pilot>,
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) deadlines: Vec<Deadline>,
    /// The deadlines of ecFlow's `late`, whose times are times of day.
    pub(crate) late: Vec<Deadline>,
    /// The runs of a snapshot, which are put together already.
    pub(crate) snapshot_runs: RunsBuilder,
    /// Whether those runs have their rhythms and clocks, which snapshots before version 3 lack.
    pub(crate) has_rhythms: bool,
    /// When the file was exported, if it shows that to be later than any of its attempts.
    pub(crate) exported_at: Option<Time>,
}

impl Source {
    /// Joins the pieces of one file, which come in their order. `info` describes the whole file.
    #[doc(hidden)]
    pub fn of_pieces(info: SourceInfo, pieces: impl IntoIterator<Item = Source>) -> Source {
        let mut pieces = pieces.into_iter();
        let mut whole = pieces.next().unwrap_or_else(|| Source::new(&info.name, info.format));
        if !whole.records.is_empty() {
            whole.records.reserve_exact(info.attempts.saturating_sub(whole.records.len()));
        }
        pieces.for_each(|piece| whole.append(piece));
        // Only a server log that is not yet settled still has these.
        if !whole.log.ran_jobs.is_empty() {
            whole.log.settle(&info.name, &mut whole.names);
        }
        Source { info, ..whole }
    }

    /// Adds a later piece of the same messages, log or jobs.
    #[doc(hidden)]
    pub fn append(&mut self, later: Source) {
        let rename = self.names.absorb(&later.names);
        self.events.absorb(later.events, &later.names, &rename);
        self.log.append(later.log, &rename);
        let rows_before = self.attributes.append(later.attributes, &rename);
        self.records.extend(later.records.into_iter().map(|record| record.moved(&rename, rows_before)));
        self.exported_at = self.exported_at.max(later.exported_at);
        self.info.records += later.info.records;
        self.info.attempts += later.info.attempts;
        self.info.problems.absorb_all(later.info.problems);
    }

    pub(crate) fn new(name: &str, format: Format) -> Source {
        let info = SourceInfo {
            name: name.to_owned(),
            format,
            records: 0,
            attempts: 0,
            problems: Problems::default(),
            warnings: Vec::new(),
            remarks: Vec::new(),
            zone: None,
            encoding: None,
            preview: None,
            snapshot: None,
            status_words: Vec::new(),
            last_message: None,
            schedule_zone: None,
            zone_of_dates: None,
        };
        Source {
            info,
            names: Names::default(),
            events: Events::default(),
            log: ServerLog::default(),
            records: Vec::new(),
            partial_jobs: Vec::new(),
            inventory: Inventory::default(),
            lists: Lists::default(),
            terminal: Terminal::default(),
            pilots: Vec::new(),
            triggers: Vec::new(),
            deadlines: Vec::new(),
            late: Vec::new(),
            attributes: AttributeTable::default(),
            snapshot_runs: RunsBuilder::default(),
            has_rhythms: false,
            exported_at: None,
        }
    }
}
