//! The page before anything is loaded.

use leptos::prelude::*;

use super::files::open_picker;
use super::samples::{SAMPLES, Sample};
use crate::address::Address;
use crate::data::Data;

const FORMATS: [(&str, &str); 6] = [
    (
        "ecFlow",
        "The server’s own log, or status messages as JSON, from Elasticsearch or Kibana, or as a listing. Add suite.def for its triggers.",
    ),
    ("Slurm", "What sacct prints, in any of its shapes. A job joins the ecFlow attempt that has its id."),
    (
        "Any table of tasks",
        "CSV, TSV or xlsx. Airflow’s, Nextflow’s and Batsim’s just open, and for others you pick the columns. A list of costs, or of machines, opens in Plan.",
    ),
    (
        "A terminal’s dispatch table",
        "With English or Chinese headers. It is audited against T/CPHA 19-2023, and can be simulated again.",
    ),
    ("Pilot jobs", "Their logs, single or joined, to see what idles and which timeout would be better."),
    (
        "As you have them",
        "Gzipped, zipped, a whole folder, or a .runlens snapshot. Several files and formats make one data set.",
    ),
];

#[component]
pub fn EmptyPage() -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    let dialogs = expect_context::<crate::sources::Dialogs>();
    data.expect_files();
    let sample = move |sample: &'static Sample| view! { <button on:click=move |_| sample.open(data, address)>{sample.invitation}</button> };
    let awaited = address.part(|view| view.task.is_some() || view.zoom.is_some() || view.filter != Default::default());
    view! {
        <section class="welcome">
            <h2>"See what ran when, and what was late"</h2>
            <p class="lead">"Runlens reads a job scheduler’s log and tells you what needs a look, and why. It shows every task’s timeline and history, how the work was spread, and how it could have been."</p>
            <div class="drop-zone">
                <p><strong>"Drop your exports anywhere on this page"</strong></p>
                <button class="primary" on:click=|_| open_picker()>"Choose files"</button>
                <button class="link" on:click=move |_| dialogs.connect.set(true)>"Connect to Elasticsearch or OpenSearch"</button>
                <div class="actions" role="group" aria-label="Samples">
                    <span class="muted">"Or try a sample:"</span>
                    {SAMPLES.iter().map(sample).collect_view()}
                </div>
                <p class="muted">"Files are read in your browser. Nothing is uploaded."</p>
                <Show when=move || awaited.get()>
                    <p>"This address holds a view, but not its data. Open the same files to see it."</p>
                </Show>
            </div>
            <super::recent::Recent />
            <h3>"What it reads"</h3>
            <dl class="formats">
                {FORMATS.map(|(name, what)| view! { <div><dt>{name}</dt><dd>{what}</dd></div> }).collect_view()}
            </dl>
        </section>
    }
}
