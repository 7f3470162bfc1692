//! Sends one request, and tries again while the cluster is busy.

use serde_json::Value;

use super::error::ElasticError;
use super::reply::{self, STATUS_PATHS};
use super::transport::{ConnectionError, Request, Transport};
use crate::model::Phrase;
use crate::words::phrase;

/// The waits before each further try.
const BACKOFF_MS: [u32; 5] = [250, 500, 1_000, 2_000, 4_000];
/// A connection that fails gets only so many of those tries.
const RECONNECTS: usize = 2;

/// Whether a request may be sent again, when it is not known whether the cluster has acted on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Resend {
    Safe,
    /// It moves a scroll on, so the first may have used up its page.
    Unsafe,
}

pub struct Client<'a, T> {
    pub transport: &'a T,
}

impl<T: Transport> Client<'_, T> {
    /// Gives the body of a reply with the status 200.
    pub async fn call(&self, request: Request, resend: Resend) -> Result<Vec<u8>, ElasticError> {
        let mut retries = 0;
        loop {
            if self.transport.is_cancelled() {
                return Err(ElasticError::Cancelled);
            }
            match self.transport.send(&request).await {
                Ok((200, body)) => return Ok(body),
                Ok((status @ (502 | 504), _)) if resend == Resend::Unsafe => {
                    return Err(ElasticError::Interrupted(phrase!(elastic_cause_gateway, status = status.to_string())));
                }
                Ok((status @ (429 | 502..=504), body)) => {
                    if retries == BACKOFF_MS.len() {
                        return Err(reply::lasting_error(status, &body));
                    }
                }
                Ok((status, body)) => return Err(reply::error_of(status, &body)),
                // To ask again would only make the user wait as long once more.
                Err(ConnectionError::Silent) => return Err(ElasticError::Silent(request.timeout_seconds)),
                Err(ConnectionError::Failed(cause)) if resend == Resend::Unsafe => {
                    return Err(ElasticError::Interrupted(Phrase::Text(cause)));
                }
                Err(ConnectionError::Failed(cause)) if retries >= RECONNECTS => {
                    return Err(ElasticError::Unreachable(cause));
                }
                Err(_) => {}
            }
            self.transport.wait(BACKOFF_MS[retries]).await;
            retries += 1;
        }
    }

    /// Gives the reply unparsed and unchecked. `wanted_paths` are the parts of it to send, as a `filter_path`.
    pub async fn search(&self, index: &str, body: Value, wanted_paths: &str) -> Result<Vec<u8>, ElasticError> {
        let index = as_path_segment(index);
        let options = "allow_partial_search_results=false&request_cache=false";
        let path = format!("/{index}/_search?{options}&filter_path={STATUS_PATHS},{wanted_paths}");
        self.call(Request::search(path, &body), Resend::Safe).await
    }
}

/// Escapes an index pattern. Its commas stay, since they separate its indexes.
pub fn as_path_segment(index: &str) -> String {
    form_urlencoded::byte_serialize(index.as_bytes()).collect::<String>().replace('+', "%20").replace("%2C", ",")
}
