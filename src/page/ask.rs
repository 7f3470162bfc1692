//! How a panel asks the engine.

use std::sync::Arc;

use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::engine::query::Question;
use runlens::model::Time;

use crate::data::Data;
use crate::now::Moment;
use crate::reactive::{derived, effect, memo};
use worker::{Reply, Request};

/// An answer, once there is one.
type Answered<T> = Memo<Option<Arc<T>>>;

/// The answer to the latest question, or to an earlier one while that is under way. No question gives no answer.
///
/// At most one request is in flight. A question that is overtaken while it waits is never sent.
pub fn use_answer<Q: Question>(question: impl Fn() -> Option<Q> + Send + Sync + 'static) -> Answered<Q::Answer> {
    use_answer_with_status(question).0
}

/// Like [`use_answer`], and also says whether the answer is to the latest question.
pub fn use_answer_with_status<Q: Question>(
    question: impl Fn() -> Option<Q> + Send + Sync + 'static,
) -> (Answered<Q::Answer>, Signal<bool>) {
    follow(Box::new(question), false)
}

/// Like [`use_answer`]. At a chosen moment, this question reaches the engine before those of the other panels.
pub fn use_first_answer<Q: Question>(question: impl Fn() -> Option<Q> + Send + Sync + 'static) -> Answered<Q::Answer> {
    follow(Box::new(question), true).0
}

/// The question is boxed so that this is compiled once for each kind of question.
#[inline(never)]
fn follow<Q: Question>(
    question: Box<dyn Fn() -> Option<Q> + Send + Sync>,
    goes_first: bool,
) -> (Answered<Q::Answer>, Signal<bool>) {
    let data = expect_context::<Data>();
    let Moment(moment) = expect_context();
    // With the count of updates beside it, the same question is asked again when Follow brings new data.
    let question = memo(move || question().map(|question| (question, moment.get(), data.updates.get())));
    let answer = RwSignal::new(None);
    let answered = RwSignal::new(None);
    let is_asking = StoredValue::new(false);
    let catch_up = move || {
        if is_asking.try_get_value() != Some(false) {
            return;
        }
        is_asking.set_value(true);
        start_now(async move {
            let mut asked = None;
            // The panel and its signals may be gone by the time that a reply comes.
            while let Some(latest) = question.try_get_untracked().filter(|latest| asked.as_ref() != Some(latest)) {
                asked = Some(latest.clone());
                let reply = match latest {
                    Some((latest, now, _)) => ask(data, latest, now).await.map(Arc::new),
                    None => None,
                };
                answer.try_set(reply);
                answered.try_set(asked.clone());
            }
            is_asking.try_set_value(false);
        });
    };
    // At a new moment the engine works out every answer anew, one after another, so the order of asking counts.
    let gives_way = move || !goes_first && moment.get_untracked().is_some();
    // An effect first runs after its view is built. Asking now lets the engine work in the meantime.
    if !gives_way() {
        catch_up();
    }
    effect(move || {
        question.track();
        if gives_way() { queue_microtask(catch_up) } else { catch_up() }
    });
    (memo(move || answer.get()), derived(move || answered.read().as_ref() == Some(&*question.read())))
}

/// Like `spawn_local`, but runs the work up to its first wait before it returns.
fn start_now(work: impl Future<Output = ()> + 'static) {
    let mut work = Box::pin(work);
    if work.as_mut().now_or_never().is_none() {
        spawn_local(work);
    }
}

async fn ask<Q: Question>(data: Data, question: Q, now: Option<Time>) -> Option<Q::Answer> {
    match data.engine()?.call(&Request::Ask(question.into_query(), now), &[], drop).await {
        Ok((Reply::Answer(answer), _)) => Q::answer_in(answer),
        _ => {
            data.crashed.set(true);
            None
        }
    }
}

/// Splits an answer that may be "nothing" into what was found, and whether the engine has said that there is nothing.
pub fn split<T: Clone + PartialEq + Send + Sync + 'static>(
    answer: Memo<Option<Arc<Option<T>>>>,
) -> (Memo<Option<Arc<T>>>, Memo<bool>) {
    let found = memo(move || answer.get().and_then(|answer| (*answer).clone()).map(Arc::new));
    let is_nothing = memo(move || answer.get().is_some_and(|answer| answer.is_none()));
    (found, is_nothing)
}
