//! The scrolling rows, under the strip and the clock. Only the rows around those in view exist.

use std::ops::Range;
use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use runlens::analysis::keys::RunKey;
use runlens::analysis::timeline::{Rows, RowsQuery, Subject};
use runlens::present::chart::{Marker, ROW_HEIGHT, RowItem, Strip, TimeAxis, TimelineChart, TimelineMark};
use runlens::present::timeline::markers;
use runlens::view::Camera;
use runlens::words::{self, text};
use web_sys::HtmlElement;

use super::Timeline;
use super::export::offer_figures;
use super::focus::move_focus;
use super::gestures::follow_gestures;
use super::label::Labels;
use super::scroll::Scroll;
use crate::ask::use_answer_with_status;
use crate::canvas::{Canvas, use_size};
use crate::reactive::{derived, memo};

/// Rows are asked for in blocks of this many, so that a short scroll needs no new answer.
const ROWS_PER_BLOCK: usize = 8;
/// Bars are drawn for this many rows above and below those in view, because the browser scrolls before it reports it.
const SPARE_ROWS: usize = 3;
/// The height of the strip and the clock, which stay in place over the rows.
pub const HEAD_HEIGHT: f64 = 60.0;

#[component]
pub fn Lanes(timeline: Timeline) -> impl IntoView {
    let scroller = NodeRef::<html::Div>::new();
    let plot = NodeRef::<html::Div>::new();
    let scroller_size = use_size(scroller);
    let scroll_top = RwSignal::new(0.0);
    let in_view = memo(move || rows_in_view(scroll_top.get(), scroller_size.get().height));
    let (rows, are_current) = use_rows(timeline, in_view, plot);
    follow_gestures(timeline, plot, scroller);
    let scroll = Scroll::follow(scroller, scroller_size.into(), rows, are_current);
    offer_figures(timeline, derived(move || in_view.get().start));
    let zone = timeline.address.part(|view| view.zone);
    let markers = memo(move || rows.get().map(|rows| markers(&rows, zone.get())).unwrap_or_default());

    let height_of =
        move |count: fn(&Rows) -> usize| pixels(rows.get().map_or(0, |rows| count(&rows)) as f64 * ROW_HEIGHT);
    view! {
        <div
            class="lanes"
            node_ref=scroller
            tabindex="0"
            role="group"
            aria-label=text!(timeline_rows_description)
            on:scroll=move |event| {
                scroll_top.set(event_target::<HtmlElement>(&event).scroll_top().into());
                scroll.record();
            }
            on:keydown=move_focus
        >
            <Head timeline markers />
            <div class="lanes-body" style:height=move || height_of(|rows| rows.total)>
                <div
                    class="lanes-window"
                    style:top=move || height_of(|rows| rows.first)
                    style:height=move || height_of(|rows| rows.rows.len())
                >
                    <Labels timeline rows />
                    <Bars timeline rows markers in_view plot />
                </div>
            </div>
        </div>
    }
}

fn pixels(length: f64) -> String {
    format!("{length}px")
}

/// The indexes of the rows in view, including the one at each edge that may be only partly so.
fn rows_in_view(scroll_top: f64, scroller_height: f64) -> Range<usize> {
    let first = (scroll_top / ROW_HEIGHT) as usize;
    let whole_rows = ((scroller_height - HEAD_HEIGHT) / ROW_HEIGHT) as usize;
    first..first + whole_rows + 2
}

/// Asks the engine for the rows in view, with one or two blocks to spare above and below. The signal says
/// whether it has answered.
fn use_rows(
    timeline: Timeline,
    in_view: Memo<Range<usize>>,
    plot: NodeRef<html::Div>,
) -> (Memo<Option<Arc<Rows>>>, Signal<bool>) {
    let plot_size = use_size(plot);
    // The question keeps its camera for as long as the answer will do. Otherwise the engine would work on every frame
    // of a gesture.
    let asked_camera = Memo::new(move |previous: Option<&Option<Camera>>| {
        let current = timeline.camera.get()?;
        let previous = previous.copied().flatten();
        Some(previous.filter(|&previous| current.is_served_by(previous)).unwrap_or(current))
    });
    use_answer_with_status(move || {
        let view = timeline.address.view.read();
        let width = plot_size.get().width as usize;
        (width > 0).then(|| RowsQuery {
            first_row: (in_view.get().start / ROWS_PER_BLOCK).saturating_sub(1) * ROWS_PER_BLOCK,
            row_count: in_view.get().len() + 3 * ROWS_PER_BLOCK,
            width,
            zoom: asked_camera.get().map_or(view.zoom, Camera::zoom),
            ..view.rows_query()
        })
    })
}

