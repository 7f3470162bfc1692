//! Step 1 of a load: the user's step is taken on a copy of the list of sources.

use leptos::prelude::*;
use runlens::model::{ColumnChoice, Format};
use runlens::read::Settings;
use runlens::sources::{InputId, Listed, SourceId};
use runlens::words::text;

use super::clock::clock_of;
use super::input::SourceList;
use super::load::LoadKind;
use super::{Data, Input, Progress, choices};

impl Data {
    pub fn add(self, more: Vec<Input>) {
        if !more.is_empty() {
            self.step(|list| more.into_iter().for_each(|input| list.add(input.0)));
        }
    }

    pub fn remove(self, ids: &[SourceId]) {
        self.step(|list| ids.iter().for_each(|id| list.remove(id)));
    }

    pub fn set_skipped(self, ids: &[SourceId], is_skipped: bool) {
        self.step(|list| ids.iter().for_each(|id| list.set_skipped(id, is_skipped)));
    }

    /// Adds a file in the place of every source of this format.
    pub fn replace(self, format: Format, file: Input) {
        self.step(|list| list.replace_format(format, file.0));
    }

    /// Adds files, of which the first takes the place and the settings of an older one.
    pub fn replace_file(self, older: InputId, files: Vec<Input>) {
        let mut files = files.into_iter();
        let Some(first) = files.next() else { return };
        self.step(|list| {
            list.replace(older, first.0);
            files.for_each(|file| list.add(file.0));
        });
    }

    pub fn settle_rivalry(self, ids: &[SourceId], replaces: bool) {
        self.step(|list| ids.iter().for_each(|id| list.settle_rivalry(id.input, replaces)));
    }

    /// Edits the settings of each of these sources, and reads them again.
    pub fn correct(self, ids: &[SourceId], edit: &dyn Fn(&SourceId, &mut Settings)) {
        self.step(|list| ids.iter().for_each(|id| list.correct(id, &|settings| edit(id, settings))));
    }

    /// Uses these columns for every table with the same header that is added from now on, also on later visits.
    pub fn remember_columns(self, choice: ColumnChoice) {
        choices::remember(&mut self.column_choices.write_value(), choice);
    }

    /// Takes the notice of what was not loaded off the page. Sources still lists those files, beside any data or
    /// any file that waits for an answer.
    pub fn dismiss_refusals(self) {
        self.failures.set(Vec::new());
        if self.is_loading() {
            self.sources.write().mark_all_as_seen();
        } else if self.sources.read_untracked().has_data()
            || self.listed.read_untracked().iter().any(Listed::asks_question)
        {
            self.step(SourceList::mark_all_as_seen);
        } else {
            self.clear();
        }
    }

    /// Loads the same sources into a new engine, after a crash.
    pub fn restart(self) {
        self.step(|_| {});
    }

    pub fn clear(self) {
        self.end_load();
        self.failures.set(Vec::new());
        self.crashed.set(false);
        self.summary.set(None);
        self.sources.set(self.new_list());
        self.set_aside.set(None);
        self.engine.set_value(None);
        self.keeps_view.set_value(false);
        self.close_record();
    }

    /// The list of a new data set.
    pub(super) fn new_list(self) -> SourceList {
        SourceList::new(self.new_identity(), self.address.view.with_untracked(clock_of))
    }

    pub(super) fn new_identity(self) -> u32 {
        *self.data_sets_begun.write_value() += 1;
        self.data_sets_begun.get_value()
    }

    /// The edits of a load that is under way carry over.
    pub(super) fn step(self, edit: impl FnOnce(&mut SourceList)) {
        let mut list = self.list_to_edit();
        edit(&mut list);
        self.switch_to(list);
    }

    fn list_to_edit(self) -> SourceList {
        Some(self.wanted_sources()).filter(|list| !list.inputs().is_empty()).unwrap_or_else(|| self.new_list())
    }

    /// Loads this list, in place of any load that is under way.
    pub(super) fn switch_to(self, list: SourceList) {
        self.end_load();
        self.failures.set(Vec::new());
        if list.needs_reading() || self.needs_new_engine(&list) {
            self.report(Progress::new(text!(load_starting)));
            self.start_load(list, LoadKind::Change);
        } else {
            self.crashed.set(false);
            self.keep_list(list);
        }
    }
}
