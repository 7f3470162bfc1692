//! The controls that choose a moment, and the notice while one is chosen.

use leptos::prelude::*;
use runlens::model::{Span, Time};
use runlens::present::now::moment;
use runlens::view::{Page, View};
use runlens::words::{self, text};

use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, memo};
use crate::shell::parts::with_bold;
use crate::shell::samples::Sample;

const STEP_MINUTES: [i64; 4] = [-60, -10, 10, 60];

fn use_log_end() -> Memo<Option<Time>> {
    let data = expect_context::<Data>();
    memo(move || data.summary.get().filter(|summary| summary.attempts > 0)?.log_end)
}

/// On Overview, it offers to go to a past moment.
#[component]
pub fn StepBack() -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let log_end = use_log_end();
    let is_offered = address.part(|view| view.now.is_none() && view.page == Page::Overview);
    let is_log = move || data.summary.get().is_some_and(|summary| !summary.is_plan());
    let step_back = move |_| {
        if let Some(log_end) = log_end.get_untracked() {
            address.go(|view| view.step_now(Span::HOUR.scaled(-1.0), log_end));
        }
    };
    let incident = move || {
        let keys = Sample::among(&data.addresses()).find_map(|sample| sample.incident)?;
        let View { now, deadlines, .. } = View::from_fragment(keys).ok()?;
        let href = address.href_after(|view| {
            view.reset_filter();
            view.now = now;
            if view.deadlines.is_empty() {
                view.deadlines = deadlines;
            }
        });
        Some(view! { " " <a href=href>{text!(now_sample)}</a> })
    };
    view! {
        <Show when=move || is_offered.get() && log_end.read().is_some() && is_log()>
            <p class="caption step-back">
                <button class="link" title=text!(now_step_back_hint) on:click=step_back>{text!(now_step_back)}</button>
                {incident}
            </p>
        </Show>
    }
}

/// Says that the views show a chosen moment, and has the controls that move it.
#[component]
pub fn NowNotice() -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let log_end = use_log_end();
    let chosen = address.part(|view| view.now);
    let notice = move || {
        let zone = address.view.read().zone;
        let time = moment(chosen.get()?, zone);
        let is_after_log = chosen.get() > log_end.get();
        Some(with_bold(|bold| {
            if is_after_log {
                text!(now_notice_after_log, bold, time, zone)
            } else {
                text!(now_notice, bold, time, zone)
            }
        }))
    };
    let step_button = move |minutes: i64| {
        let span = Span::seconds(60 * minutes);
        let name = if minutes < 0 { text!(now_earlier, span) } else { text!(now_later, span) };
        let step = move |_| address.go(|view| view.step_now(span, log_end.get_untracked().unwrap_or(Time::ZERO)));
        view! { <button title=name on:click=step>{words::change(span)}</button> }
    };
    let value = address.part(View::now_in_field);
    let edit = move |event| {
        // The field reports each digit of a year as it is typed, and those years are out of range.
        let typed = address.view.read_untracked().time_in_field(&event_target_value(&event));
        if typed.is_some() {
            address.go(|view| view.set_now(typed));
        }
    };
    view! {
        <Show when=move || chosen.read().is_some() && data.summary.read().is_some()>
            <div class="notice chosen-now">
                <p role="status">{notice}</p>
                <div class="actions" role="group" aria-label=text!(now_steps)>
                    <input type="datetime-local" aria-label=text!(now_field) prop:value=value on:change=edit />
                    {STEP_MINUTES.map(step_button).collect_view()}
                    <button on:click=move |_| address.go(|view| view.set_now(None))>
                        {move || if data.is_following() { text!(now_back_to_clock) } else { text!(now_back_to_end) }}
                    </button>
                </div>
            </div>
        </Show>
    }
}
