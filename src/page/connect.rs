//! The Connect dialog.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use runlens::Day;
use runlens::elastic::{Credentials, Depth, Search};
use runlens::words::text;

use crate::address::query_values;
use crate::data::{Connection, Data};
use crate::language::worded;
use crate::shell::parts::Dialog;
use crate::sources::Dialogs;

#[component]
pub fn ConnectDialog() -> impl IntoView {
    let open = expect_context::<Dialogs>().connect;
    // A link only fills in the form. Nothing is sent until the user says so.
    let linked = Search::from_pairs(|key| query_values(key).pop());
    let is_from_link = RwSignal::new(linked.is_some());
    open.set(linked.is_some());
    // The draft outlives the form, so that the dialog opens again with what was typed.
    let draft = RwSignal::new(Connection { search: linked.unwrap_or_default(), credentials: Credentials::default() });
    worded(move || {
        view! { <Dialog title=text!(connect_title) open><Form draft is_from_link open /></Dialog> }.into_any()
    })
}

#[component]
fn Form(draft: RwSignal<Connection>, is_from_link: RwSignal<bool>, open: RwSignal<bool>) -> impl IntoView {
    let data = expect_context::<Data>();
    let error = RwSignal::new(None);
    let connect = move |event: SubmitEvent| {
        event.prevent_default();
        let connection = trimmed(draft.get_untracked());
        if let Err(cause) = connection.search.check() {
            return error.set(Some(cause.to_string()));
        }
        // A link brings its own view.
        let sets_filter = !is_from_link.get_untracked();
        is_from_link.set(false);
        open.set(false);
        data.connect(connection, sets_filter);
    };
    let link_warning = is_from_link.get_untracked().then(|| {
        let search = draft.read_untracked().search.name();
        view! { <p class="notice warning">{text!(connect_link_warning, search)}</p> }
    });
    view! {
        <form class="question" on:submit=connect>
            {link_warning}
            <div class="fields">
                <TextField label=text!(connect_address) draft field=|draft| &mut draft.search.address wide=true />
                <TextField label=text!(connect_index) draft field=|draft| &mut draft.search.index />
            </div>
            <div class="fields">
                <DateField label=text!(connect_from) draft field=|search| &mut search.from />
                <DateField label=text!(connect_up_to) draft field=|search| &mut search.to is_end=true />
                <TextField label=text!(connect_tasks) draft field=|draft| &mut draft.search.task />
                <DepthSelect draft />
            </div>
            <LoginFields draft />
            {move || error.get().map(|error| view! { <p class="notice bad" role="alert">{error}</p> })}
            <div class="dialog-foot">
                <p class="muted">{text!(connect_note)}</p>
                <button class="primary" type="submit">{text!(connect_submit)}</button>
            </div>
        </form>
    }
}

/// Trims the search's fields. The login stays as it was typed.
fn trimmed(mut connection: Connection) -> Connection {
    let Search { address, index, task, .. } = &mut connection.search;
    for field in [address, index, task] {
        *field = field.trim().to_owned();
    }
    connection
}

#[component]
fn LoginFields(draft: RwSignal<Connection>) -> impl IntoView {
    view! {
        <div class="fields">
            <TextField label=text!(connect_user) draft field=|draft| &mut draft.credentials.user />
            <TextField label=text!(connect_password) draft field=|draft| &mut draft.credentials.password secret=true />
            <TextField label=text!(connect_api_key) draft field=|draft| &mut draft.credentials.api_key secret=true />
        </div>
    }
}

#[component]
fn TextField(
    label: &'static str,
    draft: RwSignal<Connection>,
    field: fn(&mut Connection) -> &mut String,
    #[prop(optional)] wide: bool,
    #[prop(optional)] secret: bool,
) -> impl IntoView {
    let value = field(&mut draft.get_untracked()).clone();
    let kind = if secret { "password" } else { "text" };
    let edit = move |event| *field(&mut draft.write()) = event_target_value(&event);
    view! {
        <label class:wide=wide>
            {label}
            <input type=kind spellcheck="false" autocomplete="off" prop:value=value on:input=edit />
        </label>
    }
}

#[component]
fn DateField(
    label: &'static str,
    draft: RwSignal<Connection>,
    field: fn(&mut Search) -> &mut Option<Day>,
    /// A search ends before its `to`, while the user names the last day to include.
    #[prop(optional)]
    is_end: bool,
) -> impl IntoView {
    let days_after_shown = i32::from(is_end);
    let shown = field(&mut draft.get_untracked().search).map(|day| day.plus(-days_after_shown));
    let edit = move |event| {
        let typed = event_target_value(&event).parse::<Day>().ok();
        *field(&mut draft.write().search) = typed.map(|day| day.plus(days_after_shown));
    };
    view! {
        <label>
            {label}
            <input type="date" prop:value=shown.map(|day| day.to_string()).unwrap_or_default() on:change=edit />
        </label>
    }
}

#[component]
fn DepthSelect(draft: RwSignal<Connection>) -> impl IntoView {
    let chosen = draft.read_untracked().search.depth;
    let option = |depth: Depth| view! { <option value=depth.key() selected=depth == chosen>{depth.title()}</option> };
    let choose =
        move |event| draft.write().search.depth = Depth::from_key(&event_target_value(&event)).unwrap_or_default();
    view! {
        <label>
            {text!(connect_depth)}
            <select on:change=choose>{Depth::EVERY.map(option).collect_view()}</select>
        </label>
    }
}
