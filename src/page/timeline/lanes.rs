//! The rows. Only those in view exist, and their canvas scrolls with their labels.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use runlens::analysis::timeline::{Rows, RowsQuery, Subject};
use runlens::present::chart::{ROW_HEIGHT, Strip, TimeAxis, TimelineChart, TimelineMark};
use runlens::view::Camera;
use runlens::words;
use web_sys::HtmlElement;

use super::Timeline;
use super::focus::{keep_focus, move_focus};
use super::gestures::follow_gestures;
use crate::ask::use_answer;
use crate::canvas::{Canvas, use_size};
use crate::shell::parts::plain;

/// Rows are asked for in blocks of this many, with a block or two to spare above and below.
const BLOCK: usize = 8;
/// Bars are drawn for this many rows above and below those in view, since the browser scrolls before it tells.
const SPARE_ROWS: usize = 3;
/// The strip and the clock, which stay put over the rows.
pub const HEAD_HEIGHT: f64 = 60.0;

#[component]
pub fn Lanes(timeline: Timeline) -> impl IntoView {
    let Timeline { address, frame, camera } = timeline;
    let (scroller, plot) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    let (scroller_size, plot_size) = (use_size(scroller), use_size(plot));
    let scrolled = RwSignal::new(0.0);
    let in_view = Memo::new(move |_| {
        // The row at each edge may be only partly in view.
        let first = (scrolled.get() / ROW_HEIGHT) as usize;
        first..first + ((scroller_size.get().height - HEAD_HEIGHT) / ROW_HEIGHT) as usize + 2
    });
    // The engine would otherwise be busy on every frame of a gesture.
    let asked = Memo::new(move |asked: Option<&Option<Camera>>| {
        let now = camera.get()?;
        asked.copied().flatten().filter(|&asked| now.is_served_by(asked)).or(Some(now))
    });
    let rows = use_answer(move || {
        let (view, width) = (address.view.read(), plot_size.get().width as usize);
        (width > 0).then(|| RowsQuery {
            first_row: (in_view.get().start / BLOCK).saturating_sub(1) * BLOCK,
            row_count: in_view.get().len() + 3 * BLOCK,
            width,
            zoom: asked.get().map_or(view.zoom, Camera::zoom),
            ..view.rows_query()
        })
    });
    follow_gestures(timeline, plot, scroller);
    reveal_selection(rows, scroller);

    let zone = address.part(|view| view.zone);
    let strip =
        Signal::derive(move || Some(Strip { frame: frame.get()?, window: camera.get()?.window, zone: zone.get() }));
    let axis = Signal::derive(move || Some(TimeAxis { window: camera.get()?.window, zone: zone.get() }));
    let bars = Signal::derive(move || {
        let (first, count) = (in_view.get().start.saturating_sub(SPARE_ROWS), in_view.get().len() + 2 * SPARE_ROWS);
        Some(TimelineChart::new(rows.get()?, camera.get()?.window, zone.get()).narrowed_to(first..first + count))
    });
    let above_bars = Memo::new(move |_| bars.get().map(|bars| format!("{}px", bars.top())));
    let pixels =
        move |count: fn(&Rows) -> usize| format!("{}px", rows.get().map_or(0, |rows| count(&rows)) as f64 * ROW_HEIGHT);
    let labels = move || {
        keep_focus();
        let labels = |rows: Arc<Rows>| {
            rows.rows.iter().map(|row| (row.subject.clone(), row.label.clone(), row.depth)).collect::<Vec<_>>()
        };
        rows.get().map(labels).unwrap_or_default()
    };
    let corner = move || {
        camera.get().map(|camera| {
            format!("{} · {}", words::short_date(zone.get().wall(camera.first_of_note()).date()), zone.get())
        })
    };

    view! {
        <div
            class="lanes"
            node_ref=scroller
            tabindex="0"
            role="group"
            aria-label="Tasks. Up and down choose a row, left and right pan, W and S zoom."
            on:scroll=move |event| scrolled.set(event_target::<HtmlElement>(&event).scroll_top().into())
            on:keydown=move_focus
        >
            <div class="lanes-head" style:height=format!("{HEAD_HEIGHT}px")>
                <span>{move || frame.get().map(|frame| format!("Up to {} running at once", words::count(frame.peak())))}</span>
                <Canvas<Strip>
                    chart=strip
                    label="How many tasks ran at once".to_owned()
                    on_pick=Callback::new(move |(strip, column): (Strip, usize)| timeline.move_camera(|camera| camera.centred_on(strip.time_of(column))))
                />
                <span title=corner>{corner}</span>
                <Canvas<TimeAxis> chart=axis />
            </div>
            <div class="lanes-body" style:height=move || pixels(|rows| rows.total)>
                <div class="lanes-window" style:top=move || pixels(|rows| rows.first) style:height=move || pixels(|rows| rows.rows.len())>
                    <For each=labels key=|(subject, label, depth)| (subject.name().to_owned(), subject.task().cloned(), label.clone(), *depth) let((subject, label, depth))>
                        <Label timeline rows subject label depth />
                    </For>
                    <div class="plot" style:padding-top=move || above_bars.get() node_ref=plot>
                        <Canvas<TimelineChart>
                            chart=bars
                            label="Each attempt as a bar against the clock".to_owned()
                            on_pick=Callback::new(move |(chart, mark): (TimelineChart, _)| pick(timeline, &chart.rows, mark))
                            main=true
                        />
                    </div>
                </div>
            </div>
        </div>
    }
}

