//! Carries the library's requests to a cluster, from inside a worker.

use std::sync::atomic::{AtomicBool, Ordering};

use gloo::net::http::RequestBuilder;
use gloo::timers::future::TimeoutFuture;
use runlens::elastic::{ConnectionError, Request, Search, Transport};
use web_sys::{AbortSignal, RequestCache, RequestCredentials};

const REPLY_WITHIN_MS: u32 = 120_000;

/// A worker reads once, so this is never cleared.
pub static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

pub struct Fetch<'a> {
    pub search: &'a Search,
    pub authorization: Option<String>,
    pub on_progress: fn(u64, u64),
}

impl Transport for Fetch<'_> {
    async fn send(&self, Request { method, path, body }: &Request) -> Result<(u16, Vec<u8>), ConnectionError> {
        let exchange = async {
            let mut request = RequestBuilder::new(&self.search.url(path)).method(method.parse().unwrap_or_default());
            request = request
                .credentials(RequestCredentials::Omit)
                .cache(RequestCache::NoStore)
                .abort_signal(Some(&AbortSignal::timeout_with_u32(REPLY_WITHIN_MS)));
            if let Some(authorization) = &self.authorization {
                request = request.header("Authorization", authorization);
            }
            let response = match body {
                Some(body) => request.header("Content-Type", "application/json").body(body)?.send().await?,
                None => request.send().await?,
            };
            Ok((response.status(), response.binary().await?))
        };
        // A browser does not say why, and what it does say can quote a header.
        exchange.await.map_err(|_: gloo::net::Error| {
            ConnectionError("the connection failed, or the browser refused it".to_owned())
        })
    }

    async fn wait(&self, milliseconds: u32) {
        TimeoutFuture::new(milliseconds).await;
    }

    fn show_progress(&self, done: u64, total: u64) {
        (self.on_progress)(done, total);
    }

    fn is_cancelled(&self) -> bool {
        IS_CANCELLED.load(Ordering::Relaxed)
    }
}
