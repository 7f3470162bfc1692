//! The page's language: which it starts in, and the switch.
//!
//! A switch builds the views anew and leaves all else as it is: the data, the workers, the address and any connection.

use gloo::net::http::Request;
use gloo::utils::document_element;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::Language;
use runlens::words::{fetched, text};
use web_sys::AbortSignal;

use crate::address;
use crate::data::store::Note;
use crate::reactive::Show;

/// The page is blank until the catalogue has come, so it waits no longer than this.
const FETCH_TIMEOUT_MS: u32 = 15_000;

#[derive(Clone, Copy)]
pub struct Spoken {
    language: RwSignal<Language>,
    /// Whether Chinese was asked for, and its catalogue could not be had.
    has_failed: RwSignal<bool>,
}

impl Spoken {
    /// Takes up the language that the address names, or else that of the last switch, or else the browser's.
    pub async fn start() -> Spoken {
        let chosen = address::language().into_iter().chain(Note::Language.get());
        let of_browser = window().navigator().languages().to_vec().into_iter().filter_map(|tag| tag.as_string());
        let wanted = chosen.chain(of_browser).find_map(|tag| tag.parse().ok()).unwrap_or_default();
        let spoken = Spoken { language: RwSignal::default(), has_failed: RwSignal::new(false) };
        spoken.take_up(wanted).await;
        spoken
    }

    /// Returns whether the page now speaks it.
    async fn take_up(self, language: Language) -> bool {
        let is_there = language == Language::English || fetch_chinese().await;
        self.has_failed.set(!is_there);
        if is_there {
            language.speak();
            let _ = document_element().set_attribute("lang", language.tag());
            self.language.set(language);
        }
        is_there
    }

    /// Makes the calling effect or view run again after a switch.
    pub fn track(self) {
        self.language.track();
    }
}

/// A part of the page that is built anew after a switch. What must outlive that is made outside it.
pub fn worded(build: impl Fn() -> AnyView + Send + 'static) -> impl IntoView {
    let spoken = expect_context::<Spoken>();
    move || {
        spoken.track();
        untrack(&build)
    }
}

/// Returns whether the catalogue is there.
async fn fetch_chinese() -> bool {
    if fetched::chinese().is_none() {
        let timeout = AbortSignal::timeout_with_u32(FETCH_TIMEOUT_MS);
        // With the hash in its address, a cached catalogue of an earlier build is not used.
        let request = Request::get(&format!("zh.txt?build={}", fetched::CHINESE_HASH)).abort_signal(Some(&timeout));
        if let Ok(response) = request.send().await
            && let Ok(source) = response.text().await
        {
            fetched::take_chinese(source);
        }
    }
    fetched::chinese().is_some()
}

#[component]
pub fn LanguageSwitch() -> impl IntoView {
    let spoken = expect_context::<Spoken>();
    let other = if Language::current() == Language::English { Language::Chinese } else { Language::English };
    let switch = move |_| {
        spawn_local(async move {
            if spoken.take_up(other).await {
                Note::Language.set(Some(&other.to_string()));
                // The address's own language would win at the next reload.
                address::forget_language();
            }
        });
    };
    view! {
        <button class="language" lang=other.tag() title=text!(language_switch_hint) on:click=switch>
            {text!(language_switch)}
        </button>
    }
}

#[component]
pub fn LanguageNotice() -> impl IntoView {
    let has_failed = expect_context::<Spoken>().has_failed;
    view! {
        <Show when=move || has_failed.get()>
            <div class="notice warning" role="alert">
                <p>{text!(language_not_fetched)}</p>
                <button on:click=move |_| has_failed.set(false)>{text!(notice_dismiss)}</button>
            </div>
        </Show>
    }
}
