//! The Share dialog.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::PackOptions;
use runlens::analysis::error::QueryError;
use runlens::engine::share::Link;
use runlens::pack::Purpose;
use runlens::pack::link::FITS_ANYWHERE;
use runlens::present::provenance::file_stem;
use runlens::present::sharing::{LinkContents, describe_link};
use runlens::view::View;
use runlens::words::{self, text};

use super::save;
use crate::address::{Address, encode_query};
use crate::ask::use_answer;
use crate::data::Data;
use crate::reactive::{Show, derived, memo};
use crate::shell::parts::with_bold;
use worker::Request;

/// The stem of a snapshot's name when it must not give away that of the data.
const NEUTRAL_STEM: &str = "data";

/// How the receiver of a link gets the data.
#[derive(Clone, Copy, Default, PartialEq)]
enum LinkKind {
    /// The link holds it.
    #[default]
    Data,
    Hosted,
    Cluster,
    /// The receiver has the files.
    ViewAlone,
}

/// What the user has chosen in the dialog.
#[derive(Clone, Copy)]
struct Choices {
    address: Address,
    kind: RwSignal<LinkKind>,
    /// The addresses of the hosted files, with spaces between them.
    hosted: RwSignal<String>,
    reasons: RwSignal<bool>,
    neutral_names: RwSignal<bool>,
}

impl Choices {
    fn pack_options(self) -> PackOptions {
        let mut options = PackOptions::default();
        options.reasons = self.reasons.get();
        options.neutral_names = self.neutral_names.get();
        options.view = self.view_fragment();
        options
    }

    /// The receiver has no data to return to, so for them a plan is the data.
    fn view_fragment(self) -> String {
        let view = self.address.view.get();
        // The receiver's screen may be shorter, and should show the selected row all the same.
        let top_row = view.top_row.filter(|_| view.task.is_none());
        View { of_plan: false, top_row, ..view }.to_fragment()
    }
}

#[component]
pub fn Sharing(neutral_names: RwSignal<bool>) -> impl IntoView {
    let data = expect_context::<Data>();
    let choices = Choices {
        address: expect_context(),
        kind: RwSignal::default(),
        hosted: RwSignal::new(untrack(|| data.addresses()).join(" ")),
        reasons: RwSignal::new(false),
        neutral_names,
    };
    let status = RwSignal::new(String::new());
    let field = NodeRef::<html::Input>::new();

    let answer = use_answer(move || Some(choices.pack_options()));
    // A link that was made before a box was ticked must not be there to copy.
    let packed = memo(move || (*answer.get()?).clone().ok().filter(|link| link.options == choices.pack_options()));
    let url = memo(move || link_url(choices, data, packed));
    let description = derived(move || description(choices.kind.get(), answer.get(), packed.get(), url.get()));

    let holds_data = move || choices.kind.get() == LinkKind::Data;
    let too_long = move || {
        let is_too_long = holds_data() && url.read().as_ref().is_none_or(|url| url.len() > FITS_ANYWHERE);
        packed.get().filter(|_| is_too_long).map(|link| view! { <TooLong link field /> })
    };
    view! {
        <div class="question share">
            <KindChoice kind=choices.kind />
            <Show when=move || choices.kind.get() == LinkKind::Hosted>
                <HostedField hosted=choices.hosted />
            </Show>
            <div>
                <LinkField url field />
                <p class="hint" role="status">{description}</p>
            </div>
            {too_long}
            <Show when=holds_data>
                <DataOptions choices status />
            </Show>
            <p role="status">{status}</p>
        </div>
    }
}

/// The link to copy. It is `None` while the data is being packed, if that is too large, or if no file is named.
fn link_url(choices: Choices, data: Data, packed: Memo<Option<Link>>) -> Option<String> {
    let page = location().origin().unwrap_or_default() + &location().pathname().unwrap_or_default();
    let query = match choices.kind.get() {
        LinkKind::Data => return Some(format!("{page}#{}", packed.get()?.fragment?)),
        LinkKind::ViewAlone => return Some(format!("{page}#{}", choices.view_fragment())),
        LinkKind::Cluster => encode_query(data.connection()?.search.to_pairs()),
        LinkKind::Hosted => encode_query(choices.hosted.read().split_whitespace().map(|file| ("src", file.to_owned()))),
    };
    (!query.is_empty()).then(|| format!("{page}?{query}#{}", choices.view_fragment()))
}

fn description(
    kind: LinkKind,
    answer: Option<Arc<Result<Link, QueryError>>>,
    packed: Option<Link>,
    url: Option<String>,
) -> String {
    if let Some(Err(error)) = answer.as_deref() {
        return error.to_string();
    }
    let contents = match (kind, &packed) {
        (LinkKind::Data, Some(link)) => LinkContents::Data(&link.contents),
        (LinkKind::Data, None) => LinkContents::DataUnderWay,
        (LinkKind::Hosted, _) => LinkContents::Hosted,
        (LinkKind::Cluster, _) => LinkContents::Cluster,
        (LinkKind::ViewAlone, _) => LinkContents::Nothing,
    };
    let differences = packed.as_ref().filter(|_| kind == LinkKind::Data).map_or("", |link| &link.differences);
    words::paragraph([&describe_link(contents, url.map(|url| url.len())), differences])
}

