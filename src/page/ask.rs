//! A panel's line to the engine.

use std::sync::Arc;

use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::engine::query::Question;

use crate::data::Data;
use worker::{Reply, Request};

/// The answer to the latest question, or to an earlier one while that is under way. At most one
/// request is in flight, and questions that were overtaken while it was are never sent. With no question there is no answer.
pub fn use_answer<Q: Question>(
    question: impl Fn() -> Option<Q> + Send + Sync + 'static,
) -> Memo<Option<Arc<Q::Answer>>> {
    let data = expect_context::<Data>();
    // What Follow brings is a reason to ask again.
    let question = Memo::new(move |_| question().map(|question| (question, data.updates.get())));
    let answer = RwSignal::new(None);
    let in_flight = StoredValue::new(false);
    let catch_up = move || {
        if in_flight.get_value() {
            return;
        }
        in_flight.set_value(true);
        start_now(async move {
            let mut asked = None;
            // The panel may be gone by the time that a reply comes.
            while let Some(latest) = question.try_get_untracked().filter(|latest| asked.as_ref() != Some(latest)) {
                asked = Some(latest.clone());
                let reply = match latest {
                    Some((latest, _)) => ask(data, latest).await.map(Arc::new),
                    None => None,
                };
                answer.try_set(reply);
            }
            in_flight.try_set_value(false);
        });
    };
    // An effect first runs once its view is built, and the engine can work meanwhile.
    catch_up();
    Effect::new(move || {
        question.track();
        catch_up();
    });
    Memo::new(move |_| answer.get())
}

/// Runs it up to its first wait before returning.
fn start_now(work: impl Future<Output = ()> + 'static) {
    let mut work = Box::pin(work);
    if work.as_mut().now_or_never().is_none() {
        spawn_local(work);
    }
}

async fn ask<Q: Question>(data: Data, question: Q) -> Option<Q::Answer> {
    match data.engine()?.call(&Request::Ask(question.into_query()), &[], drop).await {
        Ok((Reply::Answer(answer), _)) => Q::answer_in(answer),
        _ => {
            data.crashed.set(true);
            None
        }
    }
}

/// For an answer that may be "nothing": that answer once there is one, and whether it was nothing.
pub fn split<T: Clone + PartialEq + Send + Sync + 'static>(
    answer: Memo<Option<Arc<Option<T>>>>,
) -> (Memo<Option<Arc<T>>>, Memo<bool>) {
    let found = Memo::new(move |_| answer.get().and_then(|answer| (*answer).clone()).map(Arc::new));
    (found, Memo::new(move |_| answer.get().is_some_and(|answer| answer.is_none())))
}
