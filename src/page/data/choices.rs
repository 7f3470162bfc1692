//! The columns that the user has picked, remembered by header in the browser's storage.

use runlens::model::ColumnChoice;
use web_sys::Storage;

/// `docs/tables.md` describes the value. Another form needs another key, and a migration from this one.
const KEY: &str = "runlens.columns.v1";
/// The number of headers that are stored. The oldest choice is dropped first.
const MAX_STORED: usize = 100;

/// A browser can deny storage. A choice then lasts as long as the page.
fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

/// The stored choices, the latest first.
pub fn stored() -> Vec<ColumnChoice> {
    let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

/// Puts `choice` first among the choices that this tab knows, and among the stored ones.
pub fn remember(known: &mut Vec<ColumnChoice>, choice: ColumnChoice) {
    put_first(known, choice.clone());

    // Another tab may have stored more since this one opened.
    let mut all = stored();
    put_first(&mut all, choice);
    all.truncate(MAX_STORED);
    if let (Some(storage), Ok(json)) = (storage(), serde_json::to_string(&all)) {
        let _ = storage.set_item(KEY, &json);
    }
}

fn put_first(choices: &mut Vec<ColumnChoice>, choice: ColumnChoice) {
    choices.retain(|other| other.header != choice.header);
    choices.insert(0, choice);
}
