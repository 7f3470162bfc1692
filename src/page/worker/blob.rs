//! Blobs as streams, inside a worker.

use std::cell::Cell;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use js_sys::{Array, ArrayBuffer, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync, ReadableStreamByobReader, ReadableStreamReadResult};

/// A round trip to the browser costs as much as copying megabytes, so each fetches this much.
const SLICE: u64 = 16 << 20;

thread_local! { static SPARE: Cell<Option<ArrayBuffer>> = const { Cell::new(None) }; }

pub struct BlobReader<F> {
    blob: Blob,
    size: u64,
    position: u64,
    /// The latest slice, and where it begins. It stays outside wasm memory.
    fetched: (u64, Uint8Array),
    on_progress: F,
}

impl<F: FnMut(u64)> BlobReader<F> {
    pub fn new(blob: Blob, on_progress: F) -> Self {
        BlobReader {
            size: blob.size() as u64,
            blob,
            position: 0,
            fetched: (0, Uint8Array::new_with_length(0)),
            on_progress,
        }
    }

    /// Streams all of it into a buffer that is used again, which takes half the time of fresh slices.
    /// Where the browser cannot, it is read in slices as usual.
    pub async fn fetch_all(&mut self) -> Result<(), JsValue> {
        let reader = ReadableStreamByobReader::new(&self.blob.stream())?;
        let spare = SPARE.take().filter(|spare| u64::from(spare.byte_length()) >= self.size);
        let (mut buffer, mut length) = (spare.unwrap_or_else(|| ArrayBuffer::new((self.size + (1 << 20)) as u32)), 0);
        while u64::from(length) < self.size {
            let read = reader.read_with_array_buffer_view(&Uint8Array::new_with_byte_offset(&buffer, length)).await?;
            let filled: Uint8Array = read.unchecked_into::<ReadableStreamReadResult>().get_value().dyn_into()?;
            if filled.length() == 0 {
                return Err(JsValue::NULL);
            }
            (buffer, length) = (filled.buffer(), length + filled.length());
        }
        self.fetched = (0, Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length));
        SPARE.set(Some(buffer));
        Ok(())
    }

    /// Slices begin at round places, since a zip is read from its end, and then here and there.
    fn fetch(&mut self) -> Result<(), JsValue> {
        let from = self.position / SLICE * SLICE;
        (self.on_progress)(from);
        let slice = self.blob.slice_with_f64_and_f64(from as f64, (from + SLICE) as f64)?;
        self.fetched = (from, Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()));
        Ok(())
    }
}

impl<F: FnMut(u64)> Read for BlobReader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        if !(self.fetched.0..self.fetched.0 + u64::from(self.fetched.1.length())).contains(&self.position) {
            self.fetch().map_err(io_error)?;
        }
        let from = (self.position - self.fetched.0) as u32;
        let wanted = self.fetched.1.subarray(from, from.saturating_add(buffer.len() as u32));
        let length = wanted.length();
        wanted.copy_to(&mut buffer[..length as usize]);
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
        self.position = position.filter(|&position| position < u64::MAX - SLICE).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Collects what is written outside wasm memory, which would never shrink again.
#[derive(Default)]
pub struct BlobWriter(Array);

impl BlobWriter {
    pub fn finish(&self) -> io::Result<Blob> {
        Blob::new_with_u8_array_sequence(&self.0).map_err(io_error)
    }
}

impl Write for BlobWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&Uint8Array::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn io_error(error: JsValue) -> io::Error {
    io::Error::other(String::from(error.unchecked_into::<js_sys::Error>().message()).trim_end_matches('.').to_owned())
}

pub fn to_blob(value: &impl Serialize) -> io::Result<Blob> {
    let writer =
        postcard::to_io(value, BufWriter::with_capacity(1 << 20, BlobWriter::default())).map_err(io::Error::other)?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()
}

/// They are read as one, which takes fewer round trips to the browser.
pub fn from_blobs<T: DeserializeOwned>(packed: Vec<Blob>) -> impl Iterator<Item = T> {
    let joined = Blob::new_with_blob_sequence(&Array::from_iter(&packed)).expect("blobs can be joined");
    let (mut reader, mut bytes) = (BlobReader::new(joined, drop), Vec::new());
    packed.into_iter().map(move |blob| {
        bytes.resize(blob.size() as usize, 0);
        reader.read_exact(&mut bytes).expect("the page keeps its blobs");
        postcard::from_bytes(&bytes).expect("a worker of this build packed it")
    })
}

pub fn copy_of(file: &Blob) -> io::Result<Blob> {
    let bytes = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file)).map_err(io_error)?;
    Blob::new_with_buffer_source_sequence(&Array::of1(&bytes)).map_err(io_error)
}