#[component]
fn Label(
    timeline: Timeline,
    rows: Memo<Option<Arc<Rows>>>,
    subject: Subject,
    label: String,
    depth: usize,
) -> impl IntoView {
    let address = timeline.address;
    let (task, name) = (subject.task().cloned(), subject.name().to_owned());
    let title = plain(&name);
    let row = Memo::new(move |_| {
        let rows = rows.get()?;
        rows.rows.iter().find(|row| row.subject.is(&subject)).map(|row| (row.subject.clone(), row.extent))
    });
    let is_open = move || matches!(*row.read(), Some((Subject::Family { open: true, .. }, _)));
    let folded_tasks = move || {
        if let Some((Subject::Family { open: false, tasks, .. }, _)) = *row.read() {
            Some(words::count(tasks))
        } else {
            None
        }
    };
    let selected = address.part({
        let task = task.clone();
        move |view| task.is_some() && view.task == task
    });
    let is_task = task.is_some();
    let is_chain = !is_task && label.trim_start_matches('/').contains('/');
    let click = move |_| {
        address.go(|view| match &task {
            Some(task) => (view.task, view.run) = (Some(task.clone()), None),
            None => view.folds.set(&name, !untrack(is_open)),
        });
    };
    let fit = move |_| {
        row.get_untracked()
            .and_then(|(_, extent)| extent)
            .into_iter()
            .for_each(|extent| timeline.move_camera(|camera| camera.fitted_to(extent)))
    };
    view! {
        <div class="lane" class:selected=selected>
            <button
                tabindex="-1"
                title=title
                style=format!("--depth:{depth}")
                aria-expanded=move || (!is_task).then(|| is_open().to_string())
                aria-pressed=move || is_task.then(|| selected.get().to_string())
                on:click=click
                on:dblclick=fit
            >
                <span class:chain=is_chain><bdi>{plain(&label)}</bdi></span>
                <small>{folded_tasks}</small>
            </button>
        </div>
    }
}

fn pick(timeline: Timeline, rows: &Rows, mark: TimelineMark) {
    let (TimelineMark::Bar(row, nth) | TimelineMark::Bucket(row, nth) | TimelineMark::Usual(row, nth)) = mark;
    let row = &rows.rows[row];
    match (mark, &row.subject) {
        (TimelineMark::Bucket(..), Subject::Family { path, open: false, .. }) => {
            timeline.address.go(|view| view.folds.set(path, true))
        }
        (TimelineMark::Bucket(..), _) => timeline.move_camera(|camera| camera.fitted_to(row.buckets[nth].window)),
        (_, subject) => {
            let run = matches!(mark, TimelineMark::Bar(..)).then(|| row.bars[nth].run.clone());
            timeline.address.go(|view| (view.task, view.run) = (subject.task().cloned(), run));
        }
    }
}

/// Scrolls to a newly selected task, if it is out of sight.
fn reveal_selection(rows: Memo<Option<Arc<Rows>>>, scroller: NodeRef<html::Div>) {
    Effect::new(move |revealed: Option<Option<_>>| {
        let (task, row) = rows.get()?.selected.clone()?;
        let scroller = scroller.get()?;
        let (top, room) = (row as f64 * ROW_HEIGHT, f64::from(scroller.client_height()) - HEAD_HEIGHT - ROW_HEIGHT);
        if revealed.flatten().as_ref() != Some(&task) {
            // On a narrow screen, the details would cover the rows.
            scroller.scroll_into_view_with_bool(false);
            if !(0.0..=room).contains(&(top - f64::from(scroller.scroll_top()))) {
                scroller.set_scroll_top((top - room / 3.0) as i32);
            }
        }
        Some(task)
    });
}
