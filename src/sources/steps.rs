//! The user's steps, and the rules by which one input takes the place of another.

use super::input::{Entry, Input, InputId, Kind, Relation};
use super::{Clock, SourceId, SourceList};
use crate::model::{Format, SourceInfo};
use crate::read::Settings;
use crate::words::text;

impl<O: Clone + Default + PartialEq, P: Clone> SourceList<O, P> {
    /// An address that is there already is fetched again.
    pub fn add(&mut self, mut input: Input<O, P>) {
        self.begin_step();
        if input.kind == Kind::Search {
            // The user has changed their mind about a search that is still being read.
            self.inputs.retain(|other| !other.kind.is_of_cluster() || other.is_read);
        }
        match self.inputs.iter_mut().find(|other| input.kind.is_hosted() && other.origin == input.origin) {
            Some(known) => known.is_read = false,
            None => {
                input.id = self.take_id();
                self.inputs.push(input);
            }
        }
    }

    /// Adds a file with the settings of an older input, whose place it takes once it has been loaded.
    pub fn replace(&mut self, older: InputId, mut newer: Input<O, P>) {
        if let Some(at) = self.position(older) {
            newer.succeed(&self.inputs[at]);
        }
        self.add(newer);
    }

    /// Adds a file that takes the place of every source of this format, once it has been loaded.
    pub fn replace_format(&mut self, format: Format, newer: Input<O, P>) {
        self.add(Input { replaces_format: Some(format), ..newer });
    }

    /// Puts in a cluster's newest messages, in place of the earlier reading of the same search. It is no step of the user's.
    pub fn update(&mut self, mut input: Input<O, P>) {
        input.relation = Relation::Own;
        match self.inputs.iter_mut().find(|other| other.origin == input.origin) {
            Some(earlier) => *earlier = Input { id: earlier.id, ..input },
            None => {
                input.id = self.take_id();
                self.inputs.push(input);
            }
        }
    }

    /// Answers a source's question, or corrects its settings. With no edit, it is simply read again.
    pub fn correct(&mut self, id: &SourceId, edit: &dyn Fn(&mut Settings)) {
        self.edit_source(id, &|source| {
            edit(&mut source.settings);
            source.is_skipped = false;
            source.is_seen = false;
        });
        if let Some(at) = self.position(id.input) {
            self.inputs[at].is_read = false;
        }
    }

    /// A skipped source stays in the list, and out of the data.
    pub fn set_skipped(&mut self, id: &SourceId, is_skipped: bool) {
        self.edit_source(id, &|source| {
            source.is_skipped = is_skipped;
            source.is_seen = false;
        });
        self.settle(id.input);
    }

    pub fn remove(&mut self, id: &SourceId) {
        self.edit_source(id, &Entry::remove);
        self.inputs.retain(|input| input.id != id.input || input.readings().next().is_some());
        self.settle(id.input);
    }

    /// Says whether a file replaces the input that it rivals, or stands beside it.
    pub fn settle_rivalry(&mut self, id: InputId, replaces: bool) {
        self.begin_step();
        let Some(at) = self.position(id) else { return };
        let Relation::Rivals(older) = self.inputs[at].relation else { return };
        let Some(older) = self.position(older) else { return };
        if replaces {
            let older = self.inputs[older].clone();
            self.inputs[at].succeed(&older);
        } else if self.inputs[older].kind == Kind::Saved {
            // It is like any snapshot from now on, and the question is not asked for each further file.
            self.inputs[older].kind = Kind::File;
            self.reconsider_rivals_of(self.inputs[older].id);
        } else {
            self.stand_alone(at);
        }
    }

    /// Has the inputs read again that depend on what has changed.
    pub fn set_clock(&mut self, clock: Clock) {
        let before = std::mem::replace(&mut self.clock, clock);
        if before == clock {
            return;
        }
        self.revision += 1;
        let is_affected = |info: &SourceInfo, settings: &Settings| {
            let has_other_zone = settings.zone.is_none() && clock.zone != before.zone;
            (info.snapshot.is_none() && clock.schedule_zone != before.schedule_zone)
                || (info.depends_on_zone() && (has_other_zone || clock.day_starts != before.day_starts))
        };
        for input in &mut self.inputs {
            let mut sources = input.sources.iter();
            if sources.any(|source| source.data().is_some_and(|(info, _)| is_affected(info, &source.settings))) {
                input.is_read = false;
            }
        }
    }

    /// Notes that the user has seen why some sources are not loaded.
    pub fn mark_all_as_seen(&mut self) {
        self.revision += 1;
        for source in self.inputs.iter_mut().flat_map(|input| &mut input.sources) {
            source.is_seen = source.data().is_none();
        }
    }

    /// A refusal is news until the next step, and a question until it is answered.
    fn begin_step(&mut self) {
        self.revision += 1;
        for source in self.inputs.iter_mut().filter(|input| input.is_read).flat_map(|input| &mut input.sources) {
            source.is_seen |= source.refusal().is_some_and(|refusal| refusal.doubt.is_none());
        }
    }

    fn take_id(&mut self) -> InputId {
        self.next_id += 1;
        self.next_id
    }

    fn edit_source(&mut self, id: &SourceId, edit: &dyn Fn(&mut Entry<P>)) {
        self.begin_step();
        self.is_edited = true;
        let sources = self.inputs.iter_mut().filter(|input| input.id == id.input).flat_map(|input| &mut input.sources);
        sources.filter(|source| source.path == id.path).for_each(edit);
    }

