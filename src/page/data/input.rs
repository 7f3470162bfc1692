//! One file that the user gave, and what has been read from it.

use runlens::ReadOptions;
use runlens::model::SourceInfo;

use web_sys::Blob;

use worker::Packing;

#[derive(Clone)]
pub struct Input {
    pub(super) name: String,
    pub(super) origin: Origin,
    /// What the user has said about this file alone.
    pub answers: ReadOptions,
    /// Kept, so that adding another file need not read this one again. `None` until it is read.
    pub(super) parts: Option<Vec<Part>>,
    /// The parts of an archive that the user has removed.
    pub(super) removed: Vec<String>,
    /// Whether it is the user's own search of a cluster, and not what was fetched to go with that.
    pub(super) is_connection: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    File(Blob),
    Address(String),
    /// The data in a link.
    Link(Blob),
    /// From the browser’s storage, with its id there.
    Saved(Blob, String),
    Cluster(super::Connection),
}

/// A source, packed.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub info: SourceInfo,
    pub packed: Vec<Blob>,
    pub packing: Packing,
}

impl Part {
    pub fn of_pieces(info: SourceInfo, packed: Vec<Blob>) -> Part {
        Part { info, packing: Packing::Pieces(packed.len()), packed }
    }
}

impl Input {
    pub(super) fn new(name: String, origin: Origin) -> Input {
        Input { name, origin, answers: ReadOptions::default(), parts: None, removed: Vec::new(), is_connection: false }
    }

    pub fn file(name: String, file: Blob) -> Input {
        Input::new(name, Origin::File(file))
    }

    pub fn hosted(address: &str) -> Input {
        let name = address.split(['?', '#']).next().and_then(|path| path.rsplit('/').find(|part| !part.is_empty()));
        Input::new(name.unwrap_or(address).to_owned(), Origin::Address(address.to_owned()))
    }

    pub(super) fn parts(&self) -> &[Part] {
        self.parts.as_deref().unwrap_or_default()
    }

    pub(super) fn remove(&mut self, such: impl Fn(&Part) -> bool) {
        let gone = self.parts.iter_mut().flat_map(|parts| parts.extract_if(.., |part| such(part)));
        self.removed.extend(gone.map(|part| part.info.name));
    }

    pub(super) fn bytes_to_read(&self) -> f64 {
        match (&self.origin, &self.parts) {
            (Origin::File(file) | Origin::Link(file) | Origin::Saved(file, _), None) => file.size(),
            _ => 0.0,
        }
    }
}
