//! What the user must know before reading any view: progress, errors, and what kind of data this is.

use leptos::prelude::*;
use runlens::words::text;

use super::follow::FollowNotice;
use super::parts::with_bold;
use super::samples::Sample;
use crate::address::Address;
use crate::data::{Data, Saving};
use crate::now::{NowNotice, StepBack};
use crate::reactive::Show;
use crate::sources::{Dialogs, NotLoaded, about_file};

#[component]
pub fn Notices() -> impl IntoView {
    view! {
        <ProgressBar />
        <NotLoaded />
        <Crash />
        <BadLink />
        <NotWhatRan />
        <NotSaved />
        <FollowNotice />
        <NowNotice />
        <Extract />
        <FirstWarning />
        <SampleCaptions />
        <AssumedZone />
        <StepBack />
    }
}

#[component]
pub fn ProgressBar() -> impl IntoView {
    let data = expect_context::<Data>();
    let status = move || data.progress.read().as_ref().map(|progress| progress.status.clone());
    let amount = move || data.progress.read().as_ref().and_then(|progress| progress.amount);
    let fraction = move || amount().map_or(0.0, |amount| amount.fraction());
    view! {
        <Show when=move || data.progress.read().is_some()>
            <div class="notice progress">
                <p role="status">{status}</p>
                <progress aria-label=text!(load_progress) value=fraction />
                <span class="muted">{move || amount().map(|amount| amount.text())}</span>
                <button on:click=move |_| data.cancel()>{text!(shell_cancel)}</button>
            </div>
        </Show>
    }
}

#[component]
fn Crash() -> impl IntoView {
    let data = expect_context::<Data>();
    let action = move || if data.summary.read().is_some() { text!(notice_load_again) } else { text!(notice_dismiss) };
    view! {
        <Show when=move || data.crashed.get()>
            <div class="notice bad" role="alert">
                <p>{text!(notice_crashed)}</p>
                <button on:click=move |_| data.restart()>{action}</button>
            </div>
        </Show>
    }
}

#[component]
fn BadLink() -> impl IntoView {
    let error = expect_context::<Address>().error;
    view! {
        <Show when=move || error.read().is_some()>
            <div class="notice bad" role="alert">
                <p>{move || error.read().as_ref().map(ToString::to_string)}</p>
                <button on:click=move |_| error.set(None)>{text!(notice_dismiss)}</button>
            </div>
        </Show>
    }
}

/// Says that the data is a plan or a simulation.
#[component]
fn NotWhatRan() -> impl IntoView {
    let data = expect_context::<Data>();
    let is_plan = move || data.summary.get().is_some_and(|summary| summary.is_plan());
    view! {
        <Show when=move || is_plan() || data.is_visiting()>
            <div class="notice" role="status">
                <p>{move || if is_plan() { text!(notice_plan) } else { text!(notice_simulation) }}</p>
                <Show when=move || data.is_visiting()>
                    <button on:click=move |_| data.end_visit()>{text!(notice_back_to_data)}</button>
                </Show>
            </div>
        </Show>
    }
}

#[component]
fn NotSaved() -> impl IntoView {
    let saving = expect_context::<Data>().saving;
    view! {
        <Show when=move || *saving.read() == Saving::Refused>
            <div class="notice warning" role="status">
                <p>{text!(notice_not_saved)}</p>
                <button on:click=move |_| saving.set(Saving::Nothing)>{text!(notice_dismiss)}</button>
            </div>
        </Show>
    }
}

/// Says that a link or a snapshot holds only a part of its sender's data.
#[component]
fn Extract() -> impl IntoView {
    let data = expect_context::<Data>();
    move || {
        let summary = data.summary.get()?;
        let extract = summary.first_extract()?;
        let title = extract.shown_title();
        let contents = extract.shown_contents(&summary);
        let is_all_there_is = summary.snapshot().is_some();
        let sentences = with_bold(|bold| {
            if is_all_there_is {
                text!(notice_extract, bold, title, contents)
            } else {
                text!(notice_extract_among_sources, bold, title, contents)
            }
        });
        let consequence = is_all_there_is.then(|| text!(notice_extract_limits_views));
        Some(view! {
            <div class="notice" role="status">
                <p>{sentences}" "<span class="muted">{consequence}</span></p>
            </div>
        })
    }
}

/// The list of sources has the other warnings.
#[component]
fn FirstWarning() -> impl IntoView {
    let data = expect_context::<Data>();
    let dialogs = expect_context::<Dialogs>();
    move || {
        let summary = data.summary.get()?;
        let source = summary.sources.iter().find(|source| !source.warnings.is_empty())?;
        Some(view! {
            <div class="notice warning" role="status">
                <p>{about_file(&source.name, &source.warnings[0].to_string())}</p>
                <button on:click=move |_| dialogs.sources.set(true)>{text!(sources_title)}</button>
            </div>
        })
    }
}

#[component]
fn SampleCaptions() -> impl IntoView {
    let data = expect_context::<Data>();
    let caption = |sample: &Sample| view! { <p class="caption">{(sample.caption)()}</p> };
    move || Sample::among(&data.addresses()).map(caption).collect_view()
}

#[component]
fn AssumedZone() -> impl IntoView {
    let data = expect_context::<Data>();
    let dialogs = expect_context::<Dialogs>();
    move || {
        let summary = data.summary.get()?;
        let zone = summary.assumed_zone()?;
        let is_one_zone = summary.sources.iter().all(|source| source.zone.is_none_or(|own| own == zone));
        Some(view! {
            <p class="caption">
                {if is_one_zone { text!(notice_source_zone, zone) } else { text!(sources_several_zones).to_owned() }}
                " "
                <button class="link" on:click=move |_| dialogs.sources.set(true)>{text!(notice_change_zone)}</button>
            </p>
        })
    }
}
