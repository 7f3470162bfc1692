//! Opens gzip, zip and xlsx, in any nesting, and hands on what is inside as UTF-8.

use std::borrow::Cow;
use std::io::{BufReader, Cursor, Read, Seek};

use calamine::{Reader, SheetType, Xlsx};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use foldhash::HashMap;
use zip::ZipArchive;
use zip::result::ZipError;

use super::detect::table::read_sheet;
use super::detect::text::read_text;
use super::error::ReadError;
use super::options::{Encoding, ReadOptions, Settings};
use super::refusal::Refusal;
use crate::model::{Phrase, SNAPSHOT_MAGIC, Source};
use crate::support::limits;
use crate::words::phrase;

/// How many of a file's first bytes tell an archive, a snapshot or a byte-order mark.
const MAGIC_BYTES: u64 = 4;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// A zip with one of these is a document of Office or of OpenDocument, and its entries are not the user's files.
const DOCUMENT_MARKERS: [&str; 2] = ["[Content_Types].xml", "META-INF/manifest.xml"];
const UNSTREAMED_MEBIBYTES: u64 = limits::UNSTREAMED_BYTES >> 20;

/// It is used as a trait object, so that one compiled copy of the zip and xlsx readers serves every kind of input.
pub trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

/// Reads a snapshot, or says why it cannot. The format belongs to a later layer, so the caller brings its reader.
pub type OpenSnapshot = fn(&str, &mut dyn Read, &ReadOptions) -> Result<Vec<Source>, Phrase>;

/// Collects a source or a refusal for each thing in a file.
///
/// Unless it is `FULL`, it is compiled without zip, xlsx and the encodings' tables, and gives up where they are needed.
pub struct Unpacker<const FULL: bool> {
    options: ReadOptions,
    /// They are kept apart from the options, which are copied for each file.
    inner_settings: HashMap<String, Settings>,
    open_snapshot: OpenSnapshot,
    /// How many archives lie around the file that is being read.
    depth: usize,
    found: Vec<Result<Source, Refusal>>,
}

/// Whether a file or folder, inside a folder or an archive, is one that the system keeps there.
#[doc(hidden)]
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Whether an entry of a zip is a file that the user put there.
fn is_users_file(path: &str) -> bool {
    !path.ends_with('/') && !path.split('/').any(|part| is_hidden(part) && !matches!(part, "." | ".."))
}

fn read_magic(input: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut magic = Vec::new();
    input.take(MAGIC_BYTES).read_to_end(&mut magic).map_err(ReadError::unreadable)?;
    Ok(magic)
}

/// The second signature is that of an empty zip.
fn is_zip(magic: &[u8]) -> bool {
    matches!(magic, b"PK\x03\x04" | b"PK\x05\x06")
}

impl<const FULL: bool> Unpacker<FULL> {
    /// `open` hands the file to [`Unpacker::file`] or [`Unpacker::stream`]. The result is empty only if it gave up.
    pub fn run(
        options: &ReadOptions,
        open_snapshot: OpenSnapshot,
        open: impl FnOnce(&mut Self),
    ) -> Vec<Result<Source, Refusal>> {
        let mut options = options.clone();
        let inner_settings = if FULL { options.inner_settings.drain(..).collect() } else { HashMap::default() };
        let mut unpacker = Unpacker { options, inner_settings, open_snapshot, depth: 0, found: Vec::new() };
        open(&mut unpacker);
        unpacker.found
    }

