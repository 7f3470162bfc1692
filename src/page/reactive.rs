//! Leptos's memos, effects and `Show`, with their closures boxed.
//!
//! Leptos compiles each anew for every closure that it is given. These are compiled once for each type of value, which
//! keeps the download smaller.

use leptos::prelude::*;

type Computation<T> = Box<dyn Fn() -> T + Send + Sync>;

/// A value that is worked out again when what it reads changes, and that wakes its readers only if it differs.
pub fn memo<T: PartialEq + Send + Sync + 'static>(compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    #[inline(never)]
    fn of_boxed<T: PartialEq + Send + Sync + 'static>(compute: Computation<T>) -> Memo<T> {
        Memo::new(move |_| compute())
    }
    of_boxed(Box::new(compute))
}

/// A value that is worked out each time that it is read.
pub fn derived<T: Send + Sync + 'static>(compute: impl Fn() -> T + Send + Sync + 'static) -> Signal<T> {
    #[inline(never)]
    fn of_boxed<T: Send + Sync + 'static>(compute: Computation<T>) -> Signal<T> {
        Signal::derive(compute)
    }
    of_boxed(Box::new(compute))
}

/// Runs once the view is built, and again when what it reads changes.
pub fn effect(run: impl FnMut() + 'static) {
    #[inline(never)]
    fn of_boxed(run: Box<dyn FnMut()>) {
        Effect::new(run);
    }
    of_boxed(Box::new(run));
}

pub struct When(Computation<bool>);

impl<F: Fn() -> bool + Send + Sync + 'static> From<F> for When {
    fn from(condition: F) -> When {
        When(Box::new(condition))
    }
}

#[component]
pub fn Show(#[prop(into)] when: When, #[prop(optional, into)] fallback: ViewFn, children: ChildrenFn) -> impl IntoView {
    let is_shown = memo(when.0);
    move || if is_shown.get() { children() } else { fallback.run() }
}
