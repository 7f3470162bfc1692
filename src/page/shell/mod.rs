//! Everything around the views: header, filters, notices and the empty page.

mod empty;
pub mod files;
mod filters;
mod folders;
mod header;
mod notices;
pub mod parts;
mod recent;
pub mod samples;
#[allow(dead_code)] // TRANSITION
pub mod tables;
pub mod take_away;
pub mod window;

use gloo::utils::body;
use leptos::prelude::*;
use runlens::view::Page;

use crate::address::Address;
use crate::balance::BalanceView;
use crate::canvas::{Drawn, Screen, Tooltip, TooltipLayer};
use crate::compare::CompareView;
use crate::connect::ConnectDialog;
use crate::data::{Data, Saving};
use crate::dispatch::DispatchView;
use crate::overview::OverviewView;
use crate::pilots::PilotsView;
use crate::plan::PlanView;
use crate::show::OnScreen;
use crate::sources::{Dialogs, SourceDialogs};
use crate::task::TaskView;
use crate::timeline::TimelineView;

#[component]
pub fn App() -> impl IntoView {
    let address = Address::follow();
    let data = Data::new(address);
    provide_context(Dialogs::default());
    provide_context(data);
    provide_context(address);
    provide_context(Screen::follow());
    provide_context(Tooltip::default());
    provide_context(Drawn::default());
    provide_context(OnScreen::default());
    samples::follow_query(data);
    publish_state(data);

    let page = address.part(|view| view.page);
    Effect::new(move || {
        let title = data.summary.read().as_ref().map(|_| format!("{} · Runlens", page.get().title()));
        document().set_title(title.as_deref().unwrap_or("Runlens"));
    });
    go_home(data, address);
    // New data gets a new view, so that no panel shows an answer about the old.
    let edition = Memo::new(move |_| data.summary.read().as_ref().map(|_| data.edition.get()));
    let content = move || match (edition.get(), page.get()) {
        (None, _) => view! { <empty::EmptyPage /> }.into_any(),
        (_, Page::Overview) => view! { <OverviewView /> }.into_any(),
        (_, Page::Compare) => view! { <CompareView /> }.into_any(),
        (_, Page::Timeline) => view! { <TimelineView /> }.into_any(),
        (_, Page::Task) => view! { <TaskView /> }.into_any(),
        (_, Page::Balance) => view! { <BalanceView /> }.into_any(),
        (_, Page::Plan) => view! { <PlanView /> }.into_any(),
        (_, Page::Dispatch) => view! { <DispatchView /> }.into_any(),
        (_, Page::Pilots) => view! { <PilotsView /> }.into_any(),
    };
    view! {
        <header::Header />
        <main>
            <notices::Notices />
            {content}
        </main>
        <SourceDialogs />
        <ConnectDialog />
        <files::DropTarget />
        <TooltipLayer />
    }
}

/// The attributes of `<body>` that scripts rely on.
fn publish_state(data: Data) {
    Effect::new(move || {
        let summary = data.summary.get();
        let state = match &summary {
            _ if data.progress.read().is_some() => "loading",
            _ if data.crashed.get() => "error",
            Some(_) if data.shown.get() => "ready",
            Some(_) => "loading",
            None if data.refusals.read().is_empty() => "empty",
            None => "error",
        };
        let attributes = body().dataset();
        let _ = attributes.set("wasmBytes", &data.memory.get().to_string());
        let _ = attributes.set("saved", &matches!(*data.saving.read(), Saving::Saved(_)).to_string());
        match summary {
            Some(summary) => drop(attributes.set("attempts", &summary.attempts.to_string())),
            None => attributes.delete("attempts"),
        }
        let _ = attributes.set("state", state);
    });
}

/// The first files that the user gives open on the view that was made for them. A link keeps its view, if that can show anything.
fn go_home(data: Data, address: Address) {
    Effect::new(move |had_data: Option<bool>| {
        let Some(summary) = data.summary.get() else { return false };
        let page = address.view.read_untracked().page;
        let has_view = summary.snapshot().is_some_and(|packed| packed.view.is_empty() || !packed.extract.is_empty());
        let is_fresh =
            !has_view && had_data != Some(true) && page == Page::default() && untrack(|| data.addresses()).is_empty();
        let is_dead_end = summary.attempts == 0 && !matches!(page, Page::Plan | Page::Dispatch);
        if let Some(home) = Page::made_for(&summary).filter(|_| is_fresh || is_dead_end) {
            address.go(|view| view.page = home);
        }
        true
    });
}
