//! Everything around the views: header, filters, notices and the empty page.

mod empty;
pub mod files;
mod filters;
mod folders;
mod follow;
mod header;
pub mod notices;
pub mod parts;
mod recent;
pub mod samples;
mod tabs;
pub mod take_away;
pub mod window;

use gloo::utils::body;
use leptos::prelude::*;
use runlens::analysis::summary::Summary;
use runlens::view::Page;
use runlens::words::text;

use crate::address::Address;
use crate::balance::BalanceView;
use crate::canvas::{Screen, Tooltip, TooltipLayer};
use crate::compare::CompareView;
use crate::connect::ConnectDialog;
use crate::data::{Data, Saving};
use crate::deadlines::DeadlinesView;
use crate::dispatch::DispatchView;
use crate::focus::mute_leaving_field;
use crate::language::{LanguageNotice, Spoken, worded};
use crate::now::Moment;
use crate::overview::OverviewView;
use crate::pilots::PilotsView;
use crate::plan::PlanView;
use crate::queue::QueueView;
use crate::reactive::{effect, memo};
use crate::report::ReportChoices;
use crate::share::WantsNeutralNames;
use crate::show::OnScreen;
use crate::sources::{Dialogs, SourceDialogs};
use crate::speed_up::SpeedUpView;
use crate::task::TaskView;
use crate::timeline::TimelineView;
use crate::usage::UsageView;

#[component]
pub fn App() -> impl IntoView {
    let address = Address::follow();
    let data = Data::new(address);
    provide_context(Dialogs::follow(data));
    provide_context(data);
    provide_context(address);
    provide_context(Moment::follow(data, address));
    provide_context(Screen::follow());
    provide_context(Tooltip::default());
    provide_context(OnScreen::default());
    provide_context(ReportChoices::default());
    provide_context(WantsNeutralNames::default());
    samples::follow_query(data);
    publish_state(data);
    let page = address.part(|view| view.page);
    keep_document_title(data, page);
    open_suitable_page(data, address);
    crate::dispatch::prefer_new_scenario(data, address);
    provide_context(crate::plan::Drafts::default());

    // New data gets a new view, so that no panel shows an answer about the old.
    let edition = memo(move || data.summary.read().as_ref().map(|_| data.edition.get()));
    let content = move || {
        mute_leaving_field();
        match (edition.get(), page.get()) {
            (Some(_), page) => view_of(page),
            (None, _) => view! { <empty::EmptyPage /> }.into_any(),
        }
    };
    let header_and_main = move || {
        view! {
            <header::Header />
            <main>
                <LanguageNotice />
                <notices::Notices />
                {content}
            </main>
            <SourceDialogs />
        }
        .into_any()
    };
    view! {
        {worded(header_and_main)}
        <ConnectDialog />
        <files::DropTarget />
        <TooltipLayer />
    }
}

fn view_of(page: Page) -> AnyView {
    match page {
        Page::Overview => view! { <OverviewView /> }.into_any(),
        Page::Compare => view! { <CompareView /> }.into_any(),
        Page::Deadlines => view! { <DeadlinesView /> }.into_any(),
        Page::Timeline => view! { <TimelineView /> }.into_any(),
        Page::Task => view! { <TaskView /> }.into_any(),
        Page::Usage => view! { <UsageView /> }.into_any(),
        Page::SpeedUp => view! { <SpeedUpView /> }.into_any(),
        Page::Balance => view! { <BalanceView /> }.into_any(),
        Page::Queue => view! { <QueueView /> }.into_any(),
        Page::Plan => view! { <PlanView /> }.into_any(),
        Page::Dispatch => view! { <DispatchView /> }.into_any(),
        Page::Pilots => view! { <PilotsView /> }.into_any(),
    }
}

fn keep_document_title(data: Data, page: Memo<Page>) {
    let spoken = expect_context::<Spoken>();
    effect(move || {
        spoken.track();
        if data.summary.read().is_some() {
            document().set_title(&text!(shell_document_title, page = page.get().title()));
        } else {
            document().set_title(text!(shell_product));
        }
    });
}

/// Keeps the `data-` attributes of `<body>` up to date, which scripts and tests wait for.
fn publish_state(data: Data) {
    effect(move || {
        let summary = data.summary.get();
        let attributes = body().dataset();
        let _ = attributes.set("wasmBytes", &data.memory.get().to_string());
        let is_saved = data.progress.read().is_none() && matches!(*data.saving.read(), Saving::Saved { .. });
        let _ = attributes.set("saved", &is_saved.to_string());
        match &summary {
            Some(summary) => drop(attributes.set("attempts", &summary.attempts.to_string())),
            None => attributes.delete("attempts"),
        }
        // This comes last, so that a script which sees it change also sees the others.
        let _ = attributes.set("state", state_key(data, summary.is_some()));
    });
}

fn state_key(data: Data, is_loaded: bool) -> &'static str {
    if data.progress.read().is_some() {
        "loading"
    } else if data.crashed.get() {
        "error"
    } else if is_loaded {
        if data.shown.get() { "ready" } else { "loading" }
    } else if !data.has_refusals() {
        "empty"
    } else {
        "error"
    }
}

/// Goes to the page that suits new data, if the user has not chosen a page or the chosen one can show none of it.
fn open_suitable_page(data: Data, address: Address) {
    Effect::new(move |had_data: Option<bool>| {
        let Some(summary) = data.summary.get() else { return false };
        let page = address.view.read_untracked().page;
        let is_first_data = had_data != Some(true);
        // An address that names hosted files has chosen its page, even if that is the default one.
        let is_page_chosen = page != Page::default()
            || !untrack(|| data.addresses()).is_empty()
            || data.keeps_view()
            || keeps_its_page(&summary);
        let shows_nothing = summary.attempts == 0 && !matches!(page, Page::Plan | Page::Dispatch);
        if let Some(suitable) = Page::made_for(&summary)
            && (shows_nothing || (is_first_data && !is_page_chosen))
        {
            address.go(|view| view.page = suitable);
        }
        true
    });
}

/// Whether the data is an extract, which was cut for its page, or a snapshot that was packed with no view.
fn keeps_its_page(summary: &Summary) -> bool {
    summary.snapshot().is_some_and(|snapshot| snapshot.view.is_empty() || !snapshot.extract.is_empty())
}
