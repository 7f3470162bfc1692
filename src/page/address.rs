//! Keeps the view and the browser's address the same, so that links, Back and Forward work.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::history;
use leptos::prelude::*;
use runlens::pack::{self, SnapshotError};
use runlens::view::{LinkError, View};
use wasm_bindgen::JsValue;

/// A gesture or a word has ended once nothing has changed for this long.
const SETTLE_MS: u32 = 300;

#[derive(Clone, Copy)]
pub struct Address {
    pub view: RwSignal<View>,
    /// Why the link that was opened could not be followed.
    pub error: RwSignal<Option<LinkError>>,
    /// The data of the link that was just opened, until it is taken.
    pub carried: RwSignal<Option<Result<Vec<u8>, SnapshotError>>>,
    /// Each link with data begins one, and every entry of the history notes its own, so that Back can bring the data before.
    pub chapter: RwSignal<u64>,
    /// The view that the address holds now.
    written: StoredValue<View>,
}

impl Address {
    pub fn follow() -> Address {
        let address = Address {
            view: RwSignal::default(),
            error: RwSignal::new(None),
            carried: RwSignal::new(None),
            chapter: RwSignal::new(0),
            written: StoredValue::default(),
        };
        address.read();
        EventListener::new(&window(), "popstate", move |_| address.read()).forget();

        // Each run drops the timer of the last, which cancels it.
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

    fn read(self) {
        let fragment = location().hash().unwrap_or_default();
        let carried = pack::link::bytes_in(&fragment);
        let has_data = carried.is_some();
        self.note_chapter(has_data);
        self.carried.set(carried);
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

    /// A new chapter is named by its time, since the history outlives a reload.
    fn note_chapter(self, has_data: bool) {
        let new = || if has_data { js_sys::Date::now() } else { self.chapter.get_untracked() as f64 };
        let chapter = entry_state().as_f64().unwrap_or_else(new);
        let _ = history().replace_state(&chapter.into(), "");
        self.chapter.set(chapter as u64);
    }

    /// Shows a view, and leaves the address as it is. A link with data thus stays whole until the first change.
    pub fn adopt(self, view: View) {
        self.written.set_value(view.clone());
        self.view.set(view);
    }

    fn write(self, view: View) {
        if self.written.with_value(|written| *written != view) {
            // A browser may refuse many updates in a row. The view is right all the same.
            let _ = history().push_state_with_url(&entry_state(), "", Some(&href(&view)));
            self.written.set_value(view);
        }
    }

    /// A reload would open the link in the address, and not what has been loaded since.
    pub fn forget_link(self) {
        if pack::link::bytes_in(&location().hash().unwrap_or_default()).is_some() {
            let _ = history().replace_state_with_url(&entry_state(), "", Some(&href(&self.view.read_untracked())));
        }
    }

    /// Edits the view.
    pub fn go(self, edit: impl FnOnce(&mut View)) {
        self.view.update(edit);
    }

    /// A part of the view, which wakes its readers only when it changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(
        self,
        pick: impl Fn(&View) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.view.with(&pick))
    }

    /// Where a link leads that makes this edit.
    pub fn href_after(self, edit: impl FnOnce(&mut View)) -> String {
        let mut view = self.view.get();
        edit(&mut view);
        href(&view)
    }
}

fn entry_state() -> JsValue {
    history().state().unwrap_or_default()
}

fn href(view: &View) -> String {
    format!("#{}", view.to_fragment())
}

/// The values of a key in the address's query.
pub fn query_values(key: &str) -> Vec<String> {
    let query = location().search().unwrap_or_default();
    let pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    pairs.filter(|(found, _)| found == key).map(|(_, value)| value.into_owned()).collect()
}

/// Replaces the address's query, and leaves the history as it is.
pub fn set_query(pairs: impl IntoIterator<Item = (&'static str, String)>) {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
    let [path, fragment] = [location().pathname(), location().hash()].map(Result::unwrap_or_default);
    let address = format!("{path}{}{query}{fragment}", if query.is_empty() { "" } else { "?" });
    let _ = history().replace_state_with_url(&entry_state(), "", Some(&address));
}
