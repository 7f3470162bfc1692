//! Carries the library's requests to Elasticsearch or OpenSearch.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use futures::channel::oneshot;
use runlens::elastic::{self, ConnectionError, Credentials, ElasticError, Request, Search, Transport};
use runlens::model::Phrase;
use runlens::support::text::excerpt;
use runlens::words::text;
use runlens::{ReadOptions, Refusal, Source};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::stderr;

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: u64 = 1 << 30;
/// The most characters that are quoted of a connection's error.
const QUOTED_ERROR_CHARS: usize = 200;
/// What a shell reports of a program that Ctrl-C has ended.
const EXIT_CODE_OF_INTERRUPT: i32 = 130;

/// The first Ctrl-C sets this, which cancels the read and lets it release what it holds on the cluster. The end of the
/// read sets it too. Once it is set, Ctrl-C ends the program at once.
static IS_READ_OVER: AtomicBool = AtomicBool::new(false);

pub fn pull(search: &Search, options: &ReadOptions) -> Result<Source, Refusal> {
    pull_until_interrupted(search, options).map_err(|error| {
        let remedy = if error == ElasticError::Login { text!(cli_remedy_login) } else { "" };
        Refusal::new(&search.name(), Phrase::paragraph([error.phrase(), Phrase::text(remedy)]))
    })
}

fn pull_until_interrupted(search: &Search, options: &ReadOptions) -> Result<Source, ElasticError> {
    let http = Http { agent: agent_for(search), search, authorization: credentials().header() };
    let _ = ctrlc::set_handler(|| {
        if IS_READ_OVER.swap(true, Ordering::Relaxed) {
            std::process::exit(EXIT_CODE_OF_INTERRUPT);
        }
    });
    let pulled = futures::executor::block_on(elastic::pull(&http, search, None, options));
    let was_interrupted = IS_READ_OVER.swap(true, Ordering::Relaxed);
    stderr::clear_status();
    if was_interrupted {
        return Err(ElasticError::Cancelled);
    }
    pulled?.source.ok_or_else(|| ElasticError::Empty(search.index.clone()))
}

fn credentials() -> Credentials {
    let variable = |name| std::env::var(name).unwrap_or_default();
    Credentials {
        user: variable("RUNLENS_USER"),
        password: variable("RUNLENS_PASSWORD"),
        api_key: variable("RUNLENS_API_KEY"),
    }
}

fn agent_for(search: &Search) -> Agent {
    let mut config = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(CONNECT_WITHIN));
    // Without https, a proxy could read the login.
    if !search.address.starts_with("https:") {
        config = config.proxy(None);
    }
    config.build().into()
}

struct Http<'a> {
    agent: Agent,
    search: &'a Search,
    authorization: Option<String>,
}

impl Transport for Http<'_> {
    async fn send(
        &self,
        Request { method, path, body, timeout_seconds }: &Request,
    ) -> Result<(u16, Vec<u8>), ConnectionError> {
        let mut request = ureq::http::Request::builder()
            .method(*method)
            .uri(self.search.url(path))
            .header("Content-Type", "application/json");
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let request = request
            .body(body.clone().unwrap_or_default())
            .map_err(|error| ConnectionError::Failed(error.to_string()))?;
        let timeout = Duration::from_secs((*timeout_seconds).into());
        let request = self.agent.configure_request(request).timeout_global(Some(timeout)).build();
        let agent = self.agent.clone();
        let exchange = move || {
            let mut response = agent.run(request)?;
            let body = response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()?;
            Ok((response.status().as_u16(), body))
        };
        on_own_thread(exchange).await.map_err(|error| match error {
            ureq::Error::Timeout(ureq::Timeout::Global) => ConnectionError::Silent,
            _ => ConnectionError::Failed(excerpt(
                error.to_string().trim_start_matches("io: ").as_bytes(),
                QUOTED_ERROR_CHARS,
            )),
        })
    }

    async fn wait(&self, milliseconds: u32) {
        on_own_thread(move || thread::sleep(Duration::from_millis(milliseconds.into()))).await;
    }

    fn show_progress(&self, done: u64, total: u64) {
        stderr::show_status(&text!(cli_progress, done, total));
    }

    fn is_cancelled(&self) -> bool {
        IS_READ_OVER.load(Ordering::Relaxed)
    }
}

/// Runs work that blocks, so that other requests can go on meanwhile.
async fn on_own_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = oneshot::channel();
    thread::spawn(|| drop(sender.send(work())));
    result.await.expect("the work does not panic")
}
