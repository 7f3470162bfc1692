//! Data sets in the browser's own storage. `docs/snapshot-format.md` has the form of a record.
//!
//! A record never changes. Each step saves a new one that supersedes the last, which is deleted once no tab has it open.
//! So two tabs cannot spoil each other's data, and a data set is still one thing in Recent.

use gloo::utils::window;
use js_sys::{Array, Date, Object, Promise, Reflect, Uint8Array};
use runlens::model::Phrase;
use runlens::pack::Phrasebook;
use runlens::support::sorting::Sorting;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode, Storage};

use super::claim::{self, Held};
use super::input::SourceList;
use super::record::StoredList;

const DATABASE: &str = "runlens";
const DATABASE_VERSION: u32 = 1;
const OBJECT_STORE: &str = "data-sets";
const RECORD_VERSION: f64 = 2.0;
/// So many of the user's own data sets are kept, and as many from links, so that links push out none of their own.
const MAX_KEPT: usize = 10;

/// One state of a saved data set.
#[derive(Clone, PartialEq)]
pub struct Record {
    pub id: String,
    /// The id of its data set's first record.
    data_set: String,
    pub title: Phrase,
    /// The names of its files, if it has several.
    pub names: Phrase,
    /// When it was saved, in milliseconds since 1970.
    pub saved_at: f64,
    pub from_link: bool,
    /// Whether none of its files could be read yet. It then serves only a reload, and goes once no tab claims it.
    is_unread: bool,
    /// A record of version 1 has none.
    pub(super) list: Option<StoredList>,
    pub(super) snapshot: Option<Blob>,
}

impl Record {
    pub(super) fn new(title: Phrase, list: &SourceList) -> Record {
        let id = claim::unique_id();
        let data_set = id.clone();
        Record {
            id,
            data_set,
            title,
            names: Phrase::EMPTY,
            saved_at: Date::now(),
            from_link: list.is_only_a_link(),
            is_unread: !list.has_data(),
            list: Some(StoredList::of(list)),
            snapshot: None,
        }
    }

    pub fn bytes(&self) -> f64 {
        self.list.as_ref().map_or(0.0, StoredList::bytes) + self.snapshot.as_ref().map_or(0.0, Blob::size)
    }

    /// Whether it is a later state of the other's data set, or the same files loaded once more.
    fn supersedes(&self, other: &Record) -> bool {
        let has_same_files = self.list.as_ref().zip(other.list.as_ref()).is_some_and(|(a, b)| a.has_same_files_as(b));
        // An unread record will be deleted, and a host that is down for a while must not cost the user a data set.
        let can_stand_in = !self.is_unread || other.is_unread;
        can_stand_in && self.saved_at > other.saved_at && (self.data_set == other.data_set || has_same_files)
    }

    fn to_object(&self) -> Result<Object, JsValue> {
        let list = self.list.as_ref().ok_or(JsValue::NULL)?;
        let mut phrasebook = Phrasebook::default();
        let fields = [
            ("version", RECORD_VERSION.into()),
            ("id", (&self.id).into()),
            ("dataSet", (&self.data_set).into()),
            ("title", phrasebook.enter(&self.title).into()),
            ("names", phrasebook.enter(&self.names).into()),
            ("phrasebook", Uint8Array::from(&phrasebook.to_bytes()[..]).into()),
            ("saved", self.saved_at.into()),
            ("fromLink", self.from_link.into()),
            ("isUnread", self.is_unread.into()),
            ("snapshot", self.snapshot.as_ref().map_or(JsValue::NULL, JsValue::from)),
            ("sources", (&list.json).into()),
            ("files", (&list.files).into()),
            ("build", (&list.build).into()),
            ("readings", Uint8Array::from(&list.readings[..]).into()),
            ("parts", (&list.parts).into()),
        ];
        Object::from_entries(&Array::from_iter(fields.map(|(key, value)| Array::of2(&key.into(), &value))))
    }

