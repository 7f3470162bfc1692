//! Snapshots and links: data with a view, packed. `docs/snapshot-format.md` describes every byte.
//!
//! Each field is written out by hand, and each enum through a table of codes, so that no change to a
//! type can change the format. A released version is read for ever.

mod columns;
mod extras;
mod link;
mod neutral;
mod runs;
mod selection;

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::analysis::frame::Scope;
use crate::model::{Format, Lists, Packed, Source};
use crate::view::View;
use crate::{Engine, ReportError, limits, words};
use columns::{Column, Reader, Writer};
pub use link::{FITS_ANYWHERE, Link, bytes_in};
use neutral::Disguise;
use selection::Selection;

pub const MAGIC: &[u8] = b"\x89RLN";
/// Only what an extract leaves out needs it. Other data is written as version 1, which older sites open too.
const VERSION: u8 = 2;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Snapshot,
    Link,
    /// A snapshot for the browser's own storage, where time matters more than size.
    Saved,
}

/// Why a snapshot or a link is refused. Nothing of it is shown then.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Damage {
    #[error("It is cut short. A mail client may have broken the link, or the download stopped: ask for it again.")]
    CutShort,
    #[error("It is damaged: its checksum does not fit its content. Ask for it again.")]
    Checksum,
    #[error("It is damaged: its content is not what Runlens writes.")]
    Content,
    #[error("It was made by a newer Runlens (format {0}). Reload the page, or have Runlens updated.")]
    TooNew(u8),
    #[error("It unpacks to more than the limit of {}.", words::bytes(*.0 as f64))]
    TooLarge(u64),
    #[error("It takes the data past the limit of {} million attempts.", limits::ATTEMPTS / 1_000_000)]
    TooManyAttempts,
    #[error("There is not enough memory for it.")]
    OutOfMemory,
}

pub fn write_all(engine: &Engine, options: &PackOptions, kind: Kind, to: &mut dyn Write) -> Result<(), ReportError> {
    Ok(write(engine, &Selection::all(engine, view_of(options)?), options, kind, to)?)
}

pub(crate) fn write_snapshot(
    engine: &Engine,
    options: &PackOptions,
    scope: &Scope,
    to: &mut dyn Write,
    notes: &mut Vec<String>,
) -> Result<usize, ReportError> {
    let mut view = view_of(options)?;
    view.zone = if scope.zone == Default::default() { view.zone } else { scope.zone };
    let selection = Selection::passing(engine, &scope.filter, view)?;
    write(engine, &selection, options, Kind::Snapshot, to)?;
    notes.push(format!("Packed {}.", selection.contents(&engine.runs)));
    Ok(selection.attempts(&engine.runs))
}

fn view_of(options: &PackOptions) -> Result<View, ReportError> {
    let fragment = options.view.split_once('#').map_or(&*options.view, |(_, fragment)| fragment);
    View::from_fragment(fragment).map_err(|error| ReportError::Data(error.to_string()))
}

fn write(
    engine: &Engine,
    selection: &Selection,
    options: &PackOptions,
    kind: Kind,
    to: &mut dyn Write,
) -> io::Result<()> {
    let summary = engine.summary();
    let disguise = Disguise::new(&engine.runs, selection, options);
    let mut writer = Writer::default();
    let extract = if selection.is_all {
        summary.packed().map(|packed| packed.extract.clone()).unwrap_or_default()
    } else {
        selection.contents(&engine.runs)
    };
    let title = match (options.neutral_names, summary.attempts) {
        (false, _) => summary.headline(),
        (true, 0) => "Renamed data".to_owned(),
        (true, attempts) => format!("Renamed data · {}", words::counted(attempts, "attempt")),
    };
    let view = if kind == Kind::Saved { String::new() } else { disguise.view(&selection.view).to_fragment() };
    [view, title, extract].iter().for_each(|text| writer.text(text));
    writer.flags(Column::Sundry, [summary.is_plan()]);
    extras::write_problems(&mut writer, summary, options, kind);
    runs::write(&mut writer, engine, selection, &disguise);
    extras::write(&mut writer, &engine.runs, selection, &disguise);

    let version = if selection.whole.is_some() { VERSION } else { 1 };
    to.write_all(&[MAGIC, &[version, u8::from(kind == Kind::Link)]].concat())?;
    let level = match kind {
        Kind::Snapshot => Compression::new(4),
        Kind::Link => Compression::best(),
        Kind::Saved => Compression::none(),
    };
    let mut gzip = GzEncoder::new(to, level);
    writer.finish(&mut gzip)?;
    gzip.try_finish()
}