    /// Compares a new file with the others of its name. It returns its index, which may have changed.
    pub(super) fn place_file(&mut self, at: usize, head: &[u8], size: u64) -> usize {
        let Input { id, file_name, replaces_format, .. } = self.inputs[at].clone();
        let is_namesake = |other: &Input<O, P>| {
            other.relation != Relation::New && other.kind == Kind::File && other.file_name == file_name
        };
        let is_same = |other: &Input<O, P>| other.fingerprint.is_some_and(|known| known.is_continued_by(head, size));
        let is_rival = |other: &&Input<O, P>| other.has_data() && (is_namesake(other) || other.kind == Kind::Saved);

        // A file that is still asked about has no place yet that it could hand on.
        let copies = self.inputs.iter().filter(|other| other.is_placed() && is_namesake(other) && is_same(other));
        let same = copies.max_by_key(|other| other.has_data()).cloned();
        // One that gave nothing is not missed, unless it is another file that still waits for its answer.
        self.inputs.retain(|other| !is_namesake(other) || other.has_data() || (other.is_waiting() && !is_same(other)));
        let at = self.position(id).expect("it is not its own namesake");
        match (same, self.inputs.iter().rfind(is_rival).map(|rival| rival.id)) {
            _ if replaces_format.is_some() => self.inputs[at].relation = Relation::Own,
            (Some(older), _) => {
                self.inputs[at].succeed(&older);
                // That one has just been taken out, so this replaces whatever it was to replace.
                if !older.has_data() {
                    self.inputs[at].relation = older.relation;
                }
            }
            (None, Some(rival)) => {
                self.inputs[at].relation = Relation::Rivals(rival);
                self.inputs[at].sources = vec![Entry::new("")];
            }
            (None, None) => self.stand_alone(at),
        }
        at
    }

    pub(super) fn stand_alone(&mut self, at: usize) {
        self.inputs[at].name = self.free_name(at);
        self.inputs[at].relation = Relation::Own;
        self.inputs[at].sources.clear();
    }

    /// Gives a number to a file that replaces another, if a source that stays has its name.
    pub(super) fn keep_name_apart(&mut self, at: usize) {
        let input = &self.inputs[at];
        let stays =
            |other: &Input<O, P>| other.id != input.id && self.predecessors(input).all(|older| older.id != other.id);
        let is_namesake =
            |other: &Input<O, P>| other.has_data() && other.kind == input.kind && other.name == input.name;
        if input.kind == Kind::File
            && !input.has_data()
            && self.inputs.iter().any(|other| is_namesake(other) && stays(other))
        {
            self.inputs[at].name = self.free_name(at);
        }
    }

    /// A name for this input that no other of its kind has.
    fn free_name(&self, at: usize) -> String {
        let Input { kind, ref file_name, .. } = self.inputs[at];
        let is_taken = |name: &str| {
            !kind.is_of_cluster()
                && self.inputs.iter().any(|other| other.is_placed() && other.kind == kind && other.name == name)
        };
        let mut name = file_name.clone();
        let mut number = 1_usize;
        while is_taken(&name) {
            number += 1;
            name = text!(sources_numbered_name, name = file_name, number);
        }
        name
    }

    fn reconsider_rivals_of(&mut self, older: InputId) {
        for input in self.inputs.iter_mut().filter(|input| input.relation == Relation::Rivals(older)) {
            input.relation = Relation::New;
        }
    }

    /// Takes out what an input replaces, now that it has changed. Nothing goes before its successor is loaded.
    pub(super) fn settle(&mut self, changed: InputId) {
        if let Some(at) = self.position(changed).filter(|&at| self.inputs[at].is_loaded()) {
            self.push_out_for(at);
        }
        if self.inputs.iter().all(|input| input.kind != Kind::Search) {
            self.inputs.retain(|input| input.kind != Kind::Addition);
        }
        for at in 0..self.inputs.len() {
            match self.inputs[at].relation {
                Relation::Rivals(older) if self.position(older).is_none() => self.reconsider_rivals_of(older),
                Relation::Replaces(older) if self.position(older).is_none() => self.inputs[at].relation = Relation::Own,
                _ => {}
            }
        }
    }

    fn push_out_for(&mut self, mut at: usize) {
        let Input { id, kind, mut relation, .. } = self.inputs[at];
        let formats = Vec::from_iter(self.inputs[at].loaded().map(|(info, _)| info.format));
        let replaced_format = self.inputs[at].replaces_format.take();
        // The older one may itself have been waiting to replace another.
        while let Relation::Replaces(older) = relation
            && let Some(older) = self.position(older)
        {
            relation = self.inputs[older].relation;
            // The order matters to lists, so the newer copy stands where the older did.
            self.inputs.swap(older, at);
            self.inputs.remove(at);
            at = self.position(id).expect("it has only moved");
        }

        // A list may be meant for the sample's other files, so it replaces only its like.
        let is_own = matches!(kind, Kind::File | Kind::Search);
        let is_log = formats.iter().any(|format| !format.is_list());
        self.inputs.retain_mut(|other| {
            let makes_way = is_own && other.kind == Kind::Sample;
            if (makes_way && is_log) || (kind == Kind::Search && other.kind.is_of_cluster() && other.id < id) {
                return false;
            }
            let is_replaced =
                |format: Format| replaced_format == Some(format) || (makes_way && formats.contains(&format));
            let mut has_lost_one = false;
            for source in other.sources.iter_mut().filter(|_| other.id != id) {
                if source.data().is_some_and(|(info, _)| is_replaced(info.format)) {
                    source.remove();
                    has_lost_one = true;
                }
            }
            !has_lost_one || other.readings().next().is_some()
        });
    }
}
