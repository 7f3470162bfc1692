//! One thing that the user gave, and what has been read from it.

use runlens::model::SourceInfo;
use runlens::{ReadOptions, Refusal};
use web_sys::Blob;

use super::Connection;
use super::fetch::Version;
use worker::Packing;

/// A file, or anything else that is read like one.
#[derive(Clone)]
pub struct Input {
    /// What messages call it. Two inputs may have the same name.
    pub(super) name: String,
    /// Where it comes from. This is also what tells one input from another.
    pub(super) origin: Origin,
    /// What the user has said about this input alone, such as its encoding. The zone and the columns are shared.
    pub(super) answers: ReadOptions,
    /// What was read from it, or `None` if it is yet to be read. The parts are kept so that adding another input
    /// need not read this one again.
    pub(super) parts: Option<Vec<Part>>,
    /// The names of the parts that the user has removed. They stay out when the input is read again.
    pub(super) removed: Vec<String>,
    /// True for the user's own search of a cluster, false for what Runlens fetched to go with that search.
    pub(super) is_connection: bool,
    /// Which state of a hosted file its parts were read from.
    pub(super) version: Option<Version>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    File(Blob),
    /// The address of a hosted file.
    Address(String),
    /// The data in a link.
    Link(Blob),
    /// A record in the browser's storage.
    Saved {
        id: String,
        snapshot: Blob,
    },
    Cluster(Connection),
}

/// One source that was read from an input. An archive, a workbook or a snapshot can have several.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub info: SourceInfo,
    /// The source in the form that an engine takes. The browser holds these, so they use no wasm memory.
    pub blobs: Vec<Blob>,
    pub packing: Packing,
}

impl Part {
    /// A part whose blobs each hold one piece of the source, in order.
    pub fn of_pieces(info: SourceInfo, blobs: Vec<Blob>) -> Part {
        Part { info, packing: Packing::Pieces(blobs.len()), blobs }
    }
}

/// Why something was not loaded.
pub struct RefusedFile {
    pub refusal: Refusal,
    /// The input to read again, if the refusal asks a question and the user answers it.
    pub(super) input: Option<Input>,
}

impl RefusedFile {
    /// A refusal that asks no question.
    pub fn new(name: &str, cause: &str) -> RefusedFile {
        RefusedFile { refusal: Refusal::new(name, &cause), input: None }
    }

    pub fn asks_question(&self) -> bool {
        self.refusal.doubt.is_some()
    }
}

impl Input {
    pub(super) fn new(name: String, origin: Origin) -> Input {
        Input {
            name,
            origin,
            answers: ReadOptions::default(),
            parts: None,
            removed: Vec::new(),
            is_connection: false,
            version: None,
        }
    }

    pub fn file(name: String, file: Blob) -> Input {
        Input::new(name, Origin::File(file))
    }

    /// A hosted file, which is named after the last segment of its address's path.
    pub fn hosted(address: &str) -> Input {
        let path = address.split(['?', '#']).next().unwrap_or_default();
        let name = path.rsplit('/').find(|segment| !segment.is_empty()).unwrap_or(address);
        Input::new(name.to_owned(), Origin::Address(address.to_owned()))
    }

    pub(super) fn address(&self) -> Option<&str> {
        if let Origin::Address(address) = &self.origin { Some(address) } else { None }
    }

    pub(super) fn connection(&self) -> Option<&Connection> {
        if let Origin::Cluster(connection) = &self.origin { Some(connection) } else { None }
    }

    pub(super) fn is_link(&self) -> bool {
        matches!(self.origin, Origin::Link(_))
    }

    pub(super) fn is_read(&self) -> bool {
        self.parts.is_some()
    }

    pub(super) fn parts(&self) -> &[Part] {
        self.parts.as_deref().unwrap_or_default()
    }

    /// About how many attempts its parts make.
    pub(super) fn attempts(&self) -> usize {
        self.parts().iter().map(|part| part.info.attempts).sum()
    }

    /// Edits what the user has said about it, and drops its parts so that the next load reads it again.
    pub(super) fn answer(&mut self, edit: impl FnOnce(&mut ReadOptions)) {
        edit(&mut self.answers);
        self.parts = None;
    }

    pub(super) fn remove_parts(&mut self, is_unwanted: impl Fn(&Part) -> bool) {
        if let Some(parts) = &mut self.parts {
            self.removed.extend(parts.extract_if(.., |part| is_unwanted(part)).map(|part| part.info.name));
        }
    }

    /// Its size if it is yet to be read. That of a hosted file is not known before it is fetched, and counts as 0.
    pub(super) fn bytes_to_read(&self) -> f64 {
        match &self.origin {
            Origin::File(file) | Origin::Link(file) | Origin::Saved { snapshot: file, .. } if !self.is_read() => {
                file.size()
            }
            _ => 0.0,
        }
    }
}

/// The parts of all the inputs, in the order in which the summary lists their sources.
pub(super) fn all_parts(inputs: &[Input]) -> impl Iterator<Item = &Part> {
    inputs.iter().flat_map(Input::parts)
}

/// Whether the data set is one link's data and nothing else.
pub(super) fn is_only_a_link(inputs: &[Input]) -> bool {
    matches!(inputs, [only] if only.is_link())
}
