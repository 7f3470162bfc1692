//! Data sets in the browser's own storage. `docs/snapshot-format.md` has the form of a record.
//!
//! A record's id comes from its content and it never changes, so two tabs cannot spoil each other's.

use gloo::utils::window;
use js_sys::{Array, Date, Object, Promise, Reflect, Uint8Array};
use runlens::support::sorting::Sorting;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode, Storage};

const DATABASE: &str = "runlens";
const DATABASE_VERSION: u32 = 1;
const OBJECT_STORE: &str = "data-sets";
const RECORD_VERSION: f64 = 1.0;
/// A snapshot ends with this many bytes of checksum and length, which serve as its id.
const ID_BYTES: i32 = 8;
/// So many of the user's own data sets are kept, and as many from links, so that links push out none of their own.
const MAX_KEPT: usize = 10;

/// A saved data set.
#[derive(Clone, PartialEq)]
pub struct Record {
    pub id: String,
    pub title: String,
    /// When it was saved, in milliseconds since 1970.
    pub saved_at: f64,
    pub from_link: bool,
    pub snapshot: Blob,
}

impl Record {
    pub async fn new(title: String, from_link: bool, snapshot: Blob) -> Result<Record, JsValue> {
        let tail = Uint8Array::new(&snapshot.slice_with_i32(-ID_BYTES)?.array_buffer().await?).to_vec();
        let id = tail.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Record { id, title, saved_at: Date::now(), from_link, snapshot })
    }

    fn to_object(&self) -> Result<Object, JsValue> {
        let fields = [
            ("version", RECORD_VERSION.into()),
            ("id", (&self.id).into()),
            ("title", (&self.title).into()),
            ("saved", self.saved_at.into()),
            ("fromLink", self.from_link.into()),
            ("snapshot", JsValue::from(&self.snapshot)),
        ];
        Object::from_entries(&Array::from_iter(fields.map(|(key, value)| Array::of2(&key.into(), &value))))
    }

    /// A record that a newer Runlens wrote gives `None`, and so is neither listed nor deleted.
    fn from_object(object: JsValue) -> Option<Record> {
        let field = |key: &str| Reflect::get(&object, &key.into()).ok();
        if field("version")?.as_f64()? != RECORD_VERSION {
            return None;
        }
        Some(Record {
            id: field("id")?.as_string()?,
            title: field("title")?.as_string()?,
            saved_at: field("saved")?.as_f64()?,
            from_link: field("fromLink")?.is_truthy(),
            snapshot: field("snapshot")?.dyn_into().ok()?,
        })
    }
}

/// Opens the database, and creates it on the first visit.
async fn open_database() -> Result<IdbDatabase, JsValue> {
    let opening = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(DATABASE, DATABASE_VERSION)?;
    let create_store = Closure::once({
        let opening = opening.clone();
        move || opening.result()?.unchecked_into::<IdbDatabase>().create_object_store(OBJECT_STORE).map(drop)
    });
    opening.set_onupgradeneeded(Some(create_store.as_ref().unchecked_ref()));
    Promise::new(&mut |resolve, reject| {
        opening.set_onsuccess(Some(&resolve));
        opening.set_onerror(Some(&reject));
    })
    .await?;
    Ok(opening.result()?.unchecked_into())
}

/// Runs one request in a transaction of its own, and returns its result once that is safely written.
async fn transact(
    mode: IdbTransactionMode,
    make_request: impl FnOnce(&IdbObjectStore) -> Result<IdbRequest, JsValue>,
) -> Result<JsValue, JsValue> {
    let database = open_database().await?;
    let transaction = database.transaction_with_str_and_mode(OBJECT_STORE, mode)?;
    let request = make_request(&transaction.object_store(OBJECT_STORE)?);
    // The browser waits with this until the transaction has ended.
    database.close();
    let request = request?;
    Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    })
    .await?;
    request.result()
}

/// Every record, the latest first.
pub async fn all() -> Result<Vec<Record>, JsValue> {
    let objects: Array = transact(IdbTransactionMode::Readonly, IdbObjectStore::get_all).await?.unchecked_into();
    let mut records = Vec::from_iter(objects.iter().filter_map(Record::from_object));
    records.order_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
    Ok(records)
}

/// Saves a record, and forgets the oldest ones of its kind that are then too many.
pub async fn keep(record: &Record) -> Result<(), JsValue> {
    let known = all().await?;
    // The user's own data stays their own when it comes back to them in a link.
    let is_own = known.iter().any(|other| other.id == record.id && !other.from_link);
    let record = Record { from_link: record.from_link && !is_own, ..record.clone() };
    let object = record.to_object()?;
    transact(IdbTransactionMode::Readwrite, |store| store.put_with_key(&object, &(&record.id).into())).await?;

    let others_of_its_kind = known.iter().filter(|other| other.from_link == record.from_link && other.id != record.id);
    for surplus in others_of_its_kind.skip(MAX_KEPT - 1) {
        forget(&surplus.id).await?;
    }
    Ok(())
}

pub async fn forget(id: &str) -> Result<(), JsValue> {
    Note::View(id).set(None);
    transact(IdbTransactionMode::Readwrite, |store| store.delete(&id.into())).await.map(drop)
}

/// A short text that is stored beside the records.
#[derive(Clone, Copy)]
pub enum Note<'a> {
    /// The id of the record that this tab has open, a space, and the query of the tab's address.
    Open,
    /// The latest view of the record with this id, as a fragment.
    View(&'a str),
    /// The language that the user last switched to.
    Language,
}

impl Note<'_> {
    fn storage(self) -> Option<Storage> {
        match self {
            Note::Open => window().session_storage().ok()?,
            Note::View(_) | Note::Language => window().local_storage().ok()?,
        }
    }

    fn key(self) -> String {
        match self {
            Note::Open => "runlens.open.v1".to_owned(),
            Note::View(id) => format!("runlens.view.v1.{id}"),
            Note::Language => "runlens.language.v1".to_owned(),
        }
    }

    pub fn get(self) -> Option<String> {
        self.storage()?.get_item(&self.key()).ok()?
    }

    /// Stores the text, or removes the note if it is `None`. It returns whether the browser allowed that.
    pub fn set(self, text: Option<&str>) -> bool {
        let Some(storage) = self.storage() else { return false };
        match text {
            Some(text) => storage.set_item(&self.key(), text).is_ok(),
            None => storage.remove_item(&self.key()).is_ok(),
        }
    }
}
