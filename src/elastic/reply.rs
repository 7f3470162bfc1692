//! What any reply can say: that it failed, that it is less than whole, and how many hits there are.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::ElasticError;
use crate::model::Phrase;
use crate::support::text::{excerpt, printable};
use crate::words::phrase;

/// The parts of a reply that [`check_whole`] reads, as a `filter_path`. Every search must ask for them.
pub const STATUS_PATHS: &str = "timed_out,_shards.failed,_shards.failures,error";
/// The most characters that are quoted of the cluster's reason for an error.
const QUOTED_REASON_CHARS: usize = 200;

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, ElasticError> {
    serde_json::from_slice(body).map_err(|_| ElasticError::foreign(body))
}

/// A reply can have the status 200 and still lack the hits of some shards.
pub fn check_whole(reply: &Value) -> Result<(), ElasticError> {
    if reply["timed_out"] == true {
        return Err(ElasticError::TimedOut);
    }
    if reply["_shards"]["failed"].as_u64() > Some(0) {
        let error = &reply["_shards"]["failures"][0]["reason"];
        return Err(if is_expired(error) {
            ElasticError::scroll_expired()
        } else {
            ElasticError::Shards(reason(error))
        });
    }
    Ok(())
}

pub fn total_hits(reply: &Value) -> Result<u64, ElasticError> {
    // Before Elasticsearch 7, the total is a bare number.
    let total = &reply["hits"]["total"];
    total["value"].as_u64().or(total.as_u64()).ok_or_else(|| ElasticError::foreign(reply.to_string().as_bytes()))
}

/// The most specific text that an error has.
pub fn reason(error: &Value) -> Phrase {
    let innermost = std::iter::successors(Some(error), |error| error.get("caused_by")).last().unwrap_or(error);
    let candidates =
        [&error["root_cause"][0]["reason"], &innermost["reason"], &error["reason"], &innermost["type"], error];
    match candidates.into_iter().filter_map(Value::as_str).find(|reason| !reason.is_empty()) {
        Some(reason) => Phrase::Text(excerpt(reason.trim_end_matches('.').as_bytes(), QUOTED_REASON_CHARS)),
        None => phrase!(elastic_cause_none),
    }
}

fn is_expired(error: &Value) -> bool {
    error.to_string().contains("search_context_missing")
}

/// What a reply means whose status is not 200, and is no reason to try again.
pub fn error_of(status: u16, body: &[u8]) -> ElasticError {
    let reply = serde_json::from_slice(body).unwrap_or(Value::Null);
    let refused = |cause| ElasticError::Refused { status, cause };
    match (status, reply.get("error")) {
        // The cluster's own reason for these two names the user, so it is not passed on.
        (401, _) => ElasticError::Login,
        (403, _) => ElasticError::Forbidden,
        (300..=399, _) => refused(phrase!(elastic_cause_redirect)),
        (_, Some(error)) if is_expired(error) => ElasticError::scroll_expired(),
        (404, Some(error)) if error["type"] == "index_not_found_exception" => {
            ElasticError::NoIndex(printable(error["index"].as_str().unwrap_or_default()).into_owned())
        }
        (_, Some(error)) => refused(reason(error)),
        (_, None) => refused(phrase!(elastic_cause_other_server)),
    }
}

/// What a reply means that has asked for another try each time. A missing shard gives 503 as an overload does.
pub fn lasting_error(status: u16, body: &[u8]) -> ElasticError {
    let reply = serde_json::from_slice(body).unwrap_or(Value::Null);
    let Some(error) = reply.get("error").filter(|error| status == 503 && error.is_object()) else {
        return ElasticError::Busy(status);
    };
    let mentions = |words: &[&str]| words.iter().any(|word| error.to_string().contains(word));
    if mentions(&["rejected_execution", "circuit_breaking"]) {
        ElasticError::Busy(status)
    } else if mentions(&["shard"]) {
        ElasticError::Shards(reason(error))
    } else {
        ElasticError::Refused { status, cause: reason(error) }
    }
}

/// The most hits that an index gives at once, if it has refused a page for being larger than its `max_result_window`.
pub fn page_limit(error: &ElasticError) -> Option<u64> {
    let (ElasticError::Refused { cause, .. } | ElasticError::Shards(cause)) = error else { return None };
    let cause = cause.to_string();
    let (_, rest) = cause.split_once("must be less than or equal to: [")?;
    rest.split_once(']')?.0.parse().ok()
}
