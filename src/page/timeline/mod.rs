//! Timeline: every attempt as a bar, in the tree of suites and families.

mod detail;
mod focus;
mod gestures;
mod lanes;
mod toolbar;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Outcome;
use runlens::analysis::frame::Frame;
use runlens::model::Window;
use runlens::present::chart::Key;
use runlens::view::Camera;

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::canvas::Legend;
use crate::shell::parts::{NothingToShow, on_shortcut};

/// What the timeline's parts share.
#[derive(Clone, Copy)]
struct Timeline {
    address: Address,
    frame: Memo<Option<Arc<Frame>>>,
    camera: Memo<Option<Camera>>,
}

impl Timeline {
    fn move_camera(self, to: impl FnOnce(Camera) -> Option<Window>) {
        let zoom = self.camera.get_untracked().and_then(to);
        if self.address.view.read_untracked().zoom != zoom {
            self.address.go(|view| view.zoom = zoom);
        }
    }

    fn step(self, steps: isize) {
        let Some(frame) = self.frame.get_untracked() else { return };
        self.address.go(|view| view.step(steps, &frame));
    }

    fn shortcut(self, key: &str) -> bool {
        match key.to_lowercase().as_str() {
            "w" | "+" | "=" => self.move_camera(|camera| camera.zoomed(1.0 / 1.5, 0.5)),
            "s" | "-" => self.move_camera(|camera| camera.zoomed(1.5, 0.5)),
            "a" | "arrowleft" => self.move_camera(|camera| camera.panned(-0.15)),
            "d" | "arrowright" => self.move_camera(|camera| camera.panned(0.15)),
            "0" => self.move_camera(|_| None),
            "[" => self.step(-1),
            "]" => self.step(1),
            "escape" => self.address.go(|view| (view.task, view.run) = (None, None)),
            _ => return false,
        }
        true
    }
}

#[component]
pub fn TimelineView() -> impl IntoView {
    let address = expect_context::<Address>();
    let (frame, nothing) = split(use_answer(move || Some(address.view.read().scope())));
    let camera = Memo::new(move |_| frame.get().map(|frame| Camera::new(frame.extent, address.view.read().zoom)));
    let timeline = Timeline { address, frame, camera };
    on_shortcut(move |key| timeline.shortcut(key));

    let keys = Signal::derive(move || {
        let occurs = |outcome: &Outcome| frame.get().is_some_and(|frame| frame.count(*outcome) > 0);
        [Key::WAITED]
            .into_iter()
            .chain(Outcome::ALL.into_iter().filter(occurs).map(Key::Outcome))
            .chain(frame.get().is_some_and(|frame| frame.daily).then_some(Key::USUAL_SLOT))
            .chain(
                address
                    .view
                    .with(|view| view.task.is_some() && frame.get().is_some_and(|frame| frame.daily))
                    .then_some(Key::CRITICAL_PATH),
            )
            .collect()
    });
    view! {
        <Show when=move || !nothing.get() fallback=|| view! { <NothingToShow /> }>
            <div class="timeline">
                <section class="card" aria-label="Timeline">
                    <toolbar::Toolbar timeline />
                    <lanes::Lanes timeline />
                    <div class="timeline-foot">
                        <Legend keys />
                        <p class="hint with-mouse">"Drag to pan. Ctrl + wheel, or W and S, to zoom. Double-click a name to fit it."</p>
                        <p class="hint with-touch">"Drag to pan, pinch to zoom."</p>
                    </div>
                </section>
                <detail::DetailPanel timeline />
            </div>
        </Show>
    }
}
