//! Reads from a cluster inside a worker, by carrying the library's requests over the browser's `fetch`.

use std::sync::atomic::{AtomicBool, Ordering};

use gloo::net::http::RequestBuilder;
use gloo::timers::future::TimeoutFuture;
use runlens::elastic::{self, ConnectionError, ElasticError, Pulled, Request, Search, Transport};
use runlens::words::{phrase, text};
use web_sys::{AbortSignal, Blob, RequestCache, RequestCredentials};

use super::blob::to_blob;
use super::inside::{reply, report_progress};
use super::{Pull, PullOutcome, Reply};

/// Each pull has a worker of its own, so this is never cleared.
static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// The pull then releases what it holds on the cluster, and replies with an error.
pub fn cancel_pull() {
    IS_CANCELLED.store(true, Ordering::Relaxed);
}

pub async fn pull(request: Pull) {
    match pull_and_pack(request).await {
        Ok((outcome, blob)) => reply(&Reply::Pulled(Ok(outcome)), blob.as_slice()),
        Err(error) => reply(&Reply::Pulled(Err(error)), &[]),
    }
}

async fn pull_and_pack(request: Pull) -> Result<(PullOutcome, Option<Blob>), ElasticError> {
    let Pull { search, credentials, known_count, options } = request;
    let transport = Fetch { search: &search, authorization: credentials.header() };
    let Pulled { source, total } = elastic::pull(&transport, &search, known_count, &options).await?;
    let blob = source.as_ref().map(to_blob).transpose();
    let blob = blob.map_err(|error| ElasticError::Unusable(phrase!(load_no_room, cause = error.to_string())))?;
    Ok((PullOutcome { info: source.map(|source| source.info), message_count: total }, blob))
}

struct Fetch<'a> {
    search: &'a Search,
    authorization: Option<String>,
}

impl Fetch<'_> {
    /// Returns the status and the body of the response.
    async fn exchange(
        &self,
        Request { method, path, body, .. }: &Request,
        timeout: &AbortSignal,
    ) -> Result<(u16, Vec<u8>), gloo::net::Error> {
        let mut request = RequestBuilder::new(&self.search.url(path))
            .method(method.parse().unwrap_or_default())
            .credentials(RequestCredentials::Omit)
            .cache(RequestCache::NoStore)
            .abort_signal(Some(timeout));
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let response = match body {
            Some(body) => request.header("Content-Type", "application/json").body(body)?.send().await?,
            None => request.send().await?,
        };
        Ok((response.status(), response.binary().await?))
    }
}

impl Transport for Fetch<'_> {
    async fn send(&self, request: &Request) -> Result<(u16, Vec<u8>), ConnectionError> {
        let timeout = AbortSignal::timeout_with_u32(1_000 * request.timeout_seconds);
        // The browser's error does not say why the request failed, and it can quote the header with the login.
        self.exchange(request, &timeout).await.map_err(|_| {
            if timeout.aborted() {
                ConnectionError::Silent
            } else {
                ConnectionError::Failed(text!(connect_request_failed).to_owned())
            }
        })
    }

    async fn wait(&self, milliseconds: u32) {
        TimeoutFuture::new(milliseconds).await;
    }

    fn show_progress(&self, done: u64, total: u64) {
        report_progress(done, total);
    }

    fn is_cancelled(&self) -> bool {
        IS_CANCELLED.load(Ordering::Relaxed)
    }
}
