//! Why nothing was read from a cluster.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::support::limits;
use crate::support::text::excerpt;
use crate::words::text;

/// The most characters that are quoted of a reply that is not understood.
const QUOTED_REPLY_CHARS: usize = 60;

/// It displays as sentences for the user. No variant can hold a credential.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ElasticError {
    /// The address, the index pattern or the dates are malformed. It holds a sentence that says how.
    Address(String),
    /// No connection could be made, for this cause.
    Unreachable(String),
    /// It gave no answer within so many seconds.
    Silent(u32),
    Login,
    Forbidden,
    /// No index fits this pattern.
    NoIndex(String),
    /// No message in the indexes that fit this pattern passes the filters.
    Empty(String),
    /// It answered with this status to every try.
    Busy(u16),
    TimedOut,
    /// The search failed on some shards, for this cause.
    Shards(String),
    /// A scroll lost its place, for this cause. Reading again from the start may help.
    Interrupted(String),
    Refused {
        status: u16,
        cause: String,
    },
    /// The reply is from some other kind of server, and starts with this.
    Foreign(String),
    /// It holds sentences that say why what was found cannot be used.
    Unusable(String),
    Cancelled,
}

impl ElasticError {
    pub(super) fn foreign(reply: &[u8]) -> ElasticError {
        ElasticError::Foreign(excerpt(reply, QUOTED_REPLY_CHARS))
    }

    pub(super) fn too_many_attempts() -> ElasticError {
        ElasticError::Unusable(text!(elastic_too_many_attempts, millions = limits::ATTEMPTS / 1_000_000))
    }

    pub(super) fn messages_missing(seen: u64, total: u64) -> ElasticError {
        ElasticError::Interrupted(text!(elastic_cause_messages_missing, seen, total))
    }

    pub(super) fn scroll_expired() -> ElasticError {
        ElasticError::Interrupted(text!(elastic_cause_expired).to_owned())
    }
}

impl fmt::Display for ElasticError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            ElasticError::Address(sentences) | ElasticError::Unusable(sentences) => sentences.clone(),
            ElasticError::Unreachable(cause) => text!(elastic_unreachable, cause),
            ElasticError::Silent(seconds) => text!(elastic_silent, seconds),
            ElasticError::Login => text!(elastic_login).to_owned(),
            ElasticError::Forbidden => text!(elastic_forbidden).to_owned(),
            ElasticError::NoIndex(pattern) => text!(elastic_no_index, pattern),
            ElasticError::Empty(pattern) => text!(elastic_empty, pattern),
            ElasticError::Busy(status) => text!(elastic_busy, status = status.to_string()),
            ElasticError::TimedOut => text!(elastic_timed_out).to_owned(),
            ElasticError::Shards(cause) => text!(elastic_shards, cause),
            ElasticError::Interrupted(cause) => text!(elastic_interrupted, cause),
            ElasticError::Refused { status, cause } => text!(elastic_refused, status = status.to_string(), cause),
            ElasticError::Foreign(start) => text!(elastic_foreign, start),
            ElasticError::Cancelled => text!(elastic_cancelled).to_owned(),
        })
    }
}

impl std::error::Error for ElasticError {}
