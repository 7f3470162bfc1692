//! What the page and the command line each provide, to carry requests to a cluster.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub struct Request {
    pub method: &'static str,
    /// The path and the query, to be put after the cluster's address.
    pub path: String,
    /// It is JSON.
    pub body: Option<String>,
    /// How long to wait for the whole reply.
    pub timeout_seconds: u32,
}

impl Request {
    /// A cluster that is well answers a request about its indexes or its scrolls at once.
    pub const QUICK_SECONDS: u32 = 20;
    pub const SEARCH_SECONDS: u32 = 120;

    pub(super) fn search(path: String, body: &Value) -> Request {
        Request { method: "POST", path, body: Some(body.to_string()), timeout_seconds: Request::SEARCH_SECONDS }
    }
}

/// There was no reply, or only a part of one.
pub enum ConnectionError {
    /// It holds the cause, which must not quote a credential.
    Failed(String),
    /// The request's time was up.
    Silent,
}

#[expect(async_fn_in_trait, reason = "no transport's future leaves its thread")]
pub trait Transport {
    /// Gives the reply's status and its body.
    async fn send(&self, request: &Request) -> Result<(u16, Vec<u8>), ConnectionError>;
    async fn wait(&self, milliseconds: u32);
    /// Both are numbers of messages.
    fn show_progress(&self, done: u64, total: u64);
    fn is_cancelled(&self) -> bool;
}

/// It has no `Debug`, so that it cannot slip into a message.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Credentials {
    pub user: String,
    pub password: String,
    /// It may be in either form that Elasticsearch gives: encoded, or as `id:key`. It comes before a user and password.
    pub api_key: String,
}

impl Credentials {
    /// The value of the header `Authorization`, if one is to be sent.
    pub fn header(&self) -> Option<String> {
        let is_encoded = |key: &str| key.bytes().all(|byte| byte.is_ascii_graphic() && byte != b':');
        match self.api_key.trim() {
            "" if self.user.is_empty() => None,
            "" => Some(format!("Basic {}", STANDARD.encode(format!("{}:{}", self.user, self.password)))),
            key if is_encoded(key) => Some(format!("ApiKey {key}")),
            key => Some(format!("ApiKey {}", STANDARD.encode(key))),
        }
    }
}
