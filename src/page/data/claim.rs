//! Tells other tabs which record this one has open, so that they do not delete it.
//!
//! Web Locks would end with a reload, and need https. So a claim is a note in the local storage, with an expiry.

use std::sync::LazyLock;

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Date, Math};

use super::store::Note;

pub(super) const KEY_PREFIX: &str = "runlens.claim.v1.";
const DAY_MS: f64 = 86_400_000.0;
/// How long a claim lasts once its page is gone, which may be a reload or a browser that will restore its tabs.
const LEFT_MS: f64 = DAY_MS;
/// How long the claim of a page lasts that crashed, and so never said that it left.
const OPEN_MS: f64 = 90.0 * DAY_MS;

/// A duplicated tab shares what the session had stored, so each page draws a name of its own.
static PAGE: LazyLock<String> = LazyLock::new(unique_id);

pub fn unique_id() -> String {
    format!("{:x}{:08x}", Date::now() as u64, (Math::random() * f64::from(u32::MAX)) as u32)
}

/// The id of the record that a page has claimed, and when that expires.
fn claim_of(page: &str) -> Option<(String, f64)> {
    let note = Note::Claim(page).get()?;
    let (id, expiry) = note.split_once(' ')?;
    Some((id.to_owned(), expiry.parse::<u64>().ok()? as f64))
}

fn write(id: Option<&str>, lasts_ms: f64) {
    Note::Claim(&PAGE).set(id.map(|id| format!("{id} {}", (Date::now() + lasts_ms) as u64)).as_deref());
}

/// Claims this record or none, and ends the claim that this tab had before a reload.
pub fn claim(id: Option<&str>) {
    write(id, OPEN_MS);
    if let Some(earlier) = Note::Page.get()
        && claim_of(&earlier).is_some_and(|(_, expiry)| is_left(expiry))
    {
        Note::Claim(&earlier).set(None);
    }
    Note::Page.set(Some(&PAGE));
}

/// Shortens the claim when the page is left, and renews it when the browser brings the page back as it was.
pub fn watch_page() {
    for (event, lasts_ms) in [("pagehide", LEFT_MS), ("pageshow", OPEN_MS)] {
        let renew = move |_: &web_sys::Event| write(claim_of(&PAGE).map(|(id, _)| id).as_deref(), lasts_ms);
        EventListener::new(&window(), event, renew).forget();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Held {
    /// This page holds it.
    Here,
    /// Its page is open, as far as can be told: one that crashed never said that it left.
    ByOpenPage,
    /// Its page was closed, or is being reloaded.
    ByLeftPage,
}

pub struct Claim {
    /// That of the record.
    pub id: String,
    pub held: Held,
}

/// The claims of all tabs. Expired ones are deleted on the way.
pub fn claimed() -> Vec<Claim> {
    let Ok(Some(storage)) = window().local_storage() else { return Vec::new() };
    let keys = Vec::from_iter((0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?));
    let mut claims = Vec::new();
    for page in keys.iter().filter_map(|key| key.strip_prefix(KEY_PREFIX)) {
        match claim_of(page) {
            Some((id, _)) if page == *PAGE => claims.push(Claim { id, held: Held::Here }),
            Some((id, expiry)) if !is_left(expiry) => claims.push(Claim { id, held: Held::ByOpenPage }),
            Some((id, expiry)) if expiry > Date::now() => claims.push(Claim { id, held: Held::ByLeftPage }),
            _ => _ = Note::Claim(page).set(None),
        }
    }
    claims
}

fn is_left(expiry: f64) -> bool {
    expiry <= Date::now() + LEFT_MS
}