/// The log, and each list as a source of its own, so that one can be edited or removed.
pub(crate) fn read(name: &str, input: impl Read, attempts_loaded: usize) -> Result<Vec<Source>, Damage> {
    let (version, body) = unpack(input)?;
    let mut reader = Reader::new(&body)?;
    let [view, title, extract] = [reader.text()?, reader.text()?, reader.text()?].map(str::to_owned);
    let [is_plan] = reader.flags(Column::Sundry)?;
    View::from_fragment(&view).map_err(|_| Damage::Content)?;
    let packed = Some(Packed { view, title, extract, is_plan });

    let mut log = Source::new(name, Format::Snapshot);
    extras::read_problems(&mut reader, &mut log.info)?;
    runs::read(&mut reader, version, &mut log, limits::ATTEMPTS.saturating_sub(attempts_loaded))?;
    let Lists { work, fault, requests, machines, scenario } = extras::read(&mut reader, &mut log)?;
    log.names = reader.finish()?;
    let scripts: usize = log.pilots.iter().map(|pilot| pilot.scripts.len()).sum();
    log.info.attempts = log.kept.so_far().all_attempts().len() + log.terminal.tasks.len() + scripts;
    log.info.records = log.info.attempts as u64;

    let lists = [
        (Format::WorkList, work.len(), Lists { work, fault, ..Lists::default() }),
        (Format::Requests, requests.len(), Lists { requests, ..Lists::default() }),
        (Format::Machines, machines.len(), Lists { machines, ..Lists::default() }),
        (Format::Scenario, 1, Lists { scenario, ..Lists::default() }),
    ];
    let mut sources = vec![log];
    for (format, rows, lists) in lists.into_iter().filter(|(.., lists)| *lists != Lists::default()) {
        let mut source = Source { lists, ..Source::new(&format!("{name}/{}", format.name()), format) };
        source.info.records = rows as u64;
        sources.push(source);
    }
    sources.iter_mut().for_each(|source| source.info.packed.clone_from(&packed));
    Ok(sources)
}

/// The version, and the content.
fn unpack(mut input: impl Read) -> Result<(u8, Vec<u8>), Damage> {
    let mut head = [0; MAGIC.len() + 2];
    input.read_exact(&mut head).map_err(|_| Damage::CutShort)?;
    let limit = match head {
        [.., version, _] if version > VERSION => return Err(Damage::TooNew(version)),
        [.., 1..=VERSION, 0] => limits::SNAPSHOT_BYTES,
        [.., 1..=VERSION, 1] => limits::LINK_BYTES,
        _ => return Err(Damage::Content),
    };
    let mut body = Vec::new();
    match MultiGzDecoder::new(input).take(limit + 1).read_to_end(&mut body).map_err(|error| error.kind()) {
        Ok(length) if length as u64 > limit => Err(Damage::TooLarge(limit)),
        Ok(_) => Ok((head[MAGIC.len()], body)),
        Err(io::ErrorKind::UnexpectedEof) => Err(Damage::CutShort),
        Err(io::ErrorKind::OutOfMemory) => Err(Damage::OutOfMemory),
        Err(_) => Err(Damage::Checksum),
    }
}
