//! Why nothing was read from a cluster.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::Phrase;
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words::phrase;

/// The most characters that are quoted of a reply that is not understood.
const QUOTED_REPLY_CHARS: usize = 60;

/// It displays as sentences for the user. No variant can hold a credential.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ElasticError {
    /// The address, the index pattern or the dates are malformed. It holds a sentence that says how.
    Address(Phrase),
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
    Shards(Phrase),
    /// A scroll lost its place, for this cause. Reading again from the start may help.
    Interrupted(Phrase),
    Refused {
        status: u16,
        cause: Phrase,
    },
    /// The reply is from some other kind of server, and starts with this.
    Foreign(Phrase),
    /// It holds sentences that say why what was found cannot be used.
    Unusable(Phrase),
    Cancelled,
}

impl ElasticError {
    pub(super) fn foreign(reply: &[u8]) -> ElasticError {
        ElasticError::Foreign(Phrase::Text(excerpt(reply, QUOTED_REPLY_CHARS)))
    }

    pub(super) fn too_many_attempts() -> ElasticError {
        ElasticError::Unusable(phrase!(elastic_too_many_attempts, millions = limits::ATTEMPTS / 1_000_000))
    }

    pub(super) fn messages_missing(seen: u64, total: u64) -> ElasticError {
        ElasticError::Interrupted(phrase!(elastic_cause_messages_missing, seen, total))
    }

    pub(super) fn scroll_expired() -> ElasticError {
        ElasticError::Interrupted(phrase!(elastic_cause_expired))
    }

    pub fn phrase(&self) -> Phrase {
        match self {
            ElasticError::Address(sentences) | ElasticError::Unusable(sentences) => sentences.clone(),
            ElasticError::Unreachable(cause) => phrase!(elastic_unreachable, cause),
            ElasticError::Silent(seconds) => phrase!(elastic_silent, seconds),
            ElasticError::Login => phrase!(elastic_login),
            ElasticError::Forbidden => phrase!(elastic_forbidden),
            ElasticError::NoIndex(pattern) => phrase!(elastic_no_index, pattern),
            ElasticError::Empty(pattern) => phrase!(elastic_empty, pattern),
            ElasticError::Busy(status) => phrase!(elastic_busy, status = status.to_string()),
            ElasticError::TimedOut => phrase!(elastic_timed_out),
            ElasticError::Shards(cause) => phrase!(elastic_shards, cause),
            ElasticError::Interrupted(cause) => phrase!(elastic_interrupted, cause),
            ElasticError::Refused { status, cause } => phrase!(elastic_refused, status = status.to_string(), cause),
            ElasticError::Foreign(start) => phrase!(elastic_foreign, start),
            ElasticError::Cancelled => phrase!(elastic_cancelled),
        }
    }
}

impl fmt::Display for ElasticError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl std::error::Error for ElasticError {}