    /// A record that a newer Runlens wrote gives `None`, and so is neither listed nor deleted.
    fn from_object(object: JsValue) -> Option<Record> {
        let field = |key: &str| Reflect::get(&object, &key.into()).unwrap_or_default();
        if field("version").as_f64()? > RECORD_VERSION {
            return None;
        }
        let bytes = |key: &str| field(key).dyn_into::<Uint8Array>().map(|bytes| bytes.to_vec()).unwrap_or_default();
        let phrasebook = Phrasebook::from_bytes(&bytes("phrasebook"));
        let list = field("sources").as_string().map(|json| StoredList {
            json,
            files: field("files").dyn_into().unwrap_or_default(),
            build: field("build").as_string().unwrap_or_default(),
            readings: bytes("readings"),
            parts: field("parts").dyn_into().unwrap_or_default(),
        });
        let id = field("id").as_string()?;
        Some(Record {
            data_set: field("dataSet").as_string().unwrap_or_else(|| id.clone()),
            id,
            title: phrasebook.look_up(&field("title").as_string()?),
            names: phrasebook.look_up(&field("names").as_string().unwrap_or_default()),
            saved_at: field("saved").as_f64()?,
            from_link: field("fromLink").is_truthy(),
            is_unread: field("isUnread").is_truthy(),
            list,
            snapshot: field("snapshot").dyn_into().ok(),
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

/// Whether the record is still there. Another tab may have deleted one that this tab has not claimed.
pub(super) async fn has(id: &str) -> bool {
    let count = transact(IdbTransactionMode::Readonly, |store| store.count_with_key(&id.into())).await;
    count.is_ok_and(|count| count.is_truthy())
}

fn is_superseded(record: &Record, all: &[Record]) -> bool {
    all.iter().any(|other| other.supersedes(record))
}

/// The latest record of each data set, the latest first. An unread one is listed only while another tab keeps it.
pub async fn recent() -> Result<Vec<Record>, JsValue> {
    let all = all().await?;
    let claimed = claim::claimed();
    let is_kept = |record: &Record| claimed.iter().any(|claim| claim.id == record.id && claim.held != Held::Here);
    let is_listed = |record: &&Record| !is_superseded(record, &all) && (!record.is_unread || is_kept(record));
    Ok(all.iter().filter(is_listed).cloned().collect())
}

/// Saves a record as the next state of an `earlier` one's data set, and returns its id.
pub(super) async fn keep(mut record: Record, earlier: Option<&str>) -> Result<String, JsValue> {
    // If another tab has gone on from the earlier record too, the two are different data sets from now on.
    let all = all().await?;
    if let Some(earlier) = all.iter().find(|known| Some(known.id.as_str()) == earlier && !is_superseded(known, &all)) {
        record.data_set.clone_from(&earlier.data_set);
        // The computer's clock may have been put back.
        record.saved_at = record.saved_at.max(earlier.saved_at + 1.0);
    }
    let object = record.to_object()?;
    transact(IdbTransactionMode::Readwrite, |store| store.put_with_key(&object, &(&record.id).into())).await?;
    Ok(record.id)
}

/// Deletes the records that are superseded, unread or too many, unless some tab has them open.
pub(super) async fn tidy() -> Result<(), JsValue> {
    let all = all().await?;
    let claimed = claim::claimed();
    let mut kept_by_kind = [0; 2];
    for record in &all {
        let kept = &mut kept_by_kind[usize::from(record.from_link)];
        if *kept < MAX_KEPT && !record.is_unread && !is_superseded(record, &all) {
            *kept += 1;
        } else if claimed.iter().all(|claim| claim.id != record.id) {
            delete(&record.id).await?;
        }
    }
    Ok(())
}

pub fn is_open_in_another_tab(record: &Record) -> bool {
    claim::claimed().iter().any(|claim| claim.id == record.id && claim.held == Held::ByOpenPage)
}

/// Deletes a data set, with its earlier states. A state that another tab has open stays, unless the user `insists`.
pub async fn forget(latest: &Record, insists: bool) -> Result<(), JsValue> {
    for record in all().await?.iter().filter(|record| record.id == latest.id || latest.supersedes(record)) {
        if (insists && record.id == latest.id) || !is_open_in_another_tab(record) {
            delete(&record.id).await?;
        }
    }
    Ok(())
}

/// Deletes every record that no other tab has open, also those that Recent does not list.
pub async fn forget_all() -> Result<(), JsValue> {
    for record in all().await?.iter().filter(|record| !is_open_in_another_tab(record)) {
        delete(&record.id).await?;
    }
    Ok(())
}

async fn delete(id: &str) -> Result<(), JsValue> {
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
    /// The name of the page that this tab has, or had before a reload.
    Page,
    /// The id of the record that the page with this name has open, a space, and when that claim expires.
    Claim(&'a str),
    /// The view from which this tab last opened a plan or a simulation, as a fragment.
    BeforeVisit,
    /// The language that the user last switched to.
    Language,
}

impl Note<'_> {
    fn storage(self) -> Option<Storage> {
        match self {
            Note::Open | Note::Page | Note::BeforeVisit => window().session_storage().ok()?,
            Note::View(_) | Note::Claim(_) | Note::Language => window().local_storage().ok()?,
        }
    }

    fn key(self) -> String {
        match self {
            Note::Open => "runlens.open.v1".to_owned(),
            Note::View(id) => format!("runlens.view.v1.{id}"),
            Note::Page => "runlens.page.v1".to_owned(),
            Note::BeforeVisit => "runlens.before-visit.v1".to_owned(),
            Note::Claim(page) => [claim::KEY_PREFIX, page].concat(),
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
