//! A snapshot's outer layers: its header, its gzip, and the tagged sections inside that.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::bytes::{push_number, take_bytes, take_number};
use super::error::ensure;
use super::{Purpose, SnapshotError};
use crate::model::SNAPSHOT_MAGIC;
use crate::support::limits;

/// The version that is written. Every earlier one is still read.
pub const VERSION: u8 = 3;
/// The magic bytes, the version, and whether it is a link.
const HEADER_BYTES: usize = SNAPSHOT_MAGIC.len() + 2;
const IS_FILE: u8 = 0;
const IS_LINK: u8 = 1;

/// What a section holds. The numbers are part of the format.
///
/// A reader skips a section with an even tag that it does not know, and refuses one with an odd tag. So data that an
/// older Runlens can do without needs no new version.
#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    /// The columns with everything that has no section of its own.
    Core = 1,
    Label = 2,
    Cycles = 3,
    Measure = 4,
    Inventory = 6,
    /// What the full data of an extract shows of its cluster.
    Coverage = 8,
    Deadlines = 10,
    /// What an extract remembers of the forecast.
    Forecast = 12,
    /// The time for which an extract has every job that ran.
    AllJobs = 14,
    Phrasebook = 16,
    ZoneOfDates = 18,
}

const TAGS: [Tag; 11] = [
    Tag::Core,
    Tag::Label,
    Tag::Cycles,
    Tag::Measure,
    Tag::Inventory,
    Tag::Coverage,
    Tag::Deadlines,
    Tag::Forecast,
    Tag::AllJobs,
    Tag::Phrasebook,
    Tag::ZoneOfDates,
];

/// A section that is ready to be written.
pub struct Section {
    pub tag: Tag,
    /// Its content, in parts that compress best when each has a block of its own.
    pub blocks: Vec<Vec<u8>>,
}

/// Ending a block of gzip costs some bytes, which a shorter block than this does not win back.
const MIN_BYTES_OF_OWN_BLOCK: usize = 24;

pub fn write(sections: impl Iterator<Item = Section>, purpose: Purpose, to: &mut dyn Write) -> io::Result<()> {
    to.write_all(SNAPSHOT_MAGIC)?;
    to.write_all(&[VERSION, if purpose == Purpose::Link { IS_LINK } else { IS_FILE }])?;
    let level = match purpose {
        Purpose::Snapshot => Compression::new(4),
        Purpose::Link => Compression::best(),
        Purpose::Saved => Compression::none(),
    };
    let mut gzip = GzEncoder::new(to, level);
    for Section { tag, blocks } in sections {
        let mut head = Vec::new();
        push_number(&mut head, tag as u64);
        push_number(&mut head, blocks.iter().map(|block| block.len() as u64).sum());
        gzip.write_all(&head)?;
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 && block.len().min(blocks[index - 1].len()) >= MIN_BYTES_OF_OWN_BLOCK {
                gzip.flush()?;
            }
            gzip.write_all(block)?;
        }
    }
    gzip.try_finish()
}

/// Refuses bytes that are not marked as a link. Taken for a file, they could unpack to far more.
pub fn check_link_header(bytes: &[u8]) -> Result<(), SnapshotError> {
    let [.., kind] = *bytes.first_chunk::<HEADER_BYTES>().ok_or(SnapshotError::CutShort)?;
    ensure(bytes.starts_with(SNAPSHOT_MAGIC) && kind != IS_FILE)
}

/// A snapshot without its header and its gzip.
pub struct Unpacked {
    pub version: u8,
    body: Vec<u8>,
}

pub fn unpack(mut input: impl Read) -> Result<Unpacked, SnapshotError> {
    let mut header = [0; HEADER_BYTES];
    input.read_exact(&mut header).map_err(|_| SnapshotError::CutShort)?;
    let [.., version, kind] = header;
    let limit = match (version, kind) {
        _ if version > VERSION => return Err(SnapshotError::TooNew(version)),
        (1.., IS_FILE) => limits::SNAPSHOT_BYTES,
        (1.., IS_LINK) => limits::LINK_BYTES,
        _ => return Err(SnapshotError::Content),
    };
    let mut body = Vec::new();
    match MultiGzDecoder::new(input).take(limit + 1).read_to_end(&mut body).map_err(|error| error.kind()) {
        Ok(length) if length as u64 > limit => Err(SnapshotError::TooLarge(limit)),
        Ok(_) => Ok(Unpacked { version, body }),
        Err(io::ErrorKind::UnexpectedEof) => Err(SnapshotError::CutShort),
        Err(io::ErrorKind::OutOfMemory) => Err(SnapshotError::OutOfMemory),
        Err(_) => Err(SnapshotError::Checksum),
    }
}

impl Unpacked {
    /// Hands each section to `visit`, with `None` as the tag of one that is unknown and may be skipped.
    pub fn for_each_section<'a>(
        &'a self,
        mut visit: impl FnMut(Option<Tag>, &'a [u8]) -> Result<(), SnapshotError>,
    ) -> Result<(), SnapshotError> {
        // Before version 3, there was only what is now the core.
        if self.version < 3 {
            return visit(Some(Tag::Core), &self.body);
        }
        let mut rest = &self.body[..];
        while !rest.is_empty() {
            let number = take_number(&mut rest)?;
            let length = take_number(&mut rest)?;
            let content = take_bytes(&mut rest, length)?;
            match TAGS.into_iter().find(|&tag| tag as u64 == number) {
                None if number % 2 == 1 => return Err(SnapshotError::UnknownSection),
                tag => visit(tag, content)?,
            }
        }
        Ok(())
    }
}
