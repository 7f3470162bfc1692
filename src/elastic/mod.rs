//! Status messages, straight from Elasticsearch or OpenSearch. `docs/cluster.md` lists the requests.
//!
//! This builds the requests and reads the replies. The page and the command line only carry them, as a [`Transport`].
//! Here a cluster is always one of Elasticsearch or OpenSearch, and never a computer that runs jobs.

mod buckets;
mod client;
mod concurrency;
mod error;
mod mapping;
mod progress;
mod pull;
mod query;
mod reply;
mod scroll;
mod search;
mod summary;
mod transport;

pub use error::ElasticError;
pub use pull::{Pulled, pull};
pub use search::{Depth, Search};
pub use transport::{ConnectionError, Credentials, Request, Transport};
