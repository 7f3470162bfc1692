//! A hosted file, fetched without credentials.

use gloo::net::http::Request;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AbortController, Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestCredentials,
};

/// Chunks are handed to the browser after this many bytes, and it can then keep them on disk.
const HELD_BYTES: f64 = 32e6;

/// Ends its requests when it is dropped, as it is on Cancel.
pub struct Hangup(pub AbortController);

impl Default for Hangup {
    fn default() -> Hangup {
        Hangup(AbortController::new().expect("every browser with wasm has it"))
    }
}

impl Drop for Hangup {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// `on_progress` gets the bytes so far, and those in all if the host says.
pub async fn fetch(address: &str, on_progress: impl Fn(f64, Option<f64>)) -> Result<Blob, String> {
    let hangup = Hangup::default();
    let signal = hangup.0.signal();
    // A nightly snapshot keeps its address, so the host is asked whether it has changed.
    let request = Request::get(address)
        .credentials(RequestCredentials::Omit)
        .cache(RequestCache::NoCache)
        .abort_signal(Some(&signal));
    let response = request.send().await.map_err(|_| format!(
        "{address} could not be fetched. Check the address and the network. If it is on another site, that site must use https where this one does, \
         and send the header “Access-Control-Allow-Origin: *”. Or download the file, and drop it here."
    ))?;
    let header = |name| response.headers().get(name).unwrap_or_default();
    let download = "Runlens sends no credentials: download the file, and drop it here.";
    match response.status() {
        401 | 403 => return Err(format!("{address} asks for a login (status {}). {download}", response.status())),
        404 | 410 => {
            return Err(format!(
                "{address} was not found (status {}). Check the address, or ask the sender whether the file has moved.",
                response.status()
            ));
        }
        status @ 300.. => {
            return Err(format!(
                "{address} answered with status {status}. Try again later, or ask who runs that site."
            ));
        }
        _ if header("content-type").starts_with("text/html") => {
            return Err(format!("{address} answered with a web page, most likely a login page. {download}"));
        }
        _ => {}
    }
    let total = header("content-length").parse().ok().filter(|_| header("content-encoding").is_empty());
    let download = async {
        let (parts, mut chunks, mut done, mut held) = (Array::new(), Array::new(), 0.0, 0.0);
        let reader = response.body().map(|body| body.get_reader().unchecked_into::<ReadableStreamDefaultReader>());
        while let Some(reader) = &reader {
            let chunk = reader.read().await?.unchecked_into::<ReadableStreamReadResult>().get_value();
            let Some(chunk) = chunk.dyn_ref::<js_sys::Uint8Array>() else { break };
            chunks.push(chunk);
            done += f64::from(chunk.length());
            if done - held > HELD_BYTES {
                parts.push(&Blob::new_with_u8_array_sequence(&chunks)?.into());
                (chunks, held) = (Array::new(), done);
            }
            on_progress(done, total.filter(|&total| total >= done));
        }
        Blob::new_with_blob_sequence(&parts.concat(&chunks))
    };
    download.await.map_err(|_: JsValue| format!("The download of {address} broke off. Reload the page to try again."))
}
