//! The page before anything is loaded.

use leptos::prelude::*;
use runlens::Filter;
use runlens::plan::ListKind;
use runlens::words::text;

use super::files::open_picker;
use super::recent::Recent;
use super::samples::{SAMPLES, Sample};
use crate::address::Address;
use crate::data::Data;
use crate::plan::EditButton;
use crate::reactive::Show;
use crate::sources::Dialogs;

#[component]
pub fn EmptyPage() -> impl IntoView {
    expect_context::<Data>().expect_files();
    let format = |name: &'static str, about: &'static str| view! { <div><dt>{name}</dt><dd>{about}</dd></div> };
    view! {
        <section class="welcome">
            <h2>{text!(welcome_title)}</h2>
            <p class="lead">{text!(welcome_lead)}</p>
            <DropZone />
            <Recent />
            <h3>{text!(welcome_formats)}</h3>
            <dl class="formats">
                {format(text!(welcome_ecflow), text!(welcome_ecflow_about))}
                {format(text!(welcome_slurm), text!(welcome_slurm_about))}
                {format(text!(welcome_schedulers), text!(welcome_schedulers_about))}
                {format(text!(welcome_tables), text!(welcome_tables_about))}
                {format(text!(welcome_dispatch), text!(welcome_dispatch_about))}
                {format(text!(welcome_pilots), text!(welcome_pilots_about))}
                {format(text!(welcome_archives), text!(welcome_archives_about))}
            </dl>
        </section>
    }
}

/// Every way to load data.
#[component]
fn DropZone() -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let dialogs = expect_context::<Dialogs>();
    let sample_button = move |sample: &'static Sample| {
        view! { <button on:click=move |_| sample.open(data, address)>{(sample.title)()}</button> }
    };
    let has_view = address.part(|view| view.task.is_some() || view.zoom.is_some() || view.filter != Filter::default());
    view! {
        <div class="drop-zone">
            <p><strong>{text!(welcome_drop)}</strong></p>
            <button class="primary" on:click=|_| open_picker()>{text!(welcome_choose_files)}</button>
            <button class="link" on:click=move |_| dialogs.connect.set(true)>{text!(connect_title)}</button>
            <div class="actions" role="group" aria-label=text!(welcome_samples)>
                <span class="muted">{text!(welcome_try_sample)}</span>
                {SAMPLES.iter().map(sample_button).collect_view()}
            </div>
            <div class="actions" role="group" aria-label=text!(plan_by_hand)>
                <span class="muted">{text!(plan_by_hand_lead)}</span>
                <EditButton kind=ListKind::Machines />
                <EditButton kind=ListKind::Tasks />
            </div>
            <p class="muted">{text!(welcome_privacy)}</p>
            <Show when=move || has_view.get()>
                <p>{text!(welcome_view_without_data)}</p>
            </Show>
        </div>
    }
}
