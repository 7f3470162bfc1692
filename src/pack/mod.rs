//! Snapshots and links: data with a view, packed. `docs/snapshot-format.md` describes every byte.
//!
//! Each field is written out by hand, and each enum through a table of codes, so that no change to a
//! type can change the format. A released version is read for ever.

mod anonymiser;
mod attributes;
mod bytes;
mod columns;
mod container;
mod cycles;
mod deadlines;
mod error;
mod extract;
mod forecast;
mod guesses;
mod inventory;
pub mod link;
mod lists;
mod measures;
mod phrasebook;
mod pilots;
mod problems;
mod runs;
mod selection;
mod shown;
mod terminal;
mod triggers;
mod zone_of_dates;

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use crate::analysis::data_set::DataSet;
use crate::model::{Format, FullData, Lists, OwnDeadline, Phrase, SnapshotInfo, Source};
use crate::support::limits;
use crate::view::View;
use crate::words::phrase;
use anonymiser::Anonymiser;
use attributes::AttributeReader;
use columns::{Column, Reader, Writer};
use container::{Section, Tag};
pub use error::SnapshotError;
use error::ensure;
pub use phrasebook::Phrasebook;
pub(crate) use selection::{Contents, Selection};

/// What goes into a snapshot. The default leaves out reasons, and keeps names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PackOptions {
    /// Keeps abort reasons, labels and the text of damaged lines, which can hold passwords.
    pub reasons: bool,
    /// Replaces the names of tasks, users, servers and nodes.
    pub neutral_names: bool,
    /// The view to open on, as an address of the page or its part from `#` on.
    pub view: String,
    /// Deadlines to keep in it, beside those of the files and of the view.
    pub deadlines: Vec<OwnDeadline>,
}

impl PackOptions {
    /// Whether text that quotes the files may stay. It can hold both names and secrets.
    pub(crate) fn keeps_quotes(&self) -> bool {
        self.reasons && !self.neutral_names
    }
}

/// What the packed bytes are for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    Snapshot,
    Link,
    /// A snapshot for the browser's own storage, where time matters more than size.
    Saved,
}

/// The words that a snapshot carries for its receiver.
pub(crate) struct Description {
    pub title: String,
    /// Which part of the data it holds. This is empty if it holds all.
    pub extract: String,
    pub warnings: Vec<Phrase>,
    /// Stands in for [`Lists::cost_error`].
    pub cost_error: Option<Phrase>,
}

pub(crate) fn write(
    data: &DataSet,
    selection: &Selection,
    description: &Description,
    options: &PackOptions,
    purpose: Purpose,
    to: &mut dyn Write,
) -> io::Result<()> {
    let runs = &data.runs;
    let anonymiser = &Anonymiser::new(runs, selection, options);
    let mut core = Writer::default();
    let (deadlines, _) = selection.deadlines(runs);
    // The user's own deadlines go with the data, and the view names none that is left out.
    let chosen = selection.view.chosen_deadline.as_ref().filter(|chosen| deadlines.contains(chosen));
    let chosen_deadline = chosen.and_then(|chosen| anonymiser.deadline(runs, chosen));
    let view = View { deadlines: Vec::new(), chosen_deadline, ..anonymiser.view(runs, &selection.view) };
    // The browser keeps the view of its saved data apart, since that changes with every click.
    let view = if purpose == Purpose::Saved { String::new() } else { view.to_fragment() };
    core.text(&view);
    core.text(&description.title);
    core.text(&description.extract);
    core.flags(Column::Misc, [data.summary.is_plan()]);
    let mut phrasebook = Phrasebook::default();
    problems::write(&mut core, &mut phrasebook, &data.summary, &description.warnings, options, purpose);
    let cycles = runs::write(&mut core, data, selection, anonymiser);
    terminal::write(&mut core, &runs.names, &selection.terminal, anonymiser);
    pilots::write(&mut core, selection.pilots);
    triggers::write(&mut core, runs, &selection.triggers, anonymiser);
    let cost_error = description.cost_error.as_ref().map(|error| phrasebook.enter(error));
    lists::write(&mut core, &selection.lists, cost_error.as_deref(), anonymiser);

    let attempts = selection.runs().flat_map(|run| runs.attempts(run));
    let core = Section { tag: Tag::Core, blocks: core.finish() };
    let cycles = cycles.map(|cycles| Section { tag: Tag::Cycles, blocks: cycles.finish() });
    let inventory = inventory::section(&selection.inventory, &runs.names, anonymiser);
    let coverage = selection.full_data.and_then(|full_data| full_data.coverage).map(extract::coverage_section);
    let sections = attributes::sections(runs, attempts, anonymiser).chain(cycles).chain(inventory).chain(coverage);
    let all_jobs = selection.full_data.and_then(|full_data| full_data.all_jobs_in).map(extract::all_jobs_section);
    let sections = sections.chain(all_jobs).chain(phrasebook.section()).chain(zone_of_dates::section(data));
    let deadlines = deadlines::section(&deadlines, runs, anonymiser);
    container::write(sections.chain(deadlines).chain(forecast::section(data, selection)).chain([core]), purpose, to)
}

