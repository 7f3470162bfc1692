//! Keeps the view and the browser's address the same, so that links, Back and Forward work.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::history;
use leptos::prelude::*;
use runlens::pack::{self, SnapshotError};
use runlens::view::{LinkError, View};
use wasm_bindgen::JsValue;

use crate::focus::mute_leaving_field;
use crate::reactive::memo;

/// A gesture or the typing of a word has ended once nothing has changed for this long.
const SETTLE_MS: u32 = 300;
/// How the pair of a query begins that names the language.
const LANGUAGE_KEY: &str = "language=";

#[derive(Clone, Copy)]
pub struct Address {
    pub view: RwSignal<View>,
    /// Why the link that was opened could not be followed.
    pub error: RwSignal<Option<LinkError>>,
    /// The packed data in the link that was just opened, until it has been loaded.
    pub link_data: RwSignal<Option<Result<Vec<u8>, SnapshotError>>>,
    /// Which stretch of the browser's history is shown. Each link with data begins a new one, and each entry of the
    /// history records its own, so that Back can bring back the data from before the link.
    pub history_section: RwSignal<u64>,
    /// The view that the address holds. It lags behind `view` during a gesture.
    written: StoredValue<View>,
}

impl Address {
    /// Reads the address, and keeps it and the view in step from then on.
    pub fn follow() -> Address {
        let address = Address {
            view: RwSignal::default(),
            error: RwSignal::new(None),
            link_data: RwSignal::new(None),
            history_section: RwSignal::new(0),
            written: StoredValue::default(),
        };
        address.read();
        EventListener::new(&window(), "popstate", move |_| {
            mute_leaving_field();
            address.read();
        })
        .forget();

        // Each run of the effect drops the timer of the run before, which cancels it.
        Effect::new(move |_: Option<Option<Timeout>>| {
            let view = address.view.get();
            if address.written.with_value(|written| view.is_midway_from(written)) {
                return Some(Timeout::new(SETTLE_MS, move || address.write(view)));
            }
            address.write(view);
            None
        });
        address
    }

    /// Edits the view.
    pub fn go(self, edit: impl FnOnce(&mut View)) {
        self.view.update(edit);
    }

    /// A part of the view, which wakes its readers only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(
        self,
        pick: impl Fn(&View) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        memo(move || self.view.with(&pick))
    }

    /// The `href` of a link that makes this edit.
    pub fn href_after(self, edit: impl FnOnce(&mut View)) -> String {
        let mut view = self.view.get();
        edit(&mut view);
        href(&view)
    }

    /// Shows a view, and leaves the address as it is. A link with data thus stays whole until the first change.
    pub fn adopt(self, view: View) {
        self.written.set_value(view.clone());
        self.view.set(view);
    }

    /// Corrects the view and its address, and adds no step for Back to undo.
    pub fn amend(self, edit: impl FnOnce(&mut View)) {
        let mut view = self.view.get_untracked();
        edit(&mut view);
        replace_address(&href(&view));
        self.adopt(view);
    }

    /// Takes a link's data out of the address, since a reload would open that and not what has been loaded since.
    pub fn forget_link(self) {
        if pack::link::bytes_in(&fragment()).is_some() {
            replace_address(&href(&self.view.read_untracked()));
        }
    }

    fn read(self) {
        let fragment = fragment();
        let link_data = pack::link::bytes_in(&fragment);
        let has_data = link_data.is_some();
        self.record_history_section(has_data);
        self.link_data.set(link_data);
        // Such a link has its view inside the data, so that is adopted once the data is loaded.
        if has_data {
            return;
        }
        let (view, error) = match View::from_fragment(&fragment) {
            Ok(view) => (view, None),
            Err(error) => (View::default(), Some(error)),
        };
        self.adopt(view);
        self.error.set(error);
    }

    fn record_history_section(self, has_data: bool) {
        let section = match entry_state().as_f64() {
            Some(recorded) => recorded,
            // A new section is numbered by the clock, because the history outlives a reload and a counter would not.
            None if has_data => js_sys::Date::now(),
            None => self.history_section.get_untracked() as f64,
        };
        let _ = history().replace_state(&section.into(), "");
        self.history_section.set(section as u64);
    }

    fn write(self, view: View) {
        let written = self.written.get_value();
        if view.is_scrolled_from(&written) {
            // A link with data stays whole until a real change.
            if pack::link::bytes_in(&fragment()).is_none() {
                replace_address(&href(&view));
            }
        } else if view != written {
            // A browser may refuse many updates in a row. The view is right all the same.
            let _ = history().push_state_with_url(&entry_state(), "", Some(&href(&view)));
        }
        self.written.set_value(view);
    }
}

/// The state of the history's current entry, which is the number of its section.
fn entry_state() -> JsValue {
    history().state().unwrap_or_default()
}

/// Changes the address without adding an entry to the history.
fn replace_address(address: &str) {
    let _ = history().replace_state_with_url(&entry_state(), "", Some(address));
}

fn fragment() -> String {
    location().hash().unwrap_or_default()
}

pub fn has_fragment() -> bool {
    !fragment().is_empty()
}

fn href(view: &View) -> String {
    format!("#{}", view.to_fragment())
}

/// What the address's query says of the data, with its `?`, or nothing if it says nothing.
pub fn query() -> String {
    query_of(query_pairs().into_iter().filter(|pair| !pair.starts_with(LANGUAGE_KEY)))
}

/// The language that the address asks for.
pub fn language() -> Option<String> {
    query_pairs().iter().find_map(|pair| pair.strip_prefix(LANGUAGE_KEY)).map(str::to_owned)
}

pub fn forget_language() {
    replace_query(&query());
}

/// Each `key=value` of the query, as it is written.
fn query_pairs() -> Vec<String> {
    location().search().unwrap_or_default().trim_start_matches('?').split('&').map(str::to_owned).collect()
}

fn query_of(pairs: impl Iterator<Item = String>) -> String {
    let query = Vec::from_iter(pairs.filter(|pair| !pair.is_empty())).join("&");
    if query.is_empty() { query } else { format!("?{query}") }
}

/// The values of a key in the address's query.
pub fn query_values(wanted: &str) -> Vec<String> {
    let query = query();
    let pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    pairs.filter(|(key, _)| key == wanted).map(|(_, value)| value.into_owned()).collect()
}

/// Keys and values as a query, without its `?`.
pub fn encode_query(pairs: impl IntoIterator<Item = (&'static str, String)>) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

/// Replaces what the address's query says of the data, and leaves the history as it is.
pub fn set_query(pairs: impl IntoIterator<Item = (&'static str, String)>) {
    let language = query_pairs().into_iter().filter(|pair| pair.starts_with(LANGUAGE_KEY));
    replace_query(&query_of([encode_query(pairs)].into_iter().chain(language)));
}

fn replace_query(query: &str) {
    replace_address(&format!("{}{query}{}", location().pathname().unwrap_or_default(), fragment()));
}
