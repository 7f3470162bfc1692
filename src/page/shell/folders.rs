//! The files in a dropped folder.

use js_sys::{Array, Promise};
use runlens::Refusal;
use runlens::support::sorting::Sorting;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use crate::data::Input;

/// In order of path, and then what could not be opened.
pub async fn walk(mut entries: Vec<FileSystemEntry>) -> (Vec<Input>, Vec<(Refusal, Input)>) {
    let (mut files, mut refusals) = (Vec::new(), Vec::new());
    let path = |entry: &FileSystemEntry| entry.full_path().trim_start_matches('/').to_owned();
    let mut refuse = |path: String, cause: &str| refusals.push((Refusal::new(&path, &cause), Input::hosted(&path)));
    let dropped = entries.first().map(path).unwrap_or_default();
    while let Some(entry) = entries.pop() {
        let opened = match entry.is_directory() {
            true => children(entry.unchecked_ref()).await.map(|children| entries.extend(children)),
            false => {
                let file = entry.unchecked_ref::<FileSystemFileEntry>();
                let file = Promise::new(&mut |done, failed| file.file_with_callback_and_callback(&done, &failed)).await;
                file.map(|file| files.push((path(&entry), file)))
            }
        };
        if opened.is_err() {
            refuse(path(&entry), "The browser could not open it.");
        }
    }
    if files.is_empty() {
        refuse(dropped, "The folder holds no file.");
    }
    files.order_by(|a, b| a.0.cmp(&b.0));
    (files.into_iter().map(|(path, file)| Input::file(path, file.unchecked_into())).collect(), refusals)
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut all) = (folder.create_reader(), Vec::<FileSystemEntry>::new());
    loop {
        // The browser lists a hundred at a time.
        let batch =
            Promise::new(&mut |done, failed| drop(reader.read_entries_with_callback_and_callback(&done, &failed)));
        let batch: Array = batch.await?.unchecked_into();
        if batch.length() == 0 {
            all.retain(|entry| !runlens::read::is_hidden(&entry.name()));
            return Ok(all);
        }
        all.extend(batch.iter().map(JsCast::unchecked_into));
    }
}
