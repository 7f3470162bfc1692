//! The ways in which a cluster can fail, from a stand-in. The browser's tests run a real OpenSearch.

use std::cell::{Cell, RefCell};

use runlens::elastic::{ConnectionError, Credentials, ElasticError, Request, Search, Transport, pull};
use runlens::model::Phrase;
use runlens::words::phrase;
use runlens::{Engine, ReadOptions};
use serde_json::{Value, json};

use crate::support::{attempts, day};

type Reply = Result<(u16, Vec<u8>), ConnectionError>;

/// A cluster that has three messages, and gives one to a page.
struct StandIn<F> {
    /// Answers each request for a later page. It is given the request's number, from 1, and the page that is due.
    answer: F,
    current_page: Cell<usize>,
    later_page_requests: Cell<usize>,
    open_scrolls: Cell<i32>,
    waits_ms: RefCell<Vec<u32>>,
}

fn reply(status: u16, body: Value) -> Reply {
    Ok((status, body.to_string().into_bytes()))
}

fn connection_reset() -> Reply {
    Err(ConnectionError::Failed("reset".to_owned()))
}

fn page(index: usize) -> Value {
    let messages = day("/s/t", "0 submit, 1 init, 9 complete");
    let hit = messages.lines().nth(index).map(|line| json!({"_source": line.parse::<Value>().unwrap()}));
    let hits = json!({"total": {"value": 3}, "hits": Vec::from_iter(hit)});
    json!({"_scroll_id": "a", "timed_out": false, "_shards": {"failed": 0}, "hits": hits})
}

impl<F: Fn(usize, Value) -> Reply> StandIn<F> {
    fn later_page(&self) -> Reply {
        self.later_page_requests.update(|count| count + 1);
        let reply = (self.answer)(self.later_page_requests.get(), page(self.current_page.get() + 1));
        // A cluster that is too busy has not moved the scroll on. After any other failure, the page is used up.
        if !matches!(reply, Ok((429, _))) {
            self.current_page.update(|page| page + 1);
        }
        reply
    }
}

impl<F: Fn(usize, Value) -> Reply> Transport for StandIn<F> {
    async fn send(&self, Request { method, path, .. }: &Request) -> Reply {
        if *method == "DELETE" {
            self.open_scrolls.update(|open| open - 1);
        } else if path.contains("_field_caps") {
            return reply(200, json!({"indices": ["a"], "fields": {}}));
        } else if path.contains("scroll=") {
            self.current_page.set(0);
            self.open_scrolls.update(|open| open + 1);
        } else if path.starts_with("/_search/scroll") {
            return self.later_page();
        }
        reply(200, page(0))
    }

    async fn wait(&self, milliseconds: u32) {
        self.waits_ms.borrow_mut().push(milliseconds);
    }

    fn show_progress(&self, _: u64, _: u64) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}

struct Read {
    attempts: Result<Vec<String>, ElasticError>,
    waits_ms: Vec<u32>,
}

fn read(answer: impl Fn(usize, Value) -> Reply) -> Read {
    let cluster = StandIn {
        answer,
        current_page: Cell::new(0),
        later_page_requests: Cell::new(0),
        open_scrolls: Cell::new(0),
        waits_ms: RefCell::default(),
    };
    let search = Search { address: "http://stand-in".to_owned(), ..Search::default() };
    let pulled = futures::executor::block_on(pull(&cluster, &search, None, &ReadOptions::default()));
    assert_eq!(cluster.open_scrolls.get(), 0, "every scroll is released");
    let attempts = pulled.map(|pulled| attempts(&Engine::new(Vec::from_iter(pulled.source))));
    Read { attempts, waits_ms: cluster.waits_ms.take() }
}

#[test]
fn a_passing_failure_still_gives_the_whole() {
    let failures: [fn() -> Reply; 5] = [
        || reply(429, json!({})),
        connection_reset,
        || reply(404, json!({"error": {"root_cause": [{"type": "search_context_missing_exception"}]}})),
        || reply(504, json!({})),
        // A proxy loses a page that the cluster has already given.
        || reply(503, json!({})),
    ];
    for failure in failures {
        let read = read(|request, page| if request == 1 { failure() } else { reply(200, page) });
        assert_eq!(read.attempts, Ok(vec!["0 1 9 complete".to_owned()]));
    }
}

#[test]
fn nothing_partial_passes_as_whole() {
    let with_member = |key: &'static str, value: Value| {
        let answer = |_, mut page: Value| {
            page[key] = value.clone();
            reply(200, page)
        };
        read(answer).attempts
    };
    assert_eq!(with_member("timed_out", true.into()), Err(ElasticError::TimedOut));
    let failed_shard = json!({"failed": 1, "failures": [{"reason": {"reason": "disk"}}]});
    assert_eq!(with_member("_shards", failed_shard), Err(ElasticError::Shards(Phrase::text("disk"))));
    let interrupted = |cause| Err(ElasticError::Interrupted(cause));
    assert_eq!(
        with_member("hits", json!({"total": 3})),
        interrupted(phrase!(elastic_cause_messages_missing, seen = 1, total = 3))
    );
    assert_eq!(read(|_, _| connection_reset()).attempts, interrupted(Phrase::text("reset")));

    let always_busy = read(|_, _| reply(429, json!({})));
    assert_eq!(always_busy.attempts, Err(ElasticError::Busy(429)));
    assert_eq!(always_busy.waits_ms, [250, 500, 1_000, 2_000, 4_000]);

    assert_eq!(read(|_, _| reply(403, json!({"error": "not for ana"}))).attempts, Err(ElasticError::Forbidden));
    for length in [10, 150] {
        assert!(read(|_, page| Ok((200, page.to_string().as_bytes()[..length].to_vec()))).attempts.is_err());
    }
}

#[test]
fn a_missing_shard_is_not_taken_for_an_overload() {
    let unavailable = |error: Value| read(|_, _| reply(503, json!({"error": error}))).attempts;
    let cause = "Search rejected due to missing shards [[a][0]]";
    let missing = json!({"root_cause": [], "reason": "", "caused_by": {"reason": cause}});
    assert_eq!(unavailable(missing), Err(ElasticError::Shards(Phrase::text(cause))));
    assert_eq!(unavailable(json!({"type": "es_rejected_execution_exception"})), Err(ElasticError::Busy(503)));
}

#[test]
fn a_cluster_that_does_not_answer_is_not_asked_again() {
    let silent = read(|_, _| Err(ConnectionError::Silent));
    assert_eq!((silent.attempts, silent.waits_ms), (Err(ElasticError::Silent(120)), vec![]));
}

#[test]
fn credentials_become_the_header_that_each_scheme_asks_for() {
    let header = |user: &str, password: &str, api_key: &str| {
        Credentials { user: user.into(), password: password.into(), api_key: api_key.into() }.header()
    };
    // This is the example in RFC 7617.
    assert_eq!(header("Aladdin", "open sesame", "").as_deref(), Some("Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="));
    assert_eq!(header("", "", "a:b").as_deref(), Some("ApiKey YTpi"));
    assert_eq!(header("x", "", "YTpi\n").as_deref(), Some("ApiKey YTpi"));
    assert_eq!(header("", "", ""), None);
}
