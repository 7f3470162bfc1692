//! Downloads a hosted file, or asks whether it has changed, without credentials.

use gloo::net::http::{Method, RequestBuilder, Response};
use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use runlens::model::Phrase;
use runlens::words::phrase;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AbortController, Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestCredentials,
};

use super::load::LoadKind;

/// Chunks are joined into a blob once they have this many bytes, since the browser can keep a blob on disk.
const MAX_LOOSE_BYTES: f64 = 32e6;

/// A request of Follow has no Cancel, so it is given up after these times.
const MAX_ASKING_MS: u32 = 20_000;
const MAX_REFETCHING_MS: u32 = 600_000;

/// The headers that tell one state of a hosted file from another. It is empty if the host gives none.
pub type Version = String;

/// Ends a request when it is dropped, as it is on Cancel.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl AbortOnDrop {
    fn new() -> AbortOnDrop {
        AbortOnDrop(AbortController::new().expect("every browser with wasm has it"))
    }

    /// Also ends the request after this time, unless the timer is dropped first.
    fn after(&self, millis: u32) -> Timeout {
        let controller = self.0.clone();
        Timeout::new(millis, move || controller.abort())
    }

    async fn send(&self, method: Method, address: &str, cache: RequestCache) -> Result<Response, Phrase> {
        let request = RequestBuilder::new(address).method(method).credentials(RequestCredentials::Omit).cache(cache);
        request.abort_signal(Some(&self.0.signal())).send().await.map_err(|_| phrase!(fetch_failed, address))
    }
}

/// `on_progress` gets the bytes so far, and the total if the host gives it. The error is a sentence for the user.
pub async fn fetch(
    address: &str,
    kind: LoadKind,
    on_progress: impl Fn(f64, Option<f64>),
) -> Result<(Blob, Version), Phrase> {
    let guard = AbortOnDrop::new();
    let (cache, _timer) = match kind {
        // A nightly snapshot keeps its address, so the host is asked whether it has changed.
        LoadKind::Change => (RequestCache::NoCache, None),
        // A host that goes by whole seconds would call a file unchanged that grew within the second of the last copy.
        LoadKind::Update => (RequestCache::Reload, Some(guard.after(MAX_REFETCHING_MS))),
    };
    let response = guard.send(Method::GET, address, cache).await?;
    check_response(address, &response)?;
    let file = download(&response, on_progress).await.map_err(|_| phrase!(fetch_broke_off, address))?;
    Ok((file, version_of(&response)))
}

/// Asks for the headers alone. A condition such as `If-None-Match` would need the leave of a host on another origin.
pub async fn current_version(address: &str) -> Version {
    let guard = AbortOnDrop::new();
    let _timer = guard.after(MAX_ASKING_MS);
    // Some hosts refuse HEAD and nothing else, so it is left to the download to say what is wrong.
    let response = guard.send(Method::HEAD, address, RequestCache::NoStore).await;
    response.ok().filter(Response::ok).map(|response| version_of(&response)).unwrap_or_default()
}

/// A host on another origin shows the last two of these headers, and the first only if it chooses to.
fn version_of(response: &Response) -> Version {
    ["etag", "last-modified", "content-length"].map(|name| header(response, name)).concat()
}

fn header(response: &Response, name: &str) -> String {
    response.headers().get(name).unwrap_or_default()
}

fn check_response(address: &str, response: &Response) -> Result<(), Phrase> {
    let status = response.status().to_string();
    match response.status() {
        401 | 403 => Err(phrase!(fetch_needs_login, address, status)),
        404 | 410 => Err(phrase!(fetch_not_found, address, status)),
        300.. => Err(phrase!(fetch_bad_status, address, status)),
        _ if header(response, "content-type").starts_with("text/html") => Err(phrase!(fetch_got_web_page, address)),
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
