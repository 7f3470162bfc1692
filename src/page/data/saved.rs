//! Data from an earlier visit, and the saving of it for the next.

use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::PackOptions;
use runlens::pack::Purpose;
use runlens::view::View;

use super::store::{self, Note, Record};
use super::{Data, Input, Origin};
use worker::Request;

#[derive(Clone, Default, PartialEq)]
pub enum Saving {
    #[default]
    Nothing,
    /// With its id.
    Saved(String),
    Refused,
}

impl Data {
    /// Opens what this tab had before a reload. `otherwise` runs if there was nothing, and no link.
    pub fn come_back(self, otherwise: impl FnOnce() + 'static) {
        let query = location().search().unwrap_or_default();
        let open = Note::Open.get().and_then(|open| Some(open.strip_suffix(&format!(" {query}"))?.to_owned()));
        match open {
            _ if self.address.link_data.read_untracked().is_some() => {}
            None => otherwise(),
            Some(id) => {
                self.report("Bringing back your data".to_owned(), None);
                spawn_local(async move {
                    let record = store::all().await.unwrap_or_default().into_iter().find(|record| record.id == id);
                    // A file that was dropped meanwhile comes first.
                    if self.loading.read_value().is_none() && self.summary.read_untracked().is_none() {
                        self.progress.set(None);
                        record.map_or_else(otherwise, |record| self.add(vec![saved(record)]));
                    }
                });
            }
        }
        self.follow_links();
        self.keep_saved();
    }

    pub fn reopen(self, record: Record) {
        let view = Note::View(&record.id).get().and_then(|fragment| View::from_fragment(&fragment).ok());
        self.address.go(|now| *now = view.unwrap_or_default());
        self.add(vec![saved(record)]);
    }

    /// The first chart comes first. Hosted files and a cluster's messages are not saved, since they may be newer next time.
    fn keep_saved(self) {
        let drawn = Memo::new(move |_| {
            self.summary.get().filter(|_| self.shown.get() && !self.is_visiting() && self.progress.read().is_none())
        });
        Effect::new(move || {
            let Some(summary) = drawn.get() else { return };
            let origins =
                self.inputs.with_untracked(|inputs| Vec::from_iter(inputs.iter().map(|input| input.origin.clone())));
            let is_whole = self.inputs.with_untracked(|inputs| inputs.iter().all(|input| input.removed.is_empty()));
            if !matches!(origins[..], [Origin::Link(_)]) {
                self.address.forget_link();
            }
            match &origins[..] {
                [Origin::Saved(_, id)] if is_whole => self.note_open(Saving::Saved(id.clone())),
                all if all.iter().all(|origin| matches!(origin, Origin::Address(_)))
                    || all.iter().any(|origin| matches!(origin, Origin::Cluster(_))) =>
                {
                    self.note_open(Saving::Nothing)
                }
                all => {
                    let from_link = matches!(all, [Origin::Link(_)]);
                    self.note_open(Saving::Nothing);
                    spawn_local(async move {
                        let saving = self.save(summary.title(), from_link).await.map_or(Saving::Refused, Saving::Saved);
                        if drawn.get_untracked().is_some_and(|now| now == summary) {
                            self.note_open(saving);
                        }
                    });
                }
            }
        });
        let view = self.address.part(|view| View { zoom: None, ..view.clone() });
        Effect::new(move || {
            if let Saving::Saved(id) = &*self.saving.read()
                && !view.read().of_plan
            {
                Note::View(id).set(Some(&view.read().to_fragment()));
            }
        });
    }

    async fn save(self, title: String, from_link: bool) -> Option<String> {
        let mut options = PackOptions::default();
        options.reasons = true;
        let record =
            Record::new(title, from_link, self.file(Request::Pack(options, Purpose::Saved)).await.ok()?).await.ok()?;
        store::keep(&record).await.ok().map(|()| record.id)
    }

    pub(super) fn note_open(self, saving: Saving) {
        let open = if let Saving::Saved(id) = &saving {
            Some(format!("{id} {}", location().search().unwrap_or_default()))
        } else {
            None
        };
        let is_noted = Note::Open.set(open.as_deref()) || open.is_none();
        self.saving.set(if is_noted { saving } else { Saving::Refused });
    }
}

fn saved(record: Record) -> Input {
    Input::new("Saved in this browser".to_owned(), Origin::Saved(record.snapshot, record.id))
}