#[component]
fn KindChoice(kind: RwSignal<LinkKind>) -> impl IntoView {
    let data = expect_context::<Data>();
    let is_connected = untrack(|| data.connection()).is_some();
    let radio = move |own: LinkKind, label: &'static str| {
        let is_checked = move || kind.get() == own;
        view! {
            <label>
                <input type="radio" name="holds" prop:checked=is_checked on:change=move |_| kind.set(own) />
                {label}
            </label>
        }
    };
    view! {
        <div class="choices" role="radiogroup" aria-label=text!(share_kinds)>
            {radio(LinkKind::Data, text!(share_kind_data))}
            {radio(LinkKind::Hosted, text!(share_kind_hosted))}
            {radio(LinkKind::ViewAlone, text!(share_kind_view_alone))}
            {is_connected.then(|| radio(LinkKind::Cluster, text!(share_kind_cluster)))}
        </div>
    }
}

#[component]
fn HostedField(hosted: RwSignal<String>) -> impl IntoView {
    let edit = move |event| hosted.set(event_target_value(&event));
    view! {
        <div class="fields">
            <label class="wide">
                {text!(share_hosted_addresses)}
                <input spellcheck="false" prop:value=hosted on:input=edit />
            </label>
        </div>
    }
}

/// The link, and a button that copies it.
#[component]
fn LinkField(url: Memo<Option<String>>, field: NodeRef<html::Input>) -> impl IntoView {
    // The link at the last press of the button, and whether it reached the clipboard.
    let pressed = RwSignal::new(None::<(String, bool)>);
    let copy = move |_| {
        let (Some(field), Some(url)) = (field.get_untracked(), url.get_untracked()) else { return };
        field.select();
        spawn_local(async move {
            let is_copied = copy_to_clipboard(&url).await;
            pressed.try_set(Some((url, is_copied)));
        });
    };
    let outcome = move || {
        let (link, is_copied) = pressed.get()?;
        match (Some(link) == url.get(), is_copied) {
            (true, true) => Some(text!(share_copied)),
            (true, false) => Some(text!(share_copy_by_hand)),
            (false, true) => Some(text!(share_copy_is_stale)),
            (false, false) => None,
        }
    };
    view! {
        <div class="fields">
            <label class="wide">
                {text!(share_link)}
                <input readonly node_ref=field prop:value=move || url.get().unwrap_or_default() />
            </label>
            <button class="primary" disabled=move || url.read().is_none() on:click=copy>{text!(share_copy)}</button>
        </div>
        <p class="copied" role="status">{outcome}</p>
    }
}

/// Returns whether it could. A page that is not served over https has no clipboard.
pub async fn copy_to_clipboard(text: &str) -> bool {
    window().is_secure_context() && window().navigator().clipboard().write_text(text).await.is_ok()
}

/// Warns that the link is too long, and offers views that make a shorter one.
#[component]
fn TooLong(link: Link, field: NodeRef<html::Input>) -> impl IntoView {
    let address = expect_context::<Address>();
    let warning = with_bold(|bold| {
        let cause = if link.fragment.is_some() {
            text!(share_too_long_for_chat, bold, limit = FITS_ANYWHERE)
        } else {
            text!(share_too_long_for_browsers, bold)
        };
        words::paragraph([&cause, &link.advice])
    });
    let button = |(label, fragment): (String, String)| {
        let narrow = move |_| {
            // The button is about to go, and the keyboard must stay in the dialog.
            let _ = field.get_untracked().map(|field| field.focus());
            let narrower = View::from_fragment(&fragment).unwrap_or_default();
            address.go(|view| *view = View { of_plan: view.of_plan, follows: view.follows, now: view.now, ..narrower });
        };
        view! { <button on:click=narrow>{label}</button> }
    };
    view! {
        <div class="notice warning too-long">
            <p>{warning}</p>
            <div class="actions">{link.narrower.into_iter().map(button).collect_view()}</div>
        </div>
    }
}

/// What to leave out of the data, and the button that saves all of it as a snapshot.
#[component]
fn DataOptions(choices: Choices, status: RwSignal<String>) -> impl IntoView {
    let data = expect_context::<Data>();
    let checkbox = move |is_on: RwSignal<bool>, label: &'static str| {
        let toggle = move |event| is_on.set(event_target_checked(&event));
        view! { <label><input type="checkbox" prop:checked=is_on on:change=toggle />{label}</label> }
    };
    let save_snapshot = move |_| {
        let options = untrack(|| choices.pack_options());
        let summary = data.summary.get_untracked().filter(|_| !options.neutral_names);
        let stem = summary.map_or(NEUTRAL_STEM.to_owned(), |summary| file_stem(&summary.short_name()));
        save(data, format!("{stem}.runlens"), Request::Pack(options, Purpose::Snapshot), status);
    };
    view! {
        <div class="choices">
            {checkbox(choices.reasons, text!(share_include_reasons))}
            {checkbox(choices.neutral_names, text!(share_neutral_names))}
        </div>
        <div class="dialog-foot">
            <p class="muted">{text!(share_snapshot_note)}</p>
            <button on:click=save_snapshot>{text!(share_save_snapshot)}</button>
        </div>
    }
}
