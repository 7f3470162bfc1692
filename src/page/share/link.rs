//! The Share dialog.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::pack::Purpose;
use runlens::pack::link::FITS_ANYWHERE;
use runlens::view::View;
use runlens::{PackOptions, words};

use crate::address::Address;
use crate::ask::use_answer;
use crate::data::Data;
use worker::Request;

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Data,
    Hosted,
    Cluster,
    ViewAlone,
}

#[component]
pub fn Sharing() -> impl IntoView {
    let (address, data) = (expect_context::<Address>(), expect_context::<Data>());
    let (holds, status) = (RwSignal::new(Holds::Data), RwSignal::new(String::new()));
    let (reasons, neutral_names) = (RwSignal::new(false), RwSignal::new(false));
    let hosted = RwSignal::new(untrack(|| data.addresses()).join(" "));
    let options = move || {
        let mut options = PackOptions::default();
        (options.reasons, options.neutral_names) = (reasons.get(), neutral_names.get());
        options.view = View { of_plan: false, ..address.view.get() }.to_fragment();
        options
    };
    // A link that was made before a tick changed must not be there to copy.
    let answer = use_answer(move || Some(options()));
    let packed = Memo::new(move |_| (*answer.get()?).clone().ok().filter(|link| link.options == options()));
    let page = format!("{}{}", location().origin().unwrap_or_default(), location().pathname().unwrap_or_default());
    let link = Memo::new(move |_| match holds.get() {
        Holds::Data => Some(format!("{page}#{}", packed.get()?.fragment?)),
        Holds::ViewAlone => Some(format!("{page}#{}", options().view)),
        Holds::Cluster => {
            let query = form_urlencoded::Serializer::new(String::new())
                .extend_pairs(data.connection()?.search.to_pairs())
                .finish();
            Some(format!("{page}?{query}#{}", options().view))
        }
        Holds::Hosted => {
            let mut query = form_urlencoded::Serializer::new(String::new());
            let query = query.extend_pairs(hosted.get().split_whitespace().map(|file| ("src", file))).finish();
            (!query.is_empty()).then(|| format!("{page}?{query}#{}", options().view))
        }
    });
    let about = move || {
        let contents = match (holds.get(), answer.get().as_deref()) {
            (_, Some(Err(cause))) => return cause.to_string(),
            (Holds::Data, _) => packed.get().map_or_else(|| "what is being packed…".to_owned(), |link| link.contents),
            (Holds::Hosted, _) => {
                "the view, and the addresses of the files. Their host must serve them without a login".to_owned()
            }
            (Holds::Cluster, _) => {
                "the view, and the cluster’s address and query. The receiver brings their own login".to_owned()
            }
            (Holds::ViewAlone, _) => "the view, and no data. The receiver opens the same files".to_owned(),
        };
        match link.get() {
            Some(link) => format!("{} characters. It holds {contents}.", words::count(link.len())),
            None => format!("It would hold {contents}."),
        }
    };
    let too_long = move || {
        let packed = packed
            .get()
            .filter(|_| holds.get() == Holds::Data && link.get().is_none_or(|link| link.len() > FITS_ANYWHERE))?;
        let cause = match packed.fragment {
            Some(_) => format!(
                "Some chat tools and mail clients cut a link of more than {} characters.",
                words::count(FITS_ANYWHERE)
            ),
            None => "That is too much for a link: browsers would not open it.".to_owned(),
        };
        let narrow = |(name, fragment): (String, String)| {
            view! { <button on:click=move |_| address.go(|view| *view = View { of_plan: view.of_plan, ..View::from_fragment(&fragment).unwrap_or_default() })>{name}</button> }
        };
        Some(view! {
            <div class="notice warning too-long">
                <p><strong>"Too long for chat. "</strong>{cause}" Show less with the filters, or send a snapshot."</p>
                <div class="actions">{packed.narrower.into_iter().map(narrow).collect_view()}</div>
            </div>
        })
    };

    let field = NodeRef::<html::Input>::new();
    let copy = move |_| {
        let (Some(field), Some(link)) = (field.get_untracked(), link.get_untracked()) else { return };
        field.select();
        spawn_local(async move {
            // A page that is not served over https has no clipboard.
            let copied =
                window().is_secure_context() && window().navigator().clipboard().write_text(&link).await.is_ok();
            status.try_set(
                if copied { "The link is copied." } else { "The link is selected. Press Ctrl + C to copy it." }
                    .to_owned(),
            );
        });
    };
    let snapshot = move |_| {
        let source =
            data.summary.get_untracked().filter(|_| !neutral_names.get_untracked()).map(|summary| summary.headline());
        let name = source.as_deref().and_then(|headline| headline.split(['.', '·']).next()).unwrap_or("data");
        super::save(
            data,
            format!("{}.runlens", super::file_stem(name)),
            Request::Pack(untrack(options), Purpose::Snapshot),
            status,
        );
    };
    let choice = move |this: Holds, label: &'static str| {
        view! { <label><input type="radio" name="holds" prop:checked=move || holds.get() == this on:change=move |_| holds.set(this) />{label}</label> }
    };
    let tick = move |is_on: RwSignal<bool>, label: &'static str| {
        view! { <label><input type="checkbox" prop:checked=is_on on:change=move |event| is_on.set(event_target_checked(&event)) />{label}</label> }
    };
    view! {
        <div class="question share">
            <div class="choices" role="radiogroup" aria-label="What it holds">
                {choice(Holds::Data, "The view with its data")}{choice(Holds::Hosted, "The view of hosted files")}{choice(Holds::ViewAlone, "The view alone")}
                {untrack(|| data.connection()).map(|_| choice(Holds::Cluster, "The view of the cluster"))}
            </div>
            <Show when=move || holds.get() == Holds::Hosted>
                <div class="fields">
                    <label class="wide">
                        "Addresses of the files, with spaces between"
                        <input spellcheck="false" prop:value=hosted on:input=move |event| hosted.set(event_target_value(&event)) />
                    </label>
                </div>
            </Show>
            <div>
                <div class="fields">
                    <label class="wide">"Link"<input readonly node_ref=field prop:value=move || link.get().unwrap_or_default() /></label>
                    <button class="primary" disabled=move || link.read().is_none() on:click=copy>"Copy"</button>
                </div>
                <p class="hint" role="status">{about}</p>
            </div>
            {too_long}
            <Show when=move || holds.get() == Holds::Data>
                <div class="choices">
                    {tick(reasons, "Include reasons, labels and raw lines, which can hold passwords")}
                    {tick(neutral_names, "Replace task, user and node names with neutral ones")}
                </div>
                <div class="dialog-foot">
                    <p class="muted">"A snapshot is a small file with this view and all of the data. Neither it nor a link passes through any server."</p>
                    <button on:click=snapshot>"Save a snapshot"</button>
                </div>
            </Show>
            <p role="status">{status}</p>
        </div>
    }
}
