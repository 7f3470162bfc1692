//! The dialogs about files: how each was read, and what must be asked before one can be.

mod card;
mod list;
mod notice;
mod picker;
mod question;
mod settings;

use leptos::prelude::*;
use runlens::sources::{Kind, Listed, State};
use runlens::words::{self, text};

use crate::data::Data;
use crate::reactive::{effect, memo};
use crate::shell::parts::{Dialog, with_bold};
use list::SourceList;
pub use notice::NotLoaded;
use question::Question;

/// Which dialogs are open.
#[derive(Clone, Copy, Default)]
pub struct Dialogs {
    pub sources: RwSignal<bool>,
    pub connect: RwSignal<bool>,
    question: RwSignal<bool>,
    /// The source that the question is about.
    asked: RwSignal<Option<Listed>>,
}

impl Dialogs {
    /// They outlast a switch of language, so that a question which the user has closed stays closed.
    pub fn follow(data: Data) -> Dialogs {
        let dialogs = Dialogs::default();
        let is_loading = memo(move || data.progress.read().is_some());
        // After each step, the first open question is asked. It waits for the load, which may find more like it.
        effect(move || match (is_loading.get(), next_question(data)) {
            (false, Some(source)) => dialogs.ask(source),
            _ => dialogs.question.set(false),
        });
        effect(move || {
            if data.listed.read().is_empty() {
                dialogs.sources.set(false);
            }
        });
        dialogs
    }

    fn ask(self, source: Listed) {
        self.asked.set(Some(source));
        self.question.set(true);
    }
}

#[component]
pub fn SourceDialogs() -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    view! {
        <Dialog title=text!(sources_title) open=dialogs.sources>
            <SourceList />
        </Dialog>
        <Dialog title=text!(question_title) open=dialogs.question>
            {move || dialogs.asked.get().map(|source| view! { <Question source /> })}
        </Dialog>
    }
}

fn next_question(data: Data) -> Option<Listed> {
    let waiting = data.listed.read().iter().find(|source| source.asks_question() && !source.is_seen).cloned();
    data.failures.read().iter().find_map(|failure| failure.question.clone()).or(waiting)
}

/// Whole sentences. There are none for a source that is loaded or skipped.
fn why_not_loaded(source: &Listed) -> String {
    match &source.state {
        State::Waiting(refusal) | State::Refused(refusal) => refusal.cause.to_string(),
        State::Rival(Kind::Saved) => text!(question_rivals_saved).to_owned(),
        State::Rival(_) => text!(question_rivals_file).to_owned(),
        State::Loaded(_) | State::Skipped => String::new(),
    }
}

/// A file's name in bold, and then some sentences about it.
pub fn about_file(file: &str, sentences: &str) -> AnyView {
    with_bold(|bold| words::paragraph([text!(sources_about_file, bold, file).as_str(), sentences]))
}
