//! Downloads a hosted file, without credentials.

use gloo::net::http::{Request, Response};
use js_sys::{Array, Uint8Array};
use runlens::words::text;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AbortController, Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestCredentials,
};

/// Chunks are joined into a blob once they have this many bytes, since the browser can keep a blob on disk.
const MAX_LOOSE_BYTES: f64 = 32e6;

/// Ends a request when it is dropped, as it is on Cancel.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// `on_progress` gets the bytes so far, and the total if the host gives it. The error is a sentence for the user.
pub async fn fetch(address: &str, on_progress: impl Fn(f64, Option<f64>)) -> Result<Blob, String> {
    let guard = AbortOnDrop(AbortController::new().expect("every browser with wasm has it"));
    let signal = guard.0.signal();
    let request = Request::get(address)
        .credentials(RequestCredentials::Omit)
        // A nightly snapshot keeps its address, so the host is asked whether it has changed.
        .cache(RequestCache::NoCache)
        .abort_signal(Some(&signal));
    let response = request.send().await.map_err(|_| text!(fetch_failed, address))?;
    check_response(address, &response)?;
    download(&response, on_progress).await.map_err(|_| text!(fetch_broke_off, address))
}

fn header(response: &Response, name: &str) -> String {
    response.headers().get(name).unwrap_or_default()
}

fn check_response(address: &str, response: &Response) -> Result<(), String> {
    let status = response.status().to_string();
    match response.status() {
        401 | 403 => Err(text!(fetch_needs_login, address, status)),
        404 | 410 => Err(text!(fetch_not_found, address, status)),
        300.. => Err(text!(fetch_bad_status, address, status)),
        _ if header(response, "content-type").starts_with("text/html") => Err(text!(fetch_got_web_page, address)),
        _ => Ok(()),
    }
}

async fn download(response: &Response, on_progress: impl Fn(f64, Option<f64>)) -> Result<Blob, JsValue> {
    let Some(body) = response.body() else { return Blob::new() };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    // The length of a compressed reply is not that of the file.
    let is_compressed = !header(response, "content-encoding").is_empty();
    let total = header(response, "content-length").parse::<f64>().ok().filter(|_| !is_compressed);

    let blobs = Array::new();
    let mut loose_chunks = Array::new();
    let mut bytes_in_blobs = 0.0;
    let mut bytes_done = 0.0;
    while let Some(chunk) = next_chunk(&reader).await? {
        loose_chunks.push(&chunk);
        bytes_done += f64::from(chunk.length());
        if bytes_done - bytes_in_blobs > MAX_LOOSE_BYTES {
            blobs.push(&Blob::new_with_u8_array_sequence(&loose_chunks)?.into());
            loose_chunks = Array::new();
            bytes_in_blobs = bytes_done;
        }
        on_progress(bytes_done, total.filter(|&total| total >= bytes_done));
    }
    Blob::new_with_blob_sequence(&blobs.concat(&loose_chunks))
}

async fn next_chunk(reader: &ReadableStreamDefaultReader) -> Result<Option<Uint8Array>, JsValue> {
    let result: ReadableStreamReadResult = reader.read().await?.unchecked_into();
    Ok(result.get_value().dyn_into().ok())
}
