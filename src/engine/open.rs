//! Opens any file: a snapshot through `pack`, and all else through `read`.

use std::io::{Read, Seek};

use crate::model::{Phrase, Source};
use crate::pack;
use crate::read::{ReadOptions, Refusal, Unpacker};

/// Reads a stream, a piece at a time. An archive or a workbook gives a result for each thing in it.
///
/// `name` is shown in messages, and never decides the format.
pub fn read(name: &str, mut input: impl Read, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    Unpacker::<true>::run(options, open_snapshot, |unpacker| unpacker.stream(name, &mut input))
}

/// Like [`read`], and need not hold a zip or a workbook in memory.
pub fn read_file(name: &str, mut input: impl Read + Seek, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    Unpacker::<true>::run(options, open_snapshot, |unpacker| unpacker.file(name, &mut input))
}

/// Like [`read`], in far less code. `None` for a zip, a workbook, or text that has to be decoded.
pub fn read_plain(name: &str, mut input: impl Read, options: &ReadOptions) -> Option<Vec<Result<Source, Refusal>>> {
    Some(Unpacker::<false>::run(options, open_snapshot, |unpacker| unpacker.stream(name, &mut input)))
        .filter(|found| !found.is_empty())
}

fn open_snapshot(name: &str, input: &mut dyn Read, options: &ReadOptions) -> Result<Vec<Source>, Phrase> {
    pack::read(name, input, options.attempts_loaded).map_err(|error| error.phrase())
}