/// The strip and the clock, each with a few words to its left.
#[component]
fn Head(timeline: Timeline, markers: Memo<Vec<Marker>>) -> impl IntoView {
    let Timeline { address, frame, camera } = timeline;
    let zone = address.part(|view| view.zone);
    let peak = move || frame.get().map(|frame| text!(timeline_strip_heading, count = frame.peak()));
    let strip = derived(move || Some(Strip { frame: frame.get()?, window: camera.get()?.window, zone: zone.get() }));
    let look_at = Callback::new(move |(strip, column): (Strip, usize)| {
        timeline.move_camera(|camera| camera.centred_on(strip.time_of(column)));
    });
    let first_date = memo(move || camera.get().map(|camera| zone.get().wall(camera.first_of_note()).date()));
    let date_and_zone = move || {
        first_date.get().map(|date| text!(timeline_date_and_zone, date = words::full_date(date), zone = zone.get()))
    };
    let axis =
        derived(move || Some(TimeAxis { scale: camera.get()?.scale(), zone: zone.get(), markers: markers.get() }));
    view! {
        <div class="lanes-head" style:height=pixels(HEAD_HEIGHT)>
            <span>{peak}</span>
            <Canvas<Strip> chart=strip label=text!(timeline_strip_description).to_owned() on_pick=look_at />
            <span title=date_and_zone>{date_and_zone}</span>
            <Canvas<TimeAxis> chart=axis />
        </div>
    }
}

/// The canvas beside the labels. It covers only the rows in view and a few spare ones, so that it is quick to paint.
#[component]
fn Bars(
    timeline: Timeline,
    rows: Memo<Option<Arc<Rows>>>,
    markers: Memo<Vec<Marker>>,
    in_view: Memo<Range<usize>>,
    plot: NodeRef<html::Div>,
) -> impl IntoView {
    let zone = timeline.address.part(|view| view.zone);
    let chart = derived(move || {
        let in_view = in_view.get();
        let first = in_view.start.saturating_sub(SPARE_ROWS);
        let count = in_view.len() + 2 * SPARE_ROWS;
        let chart = TimelineChart::new(rows.get()?, timeline.camera.get()?.scale(), zone.get());
        Some(chart.with_markers(markers.get()).narrowed_to(first..first + count))
    });
    let padding_top = memo(move || chart.get().map(|chart| pixels(chart.top())));
    let on_pick = Callback::new(move |(chart, mark): (TimelineChart, TimelineMark)| pick(timeline, &chart, mark));
    view! {
        <div class="plot" style:padding-top=move || padding_top.get() node_ref=plot>
            <Canvas<TimelineChart> chart label=text!(timeline_bars_description).to_owned() on_pick main=true />
        </div>
    }
}

/// Does what the mark's tooltip promises of a click.
fn pick(timeline: Timeline, chart: &TimelineChart, mark: TimelineMark) {
    let rows = &chart.rows;
    let row = &rows.rows[mark.row];
    let task = row.subject.task().cloned();
    match mark.item {
        RowItem::Bar(index) => timeline.select(task, Some(row.bars[index].run.clone())),
        RowItem::UsualSlot(_) => timeline.select(task, None),
        RowItem::Expected(index) => match &row.subject {
            Subject::Family { path, .. } => timeline.address.go(|view| view.folds.set(path, true)),
            Subject::Task(_) => timeline.select(task, Some(RunKey::on(row.expected[index].cycle))),
        },
        RowItem::Marker(index) => {
            if let Some(line) = rows.deadlines.iter().find(|line| line.due == chart.markers[index].time) {
                timeline.address.go(|view| view.open_deadline(line.deadline.clone()));
            }
        }
        RowItem::Bucket(index) => match &row.subject {
            Subject::Family { path, open: false, .. } => timeline.address.go(|view| view.folds.set(path, true)),
            _ => timeline.move_camera(|camera| camera.fitted_to(row.buckets[index].window)),
        },
    }
}
