//! Data sets in the browser's own storage. `docs/snapshot-format.md` has the form of a record.
//!
//! A record's id comes from its content and it never changes, so two tabs cannot spoil each other's.

use gloo::utils::window;
use js_sys::{Array, Date, Object, Promise, Reflect, Uint8Array};
use runlens::support::sorting::Sorting;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode, Storage};

const DATABASE: &str = "runlens";
const STORE: &str = "data-sets";
const VERSION: f64 = 1.0;
/// Of the user's own, and as many of other people's links, so that those push out none of these.
const MAX_KEPT: usize = 10;

#[derive(Clone, PartialEq)]
pub struct Record {
    pub id: String,
    pub title: String,
    /// In milliseconds since 1970.
    pub saved: f64,
    pub from_link: bool,
    pub snapshot: Blob,
}

impl Record {
    pub async fn new(title: String, from_link: bool, snapshot: Blob) -> Result<Record, JsValue> {
        // A snapshot ends with the checksum and the length of its content.
        let tail = Uint8Array::new(&snapshot.slice_with_i32(-8)?.array_buffer().await?).to_vec();
        let id = tail.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Record { id, title, saved: Date::now(), from_link, snapshot })
    }

    fn to_object(&self) -> Result<Object, JsValue> {
        let fields = [
            ("version", VERSION.into()),
            ("id", (&self.id).into()),
            ("title", (&self.title).into()),
            ("saved", self.saved.into()),
            ("fromLink", self.from_link.into()),
            ("snapshot", JsValue::from(&self.snapshot)),
        ];
        Object::from_entries(&Array::from_iter(fields.map(|(key, value)| Array::of2(&key.into(), &value))))
    }

    /// A record of a newer Runlens is left alone.
    fn from_object(object: JsValue) -> Option<Record> {
        let field = |key: &str| Reflect::get(&object, &key.into()).ok();
        (field("version")?.as_f64()? == VERSION).then_some(())?;
        Some(Record {
            id: field("id")?.as_string()?,
            title: field("title")?.as_string()?,
            saved: field("saved")?.as_f64()?,
            from_link: field("fromLink")?.is_truthy(),
            snapshot: field("snapshot")?.dyn_into().ok()?,
        })
    }
}

/// Runs one request, and waits until it is safely written.
async fn transact(
    mode: IdbTransactionMode,
    ask: impl FnOnce(&IdbObjectStore) -> Result<IdbRequest, JsValue>,
) -> Result<JsValue, JsValue> {
    let opening = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(DATABASE, 1)?;
    let created = opening.clone();
    let create =
        Closure::once(move || created.result()?.unchecked_into::<IdbDatabase>().create_object_store(STORE).map(drop));
    opening.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    Promise::new(&mut |done, failed| {
        opening.set_onsuccess(Some(&done));
        opening.set_onerror(Some(&failed));
    })
    .await?;
    let database: IdbDatabase = opening.result()?.unchecked_into();
    let transaction = database.transaction_with_str_and_mode(STORE, mode)?;
    let request = ask(&transaction.object_store(STORE)?);
    // It closes once the transaction has ended.
    database.close();
    let request = request?;
    Promise::new(&mut |done, failed| {
        transaction.set_oncomplete(Some(&done));
        transaction.set_onabort(Some(&failed));
    })
    .await?;
    request.result()
}

/// The latest first.
pub async fn all() -> Result<Vec<Record>, JsValue> {
    let objects: Array = transact(IdbTransactionMode::Readonly, IdbObjectStore::get_all).await?.unchecked_into();
    let mut records = Vec::from_iter(objects.iter().filter_map(Record::from_object));
    records.order_by(|a, b| b.saved.total_cmp(&a.saved));
    Ok(records)
}

pub async fn keep(record: &Record) -> Result<(), JsValue> {
    let known = all().await?;
    let is_own = known.iter().any(|other| other.id == record.id && !other.from_link);
    let record = Record { from_link: record.from_link && !is_own, ..record.clone() };
    let object = record.to_object()?;
    transact(IdbTransactionMode::Readwrite, |store| store.put_with_key(&object, &(&record.id).into())).await?;
    for old in
        known.iter().filter(|other| other.from_link == record.from_link && other.id != record.id).skip(MAX_KEPT - 1)
    {
        forget(&old.id).await?;
    }
    Ok(())
}

pub async fn forget(id: &str) -> Result<(), JsValue> {
    Note::View(id).set(None);
    transact(IdbTransactionMode::Readwrite, |store| store.delete(&id.into())).await.map(drop)
}

/// A short text beside the records.
#[derive(Clone, Copy)]
pub enum Note<'a> {
    /// The id of what this tab has open, and then its address's query.
    Open,
    /// The latest view of a data set.
    View(&'a str),
}

impl Note<'_> {
    fn place(self) -> Option<(Storage, String)> {
        Some(match self {
            Note::Open => (window().session_storage().ok()??, "runlens.open.v1".to_owned()),
            Note::View(id) => (window().local_storage().ok()??, format!("runlens.view.v1.{id}")),
        })
    }

    pub fn get(self) -> Option<String> {
        self.place().and_then(|(storage, key)| storage.get_item(&key).ok()?)
    }

    /// Says whether the browser took it.
    pub fn set(self, text: Option<&str>) -> bool {
        self.place().is_some_and(|(storage, key)| {
            text.map_or_else(|| storage.remove_item(&key), |text| storage.set_item(&key, text)).is_ok()
        })
    }
}
