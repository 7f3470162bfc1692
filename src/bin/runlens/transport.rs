//! Carries the library's requests to a cluster.

use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use futures::channel::oneshot;
use runlens::elastic::{self, ConnectionError, Credentials, ElasticError, Request, Search, Transport};
use runlens::support::text::{excerpt, printable};
use runlens::{ReadOptions, Refusal, Source, words};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
const REPLY_WITHIN: Duration = Duration::from_secs(120);
const MAX_REPLY_BYTES: u64 = 1 << 30;

/// The first Ctrl-C lets the read release what it holds on the cluster.
static ENDS_AT_ONCE: AtomicBool = AtomicBool::new(false);

pub fn pull(search: &Search, options: &ReadOptions) -> Result<Source, Refusal> {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let credentials = Credentials {
        user: variable("RUNLENS_USER"),
        password: variable("RUNLENS_PASSWORD"),
        api_key: variable("RUNLENS_API_KEY"),
    };
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let config = Agent::config_builder().http_status_as_error(false).max_redirects(0).tls_config(tls);
    // Without https, a proxy could read the login.
    let config = if search.address.starts_with("https:") { config } else { config.proxy(None) };
    let agent = config.timeout_connect(Some(CONNECT_WITHIN)).timeout_global(Some(REPLY_WITHIN)).build().into();
    let _ = ctrlc::set_handler(|| {
        if ENDS_AT_ONCE.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    let pulled = futures::executor::block_on(elastic::pull(
        &Http { agent, search, authorization: credentials.header() },
        search,
        None,
        options,
    ));
    let pulled = if ENDS_AT_ONCE.swap(true, Ordering::Relaxed) { Err(ElasticError::Cancelled) } else { pulled };
    show("");
    let source =
        pulled.and_then(|pulled| pulled.source.ok_or(ElasticError::Empty(printable(&search.index).into_owned())));
    source.map_err(|fault| {
        let remedy = if fault == ElasticError::Login {
            " They come from RUNLENS_USER and RUNLENS_PASSWORD, or RUNLENS_API_KEY."
        } else {
            ""
        };
        Refusal::new(&search.name(), &format!("{fault}{remedy}"))
    })
}

struct Http<'a> {
    agent: Agent,
    search: &'a Search,
    authorization: Option<String>,
}

impl Transport for Http<'_> {
    async fn send(&self, Request { method, path, body }: &Request) -> Result<(u16, Vec<u8>), ConnectionError> {
        let mut request = ureq::http::Request::builder()
            .method(*method)
            .uri(self.search.url(path))
            .header("Content-Type", "application/json");
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let (request, agent) = (
            request.body(body.clone().unwrap_or_default()).map_err(|error| ConnectionError(error.to_string()))?,
            self.agent.clone(),
        );
        let exchange = move || {
            let mut response = agent.run(request)?;
            Ok((response.status().as_u16(), response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()?))
        };
        on_a_thread(exchange).await.map_err(|error: ureq::Error| {
            ConnectionError(excerpt(error.to_string().trim_start_matches("io: ").as_bytes(), 200))
        })
    }

    async fn wait(&self, milliseconds: u32) {
        on_a_thread(move || thread::sleep(Duration::from_millis(milliseconds.into()))).await;
    }

    fn show_progress(&self, done: u64, total: u64) {
        show(&format!("runlens: {} of {}", words::count(done), words::counted(total, "message")));
    }

    fn is_cancelled(&self) -> bool {
        ENDS_AT_ONCE.load(Ordering::Relaxed)
    }
}

async fn on_a_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (done, result) = oneshot::channel();
    thread::spawn(|| drop(done.send(work())));
    result.await.expect("the work does not panic")
}

/// In place of the line before, and only to a person.
fn show(line: &str) {
    if stderr().is_terminal() {
        let _ = write!(stderr(), "\r\x1b[K{line}");
    }
}
