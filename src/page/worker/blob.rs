//! Reads and writes blobs as streams, inside a worker.

use std::cell::Cell;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use js_sys::{Array, ArrayBuffer, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync, ReadableStreamByobReader, ReadableStreamReadResult};

/// A round trip to the browser costs as much as copying megabytes, so each one fetches this much.
const SLICE_BYTES: u64 = 16 << 20;
/// A new buffer for a whole piece is this much larger than needed, so that the next piece fits it too.
const BUFFER_HEADROOM_BYTES: u64 = 1 << 20;
const WRITE_BUFFER_BYTES: usize = 1 << 20;

thread_local! {
    /// The buffer of the latest [`BlobReader::fetch_all`], which the next one uses again.
    static SPARE_BUFFER: Cell<Option<ArrayBuffer>> = const { Cell::new(None) };
}

pub struct BlobReader<F> {
    blob: Blob,
    size: u64,
    position: u64,
    /// The bytes that were fetched last. They stay outside wasm memory.
    slice: Uint8Array,
    /// Where in the blob those bytes start.
    slice_start: u64,
    /// It gets the position of each slice that is fetched.
    on_progress: F,
}

impl<F: FnMut(u64)> BlobReader<F> {
    pub fn new(blob: Blob, on_progress: F) -> Self {
        let size = blob.size() as u64;
        BlobReader { blob, size, position: 0, slice: Uint8Array::new_with_length(0), slice_start: 0, on_progress }
    }

    /// Streams the whole blob into a buffer that is used again, which takes half the time of fetching new slices.
    /// After an error the blob can still be read in slices.
    pub async fn fetch_all(&mut self) -> Result<(), JsValue> {
        let reader = ReadableStreamByobReader::new(&self.blob.stream())?;
        let spare = SPARE_BUFFER.take().filter(|spare| u64::from(spare.byte_length()) >= self.size);
        let mut buffer = spare.unwrap_or_else(|| ArrayBuffer::new((self.size + BUFFER_HEADROOM_BYTES) as u32));
        let mut length = 0;
        while u64::from(length) < self.size {
            let read = reader.read_with_array_buffer_view(&Uint8Array::new_with_byte_offset(&buffer, length)).await?;
            let filled: Uint8Array = read.unchecked_into::<ReadableStreamReadResult>().get_value().dyn_into()?;
            if filled.length() == 0 {
                return Err(JsValue::NULL);
            }
            // Each read takes the buffer away, and hands the same memory back as a new one.
            buffer = filled.buffer();
            length += filled.length();
        }
        self.slice = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
        self.slice_start = 0;
        SPARE_BUFFER.set(Some(buffer));
        Ok(())
    }

    /// Fetches the slice that the position is in. Slices start at multiples of their size, so that the reader of a
    /// zip, which jumps back and forth, mostly stays within one.
    fn fetch_slice(&mut self) -> Result<(), JsValue> {
        let start = self.position / SLICE_BYTES * SLICE_BYTES;
        (self.on_progress)(start);
        let slice = self.blob.slice_with_f64_and_f64(start as f64, (start + SLICE_BYTES) as f64)?;
        self.slice = Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into());
        self.slice_start = start;
        Ok(())
    }
}

impl<F: FnMut(u64)> Read for BlobReader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let fetched = self.slice_start..self.slice_start + u64::from(self.slice.length());
        if !fetched.contains(&self.position) {
            self.fetch_slice().map_err(io_error)?;
        }
        let offset = (self.position - self.slice_start) as u32;
        let bytes = self.slice.subarray(offset, offset.saturating_add(buffer.len() as u32));
        let length = bytes.length();
        bytes.copy_to(&mut buffer[..length as usize]);
        self.position += u64::from(length);
        Ok(length as usize)
    }
}

impl<F> Seek for BlobReader<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
        };
        // A damaged zip can ask for any position, and the end of its slice must not overflow.
        let position = position.filter(|&position| position < u64::MAX - SLICE_BYTES);
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Collects what is written outside wasm memory, since that never shrinks once it has grown.
pub struct BlobWriter {
    chunks: Array,
}

impl BlobWriter {
    pub fn buffered() -> BufWriter<BlobWriter> {
        BufWriter::with_capacity(WRITE_BUFFER_BYTES, BlobWriter { chunks: Array::new() })
    }

    pub fn finish(mut buffered: BufWriter<BlobWriter>) -> io::Result<Blob> {
        buffered.flush()?;
        Blob::new_with_u8_array_sequence(&buffered.get_ref().chunks).map_err(io_error)
    }
}

impl Write for BlobWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.chunks.push(&Uint8Array::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The browser's message loses its full stop, since it goes into a sentence.
fn io_error(error: JsValue) -> io::Error {
    let message = String::from(error.unchecked_into::<js_sys::Error>().message());
    io::Error::other(message.trim_end_matches('.').to_owned())
}

/// Packs a value for another worker.
pub fn to_blob(value: &impl Serialize) -> io::Result<Blob> {
    BlobWriter::finish(postcard::to_io(value, BlobWriter::buffered()).map_err(io::Error::other)?)
}

/// Unpacks a value from each blob. They are read as one, which takes fewer round trips to the browser.
pub fn from_blobs<T: DeserializeOwned>(blobs: Vec<Blob>) -> impl Iterator<Item = T> {
    let joined = Blob::new_with_blob_sequence(&Array::from_iter(&blobs)).expect("blobs can be joined");
    let mut reader = BlobReader::new(joined, drop);
    let mut bytes = Vec::new();
    blobs.into_iter().map(move |blob| {
        bytes.resize(blob.size() as usize, 0);
        reader.read_exact(&mut bytes).expect("the page keeps its blobs");
        postcard::from_bytes(&bytes).expect("a worker of this build packed it")
    })
}

/// A blob with the same bytes, which no longer depends on the file on disk.
pub fn copy_of(file: &Blob) -> io::Result<Blob> {
    let bytes = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file)).map_err(io_error)?;
    Blob::new_with_buffer_source_sequence(&Array::of1(&bytes)).map_err(io_error)
}
