//! Finds the files in dropped folders.

use js_sys::{Array, Promise};
use runlens::sources::Failure;
use runlens::support::sorting::Sorting;
use runlens::words::phrase;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use crate::data::Input;

pub struct Contents {
    /// In the order of their paths.
    pub files: Vec<Input>,
    pub refusals: Vec<Failure>,
}

/// Opens the dropped files, and every file under the dropped folders that is not hidden.
pub async fn walk(dropped: Vec<FileSystemEntry>) -> Contents {
    let first_dropped = dropped.first().map(path_of).unwrap_or_default();
    let mut waiting = dropped;
    let mut files = Vec::new();
    let mut refusals = Vec::new();
    while let Some(entry) = waiting.pop() {
        let opened = if entry.is_directory() {
            children(entry.unchecked_ref()).await.map(|children| waiting.extend(children))
        } else {
            open(entry.unchecked_ref()).await.map(|file| files.push((path_of(&entry), file)))
        };
        if opened.is_err() {
            refusals.push(Failure::new(&path_of(&entry), phrase!(files_cannot_open)));
        }
    }
    if files.is_empty() {
        refusals.push(Failure::new(&first_dropped, phrase!(files_empty_folder)));
    }
    files.order_by(|(a, _), (b, _)| a.cmp(b));
    Contents { files: files.into_iter().map(|(path, file)| Input::file(path, file)).collect(), refusals }
}

fn path_of(entry: &FileSystemEntry) -> String {
    entry.full_path().trim_start_matches('/').to_owned()
}

async fn open(file: &FileSystemFileEntry) -> Result<Blob, JsValue> {
    let opening = Promise::new(&mut |resolve, reject| file.file_with_callback_and_callback(&resolve, &reject));
    Ok(opening.await?.unchecked_into())
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let reader = folder.create_reader();
    let mut children = Vec::<FileSystemEntry>::new();
    // The browser lists a hundred at a time, and then an empty batch.
    loop {
        let listing = Promise::new(&mut |resolve, reject| {
            let _ = reader.read_entries_with_callback_and_callback(&resolve, &reject);
        });
        let batch: Array = listing.await?.unchecked_into();
        if batch.length() == 0 {
            break;
        }
        children.extend(batch.iter().map(JsCast::unchecked_into));
    }
    children.retain(|entry| !runlens::read::is_hidden(&entry.name()));
    Ok(children)
}