/// Gives the log as one source and each list as another, so that a list can be edited or removed.
pub(crate) fn read(name: &str, input: impl Read, attempts_loaded: usize) -> Result<Vec<Source>, SnapshotError> {
    let unpacked = container::unpack(input)?;
    let mut core = None;
    let mut cycles = None;
    let mut inventory = None;
    let mut coverage = None;
    let mut all_jobs_in = None;
    let mut forecast = None;
    let mut deadlines = None;
    let mut phrasebook = None;
    let mut zone_of_dates = None;
    let mut attributes = AttributeReader::default();
    let mut skipped_sections = 0_usize;
    unpacked.for_each_section(|tag, content| {
        match tag {
            Some(Tag::Core) => ensure(core.replace(content).is_none())?,
            Some(Tag::Cycles) => ensure(cycles.replace(Reader::new(content)?).is_none())?,
            Some(Tag::Inventory) => ensure(inventory.replace(content).is_none())?,
            Some(Tag::Coverage) => ensure(coverage.replace(extract::read_coverage(content)?).is_none())?,
            Some(Tag::AllJobs) => ensure(all_jobs_in.replace(extract::read_all_jobs(content)?).is_none())?,
            Some(Tag::Forecast) => ensure(forecast.replace(content).is_none())?,
            Some(Tag::Deadlines) => ensure(deadlines.replace(deadlines::read(content)?).is_none())?,
            Some(Tag::Phrasebook) => ensure(phrasebook.replace(Phrasebook::from_bytes(content)).is_none())?,
            Some(Tag::ZoneOfDates) => ensure(zone_of_dates.replace(zone_of_dates::read(content)?).is_none())?,
            Some(tag) if attributes.add_section(tag, content)? => {}
            _ => skipped_sections += 1,
        }
        Ok(())
    })?;

    let mut reader = Reader::new(core.ok_or(SnapshotError::Content)?)?;
    let snapshot = read_head(&mut reader)?;
    let mut log = Source::new(name, Format::Snapshot);
    let phrasebook = phrasebook.unwrap_or_default();
    problems::read(&mut reader, &phrasebook, &mut log.info)?;
    log.info.zone_of_dates = zone_of_dates;
    let max_attempts = limits::ATTEMPTS.saturating_sub(attempts_loaded);
    runs::read(&mut reader, attributes, cycles, unpacked.version, &mut log, max_attempts)?;
    if let Some(full_data) = log.snapshot_runs.so_far().full_data {
        log.snapshot_runs.remember_full_data(FullData { coverage, all_jobs_in, ..full_data });
    }
    if let Some(content) = forecast {
        forecast::read(content, &mut log.snapshot_runs)?;
    }
    log.terminal = terminal::read(&mut reader)?;
    log.pilots = pilots::read(&mut reader)?;
    log.triggers = triggers::read(&mut reader)?;
    log.deadlines = deadlines.unwrap_or_default();
    let lists = lists::read(&mut reader, &phrasebook)?;
    log.names = reader.finish()?;
    if let Some(content) = inventory {
        log.inventory = inventory::read(content, &mut log.names)?;
    }

    let scripts: usize = log.pilots.iter().map(|pilot| pilot.scripts.len()).sum();
    log.info.attempts = log.snapshot_runs.so_far().all_attempts().len() + log.terminal.tasks.len() + scripts;
    log.info.records = log.info.attempts as u64;
    if skipped_sections > 0 {
        log.info.warnings.push(phrase!(snapshot_skipped_sections, count = skipped_sections));
    }
    let mut sources = Vec::from_iter([log].into_iter().chain(sources_of_lists(name, lists)));
    sources.iter_mut().for_each(|source| source.info.snapshot = Some(snapshot.clone()));
    Ok(sources)
}

fn read_head(reader: &mut Reader) -> Result<SnapshotInfo, SnapshotError> {
    let view = reader.text()?.to_owned();
    let title = reader.text()?.to_owned();
    let extract = reader.text()?.to_owned();
    let [is_plan] = reader.flags(Column::Misc)?;
    ensure(View::from_fragment(&view).is_ok())?;
    Ok(SnapshotInfo { view, title, extract, is_plan })
}

fn sources_of_lists(name: &str, lists: Lists) -> impl Iterator<Item = Source> {
    let Lists { work, cost_error, qos_tasks, machines, scenario, .. } = lists;
    let each = [
        (Format::WorkList, work.len(), Lists { work, cost_error, ..Lists::default() }),
        (Format::Requests, qos_tasks.len(), Lists { qos_tasks, ..Lists::default() }),
        (Format::Machines, machines.len(), Lists { machines, ..Lists::default() }),
        (Format::Scenario, 1, Lists { scenario, ..Lists::default() }),
    ];
    each.into_iter().filter(|(.., lists)| *lists != Lists::default()).map(move |(format, rows, lists)| {
        let mut source = Source { lists, ..Source::new(&format!("{name}/{}", format.name()), format) };
        source.info.records = rows as u64;
        source
    })
}
