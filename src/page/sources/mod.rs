//! The dialogs about files: how each was read, and what must be asked before one can be.

mod list;
mod picker;
mod question;
mod statuses;

use leptos::prelude::*;
use runlens::model::Preview;
use runlens::words::{self, text};

use crate::data::Data;
use crate::reactive::{effect, memo};
use crate::shell::parts::{Dialog, with_bold};
use list::SourceList;
use picker::ColumnPicker;
use question::Question;

/// Which dialogs are open.
#[derive(Clone, Copy, Default)]
pub struct Dialogs {
    pub sources: RwSignal<bool>,
    pub question: RwSignal<bool>,
    pub connect: RwSignal<bool>,
    columns: RwSignal<bool>,
    /// The loaded table that the dialog of columns is about.
    table: RwSignal<Preview>,
}

#[component]
pub fn SourceDialogs() -> impl IntoView {
    let data = expect_context::<Data>();
    let dialogs = expect_context::<Dialogs>();
    // A question waits for the load to end, so that it is asked once for all the files that have it.
    let asking = memo(move || {
        let refusals = data.refusals.read();
        let first = refusals.iter().find(|refused| refused.asks_question())?;
        data.progress.read().is_none().then(|| first.refusal.clone())
    });
    effect(move || dialogs.question.set(asking.read().is_some()));
    effect(move || {
        if data.summary.read().is_none() {
            dialogs.sources.set(false);
        }
    });
    view! {
        <Dialog title=text!(sources_title) open=dialogs.sources>
            <SourceList />
        </Dialog>
        <Dialog title=text!(question_title) open=dialogs.question>
            {move || asking.get().map(|refusal| view! { <Question refusal /> })}
        </Dialog>
        <Dialog title=text!(picker_title) open=dialogs.columns>
            <ColumnPicker preview=dialogs.table.get_untracked() />
        </Dialog>
    }
}

/// A file's name in bold, and then some sentences about it.
pub fn about_file(file: &str, sentences: &str) -> AnyView {
    with_bold(|bold| words::paragraph([text!(sources_about_file, bold, file).as_str(), sentences]))
}
