//! Opens gzip, zip and xlsx, in any nesting, and hands on what is inside as UTF-8.

use std::io::{BufRead, BufReader, Cursor, Read, Seek};

use calamine::{Reader, SheetType, Xlsx};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Encoding, ReadError, ReadOptions, Refusal, grid, is_hidden, read_text};
use crate::model::{SNAPSHOT_MAGIC, Source};
use crate::support::limits;

/// One compiled copy of the zip and xlsx readers serves every kind of input.
pub trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

/// Reads a snapshot, or says why it cannot. The format belongs to a later layer, so the caller brings its reader.
pub type OpenSnapshot = fn(&str, &mut dyn Read, &ReadOptions) -> Result<Vec<Source>, String>;

/// Unless it is `FULL`, it is compiled without zip, xlsx and the encodings' tables, and gives up where they are needed.
pub struct Unpacker<const FULL: bool> {
    options: ReadOptions,
    open_snapshot: OpenSnapshot,
    depth: usize,
    found: Vec<Result<Source, Refusal>>,
}

fn magic(input: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut magic = Vec::new();
    input.take(4).read_to_end(&mut magic).map_err(ReadError::unreadable)?;
    Ok(magic)
}

fn is_zip(magic: &[u8]) -> bool {
    matches!(magic, b"PK\x03\x04" | b"PK\x05\x06")
}

impl<const FULL: bool> Unpacker<FULL> {
    /// Empty only if it gave up.
    pub fn run(
        options: &ReadOptions,
        open_snapshot: OpenSnapshot,
        open: impl FnOnce(&mut Self),
    ) -> Vec<Result<Source, Refusal>> {
        let mut unpacker = Unpacker { options: options.clone(), open_snapshot, depth: 0, found: Vec::new() };
        open(&mut unpacker);
        unpacker.found
    }

    pub fn file(&mut self, name: &str, input: &mut dyn File) {
        // A pipe can come as a file, and cannot seek.
        let can_seek = input.stream_position().is_ok();
        self.attempt(name, |this| match magic(input)? {
            magic if can_seek && is_zip(&magic) => this.zip(name, input),
            magic => this.unpack(name, magic, input),
        });
    }

    pub fn stream(&mut self, name: &str, input: &mut dyn Read) {
        self.attempt(name, |this| this.unpack(name, magic(input)?, input));
    }

    fn attempt(&mut self, name: &str, open: impl FnOnce(&mut Self) -> Result<(), ReadError>) {
        self.depth += 1;
        if let Err(cause) = if self.depth > limits::NESTING + 1 { Err(ReadError::TooNested) } else { open(self) } {
            self.found.push(Err(cause.of(name)));
        }
        self.depth -= 1;
    }

    fn keep(&mut self, source: Source) {
        self.options.attempts_loaded += source.info.attempts;
        self.found.push(Ok(source));
    }

    fn unpack(&mut self, name: &str, magic: Vec<u8>, rest: &mut dyn Read) -> Result<(), ReadError> {
        let mut input = magic.as_slice().chain(rest);
        if magic.starts_with(&[0x1f, 0x8b]) {
            self.stream(name, &mut MultiGzDecoder::new(input));
        } else if magic == SNAPSHOT_MAGIC {
            let sources = (self.open_snapshot)(name, &mut input, &self.options).map_err(ReadError::Packed)?;
            sources.into_iter().for_each(|source| self.keep(source));
        } else if !FULL {
            let (encoding, mark) = encoding_rs::Encoding::for_bom(&magic).unwrap_or((UTF_8, 0));
            if encoding == UTF_8 && self.options.encoding.is_none() && !is_zip(&magic) {
                input.get_mut().0.consume(mark);
                self.keep(read_text(name, input, &self.options)?);
            }
        } else if is_zip(&magic) {
            let mut bytes = Vec::new();
            if input.take(limits::UNSTREAMED_BYTES + 1).read_to_end(&mut bytes).map_err(ReadError::unreadable)? as u64
                > limits::UNSTREAMED_BYTES
            {
                return Err(ReadError::Unstreamable("A zip from a pipe or inside another archive"));
            }
            self.zip(name, &mut Cursor::new(bytes))?;
        } else {
            let mut decoder = DecodeReaderBytesBuilder::new();
            let encoding = self.options.encoding.as_ref().and_then(Encoding::codec);
            // To pass UTF-8 through would leave a named encoding in force against its mark.
            decoder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true);
            self.keep(read_text(name, decoder.build(input), &self.options)?);
        }
        Ok(())
    }

    fn zip(&mut self, name: &str, input: &mut dyn File) -> Result<(), ReadError> {
        let mut zip = ZipArchive::new(BufReader::new(input)).map_err(|error| match error {
            ZipError::InvalidArchive(_) => ReadError::unreadable("the zip or workbook is cut off or damaged"),
            other => ReadError::unreadable(other),
        })?;
        let before = self.found.len();
        if zip.index_for_name("xl/workbook.xml").is_some() {
            if zip.by_name("xl/sharedStrings.xml").is_ok_and(|texts| texts.size() > limits::UNSTREAMED_BYTES) {
                return Err(ReadError::Unstreamable("The workbook’s list of texts"));
            }
            self.workbook(name, &mut zip.into_inner())?;
        } else {
            for index in 0..zip.len() {
                let inner = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
                if !inner.ends_with('/') && !inner.split('/').any(|part| is_hidden(part) && !matches!(part, "." | ".."))
                {
                    let inner = format!("{name}/{inner}");
                    self.attempt(&inner, |this| {
                        let mut entry = zip.by_index(index).map_err(ReadError::unreadable)?;
                        this.unpack(&inner, magic(&mut entry)?, &mut entry)
                    });
                }
            }
        }
        if self.found.len() == before {
            Err(ReadError::UnknownFormat("an empty archive or workbook".to_owned()))
        } else {
            Ok(())
        }
    }

    fn workbook(&mut self, name: &str, input: &mut dyn File) -> Result<(), ReadError> {
        let mut workbook = Xlsx::new(input).map_err(ReadError::unreadable)?;
        let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let sheets: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
        for sheet in &sheets {
            let name = if sheets.len() == 1 { name.to_owned() } else { format!("{name}/{sheet}") };
            match grid::read_sheet(&name, &mut workbook, sheet, &self.options) {
                Some(Ok(source)) => self.keep(source),
                Some(Err(cause)) => self.found.push(Err(cause.of(&name))),
                None => {}
            }
        }
        Ok(())
    }
}