    /// The options for the file in an archive, or the sheet, that has this name.
    fn options_for(&self, name: &str) -> Cow<'_, ReadOptions> {
        let Some(settings) = self.inner_settings.get(name) else { return Cow::Borrowed(&self.options) };
        let mut options = self.options.clone();
        settings.apply_to(&mut options);
        Cow::Owned(options)
    }

    pub fn file(&mut self, name: &str, input: &mut dyn File) {
        // A pipe can come as a file, and cannot seek.
        let can_seek = input.stream_position().is_ok();
        self.descend(name, |unpacker| {
            let magic = read_magic(input)?;
            if can_seek && is_zip(&magic) { unpacker.zip(name, input) } else { unpacker.unpack(name, &magic, input) }
        });
    }

    pub fn stream(&mut self, name: &str, input: &mut dyn Read) {
        self.descend(name, |unpacker| unpacker.unpack(name, &read_magic(input)?, input));
    }

    /// Opens one file, a level deeper. If that fails, this file is refused and its neighbours are not.
    fn descend(&mut self, name: &str, open: impl FnOnce(&mut Self) -> Result<(), ReadError>) {
        let is_too_deep = self.depth > limits::NESTING;
        self.depth += 1;
        let opened = if is_too_deep { Err(ReadError::TooManyArchives) } else { open(self) };
        self.depth -= 1;
        if let Err(error) = opened {
            self.found.push(Err(error.into_refusal(name)));
        }
    }

    fn keep(&mut self, source: Source) {
        self.options.attempts_loaded += source.info.attempts;
        self.found.push(Ok(source));
    }

    /// Reads a stream from which `magic` has been taken already.
    fn unpack(&mut self, name: &str, magic: &[u8], rest: &mut dyn Read) -> Result<(), ReadError> {
        if magic.starts_with(GZIP_MAGIC) {
            self.stream(name, &mut MultiGzDecoder::new(magic.chain(rest)));
            Ok(())
        } else if magic == SNAPSHOT_MAGIC {
            self.snapshot(name, &mut magic.chain(rest))
        } else if !FULL {
            self.text_if_utf8(name, magic, rest)
        } else if is_zip(magic) {
            self.zip_in_memory(name, &mut magic.chain(rest))
        } else {
            self.text_in_any_encoding(name, magic.chain(rest))
        }
    }

    fn snapshot(&mut self, name: &str, input: &mut dyn Read) -> Result<(), ReadError> {
        for source in (self.open_snapshot)(name, input, &self.options).map_err(ReadError::Unusable)? {
            self.keep(source);
        }
        Ok(())
    }

    /// It finds nothing, and refuses nothing, in a file that needs the full reader.
    fn text_if_utf8(&mut self, name: &str, magic: &[u8], rest: &mut dyn Read) -> Result<(), ReadError> {
        let (encoding, mark_length) = encoding_rs::Encoding::for_bom(magic).unwrap_or((UTF_8, 0));
        if encoding == UTF_8 && self.options.encoding.is_none() && !is_zip(magic) {
            self.keep(read_text(name, magic[mark_length..].chain(rest), &self.options)?);
        }
        Ok(())
    }

    fn text_in_any_encoding(&mut self, name: &str, input: impl Read) -> Result<(), ReadError> {
        let options = self.options_for(name);
        let encoding = options.encoding.as_ref().and_then(Encoding::codec);
        let mut decoder = DecodeReaderBytesBuilder::new();
        // A byte-order mark must win over a named encoding, which it would not if UTF-8 were passed through.
        decoder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true);
        let source = read_text(name, decoder.build(input), &options)?;
        self.keep(source);
        Ok(())
    }

    /// A zip has its directory at its end, so one that cannot seek must be held whole.
    fn zip_in_memory(&mut self, name: &str, input: &mut dyn Read) -> Result<(), ReadError> {
        let mut bytes = Vec::new();
        input.take(limits::UNSTREAMED_BYTES + 1).read_to_end(&mut bytes).map_err(ReadError::unreadable)?;
        if bytes.len() as u64 > limits::UNSTREAMED_BYTES {
            return Err(ReadError::Unusable(phrase!(read_refusal_zip_too_large, mebibytes = UNSTREAMED_MEBIBYTES)));
        }
        self.zip(name, &mut Cursor::new(bytes))
    }

    fn zip(&mut self, name: &str, input: &mut dyn File) -> Result<(), ReadError> {
        let mut zip = ZipArchive::new(BufReader::new(input)).map_err(|error| match error {
            ZipError::InvalidArchive(_) => ReadError::Unusable(phrase!(read_refusal_zip_damaged)),
            other => ReadError::unreadable(other),
        })?;
        let found_before = self.found.len();
        if zip.index_for_name("xl/workbook.xml").is_some() {
            if zip.by_name("xl/sharedStrings.xml").is_ok_and(|texts| texts.size() > limits::UNSTREAMED_BYTES) {
                return Err(ReadError::Unusable(phrase!(
                    read_refusal_workbook_too_large,
                    mebibytes = UNSTREAMED_MEBIBYTES
                )));
            }
            self.workbook(name, &mut zip.into_inner())?;
        } else if DOCUMENT_MARKERS.iter().any(|marker| zip.index_for_name(marker).is_some()) {
            return Err(ReadError::unknown_format(phrase!(read_found_document)));
        } else {
            self.zip_entries(name, &mut zip);
        }
        if self.found.len() == found_before {
            return Err(ReadError::unknown_format(phrase!(read_found_empty_archive)));
        }
        Ok(())
    }

    fn zip_entries(&mut self, zip_name: &str, zip: &mut ZipArchive<impl Read + Seek>) {
        for index in 0..zip.len() {
            let path = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
            if is_users_file(&path) {
                let name = format!("{zip_name}/{path}");
                self.descend(&name, |unpacker| {
                    let mut entry = zip.by_index(index).map_err(ReadError::unreadable)?;
                    unpacker.unpack(&name, &read_magic(&mut entry)?, &mut entry)
                });
            }
        }
    }

    fn workbook(&mut self, workbook_name: &str, input: &mut dyn File) -> Result<(), ReadError> {
        let mut workbook = Xlsx::new(input).map_err(ReadError::unreadable)?;
        let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let sheets = Vec::from_iter(sheets.map(|sheet| sheet.name.clone()));
        for sheet in &sheets {
            let name = if sheets.len() == 1 { workbook_name.to_owned() } else { format!("{workbook_name}/{sheet}") };
            let read = read_sheet(&name, &mut workbook, sheet, &self.options_for(&name));
            match read {
                Ok(Some(source)) => self.keep(source),
                Ok(None) => {}
                Err(error) => self.found.push(Err(error.into_refusal(&name))),
            }
        }
        Ok(())
    }
}
