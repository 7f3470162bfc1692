//! The notice of what was not loaded.

use leptos::prelude::*;
use runlens::sources::{Failure, Listed};
use runlens::words::{self, text};

use super::{Dialogs, next_question, why_not_loaded};
use crate::data::Data;
use crate::reactive::{Show, memo};
use crate::shell::parts::with_bold;

#[component]
pub fn NotLoaded() -> impl IntoView {
    let data = expect_context::<Data>();
    let dialogs = expect_context::<Dialogs>();
    let question = memo(move || next_question(data));
    let paragraphs = move || {
        let paragraph = |source: &Listed| refused(&source.name, &why_not_loaded(source), false);
        let listed = data.listed.read();
        let unseen = listed.iter().filter(|source| source.is_missing() && !source.is_seen);
        (failures(data), unseen.map(paragraph).collect_view())
    };
    let answer = move |_| question.get().into_iter().for_each(|source| dialogs.ask(source));
    let sources_button =
        move || view! { <button on:click=move |_| dialogs.sources.set(true)>{text!(sources_title)}</button> };
    let is_all_set_aside =
        move || data.summary.read().is_none() && !data.listed.read().is_empty() && !data.has_refusals();
    view! {
        <Show when=move || data.has_refusals()>
            <div class="notice bad not-loaded" role="alert">
                <div class="refusals" tabindex="0">{paragraphs}</div>
                <div class="actions">
                    <Show when=move || question.read().is_some()>
                        <button class="primary" on:click=answer>{text!(notice_answer_question)}</button>
                    </Show>
                    <Show when=move || !data.listed.read().is_empty()>{sources_button()}</Show>
                    <button on:click=move |_| data.dismiss_refusals()>{text!(notice_dismiss)}</button>
                </div>
            </div>
        </Show>
        <Show when=is_all_set_aside>
            <div class="notice" role="status">
                <p>{move || text!(sources_none_loaded, count = data.listed.read().len())}</p>
                {sources_button()}
            </div>
        </Show>
    }
}

/// A paragraph for each thing that the latest step could not do.
pub fn failures(data: Data) -> Vec<AnyView> {
    let paragraph =
        |Failure { refusal, is_loaded, .. }: &Failure| refused(&refusal.file, &refusal.cause.to_string(), *is_loaded);
    data.failures.read().iter().map(paragraph).collect()
}

fn refused(file: &str, cause: &str, is_loaded: bool) -> AnyView {
    // A cause may have several lines, which a placeholder would spell out.
    let sentences = |bold: &str| {
        let first =
            if is_loaded { text!(sources_not_read_again, bold, file) } else { text!(notice_refused, bold, file) };
        words::paragraph([first.as_str(), cause])
    };
    view! { <p>{with_bold(sentences)}</p> }.into_any()
}
