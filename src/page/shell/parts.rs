//! Small pieces that several views use.

use js_sys::{Intl, Reflect};
use leptos::prelude::*;
use leptos::{ev, html};
use runlens::analysis::frame::Cycles;
use runlens::analysis::keys::TaskKey;
use runlens::model::State;
use runlens::present::badges;
use runlens::support::text::printable;
use runlens::view::{Page, View};
use runlens::{Filter, Outcome, Zone};
use wasm_bindgen::JsCast;

use crate::address::Address;
use crate::data::Data;
use crate::show::badge;

// TRANSITION: callers move to `present::badges`, and then these two go.
pub fn outcome_badge(outcome: Outcome) -> impl IntoView {
    badge(badges::outcome(outcome))
}

pub fn situation_badge(state: State) -> impl IntoView {
    badge(badges::situation(state))
}

/// Users' text, with its control characters spelled out.
pub fn plain(text: &str) -> String {
    printable(text).into_owned()
}

/// Calls `handle` with each key pressed outside a field or a dialog. It says whether it used the key.
pub fn on_shortcut(handle: impl Fn(&str) -> bool + 'static) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let typing = target
            .is_some_and(|target| target.closest("input, select, textarea, dialog").is_ok_and(|field| field.is_some()));
        if !(typing || event.ctrl_key() || event.meta_key() || event.alt_key()) && handle(&event.key()) {
            event.prevent_default();
        }
    });
    on_cleanup(|| listener.remove());
}

/// Stands where a chart would, and offers a way on.
#[component]
pub fn NothingToShow(#[prop(default = "attempt")] needs: &'static str) -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    Effect::new(move || data.shown.set(true));
    let reset = move |_| {
        address.go(|view| {
            view.edit_filter(|filter| *filter = Filter::default());
            view.cycles = Cycles::Usual;
        })
    };
    let elsewhere = data
        .summary
        .get_untracked()
        .filter(|summary| summary.attempts == 0)
        .and_then(|summary| Page::made_for(&summary));
    let is_narrowed = address.part(|view| view.filter != Filter::default() || matches!(view.cycles, Cycles::One(_)));
    let content = move || {
        match (elsewhere, is_narrowed.get()) {
        (Some(page), _) => view! {
            <p>"These files hold no log of what ran."</p>
            <a class="button" href=move || address.href_after(|view| view.page = page)>{format!("Open {}", page.title())}</a>
        }.into_any(),
        (_, true) => view! { <p>{format!("No {needs} passes the filters.")}</p><button on:click=reset>"Reset the filters"</button> }.into_any(),
        (_, false) => view! { <p>{format!("These files hold no {needs} to show.")}</p> }.into_any(),
    }
    };
    view! { <section class="card nothing">{content}</section> }
}

/// Stands where a chart would, and says why there is none.
#[component]
pub fn Refused(cause: String) -> impl IntoView {
    let data = expect_context::<Data>();
    Effect::new(move || data.shown.set(true));
    view! { <section class="card nothing"><p role="status">{cause}</p></section> }
}

/// Applies a field's value, or else has the browser say beside the field what is wrong with it.
pub fn apply(event: &ev::Event, edit: impl FnOnce(&str) -> Result<(), String>) {
    let field = event_target::<web_sys::HtmlInputElement>(event);
    let fault = edit(&field.value()).err().map(|expected| format!("This was not applied: {expected}."));
    field.set_custom_validity(&fault.unwrap_or_default());
    field.report_validity();
}

/// The two sides of a view. `choose` gets whether the second is wanted.
pub fn modes(titles: [&'static str; 2], on_second: Memo<bool>, choose: fn(&mut View, bool)) -> impl IntoView {
    let address = expect_context::<Address>();
    let mode = move |is_second: bool| {
        let click = move |_| {
            if on_second.get_untracked() != is_second {
                address.go(|view| choose(view, is_second));
            }
        };
        view! { <button aria-pressed=move || (on_second.get() == is_second).to_string() on:click=click>{titles[usize::from(is_second)]}</button> }
    };
    view! { <div class="modes" role="group" aria-label="Mode">{mode(false)}{mode(true)}</div> }
}

pub fn tile(name: &'static str, value: String, note: String) -> impl IntoView {
    view! { <div class="card"><dt>{name}</dt><dd>{value}<small>{note}</small></dd></div> }
}

#[component]
pub fn Dialog(title: &'static str, open: RwSignal<bool>, children: ChildrenFn) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || match dialog.get() {
        Some(dialog) if open.get() => drop(dialog.show_modal()),
        Some(dialog) => dialog.close(),
        None => {}
    });
    view! {
        <dialog node_ref=dialog aria-label=title on:close=move |_| open.set(false)>
            <div class="dialog-head">
                <h2>{title}</h2>
                <button on:click=move |_| open.set(false)>"Close"</button>
            </div>
            {move || open.get().then(|| children())}
        </dialog>
    }
}

/// UTC and this computer's zone come first.
#[component]
pub fn ZoneSelect(label: &'static str, #[prop(into)] zone: Signal<Zone>, on_change: Callback<Zone>) -> impl IntoView {
    let local = Reflect::get(&Intl::DateTimeFormat::default().resolved_options(), &"timeZone".into());
    let local = local.ok().and_then(|name| name.as_string()?.parse::<Zone>().ok()).filter(|&local| local != Zone::UTC);
    // Six hundred options would hold up the first chart.
    let (select, has_all) = (NodeRef::<html::Select>::new(), RwSignal::new(false));
    set_timeout(move || _ = has_all.try_set(true), std::time::Duration::from_millis(500));
    let names = move || {
        if has_all.get() { Zone::names().map(str::to_owned).collect() } else { vec![zone.get_untracked().to_string()] }
    };
    Effect::new(move || {
        has_all.track();
        select.get().into_iter().for_each(|select| select.set_value(&zone.get().to_string()));
    });
    let changed = move |event| event_target_value(&event).parse().into_iter().for_each(|zone| on_change.run(zone));
    view! {
        <select class="zone" node_ref=select aria-label=label title=label on:change=changed>
            <option>"UTC"</option>
            {local.map(|local| view! { <option>{local.to_string()}</option> })}
            <optgroup label="All zones">{move || names().into_iter().map(|name| view! { <option selected=name == zone.get_untracked().to_string()>{name.clone()}</option> }).collect_view()}</optgroup>
        </select>
    }
}

/// A task's path as a link, which loses its start if it is too long.
pub fn task_link(task: &TaskKey, go: impl Fn(&mut View) + Send + Sync + 'static) -> AnyView {
    let (address, (families, name)) = (expect_context::<Address>(), task.split());
    view! {
        <bdi>
            <a href=move || address.href_after(&go) title=plain(&task.path) on:click=|_| window().scroll_to_with_x_and_y(0.0, 0.0)>
                <span class="muted">{plain(families)}</span>{plain(name)}
            </a>
            {(!task.server.is_empty()).then(|| view! { <small>{plain(&task.server)}</small> })}
        </bdi>
    }
    .into_any()
}

pub fn history_link(task: &TaskKey) -> AnyView {
    let target = task.clone();
    task_link(task, move |view| (view.page, view.task, view.run) = (Page::Task, Some(target.clone()), None))
}
