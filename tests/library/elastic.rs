//! A cluster's faults, from a stand-in. The browser's tests run a real OpenSearch.

use std::cell::{Cell, RefCell};

use runlens::elastic::{ConnectionError, Credentials, ElasticError, Request, Search, Transport, pull};
use runlens::{Engine, ReadOptions};
use serde_json::{Value, json};

use crate::support::{attempts, day};

type Sent = Result<(u16, Vec<u8>), ConnectionError>;

/// Three messages, one to a page. `fault` gets the number of each request that moves the scroll on, and its reply.
struct StandIn<F> {
    fault: F,
    page: Cell<usize>,
    scrolls: Cell<usize>,
    open: Cell<i32>,
    waits: RefCell<Vec<u32>>,
}

fn reply(status: u16, body: Value) -> Sent {
    Ok((status, body.to_string().into_bytes()))
}

impl<F: Fn(usize, Value) -> Sent> Transport for StandIn<F> {
    async fn send(&self, Request { method, path, .. }: &Request) -> Sent {
        let page = |nth: usize| {
            let hit = day("/s/t", "0 submit, 1 init, 9 complete")
                .lines()
                .nth(nth)
                .map(|line| json!({"_source": line.parse::<Value>().unwrap()}));
            json!({"_scroll_id": "a", "timed_out": false, "_shards": {"failed": 0}, "hits": {"total": {"value": 3}, "hits": Vec::from_iter(hit)}})
        };
        match path {
            _ if *method == "DELETE" => self.open.update(|open| open - 1),
            _ if path.contains("_field_caps") => return reply(200, json!({"indices": ["a"], "fields": {}})),
            _ if path.contains("scroll=") => (self.page.set(0), self.open.update(|open| open + 1)).1,
            _ if path.starts_with("/_search/scroll") => {
                self.scrolls.update(|count| count + 1);
                let sent = (self.fault)(self.scrolls.get(), page(self.page.get() + 1));
                self.page.update(|page| page + usize::from(!matches!(sent, Ok((429, _)))));
                return sent;
            }
            _ => {}
        }
        reply(200, page(0))
    }

    async fn wait(&self, milliseconds: u32) {
        self.waits.borrow_mut().push(milliseconds);
    }

    fn show_progress(&self, _: u64, _: u64) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// What came of it, and the waits on the way.
fn read(fault: impl Fn(usize, Value) -> Sent) -> (Result<Vec<String>, ElasticError>, Vec<u32>) {
    let cluster = StandIn { fault, page: 0.into(), scrolls: 0.into(), open: 0.into(), waits: Vec::new().into() };
    let search = Search { address: "http://stand-in".to_owned(), ..Search::default() };
    let pulled = futures::executor::block_on(pull(&cluster, &search, None, &ReadOptions::default()));
    assert_eq!(cluster.open.get(), 0, "every scroll is released");
    (pulled.map(|pulled| attempts(&Engine::new(Vec::from_iter(pulled.source)))), cluster.waits.take())
}

#[test]
fn a_passing_fault_still_gives_the_whole() {
    let expired = json!({"error": {"root_cause": [{"type": "search_context_missing_exception"}]}});
    let faults: [&dyn Fn() -> Sent; 5] = [
        &|| reply(429, json!({})),
        &|| Err(ConnectionError("reset".to_owned())),
        &|| reply(404, expired.clone()),
        &|| reply(504, json!({})),
        // A proxy loses a page that the cluster has already given.
        &|| reply(503, json!({})),
    ];
    for fault in faults {
        assert_eq!(
            read(|nth, page| if nth == 1 { fault() } else { reply(200, page) }).0,
            Ok(vec!["0 1 9 complete".to_owned()])
        );
    }
}

#[test]
fn nothing_partial_passes_as_whole() {
    let with = |key: &'static str, value: Value| {
        read(move |_, mut page| {
            page[key] = value.clone();
            reply(200, page)
        })
        .0
    };
    assert_eq!(with("timed_out", true.into()), Err(ElasticError::TimedOut));
    assert_eq!(
        with("_shards", json!({"failed": 1, "failures": [{"reason": {"reason": "disk"}}]})),
        Err(ElasticError::Shards("disk".to_owned()))
    );
    assert_eq!(with("hits", json!({"total": 3})), Err(ElasticError::Interrupted("it gave 1 of 3 messages".to_owned())));
    assert_eq!(
        read(|_, _| Err(ConnectionError("reset".to_owned()))).0,
        Err(ElasticError::Interrupted("reset".to_owned()))
    );
    assert_eq!(read(|_, _| reply(429, json!({}))), (Err(ElasticError::Busy(429)), vec![250, 500, 1_000, 2_000, 4_000]));
    assert_eq!(read(|_, _| reply(403, json!({"error": "not for ana"}))).0, Err(ElasticError::Forbidden));
    for cut in [10, 150] {
        assert!(read(|_, page| Ok((200, page.to_string().as_bytes()[..cut].to_vec()))).0.is_err());
    }
}

#[test]
fn credentials_become_the_header_that_each_scheme_asks_for() {
    let header = |user: &str, password: &str, api_key: &str| {
        Credentials { user: user.into(), password: password.into(), api_key: api_key.into() }.header()
    };
    // RFC 7617's example.
    assert_eq!(header("Aladdin", "open sesame", "").as_deref(), Some("Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="));
    assert_eq!(
        [header("", "", "a:b"), header("x", "", "YTpi\n")],
        [Some("ApiKey YTpi".to_owned()), Some("ApiKey YTpi".to_owned())]
    );
    assert_eq!(header("", "", ""), None);
}
