//! What stands where a chart would, when there is none.

use leptos::prelude::*;
use runlens::Filter;
use runlens::analysis::frame::Cycles;
use runlens::view::Page;
use runlens::words::text;

use crate::address::Address;
use crate::data::Data;
use crate::reactive::effect;

/// What a view needs, and has none of.
#[derive(Clone, Copy, Default)]
pub enum Missing {
    #[default]
    Attempts,
    /// Attempts that have both a start and an end.
    TimedAttempts,
    StartedJobs,
    Tasks,
    Pilots,
}

impl Missing {
    fn after_filters(self) -> &'static str {
        match self {
            Missing::Attempts => text!(nothing_no_attempt_passes),
            Missing::TimedAttempts => text!(nothing_no_timed_attempt_passes),
            Missing::StartedJobs => text!(usage_no_jobs),
            Missing::Tasks => text!(nothing_no_task_passes),
            Missing::Pilots => text!(nothing_no_pilot_passes),
        }
    }

    fn in_files(self) -> &'static str {
        match self {
            Missing::Attempts => text!(nothing_no_attempt_in_files),
            Missing::TimedAttempts => text!(nothing_no_timed_attempt_in_files),
            Missing::StartedJobs => text!(usage_no_jobs_in_files),
            Missing::Tasks => text!(nothing_no_task_in_files),
            Missing::Pilots => text!(nothing_no_pilot_in_files),
        }
    }
}

/// Says what is missing, and offers another page or to reset the filters, if either would help.
#[component]
pub fn NothingToShow(#[prop(optional)] missing: Missing) -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    effect(move || data.shown.set(true));

    let without_log = data.summary.get_untracked().filter(|summary| summary.attempts == 0);
    let holds_only_nodes = without_log.as_ref().is_some_and(|summary| summary.holds_only_nodes());
    let holds_only_deadlines = without_log.as_ref().is_some_and(|summary| summary.holds_only_deadlines());
    let better_page = without_log.and_then(|summary| Page::made_for(&summary));
    let is_filtered = address.part(|view| view.filter != Filter::default() || view.chosen_cycle().is_some());
    let is_past = address.part(|view| view.now.is_some());
    let reset = move |_| {
        address.go(|view| {
            view.reset_filter();
            view.cycles = Cycles::Usual;
        })
    };
    let content = move || {
        if let Some(page) = better_page {
            let href = move || address.href_after(|view| view.page = page);
            view! {
                <p>{text!(error_no_log)}</p>
                <a class="button" href=href>{text!(nothing_open_page, page = page.title())}</a>
            }
            .into_any()
        } else if holds_only_nodes {
            view! { <p>{text!(error_only_nodes)}</p> }.into_any()
        } else if holds_only_deadlines {
            view! { <p>{text!(error_only_deadlines)}</p> }.into_any()
        } else if is_filtered.get() {
            view! {
                <p>{missing.after_filters()}</p>
                <button on:click=reset>{text!(nothing_reset_filters)}</button>
            }
            .into_any()
        } else if is_past.get() {
            view! { <p>{text!(now_nothing_yet)}</p> }.into_any()
        } else {
            view! { <p>{missing.in_files()}</p> }.into_any()
        }
    };
    view! { <section class="card nothing">{content}</section> }
}

/// Says why the engine gave no answer.
#[component]
pub fn Refused(cause: String) -> impl IntoView {
    let data = expect_context::<Data>();
    effect(move || data.shown.set(true));
    view! { <section class="card nothing"><p role="status">{cause}</p></section> }
}
