//! A list to pick a time zone from.

use std::time::Duration;

use js_sys::{Intl, Reflect};
use leptos::html;
use leptos::prelude::*;
use runlens::Zone;
use runlens::words::text;

use crate::reactive::effect;

/// The list gets its six hundred zones only after this long, so that they do not hold up the first chart.
const FILL_DELAY: Duration = Duration::from_millis(500);

/// UTC and this computer's zone come first.
#[component]
pub fn ZoneSelect(label: &'static str, #[prop(into)] zone: Signal<Zone>, on_change: Callback<Zone>) -> impl IntoView {
    let select = NodeRef::<html::Select>::new();
    let is_filled = RwSignal::new(false);
    set_timeout(move || _ = is_filled.try_set(true), FILL_DELAY);
    let options = move || {
        let current = zone.get_untracked().to_string();
        let names = if is_filled.get() { Zone::names().map(str::to_owned).collect() } else { vec![current.clone()] };
        let option = |name: String| view! { <option selected=name == current>{name.clone()}</option> };
        names.into_iter().map(option).collect_view()
    };
    effect(move || {
        is_filled.track();
        if let Some(select) = select.get() {
            select.set_value(&zone.get().to_string());
        }
    });
    let choose = move |event| {
        if let Ok(zone) = event_target_value(&event).parse() {
            on_change.run(zone);
        }
    };
    let local = local_zone().filter(|&local| local != Zone::UTC);
    view! {
        <select class="zone" node_ref=select aria-label=label title=label on:change=choose>
            <option>{Zone::UTC.to_string()}</option>
            {local.map(|local| view! { <option>{local.to_string()}</option> })}
            <optgroup label=text!(shell_all_zones)>{options}</optgroup>
        </select>
    }
}

fn local_zone() -> Option<Zone> {
    let name = Reflect::get(&Intl::DateTimeFormat::default().resolved_options(), &"timeZone".into()).ok()?;
    name.as_string()?.parse().ok()
}
