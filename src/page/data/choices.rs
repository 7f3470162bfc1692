//! The columns that the user has picked, remembered by header in the browser's storage.

use runlens::model::ColumnChoice;
use web_sys::Storage;

/// Its form is documented in `docs/tables.md`. Another form needs another key, and a migration from this one.
const KEY: &str = "runlens.columns.v1";
const MAX_KEPT: usize = 100;

/// A browser can deny storage. The choice then lasts as long as the page.
fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn stored() -> Vec<ColumnChoice> {
    storage().and_then(|storage| serde_json::from_str(&storage.get_item(KEY).ok()??).ok()).unwrap_or_default()
}

/// Puts `choice` first among `known`, and in storage.
pub fn remember(known: &mut Vec<ColumnChoice>, choice: ColumnChoice) {
    // Another tab may have stored more since this one opened.
    let mut all = stored();
    for list in [known, &mut all] {
        list.retain(|other| other.header != choice.header);
        list.insert(0, choice.clone());
    }
    all.truncate(MAX_KEPT);
    if let (Some(storage), Ok(json)) = (storage(), serde_json::to_string(&all)) {
        let _ = storage.set_item(KEY, &json);
    }
}
