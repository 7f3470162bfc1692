//! Keeps a few requests on their way at once, on one thread.

use std::cell::{Cell, RefCell};

use futures::future::join_all;

use super::error::ElasticError;

/// With two, the cluster works on one request while the reply to the other is being read.
pub const CONCURRENT_REQUESTS: usize = 2;

/// Runs `work` on each item, a few at a time.
///
/// After an error no more items are begun. Work that is under way is not dropped, since it must release what it holds
/// on the cluster. It is given a flag that is then set, so that it can end early.
pub async fn for_each_concurrently<T>(
    items: Vec<T>,
    work: impl AsyncFn(T, &Cell<bool>) -> Result<(), ElasticError>,
) -> Result<(), ElasticError> {
    let items = RefCell::new(items.into_iter());
    let has_failed = Cell::new(false);
    let next_item = || items.borrow_mut().next().filter(|_| !has_failed.get());
    let worker = async |_| {
        while let Some(item) = next_item() {
            work(item, &has_failed).await.inspect_err(|_| has_failed.set(true))?;
        }
        Ok(())
    };
    join_all((0..CONCURRENT_REQUESTS).map(worker)).await.into_iter().collect()
}
