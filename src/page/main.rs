//! The page. One wasm module serves as the page and as all its workers except the full reader, so that it is
//! fetched and compiled only once.

mod address;
mod ask;
mod balance;
mod canvas;
mod compare;
mod connect;
mod data;
mod deadlines;
mod dispatch;
mod focus;
mod jobs;
mod now;
mod overview;
mod pilots;
mod plan;
mod queue;
mod reactive;
mod reasons;
mod report;
mod share;
mod shell;
mod show;
mod sources;
mod speed_up;
mod task;
mod timeline;
mod usage;

fn main() {
    console_error_panic_hook::set_once();
    // A worker has no window.
    match web_sys::window() {
        Some(_) => leptos::mount::mount_to_body(shell::App),
        None => worker::serve(),
    }
}
