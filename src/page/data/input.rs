//! What the library's list of sources holds in a browser: where each input's bytes are, and each source's blobs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use runlens::model::SourceInfo;
use runlens::sources::{self, Kind};
use web_sys::Blob;

use super::Connection;
use worker::Packing;

pub(super) type SourceList = sources::SourceList<Origin, Part>;
pub(super) type ListedInput = sources::Input<Origin, Part>;
pub(super) type Reading = sources::Reading<Part>;

/// A file, or anything else that is read like one, on its way into the list.
pub struct Input(pub(super) ListedInput);

#[derive(Clone, Default, PartialEq)]
pub(super) enum Origin {
    /// A file that was too large to save, after a reload.
    #[default]
    Gone,
    File(Rc<LocalFile>),
    /// The address of a hosted file.
    Address(String),
    Cluster(Connection),
}

/// Every copy of the list shares it, so that all of them gain once the file has been copied.
#[derive(PartialEq)]
pub(super) struct LocalFile {
    pub blob: RefCell<Blob>,
    /// False while it depends on the file on disk, which the browser refuses to read once that has changed.
    pub is_copy: Cell<bool>,
}

/// A source in the form that an engine takes. The browser holds the blobs, so they use no wasm memory.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub blobs: Vec<Blob>,
    pub packing: Packing,
}

/// The reading of a source whose blobs each hold one piece of it, in order.
pub(super) fn of_pieces(info: SourceInfo, blobs: Vec<Blob>) -> Reading {
    Reading::Read(Box::new(info), Part { packing: Packing::Pieces(blobs.len()), blobs })
}

impl Input {
    pub fn file(name: String, file: Blob) -> Input {
        Input(ListedInput::new(&name, Kind::File, Origin::of_file(file, false)))
    }

    /// A hosted file, which is named after the last segment of its address's path.
    pub fn hosted(address: &str, is_sample: bool) -> Input {
        let path = address.split(['?', '#']).next().unwrap_or_default();
        let name = path.rsplit('/').find(|segment| !segment.is_empty()).unwrap_or(address);
        let kind = if is_sample { Kind::Sample } else { Kind::Hosted };
        Input(ListedInput::new(name, kind, Origin::Address(address.to_owned())))
    }
}

impl Origin {
    pub fn of_file(blob: Blob, is_copy: bool) -> Origin {
        Origin::File(Rc::new(LocalFile { blob: RefCell::new(blob), is_copy: Cell::new(is_copy) }))
    }

    pub fn file(&self) -> Option<Blob> {
        if let Origin::File(file) = self { Some(file.blob.borrow().clone()) } else { None }
    }

    pub fn address(&self) -> Option<&str> {
        if let Origin::Address(address) = self { Some(address) } else { None }
    }

    pub fn connection(&self) -> Option<&Connection> {
        if let Origin::Cluster(connection) = self { Some(connection) } else { None }
    }
}
