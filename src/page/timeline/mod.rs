//! Timeline: every attempt as a bar, in the tree of suites and families.

mod detail;
mod export;
mod focus;
mod gestures;
mod label;
mod lanes;
mod scroll;
mod toolbar;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::frame::Frame;
use runlens::analysis::keys::{RunKey, TaskKey};
use runlens::model::Window;
use runlens::present;
use runlens::view::Camera;
use runlens::words::text;

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::canvas::Legend;
use crate::reactive::{Show, derived, memo};
use crate::shell::parts::{NothingToShow, on_shortcut};
use crate::show::definition;
use detail::DetailPanel;
use lanes::Lanes;
use toolbar::Toolbar;

/// A key press makes the time in view this many times as long, or as short.
const KEY_ZOOM: f64 = 1.5;
/// A key press pans by this fraction of the time in view.
const KEY_PAN: f64 = 0.15;

/// What the timeline's parts share.
#[derive(Clone, Copy)]
struct Timeline {
    address: Address,
    frame: Memo<Option<Arc<Frame>>>,
    camera: Memo<Option<Camera>>,
}

impl Timeline {
    /// `new_zoom` gives the time to show, or `None` for all of it.
    fn move_camera(self, new_zoom: impl FnOnce(Camera) -> Option<Window>) {
        let zoom = self.camera.get_untracked().and_then(new_zoom);
        if self.address.view.read_untracked().zoom != zoom {
            self.address.go(|view| view.zoom = zoom);
        }
    }

    /// Shows `factor` times as much time, around the same middle.
    fn zoom_by(self, factor: f64) {
        self.move_camera(|camera| camera.zoomed(factor, 0.5));
    }

    /// Moves later by a fraction of the time in view.
    fn pan_by(self, fraction: f64) {
        self.move_camera(|camera| camera.panned(fraction));
    }

    fn zoom_to_all(self) {
        self.move_camera(|_| None);
    }

    /// Goes to a later cycle, or with negative steps to an earlier one.
    fn step_cycles(self, steps: isize) {
        if let Some(frame) = self.frame.get_untracked() {
            self.address.go(|view| view.step(steps, &frame));
        }
    }

    /// Without a `run`, the cycle that is shown decides which of the task's runs is meant.
    fn select(self, task: Option<TaskKey>, run: Option<RunKey>) {
        self.address.go(|view| {
            view.task = task;
            view.run = run;
        });
    }

    /// Returns whether the key is a shortcut.
    fn handle_key(self, key: &str) -> bool {
        match key.to_lowercase().as_str() {
            "w" | "+" | "=" => self.zoom_by(1.0 / KEY_ZOOM),
            "s" | "-" => self.zoom_by(KEY_ZOOM),
            "a" | "arrowleft" => self.pan_by(-KEY_PAN),
            "d" | "arrowright" => self.pan_by(KEY_PAN),
            "0" => self.zoom_to_all(),
            "[" => self.step_cycles(-1),
            "]" => self.step_cycles(1),
            "escape" => self.select(None, None),
            _ => return false,
        }
        true
    }
}

#[component]
pub fn TimelineView() -> impl IntoView {
    let address = expect_context::<Address>();
    let (frame, is_empty) = split(use_answer(move || Some(address.view.read().scope())));
    let camera =
        memo(move || frame.get().map(|frame| Camera::new(frame.extent, frame.breaks, address.view.read().zoom)));
    let timeline = Timeline { address, frame, camera };
    let has_selection = address.part(|view| view.task.is_some());
    on_shortcut(move |key| timeline.handle_key(key));
    view! {
        <Show when=move || !is_empty.get() fallback=|| view! { <NothingToShow /> }>
            <div class="timeline" class:has-selection=has_selection>
                <section class="card" aria-label=text!(timeline_title)>
                    <Toolbar timeline />
                    {definition(text!(define_timeline))}
                    <Lanes timeline />
                    <Foot timeline has_selection />
                </section>
                <DetailPanel timeline />
            </div>
        </Show>
    }
}

/// The legend, and how to move about.
#[component]
fn Foot(timeline: Timeline, has_selection: Memo<bool>) -> impl IntoView {
    let keys = derived(move || {
        timeline.frame.get().map(|frame| present::timeline::legend(&frame, has_selection.get())).unwrap_or_default()
    });
    view! {
        <div class="timeline-foot">
            <Legend keys />
            <p class="hint with-mouse">{text!(timeline_help_mouse)}</p>
            <p class="hint with-touch">{text!(timeline_help_touch)}</p>
        </div>
    }
}
