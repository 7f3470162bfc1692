//! One request and its reply: retries, and every way in which a reply can be less than whole.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ElasticError;
use crate::support::text::{excerpt, printable};

/// The waits between tries.
const BACKOFF_MS: [u32; 5] = [250, 500, 1_000, 2_000, 4_000];
/// Of those, a connection that fails gets this many.
const RECONNECTS: usize = 2;
/// What every reply must bring, to show that it is whole.
pub const PROOF: &str = "timed_out,_shards.failed,_shards.failures,error";

pub struct Request {
    pub method: &'static str,
    /// With its query, to follow the cluster's address.
    pub path: String,
    pub body: Option<String>,
}

/// There was no reply, or only a part of one. It says why, without any credential.
pub struct ConnectionError(pub String);

#[expect(async_fn_in_trait, reason = "no transport's future leaves its thread")]
pub trait Transport {
    /// The status and the body.
    async fn send(&self, request: &Request) -> Result<(u16, Vec<u8>), ConnectionError>;
    async fn wait(&self, milliseconds: u32);
    fn show_progress(&self, done: u64, total: u64);
    fn is_cancelled(&self) -> bool;
}

/// It has no `Debug`, so that it cannot slip into a message.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Credentials {
    pub user: String,
    pub password: String,
    /// As Elasticsearch gives it: encoded, or as `id:key`.
    pub api_key: String,
}

impl Credentials {
    /// The value of `Authorization`.
    pub fn header(&self) -> Option<String> {
        match self.api_key.trim() {
            "" if self.user.is_empty() => None,
            "" => Some(format!("Basic {}", STANDARD.encode(format!("{}:{}", self.user, self.password)))),
            key if key.bytes().all(|byte| byte.is_ascii_graphic() && byte != b':') => Some(format!("ApiKey {key}")),
            key => Some(format!("ApiKey {}", STANDARD.encode(key))),
        }
    }
}

pub struct Client<'a, C>(pub &'a C);

impl<C: Transport> Client<'_, C> {
    /// A request that moves a scroll on must not be sent twice: the first may have used up its page.
    pub async fn call(&self, request: Request, may_repeat: bool) -> Result<Vec<u8>, ElasticError> {
        for (tries, wait) in BACKOFF_MS.into_iter().map(Some).chain([None]).enumerate() {
            if self.0.is_cancelled() {
                return Err(ElasticError::Cancelled);
            }
            match self.0.send(&request).await {
                Ok((200, body)) => return Ok(body),
                Ok((status @ (502 | 504), _)) if !may_repeat => {
                    return Err(ElasticError::Interrupted(format!("a gateway lost a page (status {status})")));
                }
                Ok((status @ (429 | 502..=504), _)) if wait.is_none() => return Err(ElasticError::Busy(status)),
                Ok((429 | 502..=504, _)) => {}
                Ok((status, body)) => return Err(refusal(status, &body)),
                Err(ConnectionError(cause)) if !may_repeat => return Err(ElasticError::Interrupted(cause)),
                Err(ConnectionError(cause)) if tries >= RECONNECTS => return Err(ElasticError::Unreachable(cause)),
                Err(_) => {}
            }
            self.0.wait(wait.unwrap_or(0)).await;
        }
        unreachable!("the last try returns")
    }

    /// `wanted` are the parts of the reply to send.
    pub async fn search_for(&self, index: &str, body: Value, wanted: &str) -> Result<Vec<u8>, ElasticError> {
        let path = format!(
            "/{}/_search?allow_partial_search_results=false&request_cache=false&filter_path={PROOF},{wanted}",
            escaped(index)
        );
        self.call(Request { method: "POST", path, body: Some(body.to_string()) }, true).await
    }

    pub async fn search(&self, index: &str, body: Value, wanted: &str) -> Result<Value, ElasticError> {
        let reply = parse(&self.search_for(index, body, wanted).await?)?;
        check_whole(&reply).map(|()| reply)
    }
}

/// An index pattern as one part of a path.
pub fn escaped(index: &str) -> String {
    form_urlencoded::byte_serialize(index.as_bytes()).collect::<String>().replace('+', "%20").replace("%2C", ",")
}

pub fn foreign(body: &[u8]) -> ElasticError {
    ElasticError::Foreign(excerpt(body, 60))
}

pub fn parse<T: serde::de::DeserializeOwned>(body: &[u8]) -> Result<T, ElasticError> {
    serde_json::from_slice(body).map_err(|_| foreign(body))
}

pub fn reason(error: &Value) -> String {
    let reason = [&error["root_cause"][0]["reason"], &error["reason"], &error["type"], error]
        .into_iter()
        .find_map(Value::as_str);
    excerpt(reason.unwrap_or("it gives no reason").trim_end_matches('.').as_bytes(), 200)
}

fn is_expired(error: &Value) -> bool {
    error.to_string().contains("search_context_missing")
}

fn refusal(status: u16, body: &[u8]) -> ElasticError {
    let error = parse::<Value>(body).map(|mut reply| reply.get_mut("error").map(Value::take)).ok().flatten();
    match (status, error) {
        // What the cluster says of these names the user.
        (401, _) => ElasticError::Login,
        (403, _) => ElasticError::Forbidden,
        (300..=399, _) => ElasticError::Refused(status, "it leads to another address, perhaps a login page".to_owned()),
        (_, Some(error)) if is_expired(&error) => ElasticError::Interrupted("the search context expired".to_owned()),
        (404, Some(error)) if error["type"] == "index_not_found_exception" => {
            ElasticError::NoIndex(printable(error["index"].as_str().unwrap_or_default()).into_owned())
        }
        (_, Some(error)) => ElasticError::Refused(status, reason(&error)),
        (_, None) => ElasticError::Refused(
            status,
            "the reply is not Elasticsearch’s or OpenSearch’s, so check the address".to_owned(),
        ),
    }
}

pub fn check_whole(reply: &Value) -> Result<(), ElasticError> {
    let failure = &reply["_shards"]["failures"][0]["reason"];
    match reply["_shards"]["failed"].as_u64() {
        _ if reply["timed_out"] == true => Err(ElasticError::TimedOut),
        Some(1..) if is_expired(failure) => Err(ElasticError::Interrupted("the search context expired".to_owned())),
        Some(1..) => Err(ElasticError::Shards(reason(failure))),
        _ => Ok(()),
    }
}
