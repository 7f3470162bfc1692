//! The notice about a cluster or hosted files, with the button that follows them.

use leptos::prelude::*;
use runlens::Zone;
use runlens::model::Format;
use runlens::view::Page;
use runlens::words::{self, text};

use super::parts::with_bold;
use super::samples::Sample;
use crate::address::Address;
use crate::data::{Contact, Data};
use crate::reactive::{Show, memo};

#[component]
pub fn FollowNotice() -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let is_connected = memo(move || data.connection().is_some());
    let follows = memo(move || data.is_following());
    // A sample never changes, so Follow is not offered for it.
    let has_hosts = memo(move || data.addresses().iter().any(|file| follows.get() || !Sample::has_file(file)));
    let contacts = move || {
        let cluster = is_connected.get().then(|| (data.cluster_contact.get(), true));
        cluster.into_iter().chain(has_hosts.get().then(|| (data.host_contact.get(), false)))
    };
    let has_failed = move || follows.get() && contacts().any(|(contact, _)| contact.error.is_some());

    let about_summary = move || {
        let is_summary = data.summary.get().is_some_and(|summary| summary.has(Format::Summary));
        (is_summary && is_connected.get()).then(|| (with_bold(|bold| text!(connect_is_summary, bold)), " "))
    };
    let about_following = move || follows.get().then(|| (with_bold(|bold| text!(follow_is_on, bold)), " "));
    let about_contacts = move || {
        let zone = address.view.read().zone;
        words::paragraph(
            contacts().map(|(contact, is_cluster)| about_contact(contact, is_cluster, follows.get(), zone)),
        )
    };
    let toggle = move |_| {
        address.go(|view| {
            view.follows = !view.follows;
            if view.follows {
                view.filter.to = None;
                if is_connected.get_untracked() {
                    view.open_page(Page::Timeline);
                }
            }
        })
    };
    view! {
        <Show when=move || is_connected.get() || has_hosts.get()>
            <div class="notice" class:warning=has_failed>
                <p>{about_summary}{about_following}<span class="heard">{about_contacts}</span></p>
                <button on:click=toggle>
                    {move || if follows.get() { text!(follow_stop) } else { text!(follow_start) }}
                </button>
            </div>
        </Show>
    }
}

fn about_contact(Contact { last_heard, error }: Contact, is_cluster: bool, follows: bool, zone: Zone) -> String {
    let heard = last_heard.map(|time| words::moment(time, zone)).map(|time| {
        if is_cluster { text!(follow_heard_cluster, time, zone) } else { text!(follow_heard_host, time, zone) }
    });
    let failure = error.filter(|_| follows).map(|error| words::paragraph([text!(follow_poll_failed), &error]));
    words::paragraph([heard, failure].into_iter().flatten())
}
