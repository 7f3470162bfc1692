//! The samples, and the hosted files that the address's query names.

use leptos::prelude::*;
use runlens::view::{Page, View};
use runlens::words::text;

use super::files::open_picker;
use crate::address::{Address, query_values, set_query};
use crate::data::{Data, Input};
use crate::reactive::{effect, memo};

/// Files that the site hosts, for a visitor who has none of their own.
pub struct Sample {
    /// Its name in `?sample=`.
    key: &'static str,
    addresses: &'static [&'static str],
    /// The page that it opens on.
    page: Page,
    /// Looks up the text of its button.
    pub title: fn() -> &'static str,
    /// Looks up the line that says what it is, for as long as it is loaded.
    pub caption: fn() -> &'static str,
    /// A past moment that is worth watching, with a deadline to watch it against, as the keys of an address.
    pub incident: Option<&'static str>,
}

pub static SAMPLES: [Sample; 7] = [
    Sample {
        key: "ecflow",
        addresses: &["samples/messages.ndjson", "samples/suite-jobs.txt"],
        page: Page::Overview,
        title: || text!(sample_ecflow),
        caption: || text!(sample_ecflow_caption),
        incident: Some("now=2026-10-25T05:55Z&deadline=/global_fc/00/products=06:30"),
    },
    Sample {
        key: "slurm",
        addresses: &["samples/month.txt", "samples/nodes.txt"],
        page: Page::Overview,
        title: || text!(sample_slurm),
        caption: || text!(sample_slurm_caption),
        incident: None,
    },
    Sample {
        key: "nextflow",
        addresses: &["samples/trace.tsv"],
        page: Page::Usage,
        title: || text!(sample_nextflow),
        caption: || text!(sample_nextflow_caption),
        incident: None,
    },
    Sample {
        key: "work-orders",
        addresses: &["samples/work_orders.csv"],
        page: Page::Balance,
        title: || text!(sample_work_orders),
        caption: || text!(sample_work_orders_caption),
        incident: None,
    },
    Sample {
        key: "needs",
        addresses: &["samples/machines.csv", "samples/needs.csv"],
        page: Page::Plan,
        title: || text!(sample_needs),
        caption: || text!(sample_needs_caption),
        incident: None,
    },
    Sample {
        key: "terminal",
        addresses: &["samples/dispatch.csv", "samples/servers.csv", "samples/loads.csv"],
        page: Page::Dispatch,
        title: || text!(sample_terminal),
        caption: || text!(sample_terminal_caption),
        incident: None,
    },
    Sample {
        key: "pilots",
        addresses: &["samples/pilots.log"],
        page: Page::Pilots,
        title: || text!(sample_pilots),
        caption: || text!(sample_pilots_caption),
        incident: None,
    },
];

impl Sample {
    fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.addresses.iter().map(|address| Input::hosted(address, true))
    }

    pub fn open(&self, data: Data, address: Address) {
        // A page that came with the address is kept.
        if address.view.read_untracked().page == Page::default() {
            address.go(|view| view.page = self.page);
        }
        data.add(self.inputs().collect());
    }

    pub fn has_file(address: &str) -> bool {
        SAMPLES.iter().any(|sample| sample.addresses.contains(&address))
    }

    /// The samples that have all their files among these addresses.
    pub fn among(addresses: &[String]) -> impl Iterator<Item = &'static Sample> {
        let is_there = |file: &&str| addresses.iter().any(|address| address == file);
        SAMPLES.iter().filter(move |sample| sample.addresses.iter().all(is_there))
    }
}

/// Stands in a view for which no file is loaded, and offers that view's sample.
#[component]
pub fn NeedsFiles(
    /// Whole sentences that say which files the view needs.
    needs: &'static str,
) -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    effect(move || data.shown.set(true));
    let sample_button = SAMPLES.iter().find(|sample| sample.page == address.view.read_untracked().page).map(|sample| {
        let open = move |_| {
            data.clear();
            address.go(|view| *view = View { page: view.page, zone: view.zone, ..View::default() });
            sample.open(data, address);
        };
        view! { <button on:click=open>{text!(sample_clear_and_open)}</button> }
    });
    view! {
        <section class="card nothing">
            <p>{needs}</p>
            <div class="actions">
                <button class="primary" on:click=|_| open_picker()>{text!(files_add)}</button>
                {sample_button}
            </div>
        </section>
    }
}

/// Loads what `?sample=` and `?src=` name, and from then on keeps the query in step with what is loaded.
pub fn follow_query(data: Data) {
    data.start(inputs_in_query());

    let pairs = memo(move || query_pairs(data));
    Effect::watch(move || pairs.get(), |pairs, _, _| set_query(pairs.clone()), false);
}

fn inputs_in_query() -> Vec<Input> {
    let keys = query_values("sample");
    let samples = SAMPLES.iter().filter(|sample| keys.iter().any(|key| key == sample.key));
    let files = query_values("src");
    samples
        .flat_map(Sample::inputs)
        .chain(files.iter().map(|address| Input::hosted(address, Sample::has_file(address))))
        .collect()
}

/// The query that names the loaded samples, the other hosted files, and the cluster.
fn query_pairs(data: Data) -> Vec<(&'static str, String)> {
    let addresses = data.wanted_addresses();
    let samples = Vec::from_iter(Sample::among(&addresses));
    let is_of_sample = |address: &str| samples.iter().any(|sample| sample.addresses.contains(&address));

    let mut pairs = Vec::from_iter(samples.iter().map(|sample| ("sample", sample.key.to_owned())));
    pairs.extend(addresses.iter().filter(|address| !is_of_sample(address)).map(|address| ("src", address.clone())));
    if let Some(search) = data.wanted_search() {
        pairs.extend(search.to_pairs());
    }
    pairs
}
