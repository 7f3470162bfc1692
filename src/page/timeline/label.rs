//! The names to the left of the bars. Each is a button that selects its task or folds its family.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::keys::TaskKey;
use runlens::analysis::timeline::{Row, Rows, Subject};
use runlens::model::Window;
use runlens::words;

use super::Timeline;
use super::focus::keep_focus;
use crate::reactive::memo;
use crate::shell::parts::{family_link, plain};

/// What a label shows for as long as it exists. A row with the same identity in the next answer keeps its button.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    path: String,
    /// It is `None` for a family.
    task: Option<TaskKey>,
    /// Set if it is a family that Task can show.
    family: Option<TaskKey>,
    label: String,
    depth: usize,
}

impl Identity {
    fn of(row: &Row) -> Identity {
        Identity {
            path: row.subject.path().to_owned(),
            task: row.subject.task().cloned(),
            family: row.family.clone(),
            label: row.label.clone(),
            depth: row.depth,
        }
    }

    fn is_of(&self, subject: &Subject) -> bool {
        self.path == subject.path() && self.task.as_ref() == subject.task()
    }
}

/// What can change about a label from one answer to the next.
#[derive(Clone, Copy, Default, PartialEq)]
struct LabelState {
    is_open: bool,
    /// How many tasks it hides, if it is a folded family.
    folded_tasks: Option<usize>,
    extent: Option<Window>,
}

impl LabelState {
    fn of(row: &Row) -> LabelState {
        let folded_tasks = match row.subject {
            Subject::Family { open: false, tasks, .. } => Some(tasks),
            _ => None,
        };
        LabelState { is_open: row.subject.is_open_family(), folded_tasks, extent: row.extent }
    }
}

#[component]
pub fn Labels(timeline: Timeline, rows: Memo<Option<Arc<Rows>>>) -> impl IntoView {
    let identities = move || {
        keep_focus();
        rows.get().map(|rows| Vec::from_iter(rows.rows.iter().map(Identity::of))).unwrap_or_default()
    };
    view! {
        <For each=identities key=Identity::clone let(identity)>
            <Label timeline rows identity />
        </For>
    }
}

#[component]
fn Label(timeline: Timeline, rows: Memo<Option<Arc<Rows>>>, identity: Identity) -> impl IntoView {
    let Identity { path, task, family, label, depth } = identity.clone();
    let state = memo(move || {
        let state_in = |rows: Arc<Rows>| rows.rows.iter().find(|row| identity.is_of(&row.subject)).map(LabelState::of);
        rows.get().and_then(state_in).unwrap_or_default()
    });
    let is_task = task.is_some();
    let is_selected = timeline.address.part({
        let task = task.clone();
        move |view| is_task && view.task == task
    });
    // A chain is several families that share one row.
    let is_chain = !is_task && label.trim_start_matches('/').contains('/');
    let title = plain(&path);

    let select_or_fold = move |_| {
        if is_task {
            timeline.select(task.clone(), None);
        } else {
            let is_open = state.get_untracked().is_open;
            timeline.address.go(|view| view.folds.set(&path, !is_open));
        }
    };
    let zoom_to_row = move |_| {
        if let Some(extent) = state.get_untracked().extent {
            timeline.move_camera(|camera| camera.fitted_to(extent));
        }
    };
    view! {
        <div class="lane" class:selected=is_selected>
            <button
                tabindex="-1"
                title=title
                style=format!("--depth:{depth}")
                aria-expanded=move || (!is_task).then(|| state.get().is_open.to_string())
                aria-pressed=move || is_task.then(|| is_selected.get().to_string())
                on:click=select_or_fold
                on:dblclick=zoom_to_row
            >
                <span class:chain=is_chain><bdi>{plain(&label)}</bdi></span>
                <small>{move || state.get().folded_tasks.map(words::count)}</small>
            </button>
            {family.map(family_link)}
        </div>
    }
}
