//! The Connect dialog, and the notice about what came from a cluster.

use leptos::prelude::*;
use runlens::elastic::{Credentials, Depth, Search};
use runlens::model::Format;
use runlens::view::Page;
use runlens::{Day, words};

use crate::address::{Address, query_values};
use crate::data::{Connection, Data};
use crate::shell::parts::{Dialog, plain};
use crate::sources::Dialogs;

#[component]
pub fn ConnectDialog() -> impl IntoView {
    let open = expect_context::<Dialogs>().connect;
    // A link only fills in the form. Nothing is sent until the user says so.
    let linked = Search::from_pairs(|key| query_values(key).pop());
    let is_linked = RwSignal::new(linked.is_some());
    open.set(linked.is_some());
    let draft = RwSignal::new(Connection { search: linked.unwrap_or_default(), credentials: Credentials::default() });
    view! { <Dialog title="Connect to Elasticsearch or OpenSearch" open><Form draft is_linked open /></Dialog> }
}

#[component]
fn Form(draft: RwSignal<Connection>, is_linked: RwSignal<bool>, open: RwSignal<bool>) -> impl IntoView {
    let (data, address, fault) = (expect_context::<Data>(), expect_context::<Address>(), RwSignal::new(None));
    let field = move |label: &'static str, kind: &'static str, text: fn(&mut Connection) -> &mut String| {
        let value = text(&mut draft.get_untracked()).clone();
        view! {
            <label class:wide=label == "Address">
                {label}
                <input type=kind spellcheck="false" autocomplete="off" prop:value=value on:input=move |event| *text(&mut draft.write()) = event_target_value(&event) />
            </label>
        }
    };
    let date = move |label: &'static str, day: fn(&mut Search) -> &mut Option<Day>, days_later: i32| {
        let value =
            day(&mut draft.get_untracked().search).map(|day| day.plus(-days_later).to_string()).unwrap_or_default();
        let change = move |event| {
            *day(&mut draft.write().search) =
                event_target_value(&event).parse().ok().map(|day: Day| day.plus(days_later))
        };
        view! { <label>{label}<input type="date" prop:value=value on:change=change /></label> }
    };
    let depth = move |(this, name, title): (Depth, &'static str, &'static str)| view! { <option value=name selected=draft.read_untracked().search.depth == this>{title}</option> };
    let choose = move |event| {
        let chosen = Depth::ALL.into_iter().find(|(_, name, _)| *name == event_target_value(&event));
        draft.write().search.depth = chosen.map(|(depth, ..)| depth).unwrap_or_default();
    };
    let connect = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let mut connection = draft.get_untracked();
        let Search { address: url, index, task, .. } = &mut connection.search;
        [url, index, task].into_iter().for_each(|text| *text = text.trim().to_owned());
        if let Err(cause) = connection.search.check() {
            return fault.set(Some(cause.to_string()));
        }
        // The cluster may send more than the filter asks for.
        if !is_linked.get_untracked() {
            let Search { task, from, to, .. } = connection.search.clone();
            address.go(|view| view.edit_filter(|filter| (filter.task, filter.from, filter.to) = (task, from, to)));
        }
        is_linked.set(false);
        open.set(false);
        data.connect(connection);
    };
    let asks = is_linked.get_untracked().then(|| view! {
        <p class="notice warning">{format!("This link asks to read {}. Connect only if you trust that address, since your login goes to it.", plain(&draft.read_untracked().search.name()))}</p>
    });
    view! {
        <form class="question" on:submit=connect>
            {asks}
            <div class="fields">
                {field("Address", "text", |draft| &mut draft.search.address)}
                {field("Index pattern", "text", |draft| &mut draft.search.index)}
            </div>
            <div class="fields">
                {date("From cycle", |search| &mut search.from, 0)}
                {date("Up to cycle", |search| &mut search.to, 1)}
                {field("Only tasks", "text", |draft| &mut draft.search.task)}
                <label>"Read"<select on:change=choose>{Depth::ALL.map(depth).collect_view()}</select></label>
            </div>
            <div class="fields">
                {field("User", "text", |draft| &mut draft.credentials.user)}
                {field("Password", "password", |draft| &mut draft.credentials.password)}
                {field("Or an API key", "password", |draft| &mut draft.credentials.api_key)}
            </div>
            {move || fault.get().map(|fault| view! { <p class="notice bad" role="alert">{fault}</p> })}
            <div class="dialog-foot">
                <p class="muted">"The address is like https://search.example.org:9200. With no dates, all is read. Your login goes only there, and is never saved or shared."</p>
                <button class="primary" type="submit">"Connect"</button>
            </div>
        </form>
    }
}

#[component]
pub fn ClusterNotice() -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    let (is_connected, follows) = (Memo::new(move |_| data.connection().is_some()), address.part(|view| view.follows));
    let summary = move || {
        data.summary.get().filter(|summary| summary.has(Format::Summary)).map(|_| view! {
            <strong>"This is the cluster’s summary"</strong>{format!(": {} A day or a task that you open is fetched in full. ", words::SUMMARY_LACKS)}
        })
    };
    let heard = move || {
        let (heard, zone) = (data.heard.get(), address.view.read().zone);
        let fault = heard
            .fault
            .filter(|_| follows.get())
            .map(|fault| format!(" The latest poll failed, and Runlens keeps trying. {fault}"));
        format!(
            "Last heard from the cluster on {} {zone}.{}",
            heard.last.map(|last| words::moment(last, zone)).unwrap_or_default(),
            fault.unwrap_or_default()
        )
    };
    let toggle = move |_| {
        address.go(|view| {
            view.follows = !view.follows;
            if view.follows {
                view.filter.to = None;
                view.open_page(Page::Timeline);
            }
        })
    };
    view! {
        <Show when=move || is_connected.get()>
            <div class="notice" class:warning=move || follows.get() && data.heard.read().fault.is_some()>
                <p>{summary}<span class="heard">{heard}</span></p>
                <button aria-pressed=move || follows.get().to_string() class:primary=follows on:click=toggle>"Follow"</button>
            </div>
        </Show>
    }
}
