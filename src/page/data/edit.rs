//! Step 1 of a load: the edits that can be made to the list of inputs.

use leptos::prelude::*;
use runlens::model::{ColumnChoice, Format, SourceInfo};
use runlens::words::text;
use runlens::{ReadOptions, Refusal};

use super::input::all_parts;
use super::load::LoadKind;
use super::{Data, Input, Progress, RefusedFile, Saving, choices};

impl Data {
    pub fn add(self, more: Vec<Input>) {
        if !more.is_empty() {
            self.edit_inputs(|inputs| inputs.extend(more));
        }
    }

    /// Takes out the source that has this index in the summary.
    pub fn remove(self, index: usize) {
        let Some(unwanted) = all_parts(&self.inputs.read_untracked()).nth(index).cloned() else { return };
        self.edit_inputs(|inputs| {
            for input in inputs {
                input.remove_parts(|part| *part == unwanted);
            }
        });
    }

    /// Takes out every source of this format, and adds a file in their place.
    pub fn replace(self, format: Format, file: Input) {
        self.edit_inputs(|inputs| {
            for input in inputs.iter_mut() {
                input.remove_parts(|part| part.info.format == format);
            }
            inputs.push(file);
        });
    }

    /// Reads each input again that has a source for which `is_affected` holds, after editing its answers.
    pub fn read_again(self, is_affected: impl Fn(&SourceInfo) -> bool, edit: impl Fn(&mut ReadOptions)) {
        let has_affected_part = |input: &Input| input.parts().iter().any(|part| is_affected(&part.info));
        // An input that is still being read may turn out to be affected, so its load starts over.
        if self.wanted_inputs().iter().all(|input| input.is_read() && !has_affected_part(input)) {
            return;
        }
        self.edit_inputs(|inputs| {
            for input in inputs.iter_mut().filter(|input| has_affected_part(input)) {
                input.answer(&edit);
            }
        });
    }

    /// Gives the same answer to each refused input whose refusal `is_answered` by it, and reads those again.
    pub fn answer(self, is_answered: impl Fn(&Refusal) -> bool, edit: impl Fn(&mut ReadOptions)) {
        let answered_input = |refused: &RefusedFile| refused.input.clone().filter(|_| is_answered(&refused.refusal));
        let answered = Vec::from_iter(self.refusals.read_untracked().iter().filter_map(answered_input));
        self.edit_inputs(|inputs| {
            for mut input in answered {
                input.answer(&edit);
                // An archive is in the list already if other files in it could be read.
                inputs.retain(|other| other.origin != input.origin);
                inputs.push(input);
            }
        });
    }

    /// Uses these columns for every table with the same header that is read from now on, also on later visits.
    pub fn remember_columns(self, choice: ColumnChoice) {
        choices::remember(&mut self.column_choices.write_value(), choice);
    }

    /// Loads the same inputs into a new engine, after a crash.
    pub fn restart(self) {
        self.edit_inputs(|_| {});
    }

    pub fn clear(self) {
        self.end_load();
        self.refusals.set(Vec::new());
        self.crashed.set(false);
        self.summary.set(None);
        self.inputs.set(Vec::new());
        self.set_aside.set(None);
        self.engine.set_value(None);
        self.set_saving(Saving::Nothing);
    }

    /// Starts a load of the edited list, in place of any load that is under way. The edits of that one carry over.
    pub(super) fn edit_inputs(self, edit: impl FnOnce(&mut Vec<Input>)) {
        let mut inputs = self.wanted_inputs();
        edit(&mut inputs);
        self.end_load();
        self.keep_open_questions(&inputs);
        self.report(Progress::new(text!(load_starting)));
        self.start_load(inputs, LoadKind::Change);
    }

    /// Drops the earlier refusals, except those that ask about an input which is not about to be read again.
    fn keep_open_questions(self, inputs: &[Input]) {
        let will_be_read = |asker: &Input| inputs.iter().any(|input| !input.is_read() && input.origin == asker.origin);
        self.refusals
            .write()
            .retain(|refused| refused.asks_question() && !refused.input.as_ref().is_some_and(will_be_read));
    }
}
