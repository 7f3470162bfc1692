//! A list of sources as the browser stores it, and the way back.
//!
//! | What is stored | For | It serves |
//! |---|---|---|
//! | The list with its settings, and a copy of each small file | All | Any release, which reads the files again |
//! | The parts | Files that were read | The build that made them, which then need read nothing |
//! | A snapshot of all the data | A list with a file that has no copy | Any other build |

use js_sys::Array;
use runlens::sources::{self, Kind};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use super::input::{ListedInput, Origin, Part, Reading, SourceList, of_pieces};
use worker::{BUILD, Packing};

/// A larger file is not copied, since that would double what it takes of memory and of the disk.
const MAX_COPIED_FILE_BYTES: f64 = 32e6;
const MAX_COPIED_BYTES: f64 = 128e6;

/// The readings of each input that has them stored. A part stands as the number of its blobs.
type StoredReadings = Vec<Option<Vec<sources::Reading<usize>>>>;

#[derive(Clone, PartialEq)]
pub struct StoredList {
    pub json: String,
    /// For each input: a blob with its bytes, its address, or `null`.
    pub files: Array,
    pub build: String,
    pub readings: Vec<u8>,
    /// The blobs of each part in turn.
    pub parts: Array,
}

/// Makes the list's small files independent of the disk. One that has changed there already stays as it is.
pub async fn copy_small_files(list: &SourceList) {
    let mut room = MAX_COPIED_BYTES;
    for input in list.inputs() {
        let Origin::File(file) = &input.origin else { continue };
        let original = file.blob.borrow().clone();
        // The engine has made a copy of a snapshot, whatever its size.
        let mut copy = snapshot_of(input);
        if copy.is_none() && original.size() <= MAX_COPIED_FILE_BYTES.min(room) {
            room -= original.size();
            if !file.is_copy.get() {
                copy = copy_of(&original).await;
            }
        }
        if let Some(copy) = copy {
            file.blob.replace(copy);
            file.is_copy.set(true);
        }
    }
}

async fn copy_of(file: &Blob) -> Option<Blob> {
    Blob::new_with_buffer_source_sequence(&Array::of1(&file.array_buffer().await.ok()?)).ok()
}

fn snapshot_of(input: &ListedInput) -> Option<Blob> {
    input.readings().find_map(|reading| match reading {
        Reading::Read(_, Part { blobs, packing: Packing::Snapshot { .. } }) => blobs.first().cloned(),
        _ => None,
    })
}

fn stored_file(origin: &Origin) -> JsValue {
    match origin {
        Origin::File(file) if file.is_copy.get() => file.blob.borrow().clone().into(),
        Origin::Address(address) => address.into(),
        _ => JsValue::NULL,
    }
}

/// Whether some of its data could not be read again after a reload.
pub fn lacks_files(list: &SourceList) -> bool {
    list.inputs().iter().any(|input| input.kind.is_local() && input.is_loaded() && stored_file(&input.origin).is_null())
}

impl StoredList {
    pub(super) fn of(list: &SourceList) -> StoredList {
        let parts = Array::new();
        let mut readings = StoredReadings::new();
        for input in list.inputs() {
            let store = |reading: &Reading| match reading {
                Reading::Read(info, part) => {
                    part.blobs.iter().for_each(|blob| _ = parts.push(blob));
                    sources::Reading::Read(info.clone(), part.blobs.len())
                }
                Reading::Refused(refusal) => sources::Reading::Refused(refusal.clone()),
            };
            // A hosted file may be newer next time, and an engine opens a snapshot itself.
            let is_kept = input.kind == Kind::File && input.readings().next().is_some() && snapshot_of(input).is_none();
            readings.push(is_kept.then(|| input.readings().map(store).collect()));
        }
        StoredList {
            json: list.to_json(),
            files: list.inputs().iter().map(|input| stored_file(&input.origin)).collect(),
            build: BUILD.to_owned(),
            readings: postcard::to_stdvec(&readings).expect("readings are plain data"),
            parts,
        }
    }

    pub fn is_of_this_build(&self) -> bool {
        self.build == BUILD
    }

    pub fn bytes(&self) -> f64 {
        self.files.concat(&self.parts).iter().filter_map(|blob| Some(blob.dyn_into::<Blob>().ok()?.size())).sum()
    }

    pub(super) fn open(&self) -> Option<SourceList> {
        let mut list = SourceList::from_json(&self.json)?;
        let readings = self.is_of_this_build().then(|| postcard::from_bytes::<StoredReadings>(&self.readings).ok());
        let mut readings = readings.flatten().unwrap_or_default().into_iter();
        let mut parts = self.parts.iter().map(JsCast::unchecked_into::<Blob>);
        for (input, file) in list.inputs_mut().iter_mut().zip(self.files.iter()) {
            input.origin = match file.dyn_into::<Blob>() {
                Ok(blob) => Origin::of_file(blob, true),
                Err(other) => other.as_string().map_or(Origin::Gone, Origin::Address),
            };
            let restore = |reading| match reading {
                sources::Reading::Read(info, count) => of_pieces(*info, parts.by_ref().take(count).collect()),
                sources::Reading::Refused(refusal) => Reading::Refused(refusal),
            };
            if let Some(readings) = readings.next().flatten() {
                input.take_in(readings.into_iter().map(restore).collect());
            }
        }
        Some(list)
    }
}
