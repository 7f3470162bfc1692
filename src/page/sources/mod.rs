//! The dialogs about files: how each was read, and what must be asked before one can be.

mod list;
mod picker;
mod question;

use leptos::prelude::*;
use runlens::model::Preview;

use crate::data::Data;
use crate::shell::parts::Dialog;

/// Which dialogs are open.
#[derive(Clone, Copy, Default)]
pub struct Dialogs {
    pub sources: RwSignal<bool>,
    pub question: RwSignal<bool>,
    pub connect: RwSignal<bool>,
    columns: RwSignal<bool>,
    /// The loaded table whose columns are being changed.
    table: RwSignal<Preview>,
}

#[component]
pub fn SourceDialogs() -> impl IntoView {
    let (data, dialogs) = (expect_context::<Data>(), expect_context::<Dialogs>());
    // A question waits for the load to end, so that it is asked once for all the files that have it.
    let asked = Memo::new(move |_| {
        let first = data
            .refusals
            .read()
            .iter()
            .find(|(refusal, _)| refusal.doubt.is_some())
            .map(|(refusal, _)| refusal.clone());
        first.filter(|_| data.progress.read().is_none())
    });
    Effect::new(move || dialogs.question.set(asked.read().is_some()));
    Effect::new(move || {
        if data.summary.read().is_none() {
            dialogs.sources.set(false);
        }
    });
    view! {
        <Dialog title="Sources" open=dialogs.sources><list::SourceList /></Dialog>
        <Dialog title="How should this file be read?" open=dialogs.question>
            {move || asked.get().map(|refusal| view! { <question::Question refusal /> })}
        </Dialog>
        <Dialog title="Columns" open=dialogs.columns><picker::ColumnPicker preview=dialogs.table.get_untracked() /></Dialog>
    }
}
