//! Follow: reads hosted files again once they have changed, and keeps a cluster's newest messages as one more input,
//! the *tail*.

use futures::future::abortable;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::ReadOptions;
use runlens::elastic::{Depth, ElasticError, Search};
use runlens::model::{Format, Span, Time};
use runlens::sources::Kind;

use super::fetch::current_version;
use super::input::Reading;
use super::load::LoadKind;
use super::{Connection, Data};
use crate::reactive::{effect, memo};

const POLL_INTERVAL_MS: u32 = 10_000;
/// Messages arrive late and out of order, so a tail starts this long before the latest one.
const OVERLAP: Span = Span::HOUR;
/// A tail with this many messages is kept as it is and a new one is begun, so that a poll stays small.
const MAX_TAIL_MESSAGES: u64 = 50_000;

/// How the latest requests to the cluster, or for the hosted files, went.
#[derive(Clone, Default, PartialEq)]
pub struct Contact {
    pub last_heard: Option<Time>,
    /// Why the latest poll failed, if it did.
    pub error: Option<String>,
}

impl Contact {
    pub(super) fn just_now() -> Contact {
        Contact { last_heard: Some(clock_time()), error: None }
    }
}

pub fn clock_time() -> Time {
    const NANOS_PER_MILLI: i64 = 1_000_000;
    Time::from_nanos(js_sys::Date::now() as i64 * NANOS_PER_MILLI).unwrap_or(Time::ZERO)
}

/// Runs the work until the calling effect runs again.
fn keep_polling(work: impl Future<Output = ()> + 'static) {
    let (polling, abort) = abortable(work);
    on_cleanup(move || abort.abort());
    spawn_local(async move { polling.await.unwrap_or_default() });
}

impl Data {
    /// Whether the view says to follow, and there is something to follow.
    pub fn is_following(self) -> bool {
        self.address.view.read().follows && (self.connection().is_some() || !self.addresses().is_empty())
    }

    /// Polls for as long as the view says to follow.
    pub(super) fn watch_follow(self) {
        let is_following = memo(move || self.is_following());
        let followed = memo(move || self.connection().filter(|_| is_following.get()));
        effect(move || {
            let Some(connection) = followed.get() else { return };
            keep_polling(async move {
                loop {
                    self.follow_one_tail(&connection).await;
                }
            });
        });
        effect(move || {
            if is_following.get() {
                keep_polling(async move {
                    loop {
                        self.poll_hosts().await;
                        TimeoutFuture::new(POLL_INTERVAL_MS).await;
                    }
                });
            }
        });
    }

    /// Reads each hosted file again whose host does not show that it is unchanged.
    async fn poll_hosts(self) {
        let mut versions = Vec::new();
        for address in untrack(|| self.addresses()) {
            versions.push((current_version(&address).await, address));
        }
        if versions.is_empty() || !self.may_update() {
            return;
        }
        let mut list = self.sources.get_untracked();
        for input in list.inputs_mut() {
            if let Some((version, _)) = versions.iter().find(|(_, address)| input.origin.address() == Some(address))
                && (version.is_empty() || input.version.as_ref() != Some(version))
            {
                input.version = Some(version.clone());
                input.mark_as_changed();
            }
        }
        if !list.needs_reading() {
            self.host_contact.set(Contact::just_now());
        } else {
            self.start_load(list, LoadKind::Update);
        }
    }

    /// A load that is under way comes first, and so does a plan that is shown.
    fn may_update(self) -> bool {
        !self.is_loading() && !untrack(|| self.is_visiting())
    }

    /// Polls for the messages since shortly before the latest. It returns when a new tail would be much smaller.
    async fn follow_one_tail(self, connection: &Connection) {
        let began = self.latest_message_time();
        let search =
            Search { since: Some(began - OVERLAP), to: None, depth: Depth::Fitting, ..connection.search.clone() };
        let tail = connection.with_search(search);
        let mut loaded_count = None;
        while loaded_count.is_none_or(|count| count < MAX_TAIL_MESSAGES) || self.latest_message_time() - began < OVERLAP
        {
            if !self.is_loading() {
                loaded_count = self.poll(&tail, loaded_count).await.or(loaded_count);
            }
            TimeoutFuture::new(POLL_INTERVAL_MS).await;
        }
    }

    /// Only the cluster's own messages count, and never one from the future, so that neither a newer file nor a wrong
    /// clock can hide those that are yet to be fetched.
    fn latest_message_time(self) -> Time {
        let Some(summary) = self.summary.get_untracked() else { return clock_time() };
        let from_cluster =
            summary.sources.iter().filter(|source| matches!(source.format, Format::Cluster | Format::Summary));
        from_cluster
            .filter_map(|source| source.last_message)
            .max()
            .map_or(clock_time(), |latest| latest.min(clock_time()))
    }

    /// Loads the tail again if its number of messages has changed. It returns that number, unless it could not.
    async fn poll(self, tail: &Connection, loaded_count: Option<u64>) -> Option<u64> {
        match tail.pull(loaded_count, ReadOptions::default(), drop).await.unwrap_or(Err(ElasticError::Cancelled)) {
            Ok(pulled) => {
                self.cluster_contact.set(Contact::just_now());
                let is_up_to_date = pulled.part.is_none_or(|part| self.try_to_load_tail(tail, part));
                is_up_to_date.then_some(pulled.message_count)
            }
            Err(error) => {
                self.cluster_contact.write().error = Some(error.to_string());
                None
            }
        }
    }

    /// Returns `false` if it has to wait.
    fn try_to_load_tail(self, tail: &Connection, part: Reading) -> bool {
        if !self.may_update() {
            return false;
        }
        let mut tail = tail.clone().into_input(Kind::Addition);
        tail.take_in(vec![part]);
        let mut list = self.sources.get_untracked();
        list.update(tail);
        self.start_load(list, LoadKind::Update);
        true
    }
}
