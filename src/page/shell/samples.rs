//! The samples, and the hosted files that the address names.

use leptos::prelude::*;

use runlens::view::{Page, View};

use super::files::open_picker;

use crate::address::{Address, query_values, set_query};
use crate::data::{Data, Input};

pub struct Sample {
    /// Its name in `?sample=`.
    id: &'static str,
    addresses: &'static [&'static str],
    page: Page,
    pub invitation: &'static str,
    /// Shown as long as it is loaded.
    pub caption: &'static str,
}

pub static SAMPLES: [Sample; 5] = [
    Sample {
        id: "ecflow",
        addresses: &["samples/messages.ndjson"],
        page: Page::Overview,
        invitation: "An ecFlow month",
        caption: "Sample: four weeks of a scripted demonstration suite on a real ecFlow server. It is no centre’s production data.",
    },
    Sample {
        id: "work-orders",
        addresses: &["samples/work_orders.csv"],
        page: Page::Balance,
        invitation: "A lopsided batch",
        caption: "Sample: 29 made-up work orders, dealt in turn to five instances.",
    },
    Sample {
        id: "needs",
        addresses: &["samples/machines.csv", "samples/needs.csv"],
        page: Page::Plan,
        invitation: "Tasks for machines",
        caption: "Sample: 36 made-up tasks with deadlines and other needs, and six machines.",
    },
    Sample {
        id: "terminal",
        addresses: &["samples/dispatch.csv", "samples/servers.csv", "samples/loads.csv"],
        page: Page::Dispatch,
        invitation: "A port’s dispatcher",
        caption: "Sample: two simulated minutes of a container terminal, in which a server fails at the peak. It is no port’s data.",
    },
    Sample {
        id: "pilots",
        addresses: &["samples/pilots.log"],
        page: Page::Pilots,
        invitation: "A week of pilot jobs",
        caption: "Sample: a made-up week of one user’s pilot jobs.",
    },
];

impl Sample {
    fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.addresses.iter().map(|address| Input::hosted(address))
    }

    pub fn open(&self, data: Data, address: Address) {
        // A view that came with the address is kept.
        if address.view.read_untracked().page == Page::default() {
            address.go(|view| view.page = self.page);
        }
        data.add(self.inputs().collect());
    }

    /// Those whose files are all at these addresses.
    pub fn among(addresses: &[String]) -> impl Iterator<Item = &'static Sample> {
        SAMPLES
            .iter()
            .filter(|sample| sample.addresses.iter().all(|own| addresses.iter().any(|address| address == own)))
    }
}

/// Stands in a view that has none of the files that it `needs`.
#[component]
pub fn NeedsFiles(needs: &'static str) -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    Effect::new(move || data.shown.set(true));
    let sample = SAMPLES.iter().find(|sample| sample.page == address.view.read_untracked().page);
    let open = move |sample: &Sample| {
        data.clear();
        address.go(|view| *view = View { page: view.page, zone: view.zone, ..View::default() });
        sample.open(data, address);
    };
    view! {
        <section class="card nothing">
            <p>{needs}</p>
            <div class="actions">
                <button class="primary" on:click=|_| open_picker()>"Add files"</button>
                {sample.map(|sample| view! { <button on:click=move |_| open(sample)>"Clear, and open the sample"</button> })}
            </div>
        </section>
    }
}

/// Loads what `?sample=` and `?src=` name, and keeps them true of what is loaded from then on.
pub fn follow_query(data: Data) {
    let wanted = query_values("sample");
    let samples = SAMPLES.iter().filter(|sample| wanted.iter().any(|id| id == sample.id)).flat_map(Sample::inputs);
    let hosted = samples.chain(query_values("src").iter().map(|address| Input::hosted(address))).collect();
    data.come_back(move || data.add(hosted));

    let pairs = Memo::new(move |_| {
        let addresses = data.addresses();
        let is_sample = |address: &str| Sample::among(&addresses).any(|sample| sample.addresses.contains(&address));
        let others = addresses.iter().filter(|address| !is_sample(address)).map(|address| ("src", address.clone()));
        let cluster = data.connection().into_iter().flat_map(|connection| connection.search.to_pairs());
        Vec::from_iter(
            Sample::among(&addresses).map(|sample| ("sample", sample.id.to_owned())).chain(others).chain(cluster),
        )
    });
    Effect::watch(move || pairs.get(), |pairs, _, _| set_query(pairs.clone()), false);
}
