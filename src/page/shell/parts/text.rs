//! Text on its way into the page.

use leptos::prelude::*;
use runlens::support::text::printable;

/// Users' text, with its control characters spelled out.
pub fn plain(text: &str) -> String {
    printable(text).into_owned()
}

/// A text of which one stretch is bold. `sentence` must put its argument before and after that stretch.
pub fn with_bold(sentence: impl FnOnce(&str) -> String) -> AnyView {
    /// Unicode reserves this character for a program's own use, so it has no place in real text.
    const MARK: &str = "\u{fdd0}";
    split_at_marks(&sentence(MARK), MARK)
}

fn split_at_marks(sentence: &str, mark: &str) -> AnyView {
    let mut stretches = sentence.splitn(3, mark).map(str::to_owned);
    let before = stretches.next().filter(|before| !before.is_empty());
    let bold = stretches.next();
    let after = stretches.next();
    view! { {before}<strong>{bold}</strong>{after} }.into_any()
}
